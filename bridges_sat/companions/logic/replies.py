"""The verdict on a logic-grid puzzle, and the replies to its questions."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass

from bridges_sat.companions.logic.language import FORMS, Kind, LogicPuzzle, Sentence, Thing
from bridges_sat.companions.logic.search import Pairings
from bridges_sat.model.result import Status
from bridges_sat.support.deadline import Deadline, OutOfTime

_STATEMENTS = {form.kinds: form for form in FORMS if form.together}
_MENTIONS = "{}", "the {}", "the {} house"
_NOUNS = "person", "occupation", "house"
_UNNAMED = "someone unnamed", "an unnamed one", "an unnamed colour"


@dataclass(frozen=True)
class Reply:
    question: Sentence
    text: str
    possible: dict[Kind, list[str | None]]
    """For each kind asked for, the names that it has in some solution. None is an unnamed one."""

    @property
    def known(self) -> bool:
        return bool(self.possible) and all(map(_is_known, self.possible.values()))


@dataclass(frozen=True)
class Outcome:
    """Solutions that only swap unnamed things count as one."""

    status: Status
    replies: tuple[Reply, ...] = ()
    clash: tuple[Sentence, ...] = ()
    complete: bool = True
    """False where time ran out: replies are missing, or the clash may not be minimal."""


def solve(puzzle: LogicPuzzle, *, timeout: float | None = None) -> Outcome:
    status, complete = Status.UNKNOWN, False
    replies: list[Reply] = []
    facts = list(puzzle.facts)
    clash = []
    with suppress(OutOfTime):
        search = Pairings(puzzle.size, Deadline(timeout))
        if search.commit(facts):
            status = Status.SOLVED
            status = Status.UNIQUE if _is_unique(puzzle, search) else Status.MULTIPLE
            for question in puzzle.questions:
                replies.append(_reply(puzzle, search, question))
        else:
            status, clash = Status.IMPOSSIBLE, facts
            for smaller in search.cores(facts):
                clash = smaller
        complete = True
    return Outcome(status, tuple(replies), tuple(puzzle.facts[fact] for fact in clash), complete)


def _is_unique(puzzle: LogicPuzzle, search: Pairings) -> bool:
    """One kind has no unnamed things. A solution is where each other named thing stands in it."""
    full = max(Kind, key=lambda kind: len(puzzle.names[kind]))
    return all(
        len(search.partners(Thing(kind, number), full)) == 1
        for kind in Kind
        if kind != full
        for number in range(len(puzzle.names[kind]))
    )


def _reply(puzzle: LogicPuzzle, search: Pairings, question: Sentence) -> Reply:
    (own,), (name,) = question.form.kinds, question.names
    thing = puzzle.thing(own, name)
    if thing is None:
        mention = _MENTIONS[own].format(name)
        return Reply(question, f"I don't know. No statement mentions {mention}.", {})
    possible: dict[Kind, list[str | None]] = {}
    known, doubts = [], []
    for kind in question.form.asks:
        names = puzzle.names[kind]
        partners = (names[n] if n < len(names) else None for n in search.partners(thing, kind))
        options = possible[kind] = list(dict.fromkeys(partners))
        if _is_known(options):
            kinds, words = zip(*sorted([(own, name), (kind, options[0])]), strict=True)
            known.append(Sentence(_STATEMENTS[kinds], words, question.line).text)
        elif options == [None]:
            doubts.append(f"The {_NOUNS[kind]} has no name.")
        else:
            *most, last = (option or _UNNAMED[kind] for option in options)
            doubts.append(f"The {_NOUNS[kind]} could be {', '.join(most)} or {last}.")
    return Reply(question, " ".join((known or ["I don't know."]) + doubts), possible)


def _is_known(options: list[str | None]) -> bool:
    return len(options) == 1 and options[0] is not None
