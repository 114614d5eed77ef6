"""The plain grid: a board as rows of signs, which is how every value prints itself.

A wide grid has a cell between every two rows and columns, so that a bridge can be drawn between
islands that touch. The cell (r, c) of the board is then at (2r, 2c) of the text.
"""

from collections.abc import Callable

from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import CLASSIC, Puzzle, Rules, place
from bridges_sat.model.solution import Answer

CLUE_SIGNS = "?123456789ABCDEFG"
"""The sign of each clue, by its value."""

# The signs for 1 to 4 bridges.
ACROSS, DOWN = "-=~%", "|H!$"
BOX_ACROSS, BOX_DOWN = "─═┅┉", "│║┇┋"

Lane = tuple[Cell, Cell]
Path = Callable[[Cell, Cell], list[Cell]]
"""The cells of the text that the lane between two islands runs through."""
Mark = tuple[bool, int]
"""Whether the bridges in a cell run down, and how many they are."""


def write(
    puzzle: Puzzle,
    answer: Answer | None = None,
    *,
    named: bool = False,
    wide: bool = False,
    unicode: bool = False,
) -> str:
    """The rows, under the comments that they need. With `named`, those give the name and author.

    The grid turns wide by itself where the answer needs the room.
    """
    wide = wide or _needs_wide(puzzle, answer)
    comments = [_field("name", puzzle.name), _field("author", puzzle.author)] if named else []
    comments += ["# wide\n" if wide else "", _field("rules", rule_words(puzzle.rules))]
    rows = cells(puzzle, answer, wide=wide, unicode=unicode)
    return "".join(comments) + "".join("".join(row) + "\n" for row in rows)


def cells(
    puzzle: Puzzle, answer: Answer | None = None, *, wide: bool = False, unicode: bool = False
) -> list[list[str]]:
    """Raises PuzzleError for a bridge that can't be shown. A cross that has no room is left out."""
    check_clues(puzzle, "grid", 16)
    step = 2 if wide else 1
    water, cross, *signs = ("·", "×", BOX_ACROSS, BOX_DOWN) if unicode else (".", "x", ACROSS, DOWN)
    width, height = step * (puzzle.width - 1) + 1, step * (puzzle.height - 1) + 1
    rows = [[water] * width for _ in range(height)]
    for row, column, clue in puzzle.islands:
        rows[step * row][step * column] = CLUE_SIGNS[clue or 0]
    if answer is not None:
        path = wide_between if wide else between
        for (row, column), (down, count) in bridge_marks(answer, path, "grid").items():
            rows[row][column] = signs[down][count - 1]
        for row, column in filter(None, _cross_cells(puzzle, answer, path)):
            rows[row][column] = cross
    return rows


def check_clues(puzzle: Puzzle, format: str, most: int, *, unknown: bool = True) -> None:
    """Refuse to write a clue that the format has no sign for."""
    for row, column, clue in puzzle.islands:
        if clue > most if clue else not unknown:
            raise PuzzleError(
                f"the {format} format can't hold the clue {clue or '?'} at "
                f"{place((row, column))}. Use json."
            )


def rule_words(rules: Rules) -> str:
    """The rules that are not classic, as a `# rules:` line names them."""
    changed = {
        f"max-bridges={rules.max_bridges}": rules.max_bridges != CLASSIC.max_bridges,
        "no-loops": not rules.allow_loops,
        "allow-disconnected": not rules.connected,
    }
    return " ".join(word for word in changed if changed[word])


def one_line(text: str) -> str:
    """A name with nothing in it that could end its line or steer a terminal."""
    text = text[:1000]
    if not text.isprintable():
        text = "".join(c if c.isprintable() else " " for c in text)
    return " ".join(text.split())


def _field(name: str, value: str) -> str:
    value = one_line(value)
    return f"# {name}: {value}\n" if value else ""


def between(a: Cell, b: Cell) -> list[Cell]:
    if a[0] == b[0]:
        return [(a[0], column) for column in range(a[1] + 1, b[1])]
    return [(row, a[1]) for row in range(a[0] + 1, b[0])]


def wide_between(a: Cell, b: Cell) -> list[Cell]:
    return between((2 * a[0], 2 * a[1]), (2 * b[0], 2 * b[1]))


def lanes_of(puzzle: Puzzle) -> list[Lane]:
    cells = puzzle.geometry.cells
    return [(cells[a], cells[b]) for a, b in puzzle.geometry.lanes]


def touching(puzzle: Puzzle) -> Lane | None:
    """The first two islands that have no water between them."""
    return next(((a, b) for a, b in lanes_of(puzzle) if b[0] - a[0] + b[1] - a[1] == 1), None)


def lanes_through(puzzle: Puzzle, path: Path, cells: set[Cell]) -> dict[Cell, list[Lane]]:
    through: dict[Cell, list[Lane]] = {cell: [] for cell in cells}
    if not cells:
        return through
    for lane in lanes_of(puzzle):
        for cell in cells.intersection(path(*lane)):
            through[cell].append(lane)
    return through


def bridge_marks(answer: Answer, path: Path, format: str) -> dict[Cell, Mark]:
    marks: dict[Cell, Mark] = {}
    for a, b, count in answer.bridges:
        cells = path(a, b)
        if not cells or not marks.keys().isdisjoint(cells):
            why = "it crosses another" if cells else "the islands touch"
            raise PuzzleError(
                f"the {format} format can't show the bridge from {place(a)} to {place(b)}, "
                f"because {why}. Use {'' if cells else 'wide, '}pzprv3 or json."
            )
        marks.update(dict.fromkeys(cells, (a[1] == b[1], count)))
    return marks


def open_crosses(answer: Answer) -> list[Lane]:
    """A drawing has room for one thing on a lane, and the bridge comes first."""
    bridged = {(a, b) for a, b, _ in answer.bridges}
    return [lane for lane in answer.crosses if lane not in bridged]


def _needs_wide(puzzle: Puzzle, answer: Answer | None) -> bool:
    """Whether there is an answer to show, and islands touch or its crosses need the room."""
    if answer is None:
        return False
    if touching(puzzle) or (answer.crosses and not answer.bridges):
        return True
    return None in _cross_cells(puzzle, answer, between)


def _cross_cells(puzzle: Puzzle, answer: Answer, path: Path) -> list[Cell | None]:
    """For each cross, a cell near the middle of its lane that no other lane passes."""
    paths = [path(*lane) for lane in open_crosses(answer)]
    through = lanes_through(puzzle, path, {cell for cells in paths for cell in cells})
    own = [[cell for cell in cells if len(through[cell]) == 1] for cells in paths]
    return [cells[len(cells) // 2] if cells else None for cells in own]
