"""A first fix, which is quick but may change more clues than it must.

Every `?` gets its total as a clue. Then each flip is stopped by filling a lane that it adds to, or
by emptying one that it takes from:

    3=3      4=3
    | |  ->  H |
    3=3      4=3

That changes the clues at the lane's ends, so lanes are preferred whose ends have changed already.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import product

from bridges_sat.model.puzzle import Puzzle
from bridges_sat.repair.ambiguity import Ambiguity
from bridges_sat.repair.draft import Draft
from bridges_sat.sat.quota import GaveUp, Quota
from bridges_sat.support.deadline import Deadline
from bridges_sat.whatif.witness import Flip, Witness

Move = tuple[int, int]
"""A lane, and its new count."""
MOVES_A_LANE = 3
"""So that two flips can't undo each other's moves for ever."""
PATIENCE = 30_000
PATIENCE_A_LANE = 50


def greedy_fix(
    puzzle: Puzzle, counts: list[int], keep: set[int], deadline: Deadline, quota: Quota
) -> tuple[Draft, bool]:
    """A draft, and whether it is unique: no move may be left before. It may overdraw the quota."""
    witness, moved = Witness(puzzle, counts), Counter[int]()
    unknown = {island for island in keep if puzzle.clues[island] is None}
    patience = PATIENCE + PATIENCE_A_LANE * len(counts)
    while True:
        draft = Draft.of(puzzle, witness.counts, unknown)
        ambiguity = Ambiguity(puzzle, draft, witness, deadline, quota.overdraft(patience))
        try:
            flips = ambiguity.flips()
        except GaveUp:  # Too hard to decide. Filling open lanes makes it easier.
            lanes = [lane for lane, spare in enumerate(ambiguity.bounds.spare) if spare]
            moves = [(lane, puzzle.rules.max_bridges) for lane in lanes] + [(i, 0) for i in lanes]
            made = [_make_best(witness, moves, keep, moved, Counter()) for _ in lanes[::50]]
            if not any(made):
                return draft, False
            continue
        if not flips:
            return draft, True
        stops = Counter(move for flip in flips for move in _stopping(witness, flip))
        before = moved.total()
        for flip in flips:
            quota.spend(20 * len(flip))
            if witness.allows(flip):
                moves = _stopping(witness, flip)
                if not _make_best(witness, moves, keep, moved, stops):
                    _make_part(witness, flip, keep, moved)
        if moved.total() == before:
            return draft, False


def with_unknowns_back(
    puzzle: Puzzle, draft: Draft, added: set[int], deadline: Deadline, quota: Quota
) -> Draft:
    """Turn each of the author's `?` back, where the draft stays unique."""
    witness = Witness(puzzle, draft.counts)
    for island, own in enumerate(puzzle.clues):
        if own is None and draft.clues[island] and island not in added and quota.left > 0:
            trial = Draft(draft.counts, [*draft.clues[:island], None, *draft.clues[island + 1 :]])
            with suppress(GaveUp):
                if not Ambiguity(puzzle, trial, witness, deadline, quota.part(PATIENCE)).searched():
                    draft = trial
    return draft


def _stopping(witness: Witness, flip: Flip) -> list[Move]:
    most = witness.rules.max_bridges
    moves = [(lane, most if change > 0 else 0) for lane, change in flip]
    if not witness.rules.allow_loops:  # If the flip can't empty a lane, it closes a loop.
        moves += [(lane, most) for lane, change in flip if witness.counts[lane] + change == 0]
    return moves


def _make_part(witness: Witness, flip: Flip, keep: set[int], moved: Counter[int]) -> None:
    """Where no lane can change alone, as in a tree, open one of the flip's and empty another."""
    lanes = witness.geometry.lanes
    free = [
        step for step in flip if moved[step[0]] < MOVES_A_LANE and keep.isdisjoint(lanes[step[0]])
    ]
    opened = [(lane, witness.rules.max_bridges) for lane, _ in free if not witness.counts[lane]]
    emptied = [(lane, -witness.counts[lane]) for lane, change in free if change < 0]
    for pair in product(opened, emptied):
        if witness.allows(pair, keep=True):
            moved.update(lane for lane, _ in pair)
            return


def _make_best(
    witness: Witness,
    moves: Iterable[Move],
    keep: set[int],
    moved: Counter[int],
    stops: Counter[Move],
) -> bool:
    """Make the move that keeps the rules, adds the fewest changes, and stops the most flips."""
    lanes, clues = witness.geometry.lanes, witness.puzzle.clues

    def cost(move: Move) -> tuple[int, int, int]:
        lane, count = move
        changes = 0
        for island in lanes[lane]:
            total = witness.total(island)
            if total == clues[island]:
                changes += 1
            elif total + count - witness.counts[lane] == clues[island]:
                changes -= 1
        return moved[lane], changes, -stops[move]

    for lane, count in sorted(moves, key=cost):
        change = count - witness.counts[lane]
        free = change and moved[lane] < MOVES_A_LANE and keep.isdisjoint(lanes[lane])
        if free and witness.allows(((lane, change),), keep=True):
            moved[lane] += 1
            return True
    return False
