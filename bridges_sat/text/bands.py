"""Blocks of rows with a gap between them: several boards, or one in bands?

2 0 0 2 0 0 1
0 0 0 0 0 0 0       Each block has an odd total, or a clue with too little room.
                    Together they have neither, so they are one board.
3 0 1 0 0 0 0
2 0 0 0 0 0 1
"""

from collections.abc import Sequence
from itertools import accumulate, chain

from bridges_sat.puzzle import Rules
from bridges_sat.text.ahead import are_ours, block_at, cells_of, line_at, width_of
from bridges_sat.text.blocks import APART
from bridges_sat.text.cells import delimiter_of, islands_among, read_rows
from bridges_sat.text.entry import Context, Entry
from bridges_sat.text.looks import HEADER
from bridges_sat.text.signs import BRIDGES, CLUES, WATER
from bridges_sat.text.soundness import faults
from bridges_sat.text.table import MAX_TEXT_SIDE

Block = Sequence[Sequence[str]]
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
    tallest = max(width - 1, 5)
    if all(len(lines.peek(ahead) or "") >= len(first) for ahead in range(1, tallest + 1)):
        return None  # most boards leave here, at little cost
    rows, end, is_whole = block_at(lines, 0, width)
    tables = [cells_of(rows)]
    signs = {cell for row in tables[0] for cell in row}
    spaces_are_water = signs <= CLUES.keys() and " " in first.strip() and not delimiter_of(first)
    if (
        not is_whole
        or not rows
        or len(rows) > tallest
        or signs & BRIDGES - {"-"}
        or spaces_are_water
    ):
        return None
    if len(rows) >= min(width, 4) and not block_faults(tables[0], rules):
        return None
    ends, heights = [end], [len(rows)]
    while len(rows) < min(max(3 * width, 30), MAX_TEXT_SIDE):
        more, end, is_whole = block_at(lines, ends[-1], width)
        if not more or not is_whole:
            break
        rows += more
        tables.append(cells_of(more))
        ends.append(end)
        heights.append(len(rows))
    if len(tables) == 1:
        return None
    ours = are_ours(*(text for _, _, text in rows))
    in_batch = ours and width < 5 and not context.is_first
    count = 1 if in_batch else joined(tables, rules, ours=ours)
    if count == 1:
        context.apart_until = lines.number + ends[-1]
        if heights[0] < width and all(block_faults(table, rules) for table in tables[:2]):
            context.note_once(APART)
        return None
    lines.drop(ends[count - 1])
    context.notes.append(JOINED)
    return read_rows(context, rows[: heights[count - 1]])


def block_faults(block: Block, rules: Rules) -> int:
    return faults(islands_among(block), rules)


def joined(blocks: Sequence[Block], rules: Rules, *, ours: bool) -> int:
    """How many of these blocks of one width, from the first, are one board. Where they are just as
    we write a batch, the board must be faultless, and too large to be so by chance."""
    if blocks[0] == blocks[1] and islands_among(blocks[0]):
        return 1
    apart = [block_faults(block, rules) for block in blocks]
    width, heights = len(blocks[0][0]), list(accumulate(map(len, blocks)))
    ends = [i + 1 for i, b in enumerate(blocks) if heights[i] == width or len(b) < len(blocks[0])]
    best, fewest = 1, None
    for count in dict.fromkeys([len(blocks), *ends[:3]]):
        failing = sum(1 for found in apart[:count] if found)
        if count < 2 or 2 * failing < count + (1 if ours else 0):
            continue
        islands = islands_among(list(chain.from_iterable(blocks[:count])))
        found = faults(islands, rules)
        if ours and (width < 3 or len(islands) < 4 or _is_chance(blocks[:count])):
            continue
        # A misprint leaves a fault or two, but bands taken apart have many more.
        misprint = not ours and found <= 3 and sum(apart[:count]) >= 3 * found + 2
        if (not found or (misprint and failing == count)) and (fewest is None or found < fewest):
            best, fewest = count, found
    return best


def _is_chance(blocks: Sequence[Block]) -> bool:
    """Small boards fit together by chance: if they are mostly islands, uneven, or very many."""
    cells = [cell for block in blocks for row in block for cell in row]
    width, heights = len(blocks[0][0]), [len(block) for block in blocks]
    is_regular = len(set(heights[:-1])) == 1 and heights[-1] <= heights[0] <= width
    is_full = 2 * sum(cell in WATER for cell in cells) < len(cells)
    if sum(heights) > 2 * width + 1:
        return True
    return (is_full and width < 8) or not (is_regular or sum(heights) == width or width > 6)
