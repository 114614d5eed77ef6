"""Misprints: the clues that the author's own drawn answer contradicts.

The drawing below keeps every rule, and meets every clue but the 6. So that clue should be 5, even
if a change of some other clue would give a puzzle with one solution too.

    4=6-1
    H.H..
    3-3..
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from bridges_sat.diagnosis.results import Misprint
from bridges_sat.model.checker import bridges_text, broken_rules
from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import Puzzle, place
from bridges_sat.model.solution import Answer, counts_of


def find_misprints(
    puzzle: Puzzle, answer: Answer | None, *, solvable: bool = False
) -> tuple[Misprint, ...]:
    """Empty unless the answer looks finished, and would be a solution with a few other clues.

    A few is up to three, or a tenth of the islands. In a `solvable` puzzle it is one, since a wrong
    bridge, which spoils two clues, is then the likelier fault.
    """
    if not (answer and answer.bridges):
        return ()
    totals: Counter[Cell] = Counter()
    for a, b, count in answer.bridges:
        totals.update({a: count, b: count})
    if totals.keys() != puzzle.geometry.island_at.keys() or min(totals.values()) < 1:
        return ()
    misprints = tuple(
        Misprint((row, column), totals[row, column])
        for row, column, clue in puzzle.islands
        if clue not in (None, totals[row, column])
    )
    most = 1 if solvable else min(max(3, len(totals) // 10), len(totals) // 2)
    if not 0 < len(misprints) <= most or broken_rules(corrected(puzzle, misprints), answer):
        return ()
    return () if _has_undrawn_bridge(puzzle, answer, totals) else misprints


def corrected(puzzle: Puzzle, misprints: Sequence[Misprint]) -> Puzzle:
    meant = dict(misprints)
    return puzzle.with_clues(meant.get((row, column), clue) for row, column, clue in puzzle.islands)


def misprint_reason(puzzle: Puzzle, misprints: Sequence[Misprint]) -> str:
    clues = [
        f"the {puzzle.clues[puzzle.geometry.island_at[cell]]} at {place(cell)}"
        for cell, _ in misprints
    ]
    if len(misprints) == 1:
        meant = misprints[0].clue
        return (
            f"The drawn answer meets every clue but {clues[0]}, which has {bridges_text(meant)}. "
            f"If the answer is right, that clue should be {meant}."
        )
    changes = [
        f"{clue} should be {meant}" for clue, (_, meant) in zip(clues, misprints, strict=True)
    ]
    return (
        f"The drawn answer meets all but {len(misprints)} clues. "
        f"If the answer is right, {'; '.join(changes)}."
    )


def _has_undrawn_bridge(puzzle: Puzzle, answer: Answer, totals: Counter[Cell]) -> bool:
    """Whether one more bridge fits between an island that lacks one and another that takes one."""
    geometry, counts = puzzle.geometry, counts_of(puzzle, answer)
    lacks = [totals[row, column] < (clue or 0) for row, column, clue in puzzle.islands]
    takes = [short or clue is None for short, clue in zip(lacks, puzzle.clues, strict=True)]
    return any(
        counts[lane] < puzzle.rules.max_bridges
        and not any(counts[other] for other in geometry.crossed_by[lane])
        for lane, (a, b) in enumerate(geometry.lanes)
        if (lacks[a] and takes[b]) or (lacks[b] and takes[a])
    )
