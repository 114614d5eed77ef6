"""`bridges-sat generate`."""

from __future__ import annotations

import random
import re
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from typing import BinaryIO, cast

import click

from bridges_sat import puzzle_io
from bridges_sat.cli.boards import board
from bridges_sat.cli.events import Event, Note, Verdict, json_line
from bridges_sat.cli.options import Settings, shared
from bridges_sat.cli.runner import for_output, progress, show
from bridges_sat.deduce.steps import Level
from bridges_sat.formats import text_of
from bridges_sat.generator import GenerationError, Symmetry, generate
from bridges_sat.generator.request import DIFFICULTIES, NEEDS
from bridges_sat.generator.template import Template, read_template
from bridges_sat.generator.week import DAYS, rising_week
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import CLASSIC, MAX_SIDE, Puzzle
from bridges_sat.play.coaching import grade
from bridges_sat.reports import result_json

Made = list[Puzzle] | GenerationError
"""What one seed gives: a puzzle, or a week of them."""

_SIZE = re.compile(r"(\d{1,9})(?:[xX×](\d{1,9}))?")  # "10x14", "10"
_RANGE = re.compile(r"(\d{1,9})? *[-–] *(\d{1,9})?")  # "100-150", "100-", "-150"
_HIGHEST_SCORE = 999_999_999
REPEATS = 100
"""After this many repeats in a row, a small board is taken to have no more puzzles to give."""


def _size(_: click.Context, __: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    if found := _SIZE.fullmatch(text.strip()):
        width, height = int(found[1]), int(found[2] or found[1])
        if 1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE:
            return width, height
    raise click.BadParameter(f"write the width and height as in 10x14, each up to {MAX_SIDE:,}.")


def _score(_: click.Context, __: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    found = _RANGE.fullmatch(text.strip())
    if found and (found[1] or found[2]):
        least, most = int(found[1] or 0), int(found[2] or _HIGHEST_SCORE)
        if least <= most:
            return least, most
    raise click.BadParameter("write the least and then the most, as in 100-150, 100- or -150.")


@click.command()
@click.option("--size", callback=_size, metavar="WxH", help="Default: 10x10.")
@click.option(
    "--difficulty",
    type=click.Choice([level.value for level in DIFFICULTIES]),
    help="Default: medium, or what --template, --needs and --score allow.",
)
@click.option("--islands", type=click.IntRange(1), metavar="N", help="Default: as published.")
@click.option(
    "--symmetry",
    type=click.Choice([symmetry.value for symmetry in Symmetry]),
    default="none",
    is_flag=False,
    flag_value="rotational",
    help="Of the islands' cells. Alone, it means rotational.",
)
@click.option(
    "--template",
    metavar="FILE",
    help="A grid: . stays water, + may hold an island, ? must, and a clue stays.",
)
@click.option(
    "--needs",
    type=click.Choice(list(NEEDS)),
    metavar="RULE",
    help=f"A technique that the solution must need: {', '.join(NEEDS)}.",
)
@click.option("--score", callback=_score, metavar="MIN-MAX", help="A range for the score.")
@click.option(
    "--week",
    is_flag=True,
    help="Seven puzzles titled Monday to Sunday, rising from easy to expert or to --difficulty.",
)
@click.option(
    "--count", type=click.IntRange(1), default=1, metavar="N", help="How many puzzles, or weeks."
)
@click.option("--seed", metavar="S", help="Any text. The same seed gives the same puzzles.")
@shared("rules", "to", "output", "json", "timeout", "jobs")
def command(
    size: tuple[int, int] | None,
    difficulty: str | None,
    islands: int | None,
    symmetry: str,
    template: str | None,
    needs: str | None,
    score: tuple[int, int] | None,
    week: bool,
    count: int,
    seed: str | None,
    settings: Settings,
) -> int:
    """Make puzzles that are proved unique and have exactly the grade asked for.

    \b
    Examples:
      bridges-sat generate --size 15x15 --difficulty hard --symmetry
      bridges-sat generate --size 7x7 --count 10 --seed 1 --to tatham
      bridges-sat generate --template heart.txt --needs closed_group
      bridges-sat generate --week -o week.html
      bridges-sat generate --count 24 | bridges-sat book -o book.pdf

    Exits with 0 if all were made, 1 if the request can't be met, and 3 if time ran out.
    """
    if week and (needs or score):
        raise click.UsageError(
            "--week chooses each day's difficulty. Leave out --needs and --score."
        )
    shape = None if template is None else _template(template)
    if shape and size and size != (shape.width, shape.height):
        raise click.UsageError(f"the template is {shape.width}x{shape.height}. Leave out --size.")
    rules = settings.rules_for(shape.rules if shape else CLASSIC)
    if not (difficulty or shape or needs or score or week):
        difficulty = "medium"
    if seed is None:
        seed = str(random.SystemRandom().randrange(10**9))
        print(f"Seed: {seed}", file=sys.stderr)
    total = count * len(DAYS) if week else count
    settings = for_output(replace(settings, batch=total > 1))
    request = partial(
        generate,
        *(size or ((shape.width, shape.height) if shape else (10, 10))),
        islands=islands,
        symmetry=symmetry,
        template=replace(shape, rules=rules) if shape else None,
        needs=needs,
        score=score,
        rules=rules,
        timeout=settings.timeout,
    )
    inputs = [template] if template else []
    make = partial(_make, request, difficulty, week)
    with closing(_different(make, seed, count, settings)) as made:
        return show(_labelled(made, week, count, settings), inputs, settings, lambda: total)


def _template(path: str) -> Template:
    """A grid with `+`, or a puzzle in any text format."""
    source = "stdin" if path == "-" else path
    try:
        with click.open_file(path, "rb") as stream:
            text = text_of(cast(BinaryIO, stream))
        try:
            return read_template(text)
        except PuzzleError as error:
            with suppress(PuzzleError):
                return Template.of(puzzle_io.parse(text))
            raise error from None
    except OSError as error:
        reason = f"can't read this template: {error.strerror or error}."
        raise PuzzleError(reason, source=source) from None
    except PuzzleError as error:
        raise PuzzleError(error.message, error.line, error.column, source) from None


def _make(request: Callable[..., Puzzle], difficulty: str | None, week: bool, seed: str) -> Made:
    meter = progress.get()
    request = partial(request, progress=(lambda passes: meter(passes, 0)) if meter else None)
    try:
        if week:
            return rising_week(
                lambda level, number, score: request(
                    difficulty=level, seed=f"{seed} {number}", score=score
                ),
                Level(difficulty or Level.EXPERT),
            )
        puzzle = request(difficulty=difficulty, seed=seed)
    except GenerationError as error:
        return error
    level = difficulty or grade(puzzle).grade
    return [replace(puzzle, name=f"{puzzle.width}x{puzzle.height} {level}, seed {seed}")]


def _different(
    make: Callable[[str], Made], seed: str, count: int, settings: Settings
) -> Generator[Made]:
    """`count` results that share no puzzle, from the seeds S, S-2, S-3 and so on. It stops at an
    error."""
    seen: set[Puzzle] = set()
    tried = repeats = 0
    while count:
        seeds = (f"{seed}-{n + 1}" if n else seed for n in range(tried, tried + count))
        tried += count
        with closing(_each(make, seeds, min(settings.jobs, count))) as results:
            for made in results:
                if isinstance(made, GenerationError):
                    yield made
                    return
                repeats = 0 if seen.isdisjoint(made) else repeats + 1
                if repeats == REPEATS:
                    found = f"found only {len(seen):,} different puzzles."
                    yield GenerationError(f"{found} Ask for fewer, or for a larger board.")
                    return
                if not repeats:
                    seen.update(made)
                    count -= 1
                    yield made


def _each(make: Callable[[str], Made], seeds: Iterable[str], jobs: int) -> Generator[Made]:
    if jobs == 1:
        yield from map(make, seeds)
        return
    from bridges_sat.support.workers import describe_failure, ordered_map  # lazy: --jobs

    yield from ordered_map(make, seeds, lambda _, e: GenerationError(describe_failure(e)), jobs)


def _labelled(
    results: Iterable[Made], week: bool, count: int, settings: Settings
) -> Iterator[tuple[str, Iterable[Event]]]:
    for number, made in enumerate(results, 1):
        if isinstance(made, GenerationError):
            verdict = Verdict("out of time", 3) if made.timed_out else Verdict("not made", 1)
            yield "", [Note(f"bridges-sat: {made}"), verdict]
            continue
        for puzzle in made:
            if week and count > 1:
                puzzle = replace(puzzle, name=f"Week {number}, {puzzle.name}")
            yield puzzle.name, _written(puzzle, week, settings)


def _written(puzzle: Puzzle, titled: bool, settings: Settings) -> Iterator[Event]:
    if settings.json:
        fields = result_json(grade(puzzle), "grade", "score")
        yield json_line({"name": puzzle.name, **fields, "puzzle": puzzle_io.to_json(puzzle)})
    else:
        yield board(puzzle, None, settings, named=titled)
    yield Verdict("made", 0)
