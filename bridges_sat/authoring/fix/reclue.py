"""Few changes of clues that leave one solution, on islands that stay where they are.

The solver draws the solution, and the clues are read off it; a counter limits how many may differ
from the author's. If the drawing allows a flip, the puzzle is ambiguous, and a clause forbids every
drawing that allows the flip on the same grounds. Those clauses lose no unique puzzle, so when the
whole board is open and nothing is left under a limit, no fewer changes can do.

That is slow on a large board. So it first mends one window of islands at a time, with the lanes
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
from bridges_sat.solution import counts_of
from bridges_sat.support.deadline import Deadline
from bridges_sat.whatif.decided import decided
from bridges_sat.whatif.inquiry import ClueInquiry, GaveUp
from bridges_sat.whatif.ranges import Limit, with_clues
from bridges_sat.whatif.sketch import Flip, Sketch

Clues = list[int | None]

MENDING_WINDOW = 40
SAVING_WINDOW = 130
SLICES = 12
DRAWINGS = 300


class Reclue:
    """For a puzzle that is not unique. No unique puzzle has fewer changes than `floor`."""

    def __init__(self, puzzle: Puzzle, keep: Collection[int], deadline: Deadline) -> None:
        self.puzzle, self.keep, self.deadline = puzzle, keep, deadline
        self.floor = 1
        self.sketch = Sketch(puzzle, [])
        self.clues: Clues = list(puzzle.clues)
        """The clues of the sketch."""
        self.inquiry = inquiry = ClueInquiry(puzzle, deadline)
        self.stays = [
            inquiry.selector(island, clue) if clue else next(inquiry.fresh)
            for island, clue in enumerate(puzzle.clues)
        ]
        inquiry.solver.add_all([self.stays[island]] for island in keep)
        self._counting = next(inquiry.fresh)

    def run(self) -> Iterator[Clues]:
        """Clues that are unique, with ever fewer changes. To yield none proves that none are."""
        if not self._mend():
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

    def _mend(self) -> bool:
        if not self._start():
            return False
        lanes = self.puzzle.geometry.lanes
        while flips := self._flips(range(len(lanes)), limit=1):
            self._forbid(flips[0])
            centre = [island for lane, _ in flips[0] for island in lanes[lane]]
            size = MENDING_WINDOW
            while not self._mend_window(self._window(centre, size)):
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
            puzzle = with_clues(puzzle, self.clues)
        self.sketch.restart(counts_of(puzzle, found[0]))
        self.clues = [own and self.sketch.total(i) for i, own in enumerate(self.puzzle.clues)]
        return True

    def _window(self, centre: Iterable[int], size: int) -> list[int]:
        """The islands nearest to some, along lanes. At the board's size it is the whole board."""
        if size >= len(self.clues):
            return list(range(len(self.clues)))
        window = list(dict.fromkeys(centre))
        seen, size = set(window), max(size, len(window))
        for island in window:
            for _, other in self.sketch.links[island]:
                if other not in seen and len(window) < size:
                    seen.add(other)
                    window.append(other)
        return window

    def _mend_window(self, window: Sequence[int]) -> bool:
        """Redraw the window, with few changes, so that it has no short flip and none that is
        forbidden. False if it can't be done."""
        inside, held = self._hold(window)
        changed, solver = len(self._changed(window)), self.inquiry.solver
        most = min(len(window), changed + 8)
        limits = self._counter(window, most)[max(0, changed - 2) :]
        for limit in [*limits, []]:
            solver.slices = 1 if limit else math.inf
            with suppress(GaveUp):
                while self._draw(held + limit):
                    puzzle = with_clues(self.puzzle, self.clues)
                    flips = list(short_flips(puzzle, self.sketch, inside, self.deadline))
                    if not flips:
                        return True
                    for flip in flips:
                        self._forbid(flip)
        return False

    def _save(self, window: Sequence[int], slices: int) -> bool:
        """Try for fewer changes in the window, from none up, until the effort is spent."""
        whole = len(window) == len(self.clues)
        best = self.clues, self.sketch.counts.copy()
        changed, (_, held) = len(self._changed(window)), self._hold(window)
        first = self.floor if whole else max(0, changed - 3)
        drawings, lanes = count(), range(len(self.sketch.counts))
        self.inquiry.solver.slices = slices
        with suppress(GaveUp):
            for limit in self._counter(window, changed)[first:]:
                while self._draw(held + limit):
                    if not (flips := self._flips(lanes)):
                        return True
                    for flip in flips:
                        self._forbid(flip)
                    if next(drawings) * SLICES > DRAWINGS * slices:
                        raise GaveUp
                self.floor += whole
        self.clues = best[0]
        self.sketch.restart(best[1])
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
                drawn = self.sketch.counts[lane]
                held += self.inquiry.literals(Limit(lane, drawn, drawn))
        for island, clue in enumerate(self.clues):
            if island not in window and self.puzzle.clues[island] is None:
                held.append(-self.stays[island] if clue else self.stays[island])
        return inside, held

    def _counter(self, window: Sequence[int], size: int) -> list[list[int]]:
        """Assumptions for "at most 0 changes in the window", "at most 1", up to `size` - 1.
        The counter before this one is switched off, so that it costs no more time."""
        if not size:
            return []
        self.inquiry.solver.add([-self._counting])
        self._counting = on = next(self.inquiry.fresh)
        changes = [-self.stays[island] for island in sorted(window)]
        with ITotalizer(changes, size - 1, next(self.inquiry.fresh)) as counter:
            self.inquiry.solver.add_all([-on, *clause] for clause in counter.cnf.clauses)
            self.inquiry.fresh = count(max(counter.top_id + 1, next(self.inquiry.fresh)))
            return [[on, -more] for more in counter.rhs[:size]]

    def _draw(self, assumptions: list[int]) -> bool:
        solver, sketch = self.inquiry.solver, self.sketch
        solver.prefer(self.stays)
        self.inquiry.prefer(sketch.counts)
        counts = self.inquiry.search.find(assumptions)
        if counts is None:
            return False
        sketch.restart(counts)
        model = solver.model()
        self.clues = [
            None if own is None and model[stays - 1] > 0 else sketch.total(island)
            for island, (own, stays) in enumerate(zip(self.puzzle.clues, self.stays, strict=True))
        ]
        return True

    def _flips(self, lanes: Collection[int], limit: int | None = None) -> list[Flip]:
        puzzle = with_clues(self.puzzle, self.clues)
        flips = list(islice(short_flips(puzzle, self.sketch, lanes, self.deadline), limit))
        return flips or searched_flips(puzzle, self.sketch, self.deadline)

    def _forbid(self, flip: Flip) -> None:
        limits, unknown = grounds(self.sketch, flip)
        literals = [literal for limit in limits for literal in self.inquiry.literals(limit)]
        self.inquiry.solver.add([-each for each in literals + [self.stays[i] for i in unknown]])
