"""A minimal correction set: the bridges and crosses that a player must take back.

Each mark is a limit on a lane. Unsatisfiable cores of limits are set aside until the rest can be
completed. Then each mark that was set aside is put back if it can be: first whole marks, then
single bridges. So nothing that is left over can stay, however it is counted.

What is to be taken back is always read off a solution, so it is enough even where the quota ends
first. A query that outlasts its share is tried again after the others, with a larger one.
"""

from __future__ import annotations

from contextlib import suppress

from bridges_sat.model.checker import checked_solution
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Effort
from bridges_sat.model.solution import Answer, Bridge
from bridges_sat.sat.bounds import Limit, Ranges
from bridges_sat.sat.counting import quick_argument
from bridges_sat.sat.quota import GaveUp, Quota
from bridges_sat.support.deadline import Deadline, OutOfTime
from bridges_sat.whatif.questions import LaneQuestions

SUSPECTS_TRIED = 40
"""How many marks of a core are tried as the only mistake."""


class TakeBack:
    def __init__(self, puzzle: Puzzle, answer: Answer, deadline: Deadline, effort: Effort) -> None:
        self.puzzle = puzzle
        lane_between, most = puzzle.geometry.lane_between, puzzle.rules.max_bridges
        self.malformed: list[Bridge] = []
        """Bridges that lie on no lane, or on one that is listed before."""
        drawn: dict[int, int] = {}
        for bridge in answer.bridges:
            lane = lane_between.get((bridge.a, bridge.b))
            if lane is None or lane in drawn or bridge.count < 0:
                self.malformed.append(bridge)
            else:
                drawn[lane] = bridge.count
        self.marks = [Limit(lane, count, most) for lane, count in drawn.items()]
        self.marks += [Limit(lane_between[c], 0, 0) for c in answer.crosses if c in lane_between]
        self.counts = [min(drawn.get(lane, 1), most) for lane in range(len(lane_between))]
        """The last solution found. At first it is the drawing, as phases for the solver."""
        ranges, self.questions = Ranges(puzzle, deadline), None
        if ranges.add_own_clues() and not quick_argument(puzzle, ranges.bounds()):
            self.questions = LaneQuestions(ranges, effort)

    def can_complete(self) -> bool:
        return self.questions is not None and self._holds(self.questions, self.marks, Quota())

    def find(self, quota: Quota) -> tuple[Answer | None, bool]:
        """What to take back, and whether that is proved minimal. None if the puzzle itself has no
        solution. It raises GaveUp or OutOfTime only where it has found no solution at all."""
        questions = self.questions
        if questions is None:
            return None, True
        try:
            solvable = self._relax_cores(questions, quota.part(quota.left / 2))
        except GaveUp:
            solvable = self._holds(questions, [], quota)
        if not solvable:
            return None, True
        kept, minimal = [mark for mark in self.marks if self._met(mark)], False
        with suppress(OutOfTime):
            whole = self._put_back(questions, self._unmet(), kept, quota)
            singles = [
                Limit(lane, stay, most)
                for lane, count, most in self._unmet()
                for stay in range(min(count - 1, most), 0, -1)
            ]
            minimal = self._put_back(questions, singles, kept, quota) and whole
        ends, unmet = self.puzzle.geometry.ends, self._unmet()
        bridges = [(*ends(lane), count - self.counts[lane]) for lane, count, _ in unmet if count]
        crosses = [ends(lane) for lane, count, _ in unmet if not count]
        return Answer([*self.malformed, *bridges], crosses), minimal

    def _put_back(
        self, questions: LaneQuestions, marks: list[Limit], kept: list[Limit], quota: Quota
    ) -> bool:
        """Add to `kept` each mark that can join it. False if some were left undecided."""
        patience = 3 * questions.patience
        while marks and quota.left > 0:
            postponed = []
            for mark in marks:
                try:
                    if self._met(mark) or self._holds(
                        questions, [*kept, mark], quota.part(patience)
                    ):
                        kept.append(mark)
                except GaveUp:
                    postponed.append(mark)
            marks, patience = postponed, 4 * patience
        return not marks

    def _relax_cores(self, questions: LaneQuestions, quota: Quota) -> bool:
        """Find a solution that keeps most marks, and all but one if a single slip explains it."""
        marks = []
        for mark in self.marks:
            with questions.ranges.trial():
                if questions.ranges.limit([mark]):
                    marks.append(mark)
        first = True
        while not self._holds(questions, marks, quota):
            core = questions.core
            if not marks or not core:
                return False
            if first and len(core) > 1:
                for culprit in core[:SUSPECTS_TRIED]:
                    others = [mark for mark in marks if mark != culprit]
                    with suppress(GaveUp):
                        if self._holds(questions, others, quota.part(quota.left / 4)):
                            return True
            aside = set(core)
            marks, first = [mark for mark in marks if mark not in aside], False
        return True

    def _holds(self, questions: LaneQuestions, marks: list[Limit], quota: Quota) -> bool:
        counts = questions.find(marks, self.counts, quota)
        if counts is not None:
            checked_solution(self.puzzle, counts)
            self.counts = counts
        return counts is not None

    def _unmet(self) -> list[Limit]:
        return [mark for mark in self.marks if not self._met(mark)]

    def _met(self, mark: Limit) -> bool:
        return mark.low <= self.counts[mark.lane] <= mark.high
