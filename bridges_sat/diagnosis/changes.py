"""Every change of a single clue that makes an impossible puzzle solvable.

Parity and propagation leave a list of suspects. Once one change is known to work, model rotation
from its solution confirms most of the others that do, and a flip shows that they are not unique.
The solver decides the rest. Only a full search ever calls a change unique.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from bridges_sat.model.puzzle import Puzzle
from bridges_sat.sat.bounds import Ranges
from bridges_sat.sat.quota import STEPS_PER_LANE, Quota
from bridges_sat.support.deadline import Deadline
from bridges_sat.whatif.bounded import two_solutions
from bridges_sat.whatif.questions import ClueQuestions
from bridges_sat.whatif.witness import Flip, Witness

FEW_SUSPECTS = 6
"""Up to this many, each is verified alone: that is cheaper than one solver with selectors."""
LARGE = 1_000
"""Above this many islands the first solution comes from `verify`, which works piece by piece."""
KEPT_BYTES = 30_000_000
"""The memory for solutions that are kept as starting points."""
KNOWN_FLIPS = 50
NEW_FLIPS = 200
REACH = 12
"""How many known and new flips are tried before `verify`, and the islands a new one may visit."""


class ChangeSearch:
    """`found` maps (island, clue) to whether that change makes the puzzle unique. If `run` is
    stopped, the entries are still right, but some may be missing."""

    def __init__(self, puzzle: Puzzle, deadline: Deadline, quota: Quota) -> None:
        self.puzzle, self.deadline, self.quota = puzzle, deadline, quota
        self.found: dict[tuple[int, int], bool] = {}
        self.clues = {island: clue for island, clue in enumerate(puzzle.clues) if clue}
        self.total = sum(self.clues.values())
        self.witness = Witness(puzzle, [])
        self.among: set[int] = set()
        self.flips: list[Flip] = []
        self.solutions: dict[int, bytes] = {}
        """For each island, a solution in which it alone has another clue."""
        self.rotated: set[tuple[int, int, int]] = set()

    def run(self, among: Collection[int]) -> None:
        """Only the islands `among` these may change. No clue outside a conflict can help."""
        ranges = Ranges(self.puzzle, self.deadline)
        among = self.among = set(among)
        if not ranges.add_clues(item for item in self.clues.items() if item[0] not in among):
            return
        suspects = list(self._suspects(ranges, [i for i in self.clues if i in among]))
        suspects.sort(key=self.size)
        questions, large = None, len(self.puzzle.islands) > LARGE
        for island, clue in suspects:
            if (island, clue) in self.found or island not in among:
                continue
            if len(suspects) <= FEW_SUSPECTS or (large and not self.solutions):
                counts = self._verify(island, clue)
            else:
                questions = questions or ClueQuestions(self.puzzle, self.deadline)
                counts = questions.find(
                    self.clues | {island: clue}, self._phases(island), self.quota
                )
                if counts is None and island not in questions.core:
                    among.intersection_update(questions.core)
            if counts:
                self._rotate(island, counts)

    def size(self, change: tuple[int, int]) -> int:
        island, clue = change
        return abs(clue - self.clues[island])

    def _suspects(self, ranges: Ranges, islands: list[int]) -> Iterator[tuple[int, int]]:
        """`ranges` has the clues of all other islands. By halving, each clue is propagated about
        log n times, where leaving out the islands one by one would take n."""
        if len(islands) == 1:
            island, own = islands[0], self.clues[islands[0]]
            for clue in ranges.span(island):
                if clue != own and self._can_be_even(clue - own):
                    with ranges.trial():
                        possible = ranges.add_clues([(island, clue)])
                    if possible:
                        yield island, clue
        elif islands:
            halves = islands[: len(islands) // 2], islands[len(islands) // 2 :]
            for free, given in (halves, halves[::-1]):
                with ranges.trial():
                    if ranges.add_clues((island, self.clues[island]) for island in given):
                        yield from self._suspects(ranges, free)

    def _can_be_even(self, change: int) -> bool:
        return len(self.clues) < len(self.puzzle.clues) or (self.total + change) % 2 == 0

    def _phases(self, island: int) -> Sequence[int]:
        """A known solution to take the solver's phases from."""
        for other in (island, *(other for _, other in self.witness.links[island])):
            if other in self.solutions:
                return self.solutions[other]
        return self.witness.counts

    def _rotate(self, start: int, counts: list[int]) -> None:
        witness = self.witness
        witness.restart(counts)
        for island, clue in witness.rotate(self.puzzle.clues, start, self.rotated, self.deadline):
            if island not in self.solutions and len(self.solutions) * len(counts) < KEPT_BYTES:
                self.solutions[island] = bytes(witness.counts)
            if (island, clue) in self.found or island not in self.among:
                continue
            self.quota.check()
            self.quota.spend(3 * STEPS_PER_LANE * len(counts))
            if flip := self._any_flip():
                witness.check(self._clues_with(island, clue), flip)
                self.found[island, clue] = False
            else:
                self._verify(island, clue)

    def _any_flip(self) -> Flip | None:
        """A flip that gives the witness a second solution: a known one, or else a new short one.
        New ones are sought only once some change has proved ambiguous."""
        witness, flips = self.witness, self.flips
        if not flips:
            return None
        for flip in reversed(flips[-KNOWN_FLIPS:]):
            if witness.allows(flip):
                flips.remove(flip)
                flips.append(flip)
                return flip
        lanes = len(witness.counts)
        low, high = [0] * lanes, [self.puzzle.rules.max_bridges] * lanes
        for lane in range(0, lanes, lanes // NEW_FLIPS + 1):
            for flip in filter(witness.allows, witness.flips_through(lane, 1, low, high, REACH)):
                flips.append(flip)
                return flip
        return None

    def _clues_with(self, island: int, clue: int) -> list[int | None]:
        return [*self.puzzle.clues[:island], clue, *self.puzzle.clues[island + 1 :]]

    def _verify(self, island: int, clue: int) -> list[int] | None:
        clues = self._clues_with(island, clue)
        solutions = two_solutions(self.puzzle.with_clues(clues), self.deadline, self.quota)
        if not solutions:
            return None
        self.found[island, clue] = len(solutions) == 1
        first, *second = solutions
        for other in second:
            for flip in Witness(self.puzzle, first).flips_to(other):
                self.flips += [flip, tuple((lane, -change) for lane, change in flip)]
        return first
