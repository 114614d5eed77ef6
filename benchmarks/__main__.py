"""`python -m benchmarks`: every solver on the same puzzles, in one run."""

from __future__ import annotations

import json
import os
import platform
from collections.abc import Iterator
from contextlib import ExitStack, closing
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click
from tqdm import tqdm

from benchmarks import suites
from benchmarks.families import FAMILIES
from benchmarks.measure import WANTED, Stopwatch, WrongAnswer
from benchmarks.report import Record, against_the_better_peer, ratio_table, startup_table, summary
from benchmarks.solvers import CHOICES, CONTESTANTS, OURS, SOLVERS, SWITCHES
from benchmarks.startup import whole_process
from bridges_sat import Puzzle, PuzzleError
from bridges_sat.support.extras import how_to_install
from bridges_sat.support.files import write_atomically

SIZES = (10, 30, 100, 400, 1_000, 4_000, 10_000)
QUICK_SIZES = (10, 100, 400)
FAMILY_SIZES = (250, 1_000)
SLOW = ("backtrack", "cp-sat")
TURN = 60
"""Puzzles that a solver does before the next takes over, so that all share the machine's noise."""


@click.command()
@click.option("--quick", is_flag=True, help="A few small boards, in under a minute.")
@click.option(
    "--corpus",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    help="A folder or file of puzzles, instead of seeded boards.",
)
@click.option("--size", multiple=True, type=click.IntRange(2), help="Seeded boards of this size.")
@click.option(
    "--family",
    multiple=True,
    type=click.Choice(["all", *FAMILIES]),
    metavar="NAME",
    help=f"Hard boards of each --size, instead of planted ones: all; {'; '.join(FAMILIES)}.",
)
@click.option("--boards", default=3, type=click.IntRange(1), help="Of each family and size (3).")
@click.option("--set", "chosen", multiple=True, help="Only this set, as the table names it.")
@click.option("--seed", default=0, show_default=True)
@click.option("--solver", multiple=True, type=click.Choice(list(CONTESTANTS)), help="Only these.")
@click.option("--switches", is_flag=True, help="Ours against itself, with each speed-up off.")
@click.option("--choices", is_flag=True, help="Each encoding and solver, and the backtracker.")
@click.option("--stand-ins", is_flag=True, help="Seeded boards like the published sets.")
@click.option("--work", multiple=True, type=click.Choice(list(WANTED)), help="Only this.")
@click.option("--cap", type=click.FloatRange(0.001), help="Seconds a puzzle (10; quick: 0.5).")
@click.option("--sample", type=click.IntRange(1), help="At most this many puzzles of each set.")
@click.option("--slow-sample", type=click.IntRange(1), help="The same, for backtrack and cp-sat.")
@click.option(
    "--out",
    default="benchmark-results",
    show_default=True,
    type=click.Path(file_okay=False, path_type=Path),
)
def main(
    quick: bool,
    corpus: tuple[Path, ...],
    size: tuple[int, ...],
    family: tuple[str, ...],
    boards: int,
    chosen: tuple[str, ...],
    seed: int,
    solver: tuple[str, ...],
    switches: bool,
    choices: bool,
    stand_ins: bool,
    work: tuple[str, ...],
    cap: float | None,
    sample: int | None,
    slow_sample: int | None,
    out: Path,
) -> None:
    """Time the solvers, check every answer, and write JSON, a table and plots.

    \b
    Examples:
      python -m benchmarks --quick
      python -m benchmarks --corpus puzzles/ --work verify --solver bridges-sat --solver clingo
      python -m benchmarks --family all --size 250 --work verify
      python -m benchmarks --switches --size 400 --size 4000
    """
    against = [*SWITCHES] if switches else [*CHOICES, "backtrack"] if choices else [*SOLVERS]
    asked = list(dict.fromkeys(solver or [OURS, *against]))
    names = [name for name in asked if CONTESTANTS[name].installed]
    skipped = [name for name in asked if name not in names]
    cap, sample = cap or (0.5 if quick else 10), sample or (6 if quick else None)
    works = work or tuple(WANTED)
    try:
        if family:
            kinds = list(FAMILIES) if "all" in family else family
            sets = suites.hard(kinds, size or FAMILY_SIZES, range(seed, seed + boards))
        elif stand_ins:
            sets = suites.stand_ins(seed, sample or 120)
        else:
            sets = suites.seeded(size or (() if corpus else QUICK_SIZES if quick else SIZES), seed)
        for path in corpus:
            sets |= suites.corpus(path)
        if not sets.keys() >= set(chosen):
            raise click.UsageError(f"the sets are: {', '.join(sets)}.")
        sets = {name: suites.sample(sets[name], sample) for name in chosen or sets}
        out.mkdir(parents=True, exist_ok=True)
        records = run(sets, works, names, cap, slow_sample)
    except (PuzzleError, WrongAnswer, OSError) as error:
        raise click.ClickException(str(error)) from None
    startup = whole_process(names, 3 if quick or family or choices or switches else 11)

    parts = [summary(records), against_the_better_peer(records), startup_table(startup)]
    if choices or switches:
        parts.insert(1, ratio_table(records))
    parts += [f"Skipped {name}: it is not installed. {how_to_install('bench')}" for name in skipped]
    results = {"version": 1, "machine": _machine(), "cap": cap, "seed": seed, "skipped": skipped}
    results |= {"whole_process": startup, "records": [record._asdict() for record in records]}
    write_atomically(out / "results.json", json.dumps(results, indent=1) + "\n")
    write_atomically(out / "table.md", "\n\n".join(parts) + "\n")
    if not find_spec("matplotlib"):
        parts.append(f"Skipped the plots: matplotlib is not installed. {how_to_install('bench')}")
    elif plotted := [r for r in records if r.work == works[-1] and "variants" not in r.suite]:
        from benchmarks.plots import cactus, ratios, scaling

        if OURS in names and len(names) > 1:
            write_atomically(out / "ratios.png", ratios(plotted))
        write_atomically(out / "cactus.png", cactus(plotted))
        write_atomically(out / "scaling.png", scaling(plotted))
    click.echo("\n\n".join(parts))
    click.echo(f"The results are in {out}.", err=True)


def run(
    sets: suites.Suites,
    works: tuple[str, ...],
    names: list[str],
    cap: float,
    slow_sample: int | None = None,
) -> list[Record]:
    """Each set and kind of work gets fresh processes, so that the peak memory is its own."""
    plans = {suite: list(_turns(puzzles, names, slow_sample)) for suite, puzzles in sets.items()}
    records = []
    total = len(works) * sum(map(len, plans.values()))
    with tqdm(total=total, unit="run", disable=None, leave=False) as bar:
        for suite, work in ((suite, work) for suite in sets for work in works):
            bar.set_description(f"{suite}, {work}")
            verdicts: dict[int, int] = {}
            with ExitStack() as stack:
                watches = {name: stack.enter_context(closing(Stopwatch(name))) for name in names}
                for name, number in plans[suite]:
                    puzzle = sets[suite][number]
                    timing = watches[name].time(puzzle, work, cap)
                    found = timing.found
                    if found is not None and verdicts.setdefault(number, found) != found:
                        raise WrongAnswer(f"{name} disagrees with the others on {puzzle.name}")
                    size = len(puzzle.islands)
                    records.append(Record(suite, work, name, number, puzzle.name, size, *timing))
                    bar.update()
    return records


def _turns(
    puzzles: list[Puzzle], names: list[str], slow_sample: int | None
) -> Iterator[tuple[str, int]]:
    few = set(map(id, suites.sample(puzzles, slow_sample)))
    for start in range(0, len(puzzles), TURN):
        for name in names:
            for number, puzzle in enumerate(puzzles[start : start + TURN], start):
                if name not in SLOW or id(puzzle) in few:
                    yield name, number


def _machine() -> dict[str, Any]:
    versions = {package.name.lower(): package.version for package in metadata.distributions()}
    names = ("bridges-sat", "python-sat", "networkx", "clingo", "ortools")
    return {
        "platform": platform.platform(),
        "cores": os.cpu_count(),
        "python": platform.python_version(),
        "packages": {name: versions[name] for name in names if name in versions},
    }


if __name__ == "__main__":
    main()
