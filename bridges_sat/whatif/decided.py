"""`verify` as one step of a longer piece of work."""

from __future__ import annotations

from bridges_sat.api import verify
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Result, Status
from bridges_sat.support.deadline import Deadline, OutOfTime


def decided(puzzle: Puzzle, deadline: Deadline) -> Result:
    """Unique, multiple or impossible. Anything less is OutOfTime."""
    result = verify(puzzle, timeout=deadline.remaining)
    if result.status in (Status.UNKNOWN, Status.SOLVED):
        raise OutOfTime
    return result
