"""Blocks of rows with a gap between them: several boards, or one in bands?

2 0 0 2 0 0 1
0 0 0 0 0 0 0       Each block has an odd total, or a clue with too little room.
                    Together they have neither, so they are one board.
3 0 1 0 0 0 0
2 0 0 0 0 0 1
"""

from collections.abc import Sequence
from itertools import accumulate, chain

from bridges_sat.formats.text.ahead import block_at, cells_of, line_at, width_of
from bridges_sat.formats.text.blocks import blank_lines
from bridges_sat.formats.text.cells import delimiter_of, islands_among, read_rows
from bridges_sat.formats.text.entry import Context, Entry
from bridges_sat.formats.text.looks import APART, HEADER, NARROWEST_BAND, are_ours
from bridges_sat.formats.text.signs import BRIDGES, CLUES
from bridges_sat.formats.text.soundness import faults
from bridges_sat.formats.text.table import MAX_TEXT_SIDE
from bridges_sat.model.puzzle import Rules

Block = Sequence[Sequence[str]]
_DRAWN = BRIDGES - {"-"}
JOINED = (
    "the blocks of rows fail apart and not together, so they were read as one board. If they are "
    "separate puzzles, put a title above each."
)


def read(context: Context) -> Entry | None:
    """None where the next block is a board of its own."""
    lines, first = context.lines, line_at(context.lines, 0)
    width, rules = width_of(first), context.rules_in_force()
    if lines.number < context.apart_until or width < 2 or HEADER.fullmatch(first.strip()):
        return None
    if width < NARROWEST_BAND and are_ours(first) and not context.is_first:
        return None
    tallest = max(width - 1, 5)
    if all(len(lines.peek(ahead) or "") >= len(first) for ahead in range(1, tallest + 1)):
        return None  # most boards leave here, at little cost
    rows, end, is_whole = block_at(lines, 0, width)
    tables = [cells_of(rows)]
    signs = {cell for row in tables[0] for cell in row}
    spaces_are_water = signs <= CLUES.keys() and " " in first.strip() and not delimiter_of(first)
    if not is_whole or not rows or len(rows) > tallest or _is_drawn(signs) or spaces_are_water:
        return None
    ours = are_ours(*(text for _, _, text in rows))
    if len(rows) >= min(width, 4) and not block_faults(tables[0], rules):
        context.has_low_boards |= ours and len(rows) < width
        return None
    ends, heights = [end], [len(rows)]
    while is_whole and len(rows) < min(max(3 * width, 30), MAX_TEXT_SIDE):
        more, end, is_whole = block_at(lines, ends[-1], width)
        table = cells_of(more)
        signs.update(*table)
        if not more or (ours and not is_whole) or _is_drawn(signs):
            break
        if ours and blank_lines(lines, ends[-1]) > 1:  # as `apart` has us write a batch
            break
        ours = ours and are_ours(*(text for _, _, text in more))
        rows += more
        tables.append(table)
        ends.append(end)
        heights.append(len(rows))
    if len(tables) == 1:
        return None
    count = joined(tables, rules, ours=ours)
    if count == 1:
        context.apart_until = lines.number + ends[-1]
        is_news = heights[0] < width and not context.has_said(APART)
        if is_news and all(block_faults(table, rules) for table in tables[:2]):
            context.note_once(APART)
        context.has_low_boards |= ours and heights[0] < width
        return None
    lines.drop(ends[count - 1])
    context.notes.append(JOINED)
    return read_rows(context, rows[: heights[count - 1]])


def _is_drawn(signs: set[str]) -> bool:
    return bool(signs & _DRAWN) or ("-" in signs and not signs.isdisjoint(".·"))


def block_faults(block: Block, rules: Rules) -> int:
    return faults(islands_among(block), rules)


def joined(blocks: Sequence[Block], rules: Rules, *, ours: bool) -> int:
    """How many of these blocks of one width, from the first, are one board. Where they are just as
    we write a batch, the board must be faultless, and too large to be so by chance."""
    if blocks[0] == blocks[1] and islands_among(blocks[0]):
        return 1
    width, heights = len(blocks[0][0]), list(accumulate(map(len, blocks)))
    ends = [i + 1 for i, b in enumerate(blocks) if heights[i] == width or len(b) < len(blocks[0])]
    best, fewest = 1, None
    for count in dict.fromkeys([len(blocks), *ends[:3]]):
        if count < 2 or (ours and _is_chance(blocks[:count])):
            continue
        found = block_faults(list(chain.from_iterable(blocks[:count])), rules)
        if found and ours:
            continue
        apart = [block_faults(block, rules) for block in blocks[:count]]
        failing = count - apart.count(0)
        if 2 * failing < count + (1 if ours else 0):
            continue
        # A misprint leaves a fault or two, but bands taken apart have many more.
        is_square = heights[count - 1] == width
        misprint = found <= 3 and sum(apart) >= (found + 1 if is_square else 3 * found + 2)
        # Nobody keeps a file of strips that are all impossible.
        strips = failing == count > 2 and all(2 * len(block) <= width for block in blocks[:count])
        if (not found or misprint or strips) and (fewest is None or found < fewest):
            best, fewest = count, found
    return best


def _is_chance(blocks: Sequence[Block]) -> bool:
    """Boards fit together by chance if they are narrow, uneven or very many, or if their islands
    are few or crowded. An odd total is looked for here too, as it costs least."""
    width, heights = len(blocks[0][0]), [len(block) for block in blocks]
    height = sum(heights)
    if width < NARROWEST_BAND or max(heights) >= width or height > 2 * width + 1:
        return True
    is_regular = len(set(heights[:-1])) == 1 and heights[-1] <= heights[0]
    if not (is_regular or height == width or width > 6):
        return True
    if any(
        len(block) > 1 and 2 * len(islands_among(block)) > width * len(block) for block in blocks
    ):
        return True
    islands = islands_among(list(chain.from_iterable(blocks)))
    clues = [clue for _, _, clue in islands if clue]
    if len(clues) < len(islands) or sum(clues) % 2:  # an unknown clue fits too much
        return True
    cells = {island[:2] for island in islands}
    touch = any((row + 1, column) in cells or (row, column + 1) in cells for row, column in cells)
    return len(cells) < (12 if touch else 6)
