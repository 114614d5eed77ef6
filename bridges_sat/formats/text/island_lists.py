"""From a list of islands to a board: which number is which, where counting starts, and the size."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from bridges_sat.formats.text.entry import Context
from bridges_sat.formats.text.fields import Numbers
from bridges_sat.formats.text.soundness import NO_BOARD, Islands, faults
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle, Rules
from bridges_sat.support.patterns import pattern

_ROW_FIRST = pattern(r"(?i)\b(?:row|line)s?[ ,;|]+col(?:umn)?s?[ ,;|)]+\w", "(Row, Col, N)")
_COLUMN_FIRST = pattern(r"(?i)\bcol(?:umn)?s?[ ,;|]+(?:row|line)s?[ ,;|)]+\w", "column, row, clue")
_XY = pattern(r"(?i)[(.]xy\b(?!\.)|\bx[ ,;|]+y[ ,;|)]+\w", "(xy)", "a.xy", "x, y, clue")


class Listed(NamedTuple):
    """`order` is "row" or "column" where the text says which comes first. `size` may hold a width,
    a height or a size."""

    records: Sequence[Numbers]
    order: str = ""
    size: Mapping[str, int] = {}
    named: bool = False
    """The records are known to be row, column and clue."""
    first: int | None = None
    """Where counting starts, if that is known."""


def order_in(remarks: Iterable[str]) -> str:
    """What a comment such as `(row, column, clue)` says."""
    text = "\n".join(remarks)
    return "row" if _ROW_FIRST.search(text) else "column" if _COLUMN_FIRST.search(text) else ""


def says_xy(context: Context) -> bool:
    """Whether a comment or the file's name says that it lists x and y."""
    return any(map(_XY.search, [context.label, *context.remarks]))


def list_faults(records: Sequence[Numbers], rules: Rules) -> int:
    return min((faults(islands, rules) for _, islands in _arrangements(records)), default=NO_BOARD)


def _arrangements(records: Sequence[Numbers]) -> list[tuple[str, Islands]]:
    """The ways to take each record as two coordinates and a clue, the usual one first."""
    if any(len(record) != len(records[0]) for record in records) or len(records[0]) not in (3, 4):
        return []
    ways = [("last", 0, 1, 2), ("first", 1, 2, 0)]
    if len(records) > 5:  # a shorter list may be sound some way by chance
        ways.append(("second", 0, 2, 1))
    if len(records[0]) == 4:
        numbered = [len({record[i] for record in records}) == len(records) for i in (0, 3)]
        ways = [("last", 1, 2, 3), ("second", 2, 3, 1)] if numbered[0] else []
        ways += [("third", 0, 1, 2)] if numbered[1] or len({r[3] for r in records}) == 1 else []
    return [
        (where, [(record[a], record[b], record[clue]) for record in records])
        for where, a, b, clue in ways
        if all(0 < record[clue] <= 16 for record in records)
    ]


def is_list(records: Sequence[Numbers], as_rows: Islands, rules: Rules, *, ours: bool) -> bool:
    """Whether rows of three numbers are islands, rather than a board three cells wide. Where the
    text is just as we write such a board, it takes more: the shorter the list, the more."""
    count, listed = len(records), list_faults(records, rules)
    if listed > count // 2 + 1 or count < (4 if ours else 2):
        return False
    tabled = faults(as_rows, rules)
    if count < (8 if ours else 4):
        cells = {(record[0], record[1]) for record in records}
        touch = any((a + 1, b) in cells or (a, b + 1) in cells for a, b in cells)
        is_sound = not touch and not faults([(a, b, n) for a, b, n, *_ in records], rules)
        return is_sound and (tabled > 0 or (not ours and len(as_rows) == 3 * count))
    if not listed or not tabled:  # where both are sound, a board with no water is the rarer
        return listed < tabled or (not listed and not ours and len(as_rows) == 3 * count)
    # A list with a misprint. The rows of a board are seldom all different, and in order too.
    axes = [[record[axis] for record in records] for axis in (0, 1)]
    if count > 7 and any(axis == sorted(axis) and len(set(axis)) > 3 for axis in axes):
        return True
    if ours:
        return count > 11 and listed <= 1 + count // 16 and min(map(max, axes)) > 4
    return listed < tabled or (count > 11 and listed <= 2 + count // 8)


def puzzles_among(blocks: Sequence[Sequence[Numbers]], rules: Rules) -> list[list[int]]:
    """Which records, by their place in all the blocks, make each puzzle. Blocks are one list,
    unless they stand better alone. A first number that repeats is a puzzle's own."""
    records = [record for block in blocks for record in block]
    together = list_faults(records, rules)
    if all(len(record) == 4 for record in records) and together == NO_BOARD:
        runs = groupby(range(len(records)), key=lambda i: records[i][0])
        return [list(run) for _, run in runs]
    apart = sum(list_faults(block, rules) for block in blocks)
    if len(blocks) == 1 or not together or together < apart:
        return [list(range(len(records)))]
    places = iter(range(len(records)))
    return [[next(places) for _ in block] for block in blocks]


def placed(context: Context, listed: Listed) -> tuple[Puzzle, Islands]:
    """The puzzle, and its islands in the order of the list."""
    named = listed.named
    islands = _islands(context, listed.records, named)
    height = listed.size.get("height", listed.size.get("size"))
    width = listed.size.get("width", listed.size.get("size"))
    order = "row" if named else listed.order or _order(context, islands, height, width)
    if order == "column":
        islands = [(b, a, clue) for a, b, clue in islands]
    last_row, last_column = (max(island[axis] or 0 for island in islands) for axis in (0, 1))
    if height and width and (last_row > height or last_column > width):
        height, width = (
            (width, height) if last_row <= width and last_column <= height else (height, width)
        )
    least = min(map(min, _cells(islands)))
    if least < 0:
        raise PuzzleError(f"an island has the coordinate {least}. Count from 0 or from 1.")
    first = listed.first
    if first is None:
        inside = named and last_row < (height or 0) and last_column < (width or 0)
        zero = any(0 in record[:2] for record in listed.records) if named else least == 0
        first = 0 if zero or inside else 1
        if first and last_row != height and last_column != width:
            context.note_once("no coordinate is 0, so they were counted from 1.")
    islands = [(row - first, column - first, clue) for row, column, clue in islands]
    shape = height or last_row + 1 - first, width or last_column + 1 - first
    return context.puzzle(*shape, islands), islands


def _cells(islands: Islands) -> list[tuple[int, int]]:
    return [(row, column) for row, column, _ in islands]


def _islands(context: Context, records: Sequence[Numbers], named: bool) -> Islands:
    if all(len(record) == 4 and record[0] == records[0][0] for record in records):
        records = [record[1:] for record in records]
    ways = [] if named else _arrangements(records)
    rules = context.rules_in_force()
    # Another place for the clue must be much better than the usual one.
    weighed = [faults(islands, rules) for _, islands in ways]
    if min(weighed, default=NO_BOARD) < NO_BOARD:
        best = weighed.index(min(weighed))
        where, islands = ways[best if 2 * weighed[best] < weighed[0] else 0]
        if where != "last":
            context.note_once(f"the {where} number of each island was read as its clue.")
        return islands
    for number, record in enumerate(records, 1):
        if len(record) != 3:
            raise PuzzleError(
                f"island {number} of this list has {len(record)} numbers. Give each its two "
                "coordinates and its clue."
            )
    islands = [(a, b, clue) for a, b, clue in records if clue]
    if not islands:
        raise PuzzleError("this list has no islands.")
    if len(islands) < len(records):
        context.note_once(
            "the entries of the list with 0 or nothing for a clue were read as water."
        )
    return islands


def _order(context: Context, islands: Islands, height: int | None, width: int | None) -> str:
    """By a size that fits one way only, by a comment, or so that the list is in reading order."""
    cells = _cells(islands)
    firsts, seconds = (max(cell[axis] for cell in cells) for axis in (0, 1))
    beyond = 1 if min(map(min, cells)) == 0 else 0
    if height and width:
        row_fits = firsts + beyond <= height and seconds + beyond <= width
        if row_fits != (firsts + beyond <= width and seconds + beyond <= height):
            return "row" if row_fits else "column"
    context.order = order_in(context.remarks) or context.order
    if context.order:
        return context.order
    rows = [cell[0] for cell in cells]
    is_by_row = rows == sorted(rows) and not says_xy(context)
    order, other = ("row", "column") if is_by_row else ("column", "row")
    context.notes.append(
        f"this was read as a list of islands, each with its {order} first and then its {other}. "
        f"To swap them, put '# {other}, {order}, clue' above it."
    )
    return order
