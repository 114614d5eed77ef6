"""How a typed grid is laid out: what its spaces mean, and so where it ends."""

from enum import Enum, auto

from bridges_sat.formats.text.blocks import blank_lines, mind_gap, peek_block, take
from bridges_sat.formats.text.entry import Context
from bridges_sat.formats.text.looks import CLEAN_ROW, without_remark
from bridges_sat.formats.text.signs import BRIDGES, MARKS, OTHER_DOWN, WATER, plain
from bridges_sat.formats.text.table import MAX_TEXT_SIDE, Row, Table, check_height, too_large
from bridges_sat.formats.text.water import with_dots
from bridges_sat.model.errors import PuzzleError
from bridges_sat.support.patterns import pattern

_LOOSE_DASH = pattern(r"(?:^|\s)-|-$", "-2", "2-")
_TIGHT_DASH = pattern(r"\S-|-\S", "2-2")
_CHARACTER, _SIGN_AND_GAP = pattern(".", " "), pattern("..?", "2 ")
_FLOAT = pattern(r"[0-9]\.0+[Ee]\+0+", "2.000e+00")  # as numpy saves it
_DOWN = {*OTHER_DOWN, *(sign for sign, (down, _) in MARKS.items() if down)}
_LOOK_AHEAD = 8
"""How many blocks with neither water nor spaces may open a grid that has spaces for water."""


class Spacing(Enum):
    SIGNS = auto()  # 2.2
    TOKENS = auto()  # 2 . 2
    SPACES = auto()  # 2 2
    BARE = auto()  # 22, which could be part of a grid with spaces for water


def signs_in(rows: list[Row]) -> set[str]:
    return set("".join([text for _, _, text in rows]))


def dashes_join_islands(texts: list[str]) -> bool:
    """Whether every run of `-` could be a bridge."""
    return not any(_LOOSE_DASH.search(text.replace(" ", "")) for text in texts)


def spacing_of(rows: list[Row], signs: set[str]) -> Spacing:
    spaced = " " in signs or "\t" in signs
    gaps = spaced and any(len(text.split(None, 1)) > 1 for _, _, text in rows)
    if signs & WATER:
        return Spacing.TOKENS if gaps else Spacing.SIGNS
    texts = [text for _, _, text in rows]
    if signs & BRIDGES == {"-"}:
        if gaps and not any(_TIGHT_DASH.search(text) for text in texts):
            return Spacing.TOKENS
        if not gaps and not dashes_join_islands(texts):
            return Spacing.SIGNS
    if not signs.isdisjoint(_DOWN) and len(set(map(len, texts))) > 1:
        return Spacing.SPACES  # those at the end of a row are gone
    return Spacing.SPACES if gaps or (spaced and len(_indents(rows)) > 1) else Spacing.BARE


def _indents(rows: list[Row]) -> set[int]:
    return {len(text) - len(text.lstrip()) for _, _, text in rows if text.strip()}


def take_rows(context: Context) -> list[Row]:
    """The rows of the next grid: one line of rows joined by `/`, a block, or, where spaces are
    water, the blocks up to something else."""
    lines = context.lines
    line = without_remark(plain(lines.peek() or "").partition(" #")[0])
    if "/" in line:
        lines.drop()
        return _split(line, lines.number - 1)
    rows, end = peek_block(lines)
    take(context, rows, max(end, 1))
    if not rows:
        raise PuzzleError("this line is not a row of a grid.")
    first = rows[0][2]
    if CLEAN_ROW.fullmatch(first):
        mind_gap(context, rows, len(first))
        return rows
    rows = with_dots(context, rows)
    signs = signs_in(rows)
    spacing = spacing_of(rows, signs)
    if spacing in (Spacing.SPACES, Spacing.BARE) and not context.wide:
        rows = _with_blocks_below(context, rows, spacing)
    if not signs & BRIDGES and not context.wide:
        width = len(
            first.split(None, MAX_TEXT_SIDE) if spacing is Spacing.TOKENS else first.strip()
        )
        mind_gap(context, rows, width, doubtful=spacing is Spacing.BARE)
    return rows


def _split(line: str, number: int) -> list[Row]:
    rows, offset = [], 0
    for text in line.rstrip().removesuffix("/").split("/", MAX_TEXT_SIDE):
        rows.append((number, offset, text.rstrip()))
        offset += len(text) + 1
    check_height(rows)
    if " / " in line:
        rows = [(n, at + len(text) - len(text.lstrip()), text.lstrip()) for n, at, text in rows]
    return rows


def _with_blocks_below(context: Context, first: list[Row], spacing: Spacing) -> list[Row]:
    lines = context.lines
    rows, ahead, blocks = list(first), 0, 0
    spaces = spacing is Spacing.SPACES
    while len(rows) < MAX_TEXT_SIDE and (spaces or blocks < _LOOK_AHEAD):
        gap = blank_lines(lines, ahead)
        start = plain(lines.peek(ahead + gap) or "")
        if not gap or not start.strip() or "/" in start or start.lstrip().startswith("#"):
            break
        if not context.starts_grid(start, ahead + gap):
            break
        block, end = peek_block(lines, ahead + gap)
        spacing = spacing_of(block, signs_in(block))
        if not block or spacing not in (Spacing.SPACES, Spacing.BARE):
            break
        rows += [(lines.number + ahead + i, 0, "") for i in range(gap)] + block
        spaces = spaces or spacing is Spacing.SPACES or len(_indents(first + block)) > 1
        ahead, blocks = end, blocks + 1
    if not spaces:
        return first
    lines.drop(ahead)
    check_height(rows)
    return rows


def table_of(context: Context, rows: list[Row], signs: set[str]) -> tuple[Table, Spacing]:
    spacing = spacing_of(rows, signs)
    if spacing is Spacing.BARE and not all(text for _, _, text in rows):
        spacing = Spacing.SPACES
    if spacing is Spacing.SPACES:
        return _padded(context, rows, signs), spacing
    if spacing is Spacing.TOKENS:
        return _tokens(context, rows, signs), spacing
    if " " in signs and len(_indents(rows)) > 1:
        context.notes.append("the rows are indented unevenly; the indents were not read as water.")
    return Table.of_signs(rows), spacing


def _tokens(context: Context, rows: list[Row], signs: set[str]) -> Table:
    table = Table.of_tokens(rows)
    tokens: set[str] = set().union(*table.cells)
    if any(
        len(token) > 1 and WATER.intersection(token) - {"0"}
        for token in tokens
        if not _FLOAT.fullmatch(token)
    ):
        line, offset, text = next(row for row in rows if len(row[2].split(None, 1)) > 1)
        raise PuzzleError(
            "this space is neither water nor a gap between all cells. Write '.' for water, and "
            "put spaces between every two cells or none.",
            line,
            offset + len(text) - len(text.lstrip()) + len(text.split(None, 1)[0]) + 1,
        )
    if "-" not in signs and not tokens & WATER:
        context.notes.append("the spaces were read as gaps between numbers, not as water.")
    return table


def _padded(context: Context, rows: list[Row], signs: set[str]) -> Table:
    indent = min(_indents(rows), default=0)
    rows = [(line, offset + indent, text[indent:]) for line, offset, text in rows]
    width = max(len(text) for _, _, text in rows)
    if width > 2 * MAX_TEXT_SIDE:
        raise too_large("wide")
    texts = [text.ljust(width) for _, _, text in rows]
    if not all(text for _, _, text in rows):
        context.notes.append(
            "spaces were read as water and blank lines as rows of water, so this is one puzzle. "
            "Write '.' for water to be sure."
        )
    else:
        context.notes.append("spaces were read as water. Write '.' for water to be sure.")
    # In `2 = 2`, a space stands between all cells as well as for water.
    if signs & set("-=─═") and not any(text[1::2].strip() for text in texts):
        return Table(rows, [text[::2] for text in texts], _SIGN_AND_GAP)
    return Table(rows, texts, _CHARACTER)
