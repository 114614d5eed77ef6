"""Signs that mean one thing to us and another elsewhere. The rules in force give the first
reading, and another is taken only if it makes every clue add up where the first does not.

    3-1      6E3
    $..      #..      `$` is four to us, and two in a course and a code-golf task.
    2..      3..      `E` is the clue 14 to us; it and `#` are three bridges in another course.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import product

from bridges_sat.formats.text.entry import Context
from bridges_sat.formats.text.signs import BRIDGES, CLUES, DOWN, MARKS, OTHER_DOWN, WATER, Mark
from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.solution import Answer
from bridges_sat.support.patterns import pattern

Cells = Sequence[Sequence[str]]
_COUNTS = {"$": (4, 2), "!": (3, 2, 1), **OTHER_DOWN}
"""How many bridges down a sign may stand for."""
_WORDS = ("no bridge", "one bridge", "two bridges", "three bridges", "four bridges")
_LOOSE_E = pattern(r"(?<![1-9a-cA-G?])E|E(?![1-9a-cA-G?])", ".E3", "3E.")


def adds_up(puzzle: Puzzle, answer: Answer | None) -> bool:
    ends: Counter[Cell] = Counter()
    for a, b, count in (answer or Answer()).bridges:
        ends.update({a: count, b: count})
    return all(clue in (None, ends[row, column]) for row, column, clue in puzzle.islands)


def foreign_bridges(cells: Cells, signs: set[str]) -> set[str]:
    """The signs that we don't write, and that run down from island to island wherever they are."""
    found = signs & OTHER_DOWN.keys()
    if not found:
        return found
    for row, line in enumerate(cells):
        for column, sign in enumerate(line):
            ends = (_at(cells, row + step, column) for step in (-1, 1))
            if sign in found and not all(end == sign or end in CLUES for end in ends):
                found.remove(sign)
    return found


def _at(cells: Cells, row: int, column: int) -> str:
    return cells[row][column] if 0 <= row < len(cells) and column < len(cells[row]) else "."


def e_may_be_bridges(context: Context, cells: Cells, signs: set[str]) -> bool:
    """Whether each `E` lies between two islands, with no bridge down to it."""
    if "E" not in signs or "max_bridges" in context.rule_changes or signs & set("~%DFG"):
        return False
    for row, line in enumerate(cells):
        if _LOOSE_E.search("".join(sign[:1] or "." for sign in line)):
            return False
        ends = {
            _at(cells, row + step, i) for step in (-1, 1) for i, s in enumerate(line) if s == "E"
        }
        if any(end in OTHER_DOWN or MARKS.get(end, (False,))[0] for end in ends):
            return False
    return True


def e_is_foreign(context: Context, signs: set[str]) -> bool:
    """Whether this is a drawing that we can't have written."""
    drawn = context.as_answer or not signs.isdisjoint([*BRIDGES - {"-"}, *OTHER_DOWN])
    return drawn and not signs.isdisjoint([*WATER - {".", "·"}, *OTHER_DOWN, '"', " "])


def settled(
    context: Context,
    puzzle: Puzzle,
    drawn: set[str],
    read: Callable[[dict[str, Mark]], Answer | None],
) -> Answer | None:
    """The bridges, where `read` gives them for a meaning of each sign that is `drawn`."""
    open_signs = sorted(drawn & _COUNTS.keys())
    plain = {sign: MARKS.get(sign, (False, 3)) for sign in drawn.difference(open_signs)}
    if not open_signs:
        return read(plain)
    readings = [
        dict(zip(open_signs, counts, strict=True))
        for counts in product(*(_counts(context, sign, plain) for sign in open_signs))
    ]
    answers = [read(plain | {s: (True, n) for s, n in counts.items()}) for counts in readings]
    chosen = next((i for i, answer in enumerate(answers) if adds_up(puzzle, answer)), 0)
    for sign, count in readings[chosen].items():
        if sign != DOWN[count - 1] and len(_COUNTS[sign]) > 1:
            why = "which makes the clues add up" if chosen else "by the rules in force"
            context.note_once(
                f"{sign!r} was read as {_WORDS[count]} down, {why}. For another number, write "
                "| H ! $ for 1 to 4, under '# rules: max-bridges=4'."
            )
    return answers[chosen]


def _counts(context: Context, sign: str, plain: dict[str, Mark]) -> list[int]:
    """The likeliest first. Two signs in one text don't mean the same."""
    usual = _COUNTS[sign][0]
    if sign in DOWN and context.rule_changes.get("max_bridges", 0) >= usual:
        return [usual]
    if (sign == "#" and "E" in plain) or (sign in DOWN and plain.keys() & set("~%")):
        return [usual]
    free = [count for count in _COUNTS[sign] if (True, count) not in plain.values()] or [usual]
    most = 4 if sign == "!" else context.rules_in_force().max_bridges
    return sorted(free, key=lambda count: count > most)
