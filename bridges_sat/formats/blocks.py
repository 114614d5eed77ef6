"""Blocks: rows of text with no gap between them."""

from typing import NamedTuple

from bridges_sat.formats import looks
from bridges_sat.formats.comments import is_directive
from bridges_sat.formats.context import Context
from bridges_sat.formats.signs import WATER
from bridges_sat.formats.table import MAX_TEXT_SIDE, Row, too_large
from bridges_sat.model.puzzle import MAX_ISLANDS

CONTEST_ENDS = ("0", "0 0", "0 0 0")
"""What ends the input of a programming contest."""


class Block(NamedTuple):
    rows: list[Row]
    end: int
    """How many lines ahead the line after the last row is."""

    @property
    def texts(self) -> list[str]:
        return [text for _, _, text in self.rows]

    def joined(self, below: "Block") -> "Block":
        return Block(self.rows + below.rows, below.end)


def peek_block(context: Context, ahead: int = 0) -> Block:
    """The block that starts so many lines ahead."""
    rows: list[Row] = []
    may_be_list = looks.width_of(context.line(ahead)) in ((3, True), (4, True))
    while context.lines.peek(ahead) is not None:
        line = looks.without_remark(context.line(ahead))
        if rows and not _is_next_row(context, rows, line, ahead):
            break
        rows.append((context.lines.number + ahead, 0, line))
        ahead += 1
        if len(rows) > (MAX_ISLANDS if may_be_list else MAX_TEXT_SIDE):
            context.lines.drop(ahead)
            raise context.lines.give_up(too_large("high", rows[0][0]))
    return Block(rows, ahead)


def next_block(context: Context, ahead: int, most_blanks: int = 1) -> tuple[Block, bool] | None:
    """The block after a gap of blank lines, or else of comments, and whether it is the latter."""
    start, blanks = ahead, 0
    while ahead - start <= max(most_blanks, 5) and context.lines.peek(ahead) is not None:
        text = looks.without_remark(context.line(ahead)).strip()
        if not text:
            blanks += 1
        elif looks.is_comment(context, ahead):
            if is_directive(text):
                return None
        elif not (ahead == start and text[0] in "-=" and looks.is_end_mark(text)):
            is_gap = ahead > start and blanks in (0, ahead - start) and blanks <= most_blanks
            if is_gap and looks.is_row(text) and not looks.stands_alone(text):
                return peek_block(context, ahead), not blanks
            return None
        ahead += 1
    return None


def _is_next_row(context: Context, rows: list[Row], line: str, ahead: int) -> bool:
    text, first, last = line.strip(), rows[0][2], rows[-1][2].strip()
    if not text:
        return "\t" in line and line.count("\t") == first.count("\t")
    if last.endswith(";") and ";" not in first and len(rows) > 1:  # an end mark
        return False
    is_as_wide = len(text) == len(last)
    if text[0] == "#" and not looks.has_word(text):  # water, a bridge or a slip, if not a serial
        return is_as_wide or (WATER.isdisjoint(first) and not text[1:].isdigit())
    if text[0] == "%" and is_as_wide and not (looks.has_word(text) or WATER.isdisjoint(text)):
        return True  # a slip for 5
    if text[0] in '#%;/"' and text[0] not in first[:1] and looks.is_comment(context, ahead):
        return False
    if looks.is_end_mark(text) or text.startswith(looks.FENCES):
        return text[0] in first + last or (is_as_wide and text[0] in "-=*+")
    if looks.stands_alone(text, last) or looks.is_heading(text):
        return False
    is_size = len(rows) in context.size and (text in CONTEST_ENDS or looks.size_in(text))
    is_cut_alike = any(text.count(sign) == last.count(sign) > 1 for sign in ",;")
    if is_size and not is_cut_alike and looks.width_of(text) != looks.width_of(last):
        return False  # the next header
    if looks.is_row(text) or looks.is_mistyped_row(text, last):
        return True
    below = context.line(ahead + 1).strip()
    return is_as_wide and text.islower() and len(below) == len(text) and looks.is_row(below)
