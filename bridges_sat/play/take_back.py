"""A minimal set of a player's bridges and crosses to take back.

Each mark is a limit on a lane. Cores of limits that clash are set aside until the rest can be
completed. Then each mark that was set aside is put back if it can be: first whole marks, then
single bridges. So nothing that is left over can stay, however it is counted.
"""

from __future__ import annotations

from bridges_sat.checker import checked_solution
from bridges_sat.puzzle import Puzzle
from bridges_sat.result import Effort
from bridges_sat.sat.bounds import Limit, Ranges
from bridges_sat.sat.counting import quick_argument
from bridges_sat.solution import Answer, Bridge
from bridges_sat.support.deadline import Deadline
from bridges_sat.whatif.questions import LaneQuestions

CULPRITS = 40
"""How many marks of a core are tried as the only mistake."""


class TakeBack:
    def __init__(self, puzzle: Puzzle, answer: Answer, deadline: Deadline, effort: Effort) -> None:
        self.puzzle = puzzle
        lane_between, most = puzzle.geometry.lane_between, puzzle.rules.max_bridges
        self.strays: list[Bridge] = []
        """Bridges that lie on no lane, or on one that is listed before."""
        drawn: dict[int, int] = {}
        for bridge in answer.bridges:
            lane = lane_between.get((bridge.a, bridge.b))
            if lane is None or lane in drawn or bridge.count < 0:
                self.strays.append(bridge)
            else:
                drawn[lane] = bridge.count
        self.marks = [Limit(lane, count, most) for lane, count in drawn.items()]
        self.marks += [Limit(lane_between[c], 0, 0) for c in answer.crosses if c in lane_between]
        self.near = [min(drawn.get(lane, 1), most) for lane in range(len(lane_between))]
        ranges, self.questions = Ranges(puzzle, deadline), None
        if ranges.give_own() and not quick_argument(puzzle, ranges.bounds()):
            self.questions = LaneQuestions(ranges, effort)

    def can_complete(self) -> bool:
        return self.questions is not None and self._holds(self.questions, self.marks)

    def minimal(self) -> Answer | None:
        """None if the puzzle itself has no solution."""
        questions = self.questions
        if questions is None or not self._make_room(questions):
            return None
        kept = [mark for mark in self.marks if self._met(mark)]
        wrong = []
        for mark in [mark for mark in self.marks if not self._met(mark)]:
            if self._met(mark) or self._holds(questions, [*kept, mark]):
                kept.append(mark)
            else:
                wrong.append(mark)
        ends = self.puzzle.geometry.ends
        bridges = [(a, b, count) for a, b, count in self.strays]
        for lane, count, most in wrong:
            if count:
                stay = min(count - 1, most)
                while stay and not self._holds(questions, [*kept, Limit(lane, stay, most)]):
                    stay -= 1
                kept.append(Limit(lane, stay, most))
                bridges.append((*ends(lane), count - stay))
        return Answer(bridges, [ends(lane) for lane, count, _ in wrong if not count])

    def _make_room(self, questions: LaneQuestions) -> bool:
        """Find a solution that keeps most marks, and all but one if a single slip explains it."""
        marks = []
        for mark in self.marks:
            with questions.ranges.trial():
                if questions.ranges.limit([mark]):
                    marks.append(mark)
        first = True
        while not self._holds(questions, marks):
            core = questions.core
            if not marks or not core:
                return False
            if first and len(core) > 1:
                for culprit in core[:CULPRITS]:
                    if self._holds(questions, [mark for mark in marks if mark != culprit]):
                        return True
            aside = set(core)
            marks, first = [mark for mark in marks if mark not in aside], False
        return True

    def _holds(self, questions: LaneQuestions, marks: list[Limit]) -> bool:
        counts = questions.find(marks, self.near)
        if counts is not None:
            checked_solution(self.puzzle, counts)
            self.near = counts
        return counts is not None

    def _met(self, mark: Limit) -> bool:
        return mark.low <= self.near[mark.lane] <= mark.high
