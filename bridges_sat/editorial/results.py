"""What a review reports."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from bridges_sat.deduce.steps import Level
from bridges_sat.diagnosis import Diagnosis
from bridges_sat.model.doubt import Doubt
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Result
from bridges_sat.model.solution import Answer
from bridges_sat.repair.suggestions import Suggestion


class Advice(StrEnum):
    ACCEPT = "accept"
    MEND = "mend"
    REPEAT = "repeat"
    LOOK = "look"
    """The reading is in doubt, or the work was cut short."""
    REJECT = "reject"


@dataclass(frozen=True, kw_only=True)
class Review(Result):
    """One submission. For a file that could not be read, the status is error and `puzzle` None."""

    name: str
    """Where it was read from: the file, and the line or page if that holds several."""
    advice: Advice
    puzzle: Puzzle | None = None
    title: str | None = None
    author: str | None = None
    answer: Answer | None = None
    """The bridges that came with it, drawn in or printed beside it."""
    grade: Level | None = None
    score: int | None = None
    repeats: str | None = None
    """The name of the archived puzzle, or else of the first submission, that it repeats."""
    findings: tuple[str, ...] = ()
    """The grounds for the advice, as sentences for the author, the weightiest first."""
    fixes: tuple[Suggestion, ...] = ()
    """Alternatives, the likeliest first. Each leaves exactly one solution."""
    diagnosis: Diagnosis | None = None
    notes: tuple[str, ...] = ()
    """How the input was read."""
    doubts: tuple[Doubt, ...] = ()


def sentence(message: str) -> str:
    """A note or an error, which is written to follow a file's name, as it reads on its own."""
    return message[:1].upper() + message[1:]
