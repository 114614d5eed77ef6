"""What the tests of the formats share."""

import random

from bridges_sat import puzzle_io as formats
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import CLASSIC, Puzzle
from bridges_sat.model.solution import Answer, bridges_of

TEXT_FORMATS = [format.name for format in formats.FORMATS if format.readable and format.write]
SHAPES = {"wide": (4, 31), "tall": (29, 3), "row": (1, 9), "column": (8, 1), "tiny": (2, 2)}
SHAPES |= {"square": (7, 7), "three": (3, 3)}


def items(text, **options):
    return list(formats.read_text(text, "p.txt", **options))


def entry(text, **options):
    (item,) = items(text, **options)
    if isinstance(item, PuzzleError):
        raise item
    return item


def error(text, **options):
    (item,) = items(text, **options)
    assert isinstance(item, PuzzleError), item
    return str(item)


def drawn(item):
    """An entry's board and bridges as `row/row/row`."""
    return formats.write(item.puzzle, "grid", item.answer).strip().replace("\n", "/")


def scattered(seed, rules=CLASSIC):
    """A board of any shape, with bridges and crosses that break no rule of drawing. Some have
    touching islands, some no water, and some empty rows and columns all round."""
    rng = random.Random(seed)
    height, width = rng.choice(list(SHAPES.values()))
    step, density = rng.choice([(1, 0.3), (1, 1), (2, 0.2), (2, 0.7)])
    cells = [(r, c) for r in range(0, height, step) for c in range(0, width, step)]
    cells = [cell for cell in cells if rng.random() < density] or cells[:1]
    border = rng.choice([0, 0, 2])
    clues = rng.choice([[1, 2, 3], range(1, 9), range(1, 17), [None, 1, 10]])
    islands = [(r + border, c + border, rng.choice(clues)) for r, c in cells]
    puzzle = Puzzle(height + 2 * border, width + 2 * border, islands, rules)
    geometry = puzzle.geometry
    counts = [0] * len(geometry.lanes)
    for lane in range(len(counts)):
        if not any(counts[other] for other in geometry.crossed_by[lane]):
            counts[lane] = rng.randint(0, rules.max_bridges)
    crossed = rng.choice([0, 0.5])
    crosses = [geometry.ends(i) for i, n in enumerate(counts) if not n and rng.random() < crossed]
    return puzzle, Answer(bridges_of(puzzle, counts), crosses)
