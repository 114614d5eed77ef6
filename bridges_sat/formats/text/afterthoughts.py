"""A board that has been read as rows may show that they were not all its cells."""

from bisect import bisect_left
from dataclasses import replace

from bridges_sat.formats.text.entry import Context, Entry
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.solution import Answer

_FEWEST_LABELS = 6
"""A row or column that counts so far at the edge can't be clues."""


def reconsidered(context: Context, entry: Entry) -> Entry:
    if context.format or entry.format not in ("grid", "unicode", "csv", "janko", "has"):
        return entry
    if entry.answer:
        return _without_blank_copy(entry, entry.answer)
    puzzle = entry.puzzle
    sides = labelled_sides(puzzle) if entry.format not in ("janko", "has") else None
    if sides:
        return _without_labels(context, entry, *sides)
    if len(puzzle.islands) >= 16 and _is_odd(puzzle):
        return _with_doubt(context, entry)
    is_number = puzzle.height == 1 and puzzle.width == len(puzzle.islands) < 5
    if is_number and (not context.is_first or context.lines.peek()):
        note = "this line was read as a board. If it is a number, put '#' before it."
        return replace(entry, notes=(*entry.notes, note))
    return entry


def labelled_sides(puzzle: Puzzle) -> tuple[int, int] | None:
    """How many rows on top, and columns on the left, count the others."""
    if len(puzzle.islands) < _FEWEST_LABELS:
        return None
    has_top = _has_island(puzzle, (0, 3)) and _has_island(puzzle, (0, 4))
    has_side = _has_island(puzzle, (3, 0)) and _has_island(puzzle, (4, 0))
    top = has_top and _counts({c: clue for r, c, clue in puzzle.islands if not r}, puzzle.width)
    side = has_side and _counts({r: clue for r, c, clue in puzzle.islands if not c}, puzzle.height)
    return (int(top), int(side)) if top or side else None


def _has_island(puzzle: Puzzle, cell: tuple[int, int]) -> bool:
    at = bisect_left(puzzle.islands, cell)
    return at < len(puzzle.islands) and puzzle.islands[at][:2] == cell


def _counts(clues: dict[int, int | None], length: int) -> bool:
    """From 0, 1 or A, perhaps by last digits alone. The first may be the corner."""
    if length < _FEWEST_LABELS or len(clues) < 0.7 * length:
        return False
    labels, start = [clues.get(i, 0) for i in range(1, length)], clues.get(1) or 0
    counted = [start + i for i in range(length - 1)]
    return start in (0, 1, 2, 10, 11) and labels in (counted, [n % 10 for n in counted])


def _without_labels(context: Context, entry: Entry, top: int, left: int) -> Entry:
    from bridges_sat.formats.text.soundness import faults

    puzzle, rules = entry.puzzle, context.rules_in_force()
    inside = [(r - top, c - left, clue) for r, c, clue in puzzle.islands if r >= top and c >= left]
    found = faults(inside, rules)
    if len(inside) < 4 or found > len(inside) // 6 or found >= faults(puzzle.islands, rules):
        return entry
    what = "row and column were" if top and left else "row was" if top else "column was"
    note = f"the first {what} read as labels. For clues, put '# as written' above the rows."
    notes = [said for said in entry.notes if not said.startswith("the first row counts")]
    cut = Puzzle(puzzle.height - top, puzzle.width - left, inside, puzzle.rules, puzzle.name)
    return replace(entry, puzzle=cut, notes=(*notes, note))


def _without_blank_copy(entry: Entry, answer: Answer) -> Entry:
    """A program may print the puzzle, and its answer right below."""
    puzzle = entry.puzzle
    half, count = puzzle.height // 2, len(puzzle.islands) // 2
    if puzzle.height % 2 or count < 4 or answer.crosses or answer.bridges[0][0][0] < half:
        return entry
    upper = list(puzzle.islands[:count])
    if upper != [(row - half, column, clue) for row, column, clue in puzzle.islands[count:]]:
        return entry
    if not entry.notes and count < 8:
        return entry
    moved = [((a[0] - half, a[1]), (b[0] - half, b[1]), n) for a, b, n in answer.bridges]
    note = (
        "the rows were read as a puzzle and, below it, its answer. For one board, use --from grid."
    )
    cut = Puzzle(half, puzzle.width, upper, puzzle.rules, puzzle.name)
    return replace(entry, puzzle=cut, answer=Answer(moved), notes=(note,))


def _is_odd(puzzle: Puzzle) -> bool:
    """Whether the board is a strip or has hardly any water, as other data has when read as one."""
    short, long = sorted([puzzle.height, puzzle.width])
    return (short <= 6 and long >= 2 * short) or 10 * len(puzzle.islands) > 8 * short * long


def _with_doubt(context: Context, entry: Entry) -> Entry:
    from bridges_sat.formats.text.soundness import faults

    puzzle = entry.puzzle
    if 5 * faults(puzzle.islands, context.rules_in_force()) < len(puzzle.islands):
        return entry
    note = (
        f"this was read as a board {puzzle.width} wide and {puzzle.height} high, on which many "
        "clues can't be met, so it may be something else. Write a puzzle as rows with '.' for "
        "water, or as a line 'x y clue' for each island."
    )
    return replace(entry, notes=(*entry.notes, note))
