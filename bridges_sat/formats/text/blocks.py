"""The run of lines that holds one board."""

from bridges_sat.formats.text.comments import DIRECTIVE
from bridges_sat.formats.text.entry import Context
from bridges_sat.formats.text.lines import Lines
from bridges_sat.formats.text.looks import (
    APART,
    FENCES,
    has_own_water,
    is_comment,
    is_end_mark,
    is_worded,
    without_remark,
)
from bridges_sat.formats.text.one_line import stands_alone
from bridges_sat.formats.text.signs import CLUES, MARKS, plain
from bridges_sat.formats.text.table import MAX_TEXT_SIDE, Row, too_large
from bridges_sat.support.patterns import pattern

_REMARK = pattern(r"(?<=\S) +#(?! [-.0-9](?: |$)).*", "2.2  # the top")


def peek_block(lines: Lines, ahead: int = 0, most: int = MAX_TEXT_SIDE) -> tuple[list[Row], int]:
    """The rows from `ahead` lines on, up to a blank line, a fence, a title or a puzzle of one
    line, and how far ahead the line after them is. Comments are left out."""
    rows: list[Row] = []
    end = ahead
    while len(rows) < most and ahead - end < MAX_TEXT_SIDE and (line := lines.peek(ahead)):
        line = plain(line).rstrip()
        text = line.lstrip()
        ahead += 1
        if not text:
            break
        above = rows[-1][2] if rows else ""
        is_drawn = "#" in text and _has_hashes(line, above, plain(lines.peek(ahead) or ""))
        if text[0] not in ".0123456789" and not is_drawn:
            if text.startswith(FENCES) and not has_own_water(
                text, above or lines.peek(ahead) or ""
            ):
                break
            if DIRECTIVE.match(text) or (rows and (is_worded(text) or _ends(text, rows))):
                break
            if is_comment(text, above or plain(lines.peek(ahead) or "")):
                continue
        if ahead > 1 and stands_alone(text, rows[-1][2] if rows else lines.peek(ahead) or ""):
            break
        if " #" in text and not is_drawn:
            line = _REMARK.sub("", line)
        rows.append((lines.number + ahead - 1, 0, without_remark(line)))
        end = ahead
        if above and ";" not in above and rows[-1][2][len(above) :].strip() == ";":  # an end mark
            rows[-1] = rows[-1][0], 0, rows[-1][2][: len(above)]
            break
    return rows, end


def _ends(text: str, rows: list[Row]) -> bool:
    if not is_end_mark(text, rows[-1][2]):
        return False
    return text[0].isalpha() or not any(text[0] in row[2] for row in rows)


def _has_hashes(line: str, above: str, below: str) -> bool:
    """Whether each `#` of a line is water, or a bridge down from one island to another."""
    if has_own_water(line, above or below):
        return True
    if not set(line) <= {*CLUES, *MARKS, *"# .0_,"}:
        return False
    ends = {
        other[i : i + 1] for i, sign in enumerate(line) if sign == "#" for other in (above, below)
    }
    return ends <= {*CLUES, "#"}


def take(context: Context, rows: list[Row], end: int) -> None:
    """Pass over a block that has been peeked at."""
    context.lines.drop(end)
    if len(rows) >= MAX_TEXT_SIDE:
        raise context.lines.give_up(too_large("high", rows[0][0]))
    if rows and rows[-1][0] - rows[0][0] >= len(rows):
        context.notes.append(
            "the rows above and below a comment were read as one board. Put a blank line between "
            "puzzles."
        )


def mind_gap(context: Context, rows: list[Row], width: int, *, doubtful: bool = False) -> None:
    """Say so where the blank line after `rows` may be a stray one inside a board: after a single
    row, or where the file's first two blocks would make a square."""
    lines = context.lines
    if len(rows) > 1 and not doubtful and (len(rows) >= width or not context.is_first):
        return
    below = lines.peek(1) or ""
    if blank_lines(lines, 0) != 1 or _extent(below) != _extent(rows[-1][2]):
        return
    if len(rows) == 1 or doubtful or len(rows) + len(peek_block(lines, 1)[0]) == width:
        context.note_once(APART)


def _extent(row: str) -> int:
    return sum(map(row.count, ",;\t")) or len(row.rstrip())


def blank_lines(lines: Lines, ahead: int) -> int:
    """How many blank lines there are from `ahead` lines on."""
    count = 0
    while count < MAX_TEXT_SIDE:
        line = lines.peek(ahead + count)
        if line is None or plain(line).strip():
            break
        count += 1
    return count
