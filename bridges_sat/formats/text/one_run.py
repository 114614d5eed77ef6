"""A board on one line: every cell in a run, perhaps after the size; or rows between any sign."""

from collections.abc import Sequence
from math import isqrt

from bridges_sat.formats.text import bands, cells, lined
from bridges_sat.formats.text.ahead import line_at, width_of
from bridges_sat.formats.text.entry import Context, Entry
from bridges_sat.formats.text.fields import Numbers, integers
from bridges_sat.formats.text.island_lists import Listed, is_list
from bridges_sat.formats.text.looks import SIZE_LINE, are_ours
from bridges_sat.formats.text.signs import CLUES, NUMBER, WATER, value
from bridges_sat.formats.text.table import Table
from bridges_sat.support.patterns import pattern

_SIZED = pattern(
    r"([0-9]{1,4})(?:[;,:| ]++|x)([0-9]{1,4})[;,:| ]++([0-9.]{4,})(?:[;,:| ]++(\S.*)?)?$",
    "3;;3;;303000101",
)
_ONE_CELL = pattern("[0-9]", "0")
_BETWEEN = pattern(r"[\s,;]+", "0, 2")
_ROW_END = pattern(r"[;|]|(?<=[0-9.]{3})(?:, ?| )(?=[0-9.]{3})", "3.3,...", "3 0 3; 0 0 0")


def read(context: Context) -> Entry | None:
    lines = context.lines
    text, number = line_at(lines, 0).strip(), lines.number
    if not 9 <= len(text) <= 100_000:
        return None
    sized = _SIZED.match(text)
    if sized and int(sized[1]) * int(sized[2]) == len(sized[3]):
        if sized[4]:
            context.note_once("what follows the cells on this line was not read.")
        lines.drop()
        return read_run(context, sized[3], [int(sized[1]), int(sized[2])], number)
    words = _BETWEEN.split(text)
    if not are_ours(text) and len(words) > 11 and not line_at(lines, 1).strip():
        entry = _of_numbers(context, words)
        if entry:
            return entry
    rows = [row.strip() for row in _ROW_END.split(text.rstrip(";"))]
    if len(rows) > 2 and _are_rows(rows):
        lines.drop()
        return cells.read_rows(context, [(number, 0, row) for row in rows])
    return None if line_at(lines, 1).strip() else _as_square(context, text)


def read_under_size(context: Context) -> Entry | None:
    """A size on one or two lines, then every cell on one line, or each on its own."""
    lines, sides, ahead = context.lines, list[int](), 0
    while len(sides) < 2 and SIZE_LINE.fullmatch(line_at(lines, ahead).strip()):
        sides += map(int, NUMBER.findall(line_at(lines, ahead)))
        ahead += 1
    if not 0 < len(sides) < 3 or min(sides) < 4 or max(sides) > 200:
        return None
    run, end = cells.split(line_at(lines, ahead)), ahead + 1
    if len(run) == 1:
        run = lines.run(_ONE_CELL.fullmatch, ahead)
        end = ahead + len(run)
    if (
        len(run) != sides[0] * sides[-1]
        or line_at(lines, end)
        or ("0" not in run and "." not in run)
    ):
        return None
    context.note_once("the first numbers were read as the size, and the rest as the cells.")
    lines.drop(end)
    return read_run(context, run, sides, lines.number - 1)


def as_triples(context: Context, words: Sequence[str]) -> list[Numbers]:
    """The islands that a run of numbers is, three by three, or none."""
    if len(words) % 3 or len(words) < 12 or not all(map(NUMBER.fullmatch, words)):
        return []
    rows, rules = _cut(words, 3), context.rules_in_force()
    records: list[Numbers] = [list(map(int, row)) for row in rows]
    return records if is_list(records, cells.islands_among(rows), rules, ours=True) else []


def _of_numbers(context: Context, words: list[str]) -> Entry | None:
    """The size and then every cell, or a list of islands."""
    lines, sides = context.lines, integers(" ".join(words[:2]))
    if len(sides) == 2 and min(sides) > 2 and sides[0] * sides[1] == len(words) - 2:
        context.note_once("the first two numbers were read as the size.")
        lines.drop()
        return read_run(context, words[2:], sides, lines.number - 1)
    if sides and sides[0] > 3 and sides[0] ** 2 == len(words) - 1 and "0" in words:
        context.note_once("the first number was read as the size.")
        lines.drop()
        return read_run(context, words[1:], sides[:1], lines.number - 1)
    triples = as_triples(context, words)
    if not triples:
        return None
    lines.drop()
    return lined.entry(context, Listed(triples))


def _are_rows(rows: list[str]) -> bool:
    """`202,101,202` may be three clues, and `2.0;0.0;2.0` three cells."""
    if len(set(map(width_of, rows))) > 1 or width_of(rows[0]) < 3:
        return False
    if any(row.startswith("00") or "." in value(row) for row in rows):
        return True
    return not all(value(row) in {*CLUES, "0"} or row.count(",") == 1 for row in rows) and all(
        any(map(str.isdigit, row)) for row in rows
    )


def _as_square(context: Context, text: str) -> Entry | None:
    run, rules = cells.split(text), context.rules_in_force()
    side = isqrt(len(run))
    if side * side != len(run) or side < 3 or not set(run) <= {*CLUES, *WATER}:
        return None
    if are_ours(text) and (side < 5 or 2 * sum(cell in WATER for cell in run) < len(run)):
        return None
    if not bands.block_faults([run], rules):
        return None
    if bands.block_faults(_cut(run, side), rules):
        context.note_once(f"this line was read as one row. For {side} rows, put each on a line.")
        return None
    context.note_once(
        f"this line was read as {side} rows of {side}. For one row, use --from grid or --from csv."
    )
    context.lines.drop()
    return read_run(context, run, [side], context.lines.number - 1)


def _cut(run: Sequence[str], width: int) -> list[Sequence[str]]:
    return [run[start : start + width] for start in range(0, len(run), width)]


def read_run(context: Context, run: Sequence[str], widths: list[int], line: int) -> Entry:
    """Cells in one run, cut to the first of these widths that has the fewest faults."""
    width, rules = widths[0], context.rules_in_force()
    if len(set(widths)) > 1:
        width = min(widths, key=lambda width: bands.block_faults(_cut(run, width), rules))
        context.notes.append(
            f"the cells were read as {len(run) // width} rows of {width}. For another shape, put "
            "each row on a line."
        )
    return cells.read_table(context, Table.of_cells(_cut(run, width), line), "grid")
