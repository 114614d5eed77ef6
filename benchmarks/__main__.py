"""`python -m benchmarks`: the project's own experiments, on the harness of `bridges-sat bench`."""

from __future__ import annotations

from contextlib import closing, suppress
from pathlib import Path

import click
from tqdm import tqdm

from benchmarks import suites
from benchmarks.families import FAMILIES
from benchmarks.report import against_the_better_peer, markdown, ratio_table, startup_table
from benchmarks.solvers import CHOICES, CONTESTANTS, SWITCHES
from benchmarks.startup import whole_process
from bridges_sat import PuzzleError
from bridges_sat.bench import results, tables
from bridges_sat.bench.contestants import STANDARD
from bridges_sat.bench.records import OURS, WANTED
from bridges_sat.bench.run import Comparison
from bridges_sat.bench.sets import sample as sample_of
from bridges_sat.support.extras import how_to_install
from bridges_sat.support.files import write_atomically

SIZES = (10, 30, 100, 400, 1_000, 4_000, 10_000)
QUICK_SIZES = (10, 100, 400)
FAMILY_SIZES = (250, 1_000)
SLOW = ("backtrack", "cp-sat")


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
    """Time the solvers, check every answer, and write CSV, JSON, tables and plots.

    \b
    Examples:
      python -m benchmarks --quick
      python -m benchmarks --corpus puzzles/ --work verify --solver bridges-sat --solver clingo
      python -m benchmarks --family all --size 250 --work verify
      python -m benchmarks --switches --size 400 --size 4000
    """
    against = [*SWITCHES] if switches else [*CHOICES, "backtrack"] if choices else [*STANDARD]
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
        sets = {name: sample_of(sets[name], sample) for name in chosen or sets}
        out.mkdir(parents=True, exist_ok=True)
    except (PuzzleError, OSError) as error:
        raise click.ClickException(str(error)) from None
    contestants = {name: CONTESTANTS[name] for name in names}
    comparison = Comparison(sets, contestants, works, cap, dict.fromkeys(SLOW, slow_sample))
    startup = {}
    with suppress(KeyboardInterrupt), closing(comparison.measure()) as timings:
        for _ in tqdm(timings, total=len(comparison), unit=" runs", disable=None, leave=False):
            pass
        startup = whole_process(names, 3 if quick or family or choices or switches else 11)

    records = comparison.records()
    parts = [markdown(tables.HEADER, tables.summary_rows(records)), *tables.footnotes(records)]
    parts += [ratio_table(records) if choices or switches else ""]
    parts += [against_the_better_peer(records), startup_table(startup)]
    parts += [f"Skipped {name}: it is not installed. {how_to_install('bench')}" for name in skipped]
    text = "\n\n".join(filter(None, parts))
    write_atomically(out / "table.md", text + "\n")
    notes = results.save(out, comparison, seed=seed, skipped=skipped, whole_process=startup)
    click.echo(text)
    click.echo("\n".join([*notes, f"The results are in {out}."]), err=True)
    raise SystemExit(any(record.is_fault for record in records) if startup else 130)


if __name__ == "__main__":
    main()
