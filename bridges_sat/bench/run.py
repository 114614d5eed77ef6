"""Every contestant on every puzzle, and the checking of what they answer."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from itertools import product

from bridges_sat import api
from bridges_sat.bench.contestants import Contestant
from bridges_sat.bench.program import Program
from bridges_sat.bench.records import OURS, WANTED, Attempt, Outcome, Record
from bridges_sat.bench.sets import Sets, sample
from bridges_sat.bench.stopwatch import Stopwatch
from bridges_sat.model.checker import broken_rules
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Status
from bridges_sat.model.solution import Answer

TURN = 60
"""Puzzles that a solver does before the next takes over, so that all share the machine's noise."""
UNCONFIRMED = "No other solver confirmed that there are no more solutions."


class Comparison:
    """`samples` names the contestants that get only so many puzzles of each set."""

    def __init__(
        self,
        sets: Sets,
        contestants: Mapping[str, Contestant | Program],
        works: Sequence[str],
        cap: float,
        samples: Mapping[str, int | None] | None = None,
    ) -> None:
        self.sets, self.contestants, self.works, self.cap = sets, contestants, works, cap
        self._samples = samples or {}
        self._records: list[Record] = []
        self._solutions: dict[tuple[str, int], set[int]] = defaultdict(set)
        """For each puzzle, the hashes of the solutions that have passed the rule checker."""
        self._exhausted_by: dict[tuple[str, int], set[str]] = defaultdict(set)
        """For each puzzle, who has said that there are no more."""

    def __len__(self) -> int:
        return sum(1 for each in product(self.sets, self.works) for _ in self._turns(*each))

    def measure(self) -> Generator[None]:
        """Yields after each timing. Each set and kind of work gets fresh processes, so that the
        peak memory is its own."""
        for name, work in product(self.sets, self.works):
            with ExitStack() as stack:
                clocks: dict[str, Stopwatch | Program] = {
                    solver: one if isinstance(one, Program) else Stopwatch(one)
                    for solver, one in self.contestants.items()
                }
                for clock in clocks.values():
                    stack.enter_context(closing(clock))
                for solver, number, puzzle in self._turns(name, work):
                    attempt = clocks[solver].time(puzzle, WANTED[work], self.cap)
                    self._keep(name, number, work, solver, _checked(puzzle, attempt))
                    yield

    def records(self) -> list[Record]:
        """So far. "No more solutions" is wrong wherever anyone has shown another."""
        return [self._cross_checked(record) for record in self._records]

    def _turns(self, name: str, work: str) -> Iterator[tuple[str, int, Puzzle]]:
        puzzles = self.sets[name]
        given = {
            solver: set(map(id, sample(puzzles, self._samples.get(solver))))
            for solver, one in self.contestants.items()
            if work == "solve" or not isinstance(one, Program)
        }
        for start, solver in product(range(0, len(puzzles), TURN), given):
            for number, puzzle in enumerate(puzzles[start : start + TURN], start + 1):
                if id(puzzle) in given[solver]:
                    yield solver, number, puzzle

    def _keep(self, name: str, number: int, work: str, solver: str, attempt: Attempt) -> None:
        puzzle, key = self.sets[name][number - 1], (name, number)
        outcome, seconds, answers, cpu, peak, detail = attempt
        found = len(answers) if outcome is Outcome.OK or answers else None
        if outcome is Outcome.OK:
            self._note(key, solver, answers, is_all=len(answers) < WANTED[work])
        if self._exhausted_by[key] == {solver} and OURS not in self.contestants:
            referee = api.verify(puzzle, timeout=self.cap)
            is_all = referee.status in (Status.UNIQUE, Status.IMPOSSIBLE)
            self._note(key, OURS, referee.solutions, is_all)
        timed = "process" if isinstance(self.contestants[solver], Program) else "call"
        place = name, number, puzzle.name, len(puzzle.islands), work, solver, timed
        self._records.append(Record(*place, outcome, found, seconds, cpu, peak, self.cap, detail))

    def _note(
        self, key: tuple[str, int], solver: str, answers: Sequence[Answer], is_all: bool
    ) -> None:
        self._solutions[key].update(hash(answer.bridges) for answer in answers)
        if is_all:
            self._exhausted_by[key].add(solver)

    def _cross_checked(self, record: Record) -> Record:
        key, found = (record.set, record.number), record.found or 0
        if not record.is_ok or found == WANTED[record.work]:
            return record
        if found < len(self._solutions[key]):
            detail = f"It found {'only one' if found else 'no'} solution, but missed one."
            return record._replace(outcome=Outcome.WRONG, detail=detail)
        return record if len(self._exhausted_by[key]) > 1 else record._replace(detail=UNCONFIRMED)


def _checked(puzzle: Puzzle, attempt: Attempt) -> Attempt:
    faults = [m.reason for answer in attempt.answers for m in broken_rules(puzzle, answer)]
    if len({answer.bridges for answer in attempt.answers}) < len(attempt.answers):
        faults.append("It gave one solution twice.")
    return attempt._replace(outcome=Outcome.WRONG, detail=faults[0]) if faults else attempt
