"""The text that Simon Tatham's Bridges copies. It counts on in ASCII after 9, so that the clues 10
to 16 are `:;<=>?@`, and it draws three or four bridges as two. His islands never touch."""

from collections.abc import Sequence

from bridges_sat.formats.text import marks
from bridges_sat.formats.text.dialects import adds_up
from bridges_sat.formats.text.entry import Context
from bridges_sat.formats.text.signs import COPIED_SIGNS
from bridges_sat.formats.text.soundness import narrow
from bridges_sat.formats.text.table import Row
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.solution import Answer, bridges_of, counts_of

_HIGH = dict(zip(":;<=>?@", "ABCDEFG", strict=True))
_CLUES = {sign: ord(sign) - ord("0") for sign in "123456789:;<=>?@"}


def with_our_clues(context: Context, rows: list[Row], signs: set[str]) -> list[Row] | None:
    """The rows with A-G for his high clues, if they have any. A `?` is ours too, so it is 15 only
    in the company of another of his."""
    if signs.isdisjoint(_HIGH) or not signs <= COPIED_SIGNS or context.wide:
        return None
    texts = [text for _, _, text in rows]
    if signs.isdisjoint(":;<>@?") and not any(_is_13(texts, *cell) for cell in _cells(texts, "=")):
        return None
    found = [
        (r, c)
        for r, c in _cells(texts, "".join(_CLUES))
        if texts[r][c] != "=" or _is_13(texts, r, c)
    ]
    high = [(r, c) for r, c in found if texts[r][c] in _HIGH]
    if not high or not _has_room(texts, found):
        return None
    if all(texts[r][c] == "?" for r, c in high):
        even = sum(_CLUES[texts[r][c]] for r, c in found) % 2 == 0
        if even and not context.rule_changes:
            context.note_once(
                "'?' was read as an unknown clue. In text copied from Tatham's Bridges it is 15: "
                "write F for that."
            )
        return None
    cells = [list(text) for text in texts]
    for r, c in high:
        cells[r][c] = _HIGH[cells[r][c]]
    read = ", ".join(f"{s!r} as {_CLUES[s]}" for s in sorted({texts[r][c] for r, c in high}))
    context.note_once(f"this was read as text copied from Tatham's Bridges, with {read}.")
    return [(line, at, "".join(new)) for (line, at, _), new in zip(rows, cells, strict=True)]


def _cells(texts: Sequence[str], signs: str) -> list[tuple[int, int]]:
    return [(r, c) for r, text in enumerate(texts) for c, sign in enumerate(text) if sign in signs]


def _is_13(texts: Sequence[str], row: int, column: int) -> bool:
    """`=` is a clue where it can't be part of a bridge. A 13 has neighbours all round."""
    if not (0 < row < len(texts) - 1 and 0 < column < len(texts[row]) - 1):
        return False
    ends = {texts[row + step][column : column + 1] for step in (-1, 1)}
    if ends & set('|"'):
        return True
    # At the end of a run, it is the island unless the next cell is.
    sides = {texts[row][column - 1], texts[row][column + 1]}
    return bool(sides & set(".-")) and sides <= set(".-=")


def _has_room(texts: Sequence[str], cells: list[tuple[int, int]]) -> bool:
    try:
        islands = [(r, c, _CLUES[texts[r][c]]) for r, c in cells]
        puzzle = Puzzle(len(texts), len(texts[0]), islands)
    except PuzzleError:
        return False
    geometry, clues = puzzle.geometry, [clue or 0 for clue in puzzle.clues]
    return not marks.touching(puzzle) and all(
        clue <= sum(min(4, clues[geometry.across(lane, i)]) for lane in geometry.lanes_at[i])
        for i, clue in enumerate(clues)
        if clue > 9
    )


def with_full_counts(context: Context, puzzle: Puzzle, answer: Answer, his: bool) -> Answer:
    """Where the text is surely `his`, and just one count for each double makes all clues add up."""
    most = context.rules_in_force().max_bridges
    doubles = any(count == 2 for _, _, count in answer.bridges)
    if most < 3 or not doubles or "max_bridges" in context.rule_changes or adds_up(puzzle, answer):
        return answer
    low = counts_of(puzzle, answer)
    high = [most if count == 2 else count for count in low]
    said = "Tatham's Bridges copies three or four bridges as two"
    if his and narrow(puzzle, low, high) and low == high:
        context.notes.append(
            f"{said}, so those lanes were given what makes the clues add up. If they hold two, "
            f"put '# rules: max-bridges={most}' above the grid."
        )
        return Answer(bridges_of(puzzle, low))
    context.notes.append(
        f"each double sign was read as two bridges. {said}: if this text is his, give a saved "
        "game, or write ~ ! for three and % $ for four."
    )
    return answer
