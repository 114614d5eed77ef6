"""`bridges-sat generate`."""

from __future__ import annotations

import random
import re
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial

import click

from bridges_sat import formats
from bridges_sat.authoring.generate import GenerationError, Symmetry, generate
from bridges_sat.authoring.generate.request import DIFFICULTIES
from bridges_sat.cli.boards import board
from bridges_sat.cli.events import Event, Note, Verdict, json_line
from bridges_sat.cli.options import Settings, shared
from bridges_sat.cli.runner import for_output, progress, show
from bridges_sat.play.coaching import grade
from bridges_sat.puzzle import CLASSIC, MAX_SIDE, Puzzle
from bridges_sat.reports import result_json

Made = Puzzle | GenerationError

_SIZE = re.compile(r"(\d{1,9})(?:[xX×](\d{1,9}))?")  # 10x14, or 10
REPEATS = 100
"""After this many repeats in a row, a small board is taken to have no more puzzles to give."""


def _size(_: click.Context, __: click.Parameter, text: str) -> tuple[int, int]:
    if found := _SIZE.fullmatch(text.strip()):
        width, height = int(found[1]), int(found[2] or found[1])
        if 1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE:
            return width, height
    raise click.BadParameter(f"write the width and height as in 10x14, each up to {MAX_SIDE:,}.")


@click.command()
@click.option("--size", default="10x10", callback=_size, metavar="WxH", help="Default: 10x10.")
@click.option(
    "--difficulty",
    type=click.Choice([level.value for level in DIFFICULTIES]),
    default="medium",
    help="Default: medium.",
)
@click.option("--islands", type=click.IntRange(1), metavar="N", help="Default: as in print.")
@click.option(
    "--symmetry",
    type=click.Choice([symmetry.value for symmetry in Symmetry]),
    default="none",
    is_flag=False,
    flag_value="rotational",
    help="Of the islands' places. Alone, it means rotational.",
)
@click.option("--count", type=click.IntRange(1), default=1, metavar="N", help="How many puzzles.")
@click.option("--seed", metavar="S", help="Any text. The same seed gives the same puzzles.")
@shared("rules", "to", "output", "json", "timeout", "jobs")
def command(
    size: tuple[int, int],
    difficulty: str,
    islands: int | None,
    symmetry: str,
    count: int,
    seed: str | None,
    settings: Settings,
) -> int:
    """Make puzzles that are proved unique and have exactly the grade asked for.

    \b
    Examples:
      bridges-sat generate --size 15x15 --difficulty hard --symmetry
      bridges-sat generate --size 7x7 --count 10 --seed 1 --to tatham
      bridges-sat generate --count 24 | bridges-sat book -o book.pdf

    Exits with 0 if all were made, 1 if the request can't be met, and 3 if time ran out.
    """
    if seed is None:
        seed = str(random.SystemRandom().randrange(10**9))
        print(f"Seed: {seed}", file=sys.stderr)
    settings = for_output(replace(settings, batch=count > 1))
    request = partial(
        generate,
        *size,
        difficulty=difficulty,
        islands=islands,
        symmetry=symmetry,
        rules=settings.rules_for(CLASSIC),
        timeout=settings.timeout,
    )
    with closing(_different(partial(_make, request, difficulty), seed, count, settings)) as made:
        return show((_events(one, settings) for one in made), [], settings, lambda: count)


def _make(request: Callable[..., Puzzle], difficulty: str, seed: str) -> Made:
    meter = progress.get()
    try:
        puzzle = request(seed=seed, progress=(lambda rounds: meter(rounds, 0)) if meter else None)
    except GenerationError as error:
        return error
    return replace(puzzle, name=f"{puzzle.width}x{puzzle.height} {difficulty}, seed {seed}")


def _different(
    make: Callable[[str], Made], seed: str, count: int, settings: Settings
) -> Generator[Made]:
    """`count` different puzzles, from the seeds S, S-2, S-3 and so on. It stops at an error."""
    seen: set[Puzzle] = set()
    tried = repeats = 0
    while missing := count - len(seen):
        seeds = (f"{seed}-{n + 1}" if n else seed for n in range(tried, tried + missing))
        jobs = min(settings.jobs, missing)
        tried += missing
        with closing(_each(make, seeds, jobs)) as results:
            for made in results:
                repeats = repeats + 1 if made in seen else 0
                if repeats == REPEATS:
                    made = GenerationError(
                        f"found only {len(seen):,} different puzzles. "
                        "Ask for fewer, or for a larger board."
                    )
                if isinstance(made, GenerationError):
                    yield made
                    return
                if not repeats:
                    seen.add(made)
                    yield made


def _each(make: Callable[[str], Made], seeds: Iterable[str], jobs: int) -> Generator[Made]:
    if jobs == 1:
        yield from map(make, seeds)
        return
    from bridges_sat.support.workers import describe_failure, ordered_map

    yield from ordered_map(make, seeds, lambda _, e: GenerationError(describe_failure(e)), jobs)


def _events(made: Made, settings: Settings) -> tuple[str, Iterable[Event]]:
    if isinstance(made, GenerationError):
        verdict = Verdict("out of time", 3) if made.timed_out else Verdict("not made", 1)
        return "", [Note(f"bridges-sat: {made}"), verdict]
    return made.name, _written(made, settings)


def _written(puzzle: Puzzle, settings: Settings) -> Iterator[Event]:
    if settings.json:
        result = grade(puzzle)
        fields = {"grade": result.grade, "score": result.score}
        stored = formats.to_json(puzzle)
        yield json_line({"name": puzzle.name, **result_json(result), **fields, "puzzle": stored})
    else:
        yield board(puzzle, None, settings)
    yield Verdict("made", 0)
