"""Diagnosis, fix and certificates: `python -m benchmarks.authoring [--corpus DIR] [--every N]`.

DIR holds cllv/100, cllv/400 and tatham/*.txt. Without it, the boards are seeded ones of our own.
Times are CPU times, and each ratio is to `verify` on the unaltered board in the same run.
"""

from __future__ import annotations

import argparse
import random
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from statistics import mean, median
from typing import TypeVar

from benchmarks.mishaps import awkward_boards, slipped, wrong_games
from bridges_sat import puzzle_io
from bridges_sat.api import verify
from bridges_sat.audit import audit_certificate
from bridges_sat.bench.boards import planted
from bridges_sat.certificates import certify
from bridges_sat.cli.diagnosis import FEW_ADDITIONS, LISTED
from bridges_sat.diagnosis import diagnose, diagnosis_in_parts
from bridges_sat.diagnosis.changes import ChangeSearch
from bridges_sat.diagnosis.conflict import ConflictSearch
from bridges_sat.diagnosis.reasons import plain_reasons
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Effort
from bridges_sat.play.check import check_in_parts
from bridges_sat.repair import fix
from bridges_sat.sat.quota import Quota
from bridges_sat.support.deadline import Deadline, OutOfTime

LIMIT = 10.0
STALL = 20.0
T = TypeVar("T")


def timed(work: Callable[[], T]) -> tuple[T, float]:
    start = time.process_time()
    return work(), time.process_time() - start


def table(title: str, head: str, rows: Iterator[Sequence[object]]) -> None:
    print(f"### {title}\n\n| {head} |\n|{'---|' * (head.count('|') + 1)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()


def misprint(puzzle: Puzzle, rng: random.Random, islands: int) -> Puzzle:
    """Change the clues of this many islands by one."""
    clues = list(puzzle.clues)
    for island in rng.sample(range(len(clues)), islands):
        clue = clues[island] or 1
        clues[island] = clue + (1 if clue == 1 else rng.choice((-1, 1)))
    return replace(puzzle.with_clues(clues))


def hidden_misprint(puzzle: Puzzle, rng: random.Random) -> Puzzle:
    """Two clues changed by one, so that the puzzle is impossible for no plain reason."""
    while True:
        changed = misprint(puzzle, rng, 2)
        if not any(plain_reasons(changed)) and verify(changed, timeout=1).status == "impossible":
            return replace(changed)


def open_lanes(puzzle: Puzzle, _: random.Random) -> tuple[int | None, float]:
    parts = diagnosis_in_parts(replace(puzzle), verify(puzzle), LIMIT)
    found, seconds = timed(partial(next, parts))
    return len(found.open_lanes) if found.complete else None, seconds


def conflict(puzzle: Puzzle, rng: random.Random) -> tuple[int | None, float]:
    search = ConflictSearch(hidden_misprint(puzzle, rng))
    try:
        seconds = timed(partial(search.run, Deadline(LIMIT), Quota()))[1]
    except OutOfTime:
        return None, LIMIT
    return len(search.islands), seconds


def changes(puzzle: Puzzle, rng: random.Random) -> tuple[int | None, float]:
    changed = misprint(puzzle, rng, 1)
    search = ChangeSearch(changed, Deadline(LIMIT), Quota())
    try:
        seconds = timed(partial(search.run, range(len(changed.islands))))[1]
    except OutOfTime:
        return None, LIMIT
    return len(search.found), seconds


def diagnosis_rows(boards: dict[int, list[Puzzle]]) -> Iterator[Sequence[object]]:
    for (size, puzzles), task in product(boards.items(), (open_lanes, conflict, changes)):
        bases, times, sizes = [], [], []
        for number, puzzle in enumerate(puzzles):
            bases.append(median(timed(partial(verify, replace(puzzle)))[1] for _ in range(3)))
            found, seconds = task(puzzle, random.Random(number))
            times.append(seconds)
            sizes += [found] if found is not None else []
        ratios = [seconds / base for seconds, base in zip(times, bases, strict=True)]
        yield (
            size,
            task.__name__.replace("_", " "),
            f"{len(sizes)} of {len(puzzles)}",
            f"{mean(sizes or [0]):.0f}",
            *(f"{1000 * seconds:.1f}" for seconds in (mean(bases), mean(times))),
            *(f"{ratio:.1f}" for ratio in (sum(times) / sum(bases), median(ratios), max(ratios))),
        )


def misprint_rows(puzzles: list[Puzzle]) -> Iterator[Sequence[object]]:
    offered, times = 0, []
    for number, puzzle in enumerate(puzzles):
        changed = misprint(puzzle, random.Random(number), 1)
        ((row, column, clue),) = set(puzzle.islands) - set(changed.islands)
        found, seconds = timed(partial(diagnose, changed))
        offered += ((row, column), clue, True) in found.changes
        times.append(seconds)
    yield len(puzzles), offered, f"{1000 * mean(times):.0f}", f"{1000 * max(times):.0f}"


def meant_rows(puzzles: list[Puzzle]) -> Iterator[Sequence[object]]:
    """How often `fix` gives back the puzzle that was misprinted. Only impossible ones count."""
    for islands in (1, 2):
        tried = blind = drawn = 0
        for number, puzzle in enumerate(puzzles):
            changed = misprint(puzzle, random.Random(number), islands)
            if verify(changed).status == "impossible":
                tried += 1
                blind += fix(changed).puzzle == puzzle
                drawn += fix(changed, answer=verify(puzzle).solutions[0]).puzzle == puzzle
        yield islands, tried, blind, drawn


def fix_rows(puzzles: list[Puzzle]) -> Iterator[Sequence[object]]:
    runs = [timed(partial(fix, puzzle, timeout=LIMIT)) for puzzle in puzzles]
    fixes = [found for found, _ in runs if found.puzzle and verify(found.puzzle).status == "unique"]
    edits, times = [len(found.edits) for found in fixes], [seconds for _, seconds in runs]
    least = sum(found.least_changes for found in fixes)
    yield (
        f"{len(fixes)} of {len(puzzles)}",
        *(f"{mean(edits):.2f}", max(edits), least, f"{mean(times):.2f}", f"{max(times):.2f}"),
    )


def slip_rows(puzzles: list[Puzzle]) -> Iterator[Sequence[object]]:
    """For each puzzle, the first of a few seeded slips that leaves it with that verdict."""
    for kind, verdict in (("move", "impossible"), ("move", "multiple"), ("add", "impossible")):
        places, printed, times = [], 0, []
        for number, puzzle in enumerate(puzzles):
            mishaps = (slipped(puzzle, random.Random(f"{number} {n}"), kind) for n in range(20))
            mishap = next((m for m in mishaps if m and verify(m[0]).status == verdict), None)
            if not mishap:
                continue
            found, seconds = timed(partial(diagnose, mishap[0]))
            times.append(seconds)
            if mishap[1] in found.slips:
                places.append([slip for slip in found.slips if slip.kind == kind].index(mishap[1]))
                printed += places[-1] < (
                    FEW_ADDITIONS if kind == "add" and found.changes else LISTED
                )
        if times:
            yield (
                *(kind, verdict, len(times), len(places), places.count(0), printed),
                *(f"{1000 * mean(times):.0f}", f"{1000 * max(times):.0f}"),
            )


def awkward_fix_rows(seed: int) -> Iterator[Sequence[object]]:
    for name, puzzle in awkward_boards(seed):
        first, soon = timed(partial(fix, puzzle, effort=0, timeout=STALL))
        last, seconds = timed(partial(fix, puzzle, timeout=STALL))
        edits = [len(found.edits) if found.puzzle else "none" for found in (first, last)]
        yield name, len(puzzle.islands), edits[0], f"{soon:.2f}", edits[1], f"{seconds:.2f}"


def awkward_diagnosis_rows(seed: int) -> Iterator[Sequence[object]]:
    for name, puzzle in awkward_boards(seed):
        found, seconds = timed(partial(diagnose, puzzle, timeout=LIMIT))
        yield name, len(puzzle.islands), found.status, found.complete, f"{seconds:.2f}"


def game_rows(seed: int) -> Iterator[Sequence[object]]:
    for name, puzzle, answer in wrong_games(seed):
        parts = check_in_parts(puzzle, answer, Deadline(STALL), Effort())
        verdict, soon = timed(partial(next, parts))
        found, seconds = timed(partial(next, parts, verdict))
        marks = len(found.take_back.bridges) + len(found.take_back.crosses)
        yield (
            *(name, len(puzzle.islands), found.status, f"{soon:.2f}"),
            *(marks, found.complete, f"{seconds:.2f}"),
        )


def audit_rows(groups: dict[str, list[Puzzle]]) -> Iterator[Sequence[object]]:
    for name, puzzles in groups.items():
        written = [timed(partial(certify, puzzle)) for puzzle in puzzles]
        texts = [certificate.text or "" for certificate, _ in written]
        audits = [timed(partial(audit_certificate, text)) for text in texts]
        yield (
            name,
            f"{sum(found.status == 'valid' for found, _ in audits)} of {len(puzzles)}",
            max(len(puzzle.islands) for puzzle in puzzles),
            f"{max(map(len, texts)) / 1000:.0f}",
            *(f"{1000 * max(seconds for _, seconds in runs):.0f}" for runs in (written, audits)),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, metavar="DIR")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth board")
    parser.add_argument("--only", metavar="TABLE", help="such as fix, slips or games")
    parser.add_argument("--seed", type=int, default=0, help="for the awkward boards and games")
    options = parser.parse_args()
    sample = slice(None, None, options.every)
    if options.corpus:
        files = {n: sorted((options.corpus / "cllv" / str(n)).glob("*.has")) for n in (100, 400)}
        books = sorted((options.corpus / "tatham").glob("*.txt"))
        if not all([*files.values(), books]):
            parser.error(f"{options.corpus} must hold cllv/100, cllv/400 and tatham.")
        boards = {n: [puzzle_io.load(path)[0] for path in files[n][sample]] for n in files}
        unique = {f"tatham/{path.stem}": list(puzzle_io.load(path))[sample] for path in books}
        hard = unique["tatham/hard"]
    else:
        kinds = list(product((25, 50, 75), (0, 5, 10, 15), range(2)))[sample]
        boards = {n: [planted(n, *kind) for kind in kinds] for n in (100, 400)}
        hard = [mended for puzzle in boards[100] if (mended := fix(puzzle).puzzle)]
        unique = {"mended boards": hard}
    diagnose(planted(30, 50, 10))  # Imports are not part of any time.
    tables = {
        "diagnosis": (
            f"Diagnosis, as a multiple of verify (limit {LIMIT:.0f} s)",
            "islands | task | complete | mean found | verify ms | task ms | ratio | median | worst",
            diagnosis_rows(boards),
        ),
        "misprints": (
            "One clue of a unique puzzle changed by one",
            "puzzles | original offered | mean ms | worst ms",
            misprint_rows(hard),
        ),
        "meant": (
            "Fixes that restore a misprinted puzzle",
            "misprints | puzzles | with no answer | with the answer drawn",
            meant_rows(hard),
        ),
        "fix": (
            f"Fix at 100 islands (limit {LIMIT:.0f} s)",
            "made unique | mean edits | most edits | fewest changes proved | mean s | worst s",
            fix_rows(boards[100]),
        ),
        "slips": (
            "One island of a unique puzzle moved by a cell, or missed",
            "slip | leaves | tried | named | first | printed | mean ms | worst ms",
            slip_rows([puzzle for puzzles in unique.values() for puzzle in puzzles]),
        ),
        "awkward-fix": (
            f"Fix on awkward boards (limit {STALL:.0f} s)",
            "board | islands | first edits | first s | edits | s",
            awkward_fix_rows(options.seed),
        ),
        "awkward-diagnosis": (
            f"Diagnosis on awkward boards (limit {LIMIT:.0f} s)",
            "board | islands | verdict | complete | s",
            awkward_diagnosis_rows(options.seed),
        ),
        "games": (
            f"Check on games with mistakes (limit {STALL:.0f} s)",
            "game | islands | verdict | verdict s | to take back | minimal | further s",
            game_rows(options.seed),
        ),
        "audit": (
            "Certificates",
            "puzzles | valid | most islands | largest kB | worst certify ms | worst audit ms",
            audit_rows(unique),
        ),
    }
    if options.only not in (None, *tables):
        parser.error(f"the tables are {', '.join(tables)}.")
    for name, parts in tables.items():
        if options.only in (None, name):
            table(*parts)


if __name__ == "__main__":
    main()
