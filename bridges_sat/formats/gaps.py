"""Whether a gap ends a puzzle. It does not between the bands of a board, inside a list of islands,
or where spaces are water and a blank line is a row of them."""

import re
from dataclasses import replace
from itertools import accumulate

from bridges_sat.formats import shapes
from bridges_sat.formats.bands import (
    are_parts,
    is_filled,
    is_shaped,
    may_be_stack,
    may_be_two,
)
from bridges_sat.formats.blocks import Block, next_block
from bridges_sat.formats.context import Context
from bridges_sat.formats.looks import is_end_mark
from bridges_sat.formats.quick import HIGHEST_BAND, NARROWEST_BAND
from bridges_sat.formats.signs import BRIDGES, CLUES, is_number
from bridges_sat.formats.sizes import fits, is_wanted, two_readings
from bridges_sat.formats.table import CHARACTERS, SPACED_CHARACTERS, Cells, Table, cut, has_water
from bridges_sat.model.puzzle import MAX_SIDE


def whole(context: Context, block: Block) -> tuple[Block, Table]:
    """The block with those below it that belong to the same puzzle, and their table."""
    table = cut(block.rows)
    if table.separator in (CHARACTERS, SPACED_CHARACTERS) and (context.size or context.named):
        numbers = cut(block.rows, " ")
        is_sized = len(context.size) > 1 and all(is_number(row[0]) for row in numbers.cells if row)
        is_sized = is_sized and fits(context.size[:2], len(numbers.cells), len(numbers.cells[0]))
        if is_sized or (context.named in ("has", "janko") and table.separator == SPACED_CHARACTERS):
            return block, numbers
    if not has_water(block.texts):
        is_grid = context.named == "grid" or len(block.texts[0]) in context.commented_size()[:1]
        if table.separator == " " and is_grid and not context.size:
            table = cut(block.rows, SPACED_CHARACTERS)
        if table.separator in (CHARACTERS, SPACED_CHARACTERS) and not context.wide:
            return _with_spaces(context, block, table)
    if context.named in (None, "islands") and shapes.are_triples(table.cells):
        block, table = _with_more_islands(context, block, table)
        if len(block.rows) > 1:
            return block, table
    is_whole = is_wanted(context, len(block.rows), len(table.cells[0]))
    if context.named or context.wide or is_whole:
        return block, table
    return _with_bands(context, block, table)


def _with_spaces(context: Context, block: Block, table: Table) -> tuple[Block, Table]:
    """A block with no water at all is a board of its own, unless one near it has spaces."""
    joined, is_spaced, blocks = block, table.separator == SPACED_CHARACTERS, 1
    while (is_spaced or blocks < 8) and len(joined.rows) <= MAX_SIDE:
        below, is_parted = next_block(context, joined.end, most_blanks=200) or (None, False)
        if not below or is_parted or has_water(block.texts + below.texts):
            break
        blank = [(line, 0, "") for line in range(joined.rows[-1][0] + 1, below.rows[0][0])]
        joined, blocks = joined.joined(Block(blank + below.rows, below.end)), blocks + 1
        is_spaced = is_spaced or any(" " in text.rstrip() for text in below.texts)
    if not is_spaced:
        return block, table
    table = cut(joined.rows, SPACED_CHARACTERS)
    sides = (context.size * 2)[:2]
    width = sum(sides) - len(table.cells)
    if len(table.cells) in sides and width < 2 * len(table.cells[0]):  # for trimmed rows
        table = replace(table, cells=["".join(row).ljust(width) for row in table.cells])
    return joined, table


def _with_more_islands(context: Context, block: Block, table: Table) -> tuple[Block, Table]:
    """A list goes on below a gap, up to a block that repeats one of its cells."""
    rows, end, seen = list(block.rows), block.end, {tuple(row[:2]) for row in table.cells}
    while len(rows) not in context.size and (found := next_block(context, end, most_blanks=5)):
        cells = cut(found[0].rows, table.separator).cells
        if not shapes.are_triples(cells) or any(tuple(row[:2]) in seen for row in cells):
            break
        seen.update(tuple(row[:2]) for row in cells)
        rows += found[0].rows
        end = found[0].end
    if end > block.end:
        longer = cut(rows, table.separator)
        if context.named or shapes.is_plainly_list(context, longer):
            context.notes.append("the lines on both sides of a gap were read as one list.")
            return Block(rows, end), longer
    return block, table


def _with_bands(context: Context, block: Block, table: Table) -> tuple[Block, Table]:
    """Blocks of one width may be puzzles of their own, or the bands of one board."""
    width, bands, joined = len(table.cells[0]), [table.cells], block
    is_ours = table.is_ours and not any(remark[:2] == "//" for remark in context.remarks)
    has_comment = False
    is_batch = is_ours and not context.opens_section
    if (is_batch or len(block.rows) >= width) and not context.line(block.end).strip():
        return block, table
    while len(joined.rows) < 4 * width and (found := next_block(context, joined.end)):
        below = cut(found[0].rows)
        if (below.separator, len(below.cells[0])) != (table.separator, width):
            if is_ours:
                return block, table  # a batch of several sizes
            break
        joined, bands = joined.joined(found[0]), [*bands, below.cells]
        is_ours, has_comment = is_ours and below.is_ours, has_comment or found[1]
    if joined is block:
        return block, table
    heights = list(map(len, bands))
    said = context.commented_size()
    if is_wanted(context, sum(heights), width) or fits(said, sum(heights), width):
        is_one: bool | None = True
    elif has_comment:
        are_boards = min(heights) >= min(width, HIGHEST_BAND + 1)
        # Under a title, or across a divider, each block may as well be a board.
        if context.remarks or is_end_mark(context.line(block.end).strip()):
            could_be_one = sum(heights) == width and are_parts(bands)
        else:
            are_whole = min(heights) > 1 and all(map(is_shaped, bands))
            could_be_one = sum(heights) <= width and not are_whole
        is_one = True if could_be_one else False if are_boards else None
    else:
        is_one = _are_bands(context, joined, bands, replace(table, is_ours=is_ours))
    if is_one is None:
        context.lines.drop(joined.end)
        one = "one board with gaps between its rows", f"--size {width}x{sum(heights)}"
        raise two_readings(*one, f"{len(heights)} puzzles", f"--from {table.format}")
    if is_one:
        context.note_once(
            "rows with a gap between them were read as one board. If they are several puzzles, put "
            "a title above each."
        )
        return joined, cut(joined.rows, table.separator)
    if heights[0] < width and (1 in heights[:2] or sum(heights) == width):
        context.note_once(
            "a blank line was read as the end of this puzzle. If the board goes on, remove it."
        )
    return block, table


def _are_bands(context: Context, joined: Block, bands: list[Cells], first: Table) -> bool | None:
    """For blocks between blank lines. None where nothing tells."""
    heights = list(map(len, bands))
    height, width = sum(heights), len(first.cells[0])
    is_square = height == width
    if len(heights) == 2 and min(heights) == 1 < max(heights):  # a stray blank line, or a strip
        is_csv = context.opens_section and first.separator == "," and width >= NARROWEST_BAND
        if is_csv or not first.is_ours:
            above, below = bands
            pairs = zip(above[-1], below[0], strict=False)
            would_touch = any(a in CLUES and b in CLUES for a, b in pairs)
            may_be_batch = first.is_ours and (width == NARROWEST_BAND or may_be_two(above, below))
            return True if is_square and not would_touch and not may_be_batch else None
    if height == len(heights) > 2 and not first.is_ours:  # a blank line after every row
        return None if all(map(is_filled, bands)) or height >= 4 * width else True
    if width < NARROWEST_BAND or height < HIGHEST_BAND or max(heights) >= width:
        return False
    if first.is_ours:  # so it may be a batch that we wrote
        has_bridges = not BRIDGES.isdisjoint("".join(joined.texts))
        if not context.opens_section or has_bridges or height >= 2 * width:
            return False
        are_strips = max(heights) < HIGHEST_BAND
        return None if are_strips or (is_square and heights[-1] <= HIGHEST_BAND) else False
    # Bands are known by the style of the files that have them, as in `2, 0, 0,  2, 0, 0,  1`.
    has_wider_gaps = all(re.search(r"\S \S+  +\S", text) for text in joined.texts)
    has_title = any(remark[:2] == "//" for remark in context.remarks[-1:])
    has_strip = min(heights) < HIGHEST_BAND
    if (has_strip and max(heights) <= HIGHEST_BAND) or has_wider_gaps:
        rows, tops = [row for band in bands for row in band], accumulate(heights[:-1])
        is_marked = has_wider_gaps or has_title
        is_styled = is_marked or ", " in joined.texts[0]
        is_one = (
            are_parts(bands)
            or (is_square and (is_marked or (len(bands) > 2 and heights[-1] < 3)))
            or (has_wider_gaps and not all(map(is_shaped, bands)))
            or (is_styled and not any(may_be_two(rows[:top], rows[top:]) for top in tops))
        )
        if is_one and height < (4 if has_wider_gaps else 2) * width and not may_be_stack(bands):
            return True
    return None if has_wider_gaps or is_square or has_strip else False
