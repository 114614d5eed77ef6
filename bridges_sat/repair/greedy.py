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
from bridges_sat.repair.proposal import Proposal
from bridges_sat.sat.quota import GaveUp, Quota
from bridges_sat.support.deadline import Deadline
from bridges_sat.whatif.witness import Flip, Witness

Move = tuple[int, int]
"""A lane, and its new count."""
MOVES_PER_LANE = 3
"""How often one lane may change, so that two flips can't undo each other's moves for ever."""
PATIENCE = 30_000
PATIENCE_PER_LANE = 50
"""The quota for one test of uniqueness."""


def greedy_fix(
    puzzle: Puzzle, counts: list[int], keep: set[int], deadline: Deadline, quota: Quota
) -> tuple[Proposal, bool]:
    """A proposal, and whether it is unique: the moves can run out. It may overdraw the quota."""
    witness, moved = Witness(puzzle, counts), Counter[int]()
    unknown = {island for island in keep if puzzle.clues[island] is None}
    patience = PATIENCE + PATIENCE_PER_LANE * len(counts)
    while True:
        proposal = Proposal.of(puzzle, witness.counts, unknown)
        ambiguity = Ambiguity(puzzle, proposal, witness, deadline, quota.overdraft(patience))
        try:
            flips = ambiguity.flips()
        except GaveUp:  # Too hard to decide. Filling open lanes makes it easier.
            lanes = [lane for lane, spare in enumerate(ambiguity.bounds.spare) if spare]
            moves = [(lane, puzzle.rules.max_bridges) for lane in lanes] + [(i, 0) for i in lanes]
            made = [_make_best(witness, moves, keep, moved, Counter()) for _ in lanes[::50]]
            if not any(made):
                return proposal, False
            continue
        if not flips:
            return proposal, True
        stops = Counter(move for flip in flips for move in _moves_against(witness, flip))
        before = moved.total()
        for flip in flips:
            quota.spend(20 * len(flip))
            if witness.allows(flip):
                moves = _moves_against(witness, flip)
                if not _make_best(witness, moves, keep, moved, stops):
                    _swap_lanes(witness, flip, keep, moved)
        if moved.total() == before:
            return proposal, False


def restore_unknowns(
    puzzle: Puzzle, proposal: Proposal, added: set[int], deadline: Deadline, quota: Quota
) -> Proposal:
    """Restore each of the author's `?`, where the proposal stays unique."""
    witness = Witness(puzzle, proposal.counts)
    for island, own in enumerate(puzzle.clues):
        if own is None and proposal.clues[island] and island not in added and quota.left > 0:
            trial = Proposal(
                proposal.counts, [*proposal.clues[:island], None, *proposal.clues[island + 1 :]]
            )
            with suppress(GaveUp):
                if not Ambiguity(puzzle, trial, witness, deadline, quota.part(PATIENCE)).searched():
                    proposal = trial
    return proposal


def _moves_against(witness: Witness, flip: Flip) -> list[Move]:
    """The moves after which the flip is no longer possible."""
    most = witness.rules.max_bridges
    moves = [(lane, most if change > 0 else 0) for lane, change in flip]
    if not witness.rules.allow_loops:  # If the flip can't empty a lane, it closes a loop.
        moves += [(lane, most) for lane, change in flip if witness.counts[lane] + change == 0]
    return moves


def _swap_lanes(witness: Witness, flip: Flip, keep: set[int], moved: Counter[int]) -> None:
    """Where no lane can change alone, as in a tree, open one of the flip's and empty another."""
    lanes = witness.geometry.lanes
    free = [
        step for step in flip if moved[step[0]] < MOVES_PER_LANE and keep.isdisjoint(lanes[step[0]])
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
        free = change and moved[lane] < MOVES_PER_LANE and keep.isdisjoint(lanes[lane])
        if free and witness.allows(((lane, change),), keep=True):
            moved[lane] += 1
            return True
    return False
