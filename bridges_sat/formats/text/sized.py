"""Rows under their size, in any spelling: `7`, `7,9`, `7x9`, `w=7 h=9`, or a number a line.

The numbers must give the shape of the rows, and their line must not be as wide as a row.
`headed` has the harder case of two or three numbers above rows that may be as many.
"""

from bridges_sat.formats.text import bands, cells
from bridges_sat.formats.text.ahead import block_at, cells_of, line_at, width_of
from bridges_sat.formats.text.blocks import blank_lines
from bridges_sat.formats.text.entry import Context, Entry
from bridges_sat.formats.text.looks import HEADER, LAST_LINES, SIZE_LINE, are_ours
from bridges_sat.formats.text.signs import CLUES, NUMBER
from bridges_sat.model.errors import PuzzleError


def read(context: Context) -> Entry | None:
    lines = context.lines
    head: list[str] = []
    if line_at(lines, 0).startswith("1 "):  # `has` of one column, where `10` is no row of two
        return None
    while len(head) < 3 and SIZE_LINE.fullmatch(line_at(lines, len(head)).strip()):
        head.append(line_at(lines, len(head)))
        gap = blank_lines(lines, len(head))
        row = line_at(lines, len(head) + gap)
        if _has_spaces_for_water(head, row, gap):
            break
        if width_of(row) > 1 and not any(_is_as_wide(line, row) for line in head):
            entry = _under_size(context, head, row, gap) or _under_count(context, head, row, gap)
            if entry:
                return entry
    return _above_spaces(context, head[0]) if head else None


def _has_spaces_for_water(head: list[str], row: str, gap: int) -> bool:
    is_loose = gap > 0 or any("  " in text for text in [*head, row])
    return is_loose and set(row) - CLUES.keys() == {" "}


def _above_spaces(context: Context, head: str) -> Entry | None:
    """Where spaces are water, rows may be short or blank, and the size looks like one more."""
    lines, sides = context.lines, [int(number) for number in NUMBER.findall(head)][:2]
    for height, width in ((sides[0], sides[-1]), (sides[-1], sides[0])):
        if min(sides) < 4 or lines.peek(height) is None or line_at(lines, height + 1):
            continue
        texts = [line_at(lines, ahead) for ahead in range(1, height + 1)]
        if set("".join(texts)) - CLUES.keys() != {" "} or max(map(len, texts)) > width:
            continue
        rules = context.rules_in_force()
        if bands.block_faults(texts, rules) < bands.block_faults([head, *texts], rules):
            context.notes.append("the first line was read as the size, and spaces as water.")
            dotted = (text.ljust(width).replace(" ", ".") for text in texts)
            rows = [(line, 0, text) for line, text in enumerate(dotted, lines.number + 1)]
            lines.drop(height + 1)
            return cells.read_rows(context, rows)
    return None


def _is_as_wide(line: str, row: str) -> bool:
    delimiter = cells.delimiter_of(row)
    if delimiter:
        return line.count(delimiter) == row.count(delimiter) or (
            delimiter in line and width_of(line) == width_of(row)
        )
    same_spacing = (" " in line.strip()) == (" " in row.strip())
    return (
        same_spacing and width_of(line) == width_of(row) and set(cells.split(line)) <= {*CLUES, "0"}
    )


def _under_size(context: Context, head: list[str], row: str, gap: int) -> Entry | None:
    lines, width = context.lines, width_of(row)
    others = [int(number) for line in head for number in NUMBER.findall(line)]
    if width not in others:
        return None
    others.remove(width)
    heights = others or [width]
    rows, end, is_whole = block_at(lines, len(head), width)
    first_block = len(rows)
    while is_whole and len(rows) < max(heights) and len(rows) not in heights:  # in bands
        more, after, more_is_whole = block_at(lines, end, width)
        is_batch = gap and blank_lines(lines, end) > 1 and are_ours(*head, row)
        if not more or is_batch or len(rows) + len(more) > max(heights):
            break
        rows, end, is_whole = rows + more, after, more_is_whole
    texts, below = [text for _, _, text in rows], line_at(lines, end).strip()
    if gap and are_ours(*head, *texts) and (width < 5 or gap > 1 or not context.is_first):
        return None  # a tiny board of ours, and the next one
    if not rows or not (is_whole or SIZE_LINE.fullmatch(below) or below in LAST_LINES):
        return None  # a ragged row, which the plain readers place
    is_plain = len(head) == 1 and HEADER.fullmatch(head[0].strip()) and not cells.delimiter_of(row)
    if is_plain and len(rows) == first_block and (below not in LAST_LINES or width < 4):
        return None  # `has` or `janko`
    if len(rows) not in heights:
        table = cells_of(rows)
        if gap or len(rows) < 2 or len(cells.islands_among(table)) == len(rows) * width:
            return None
        if others or bands.block_faults(table, context.rules_in_force()):
            lines.drop(end)
            raise PuzzleError(
                f"the header says {' '.join(' '.join(head).split())!r}, but the board is {width} "
                f"wide and {len(rows)} high. Mend the header or the rows."
            )
        context.note_once("the first line was read as the board's width.")
    lines.drop(end)
    return cells.read_rows(context, rows)


def _under_count(context: Context, head: list[str], row: str, gap: int) -> Entry | None:
    """A lone number may count the rows or the islands."""
    numbers, width = NUMBER.findall(" ".join(head)), width_of(row)
    if len(numbers) > 1 or gap or width < 3:
        return None
    rows, end, is_whole = block_at(context.lines, 1, width)
    islands = len(cells.islands_among(cells_of(rows)))
    if not is_whole or islands == len(rows) * width or int(numbers[0]) not in (len(rows), islands):
        return None
    if len(rows) < 2:
        return None
    context.note_once("the first line was read as a count of the rows or islands below it.")
    context.lines.drop(end)
    return cells.read_rows(context, rows)
