"""Looking ahead at rows in any spelling, without taking them."""

from bridges_sat.formats.text import cells
from bridges_sat.formats.text.blocks import blank_lines, peek_block
from bridges_sat.formats.text.lines import Lines
from bridges_sat.formats.text.looks import is_end_mark, is_worded, without_remark
from bridges_sat.formats.text.signs import plain
from bridges_sat.formats.text.table import Row


def line_at(lines: Lines, ahead: int) -> str:
    """Without any remark in words at its end."""
    line = without_remark(plain(lines.peek(ahead) or "")).rstrip()
    row, _, remark = line.partition(" #")
    return row.rstrip() if any(map(str.isalpha, remark)) else line


def width_of(text: str) -> int:
    return len(cells.split(text))


def cells_of(rows: list[Row]) -> list[list[str]]:
    return [cells.split(text) for _, _, text in rows]


def block_at(lines: Lines, ahead: int, width: int) -> tuple[list[Row], int, bool]:
    """The rows of this width after any gap; how far ahead the line after them is; and whether
    they are all of their block."""
    ahead += blank_lines(lines, ahead)
    if is_end_mark(line_at(lines, ahead).strip(), line_at(lines, ahead + 1)):
        ahead += 1 + blank_lines(lines, ahead + 1)
    start = line_at(lines, ahead)
    if width_of(start) != width or is_worded(start.strip()) or start.lstrip().startswith("//"):
        return [], ahead, False
    count = 1  # a long run of boards with no gap between them is not looked through each time
    while True:
        count *= 16
        rows, end = peek_block(lines, ahead, count)
        if rows and rows[0][0] != lines.number + ahead:  # a comment stands above them
            return [], ahead, False
        for i, (line, _, text) in enumerate(rows):
            if width_of(text) != width:
                return rows[:i], line - lines.number, False
        if len(rows) < count or count > 4000:
            return rows, end, len(rows) < count
