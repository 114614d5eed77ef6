"""Few changes of clues that leave one solution, on islands that stay where they are.

The solver draws the solution, and the clues are read off it; a counter limits how many may differ
from the author's. If the drawing allows a flip, the puzzle is ambiguous, and a clause forbids every
drawing that allows the flip on the same grounds. Those clauses lose no unique puzzle, so when the
whole board is open and nothing is left under a limit, no fewer changes can do.

That is slow on a large board. So it first fixes one window of islands at a time, with the lanes
outside held as they are, and then looks for fewer changes. Effort is counted in solver slices and
drawings, not in seconds, so that every run gives the same puzzle.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count, islice

from pysat.card import ITotalizer

from bridges_sat.authoring.diagnose.conflict import Conflict
from bridges_sat.authoring.fix.ambiguity import grounds, searched_flips, short_flips
from bridges_sat.puzzle import Puzzle
from bridges_sat.sat.bounds import Limit
from bridges_sat.solution import counts_of
from bridges_sat.support.deadline import Deadline
from bridges_sat.whatif.decided import decided
from bridges_sat.whatif.questions import Budget, ClueQuestions, GaveUp
from bridges_sat.whatif.witness import Flip, Witness

Clues = list[int | None]

FIXING_WINDOW = 40
SAVING_WINDOW = 130
SLICES = 12
DRAWINGS = 300


class ClueSearch:
    """No unique puzzle has fewer changes than `floor`. The islands in `added` are `?`, and each
    must be given a clue, which is its change."""

    def __init__(
        self, puzzle: Puzzle, keep: set[int], added: set[int], deadline: Deadline, floor: int
    ) -> None:
        self.puzzle, self.keep, self.deadline, self.floor = puzzle, keep, deadline, floor
        self.added, self.witness = added, Witness(puzzle, [])
        self.clues: Clues = list(puzzle.clues)
        """The clues of the witness."""
        self.questions = questions = ClueQuestions(puzzle, deadline)
        self.stays = [
            questions.selector(island, clue) if clue else next(questions.search.fresh)
            for island, clue in enumerate(puzzle.clues)
        ]
        questions.solver.add_all([self.stays[island]] for island in keep)
        questions.solver.add_all([-self.stays[island]] for island in added)
        self._counting = next(questions.search.fresh)

    def run(self) -> Iterator[Clues]:
        """Clues that are unique, with ever fewer changes. To yield none proves that none are."""
        if not self._fix():
            return
        yield self.clues
        everything, slices = range(len(self.clues)), SLICES
        if len(everything) > SAVING_WINDOW:
            done: set[int] = set()
            slices //= 4
            while left := [island for island in self._changed(everything) if island not in done]:
                window = self._window(left[:1], SAVING_WINDOW)
                done.update(window[: SAVING_WINDOW // 3])
                if self._save(window, slices):
                    yield self.clues
        if self._save(everything, slices):
            yield self.clues

    def _fix(self) -> bool:
        if not self._start():
            return False
        lanes = self.puzzle.geometry.lanes
        while flips := self._flips(range(len(lanes)), limit=1):
            self._forbid(flips[0])
            centre = [island for lane, _ in flips[0] for island in lanes[lane]]
            size = FIXING_WINDOW
            while not self._fix_window(self._window(centre, size)):
                if size >= len(self.clues):
                    return False
                size *= 2
        return True

    def _start(self) -> bool:
        """Draw any solution, after turning one clue of each conflict to `?`."""
        puzzle, geometry = self.puzzle, self.puzzle.geometry
        while not (found := decided(puzzle, self.deadline).solutions):
            conflict = Conflict(puzzle)
            conflict.run(self.deadline)
            free = [island for island in conflict.islands if island not in self.keep]
            if not free:
                return False
            self.clues[max(free, key=lambda island: len(geometry.lanes_at[island]))] = None
            puzzle = puzzle.with_clues(self.clues)
        self.witness.restart(counts_of(puzzle, found[0]))
        for island, own in enumerate(self.puzzle.clues):
            if own or island in self.added:
                self.clues[island] = self.witness.total(island)
        return True

    def _window(self, centre: Iterable[int], size: int) -> list[int]:
        """The islands nearest to some, along lanes. At the board's size it is the whole board."""
        if size >= len(self.clues):
            return list(range(len(self.clues)))
        window = list(dict.fromkeys(centre))
        seen, size = set(window), max(size, len(window))
        for island in window:
            for _, other in self.witness.links[island]:
                if other not in seen and len(window) < size:
                    seen.add(other)
                    window.append(other)
        return window

    def _fix_window(self, window: Sequence[int]) -> bool:
        """Redraw the window, with few changes, so that it has no short flip and none that is
        forbidden. False if it can't be done."""
        inside, held = self._hold(window)
        changed = len(self._changed(window))
        most = min(len(window), changed + 8)
        limits = self._counter(window, most)[max(0, changed - 2) :]
        for limit in [*limits, []]:
            budget = Budget(1 if limit else math.inf)
            with suppress(GaveUp):
                while self._draw(held + limit, budget):
                    puzzle = self.puzzle.with_clues(self.clues)
                    flips = list(short_flips(puzzle, self.witness, inside, self.deadline))
                    if not flips:
                        return True
                    for flip in flips:
                        self._forbid(flip)
        return False

    def _save(self, window: Sequence[int], slices: int) -> bool:
        """Try for fewer changes in the window, from none up, until the effort is spent."""
        whole = len(window) == len(self.clues)
        best = self.clues, self.witness.counts.copy()
        changed, (_, held) = len(self._changed(window)), self._hold(window)
        first = self.floor if whole else max(0, changed - 3)
        drawings, lanes = count(), range(len(self.witness.counts))
        budget = Budget(slices)
        with suppress(GaveUp):
            for limit in self._counter(window, changed)[first:]:
                while self._draw(held + limit, budget):
                    if not (flips := self._flips(lanes)):
                        return True
                    for flip in flips:
                        self._forbid(flip)
                    if next(drawings) * SLICES > DRAWINGS * slices:
                        raise GaveUp
                if whole:
                    self.floor += 1
        self.clues = best[0]
        self.witness.restart(best[1])
        return False

    def _changed(self, islands: Iterable[int]) -> list[int]:
        return [island for island in islands if self.clues[island] != self.puzzle.clues[island]]

    def _hold(self, window: Collection[int]) -> tuple[list[int], list[int]]:
        """The lanes inside a window, and the assumptions that hold all else as it is."""
        window, inside, held = set(window), [], []
        for lane, ends in enumerate(self.puzzle.geometry.lanes):
            if window.issuperset(ends):
                inside.append(lane)
            else:
                drawn = self.witness.counts[lane]
                held += self.questions.literals(Limit(lane, drawn, drawn))
        for island, clue in enumerate(self.clues):
            if island not in window and self.puzzle.clues[island] is None:
                held.append(-self.stays[island] if clue else self.stays[island])
        return inside, held

    def _counter(self, window: Sequence[int], size: int) -> list[list[int]]:
        """Assumptions for "at most 0 changes in the window", "at most 1", up to `size` - 1.
        The counter before this one is switched off, so that it costs no more time."""
        if not size:
            return []
        fresh = self.questions.search.fresh
        self.questions.solver.add([-self._counting])
        self._counting = on = next(fresh)
        changes = [-self.stays[island] for island in sorted(window)]
        with ITotalizer(changes, size - 1, next(fresh)) as counter:
            self.questions.solver.add_all([-on, *clause] for clause in counter.cnf.clauses)
            while next(fresh) < counter.top_id:
                pass
            return [[on, -more] for more in counter.rhs[:size]]

    def _draw(self, assumptions: list[int], budget: Budget) -> bool:
        solver, witness = self.questions.solver, self.witness
        solver.prefer(self.stays)
        self.questions.prefer(witness.counts)
        counts = solver.find(self.questions.search, assumptions, budget)
        if counts is None:
            return False
        witness.restart(counts)
        model = solver.model()
        self.clues = [
            None if own is None and model[stays - 1] > 0 else witness.total(island)
            for island, (own, stays) in enumerate(zip(self.puzzle.clues, self.stays, strict=True))
        ]
        return True

    def _flips(self, lanes: Collection[int], limit: int | None = None) -> list[Flip]:
        puzzle = self.puzzle.with_clues(self.clues)
        flips = list(islice(short_flips(puzzle, self.witness, lanes, self.deadline), limit))
        return flips or searched_flips(puzzle, self.witness, self.deadline)

    def _forbid(self, flip: Flip) -> None:
        limits, unknown = grounds(self.witness, flip)
        literals = [literal for limit in limits for literal in self.questions.literals(limit)]
        self.questions.solver.add([-each for each in literals + [self.stays[i] for i in unknown]])
