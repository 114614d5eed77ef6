"""Rows of text with their header, read as a board or as a list of islands."""

import re
from dataclasses import replace

from bridges_sat.formats import gaps, has, islands, layouts, looks, shapes
from bridges_sat.formats.blocks import CONTEST_ENDS, Block, peek_block
from bridges_sat.formats.comments import stray_rules
from bridges_sat.formats.context import Context, Found
from bridges_sat.formats.signs import BRIDGES, WATER, is_number
from bridges_sat.formats.sizes import fits, two_readings
from bridges_sat.formats.table import SPACED_CHARACTERS, Table, cut, has_water
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import CLASSIC

_SIDE_BY_SIDE = r" *(?:\S ){3,}  +(?:\S ){2,}\S *"

_SIDES = r"[1-9][0-9]{0,3}\s+[1-9][0-9]{0,3}"
_HEADERS = {"janko": _SIDES, "has": _SIDES + r"\s+[0-9]{1,6}"}


def read(context: Context) -> Found:
    """The puzzle whose first row, or header, is the next line."""
    if found := has.read(context):
        return found
    if table := layouts.take(context):
        return shapes.read(context, replace(table, format="grid"))
    if not (context.wide or context.as_written):
        _take_header(context)
    block, start = peek_block(context), context.lines.number
    try:
        table = layouts.rows_on_one_line(block.rows[0]) if len(block.rows) == 1 else None
        block, table = (block, table) if table else gaps.whole(context, block)
        _refuse_rules_inside(context, block)
    finally:
        context.lines.drop(block.end if context.lines.number == start else 0)
    is_low = 2 < len(table.cells) < len(table.cells[0]) and table.separator == " "
    is_split = is_low and all(re.fullmatch(_SIDE_BY_SIDE, text) for text in block.texts)
    if is_split and not (context.named or context.size):
        raise PuzzleError(
            "this may be two boards side by side, or one. Put two one below the other. For one, "
            "use --from grid."
        )
    if context.size and context.line().strip() in CONTEST_ENDS:
        context.lines.drop()
    if table.separator == " " and len(context.size) == 3:
        table = replace(table, format="has")
    elif table.separator == " " and context.size and any("-" in row for row in table.cells):
        table = replace(table, format="janko")
    table, hint = _with_list_header(context, table)
    if not (hint or context.named or context.wide or context.size):
        _refuse_header_as_row(context, table)
    found = shapes.read(context, table, hint)
    text = context.line().strip()
    if found.format == "islands" and looks.is_row(text) and not looks.is_end_mark(text):
        message = "other numbers follow this list of islands. Remove them, or make them a comment."
        raise context.lines.give_up(PuzzleError(message, context.lines.number))
    return found


def _refuse_rules_inside(context: Context, block: Block) -> None:
    """After a row, or between two rows of what may be one board."""
    for ahead in range(block.end):
        line = context.line(ahead)
        if fault := stray_rules(line[len(looks.without_remark(line)) :], context.rules()):
            raise PuzzleError(fault, context.lines.number + ahead)
    width = looks.width_of(block.texts[0])
    if looks.is_comment(context, block.end) and stray_rules(context.line(block.end), CLASSIC):
        below = peek_block(context, block.end + 1).texts or [""]
        if looks.width_of(below[0]) == width and len(block.rows) + len(below) <= width[0]:
            number = context.lines.number + block.end
            context.lines.drop(block.end + 1 + len(below))
            message = "this rules line stands between rows. Put it above them, or a blank line"
            raise PuzzleError(f"{message} before it if a new puzzle starts here.", number)


def _refuse_header_as_row(context: Context, table: Table) -> None:
    """Above rows of two or three numbers, a header is laid out as a row of islands that touch."""
    first, body = table.cells[0], table.cells[1:]
    if table.separator != " " or table.format != "grid" or not body or len(first) not in (2, 3):
        return
    if not all(map(is_number, first)) or "0" in first[:2]:
        return
    header = "a board below a header", f"--from {'has' if first[2:] else 'janko'}"
    error = two_readings(*header, "one whose first row is islands", "--from grid")
    is_sized = fits([int(side) for side in first[:2]], len(body), len(first))
    if not shapes.are_triples(table.cells):
        if is_sized or not any("." in row for row in body):  # neither format has dots
            raise error
    elif is_sized and not shapes.is_plainly_list(context, table):  # else `shapes` decides
        raise PuzzleError(f"{error.message} For a list of islands, use --from islands.")


def _take_header(context: Context) -> None:
    """Up to three lines of numbers above the rows. A header is not laid out as a row is, unless
    the format that is named has one."""
    if re.fullmatch(_HEADERS.get(context.named or "", "(?!)"), _line(context, 0)):
        start = 1 + (not context.line(1).strip())
        if not context.size and looks.is_row(_line(context, start)):
            context.size = [int(number) for number in _line(context, 0).split()]
            context.lines.drop(start)
            return
    sizes: list[list[int]] = []
    while len(sizes) < 3 and (numbers := looks.size_in(_line(context, len(sizes)))):
        if sizes and len(numbers) + sum(map(len, sizes)) > 3:
            break
        sizes.append(numbers)
    above = context.size
    for count in range(len(sizes), 0, -1):
        start = count + (not context.line(count).strip())
        header, row = looks.without_remark(context.line(count - 1)), _line(context, start)
        if looks.is_row(row) and not looks.stands_alone(row, context.line(start + 1)):
            context.size = above + [number for size in sizes[:count] for number in size]
            if _is_header(context, header, peek_block(context, start), is_apart=start > count):
                context.lines.drop(start)
                return
    context.size = above


def _line(context: Context, ahead: int) -> str:
    return looks.without_remark(context.line(ahead)).strip()


def _is_header(context: Context, header: str, body: Block, *, is_apart: bool) -> bool:
    """Numbers that don't fit the rows are a wrong header, unless they may be part of a board."""
    table, text = cut(body.rows), "\n".join(body.texts)
    counts = [(header.count(sign), body.texts[0].count(sign)) for sign in ",;\t"]
    if any(a == b > 0 for a, b in counts) and "0" not in text:
        return False  # a spreadsheet's row, with empty cells for water
    is_as_long = len(header) == len(body.texts[0])
    if is_as_long and " " in header and table.separator != " " and not has_water(body.texts):
        return False  # a row with spaces for water
    if table.is_ours and cut([(0, 0, header)]).is_ours:
        if is_apart:  # a batch that starts with a tiny board
            return False
        if is_as_long and BRIDGES.difference("-") & set(text):
            return False  # `2x2` in a drawing is two islands and a cross
    has_times = not set(header).isdisjoint("x×")
    is_unlike = has_times or looks.width_of(header) != looks.width_of(body.texts[0])
    is_unlike = is_unlike or any(a == 0 and b > 1 for a, b in counts)
    if is_unlike and shapes.are_triples(table.cells) and len(table.cells) > 1:
        return True
    if has_water(body.texts) and (len(body.rows) > 1 or not WATER.isdisjoint(text)):
        is_plain = not is_apart and all(map(all, table.cells))
        return is_unlike and (is_plain or _fits(context, table))
    # With no sign for water, the numbers are as likely a row that has spaces for it.
    is_padded = len(set(map(len, body.texts))) == 1 and body.texts[0].endswith(" ")
    if is_padded and len(context.size) > 1 and len(header) < len(body.texts[0]):
        return True  # the rows have kept their last spaces, and it has none
    if header[0] == " " or header.strip() != _line(context, 0) or is_apart:
        return False
    if table.separator == SPACED_CHARACTERS and "  " in text:
        is_unlike = len(body.rows) > 2 and (len(context.size) > 1 or context.size[0] > 4)
    return is_unlike and _fits(context, gaps.whole(context, body)[1])


def _fits(context: Context, table: Table) -> bool:
    return fits(context.size, len(table.cells), len(table.cells[0]))


def _with_list_header(context: Context, table: Table) -> tuple[Table, str]:
    """The table, and "islands" if what stands above it shows that it is a list.

    That is three headings of any name, or a first row that counts the rest: `WIDTH HEIGHT COUNT`,
    or `COUNT` and two more.
    """
    cells = table.cells
    if context.named not in (None, "islands") or len(cells) < 3 or not shapes.are_triples(cells):
        return table, ""
    first, second, third = map(int, cells[0])
    count, extent = len(cells) - 1, max(islands.extent(cells[1:]))
    is_long = count >= shapes.LONG_LIST and not table.is_ours
    is_list = context.named or is_long or shapes.is_plainly_list(context, table.without(top=1))
    is_list = is_list or (extent < max(first, second) and shapes.is_plainly_list(context, table))
    if is_list and not context.size:
        if first == count and (third == count or first > extent):
            return table.without(top=1), "islands"
        if third == count and first and second and extent <= max(first, second):
            context.size = [first, second]
            return table.without(top=1), "islands"
    above = "".join(context.remarks[-1:])
    has_headings = re.fullmatch(r"(?:\W*[^\W\d]+\W*?[,;\t]){3}", above + ",")
    return table, "islands" if has_headings else ""
