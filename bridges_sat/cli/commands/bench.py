"""`bridges-sat bench`."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

import click
from tqdm import tqdm

from bridges_sat import puzzle_io
from bridges_sat.bench import results, sets, tables
from bridges_sat.bench.contestants import STANDARD, Contestant, alternatives, ours
from bridges_sat.bench.program import Program, parse_command
from bridges_sat.bench.records import WANTED
from bridges_sat.bench.run import Comparison
from bridges_sat.cli.inputs import entries
from bridges_sat.cli.options import Settings, inputs_argument, shared
from bridges_sat.cli.output import refuse_input
from bridges_sat.formats import Entry
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.sat import choices
from bridges_sat.support.extras import how_to_install
from bridges_sat.support.files import check_writable

CAP = 10.0
SEEDED_CAP = 1.0
SEEDED_SIZES = (25, 100, 400)
MOST_SETS = 6
"""More inputs than this are one set."""
_GIVEN_AS = [name for name in puzzle_io.WRITABLE if name != "html"]


@click.command()
@inputs_argument
@click.option(
    "--command",
    "commands",
    multiple=True,
    metavar="'NAME=prog {}'",
    help="Add an outside solver. It gets the puzzle in the file {}, and prints a solution.",
)
@click.option(
    "--command-format",
    type=click.Choice(_GIVEN_AS),
    default="grid",
    show_default=True,
    metavar="FORMAT",
    help="The format of that file.",
)
@click.option("--solver", "solvers", multiple=True, metavar="NAME", help="Add a PySAT solver.")
@click.option(
    "--cardinality", "cardinalities", multiple=True, metavar="NAME", help="Add a clue encoding."
)
@click.option(
    "--connectivity", "connectivities", multiple=True, metavar="eager", help="Add that encoding."
)
@click.option(
    "--only", multiple=True, metavar="NAME", help=f"Run only these of {', '.join(STANDARD)}."
)
@click.option(
    "--work",
    "works",
    multiple=True,
    type=click.Choice(list(WANTED)),
    help="Find one solution (the default), or look for a second too.",
)
@click.option("--sample", type=click.IntRange(1), metavar="N", help="At most N puzzles a set.")
@click.option(
    "--islands",
    "sizes",
    multiple=True,
    type=click.IntRange(2, 100_000),
    metavar="N",
    help="Seeded boards of N islands.",
)
@click.option("--seed", default=0, show_default=True, help="For the seeded boards.")
@click.option("-o", "--output", metavar="FOLDER/", help="Write CSV, JSON and plots there.")
@click.option("--force", is_flag=True, help="Allow writing over an input.")
@shared("from", "rules", "timeout")
def command(
    inputs: tuple[str, ...],
    commands: tuple[str, ...],
    command_format: str,
    solvers: tuple[str, ...],
    cardinalities: tuple[str, ...],
    connectivities: tuple[str, ...],
    only: tuple[str, ...],
    works: tuple[str, ...],
    sample: int | None,
    sizes: tuple[int, ...],
    seed: int,
    settings: Settings,
) -> int:
    """Time the SAT engine, the backtracker, and clingo and CP-SAT where they are installed.

    With no INPUT it makes seeded boards. Every answer is checked. Each solver gets --timeout for
    each puzzle: 10 s, or 1 s with neither INPUT nor --islands. Flags that add a solver may be
    repeated, and --solver and --cardinality take `all`. Ctrl-C keeps what was measured.

    \b
    Examples:
      bridges-sat bench
      bridges-sat bench puzzles/ --work verify -o results/
      bridges-sat bench puzzles/ --only bridges-sat --solver cadical195 --cardinality all
      bridges-sat bench puzzles/ --command 'mine=./solver --quiet {}'

    Exits with 0, or 1 if a solver was wrong or crashed, or 2 if an input could not be read.
    """
    works = tuple(dict.fromkeys(works or ["solve"]))
    if commands and "solve" not in works:
        raise click.UsageError("a --command gives one solution, so it needs --work solve.")
    contestants: dict[str, Contestant | Program] = {}
    contestants |= _standard(only) | _choices(solvers, cardinalities, connectivities)
    _add_programs(contestants, commands, command_format)
    skipped = [name for name in only or STANDARD if name not in contestants]
    if skipped:
        _say(f"Skipped {' and '.join(skipped)}: not installed. {how_to_install('bench')}")
    if not contestants:
        return 2
    folder = _folder(inputs, settings)

    unread: list[str] = []
    chosen = _read(inputs, settings, unread) | _seeded(inputs, sizes, seed, settings)
    if not chosen:
        return 2
    chosen = {name: sets.sample(puzzles, sample) for name, puzzles in chosen.items()}
    cap = min(settings.timeout or (CAP if inputs or sizes else SEEDED_CAP), 1e6)
    comparison = Comparison(chosen, contestants, works, cap)
    with suppress(KeyboardInterrupt), closing(comparison.measure()) as timings:
        for _ in tqdm(timings, total=len(comparison), unit=" runs", disable=None, leave=False):
            pass

    records = comparison.records()
    if records:
        facts = {"seed": seed, "skipped": skipped, "unread": unread}
        notes = results.save(folder, comparison, **facts) if folder else []
        print(tables.aligned([tables.HEADER, *tables.summary_rows(records)]))
        conditions = _conditions(seed if sizes or not inputs else None)
        print("", *tables.footnotes(records), conditions, sep="\n")
        _say(*notes, f"The results are in {folder}." if folder else "-o FOLDER/ writes each row.")
    if len(records) < len(comparison):
        _say(f"Interrupted after {len(records):,} of {len(comparison):,} runs.")
        return 130
    return 2 if unread else int(any(record.is_fault for record in records))


def _say(*lines: str) -> None:
    print(*lines, sep="\n", file=sys.stderr)


def _standard(only: Sequence[str]) -> dict[str, Contestant]:
    if unknown := set(only) - STANDARD.keys():
        raise click.UsageError(f"--only takes {', '.join(STANDARD)}, but not {min(unknown)!r}.")
    return {name: STANDARD[name] for name in only or STANDARD if STANDARD[name].installed}


def _choices(*asked: Sequence[str]) -> dict[str, Contestant]:
    """Our engine with one choice changed, for each solver and each encoding that is asked for."""
    added = {}
    for flag, names in zip(("solver", "cardinality", "connectivity"), asked, strict=True):
        for name in alternatives(flag) if "all" in names else names:
            try:
                name = getattr(choices.chosen(**{flag: name}), flag)
            except ValueError as error:
                raise click.BadParameter(str(error), param_hint=f"--{flag}") from None
            added[name] = ours(**{flag: name})
    return added


def _add_programs(
    contestants: dict[str, Contestant | Program], commands: Sequence[str], format: str
) -> None:
    for text in commands:
        try:
            name, program = parse_command(text, format)
            if name in contestants or name in STANDARD:
                raise ValueError(f"the name {name!r} is taken. Choose another.")
        except ValueError as error:
            raise click.BadParameter(str(error), param_hint="--command") from None
        contestants[name] = program


def _folder(inputs: Sequence[str], settings: Settings) -> Path | None:
    """A place that can't be written is refused before the run, and not after it."""
    if settings.output is None:
        return None
    folder = Path(settings.output)
    is_file = folder.suffix in (".csv", ".json", ".png") and not settings.output.endswith("/")
    if not folder.is_dir() and (settings.output in ("", "-") or folder.exists() or is_file):
        raise click.UsageError("bench writes several files. Use -o FOLDER/.")
    check_writable(f"{folder}{os.sep}")
    for name in results.FILES:
        refuse_input(str(folder / name), inputs, settings)
    return folder


def _read(inputs: Sequence[str], settings: Settings, unread: list[str]) -> sets.Sets:
    """A set for each input. What can't be read is told, and added to `unread`."""
    by_name: dict[str, list[Puzzle]] = {}
    for argument in inputs:
        is_own_set = len(inputs) <= MOST_SETS and os.path.exists(argument)
        name = os.path.normpath(argument) if is_own_set else "puzzles"
        for entry in entries([argument], settings):
            if isinstance(entry, Entry):
                for note in entry.notes:
                    _say(f"{entry.label}: {note}")
                by_name.setdefault(name, []).append(replace(entry.puzzle, name=entry.label))
            else:
                _say(str(entry))
                unread.append(str(entry))
    short = {name: Path(name).resolve().name for name in by_name}
    is_clear = len(set(short.values())) == len(short)
    found: sets.Sets = {}
    for name, puzzles in by_name.items():
        for group, some in sets.grouped(short[name] if is_clear else name, puzzles).items():
            found.setdefault(group, []).extend(some)
    return found


def _seeded(
    inputs: Sequence[str], sizes: Sequence[int], seed: int, settings: Settings
) -> sets.Sets:
    made = sets.seeded(sizes or (() if inputs else SEEDED_SIZES), seed)
    return {
        name: [replace(puzzle, rules=settings.rules_for(puzzle.rules)) for puzzle in puzzles]
        for name, puzzles in made.items()
    }


def _conditions(seed: int | None) -> str:
    machine = results.machine()
    versions = ", ".join(" ".join(package) for package in machine["packages"].items())
    hardware = f"{machine['processor']}, {machine['cores']} cores"
    seeded = "" if seed is None else f" Seed {seed}."
    return f"{hardware}. Python {machine['python']}, {versions}.{seeded}"
