"""A paperback's rules, with a worked example.

4=3-2
H...|     The steps are the 4, the 3 below it, the 3 beside it, and the rest.
3---3     words.toml has a sentence for each.
....|
..1-2
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import partial

from bridges_sat.drawing.lengths import MM
from bridges_sat.drawing.marks import Marks
from bridges_sat.drawing.scene import scene
from bridges_sat.drawing.style import Style
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.solution import Answer
from bridges_sat.publish.design import Design, Page
from bridges_sat.publish.front_matter import closing_sentences, type_scale
from bridges_sat.publish.page_canvas import PageCanvas
from bridges_sat.publish.paragraphs import Line, paginate, paragraph, total_leading, write
from bridges_sat.publish.press import MIN_SCALE, MIN_TYPE_SIZE
from bridges_sat.publish.puzzle_pages import BookPuzzle

EXAMPLE = Puzzle(
    5, 5, [(0, 0, 4), (0, 2, 3), (0, 4, 2), (2, 0, 3), (2, 4, 3), (4, 2, 1), (4, 4, 2)]
)
STEPS: Sequence[tuple[list[Cell], list[tuple[Cell, Cell, int]]]] = (
    ([(0, 0)], [((0, 0), (0, 2), 2), ((0, 0), (2, 0), 2)]),
    ([(2, 0)], [((2, 0), (2, 4), 1)]),
    ([(0, 2)], [((0, 2), (0, 4), 1)]),
    ([], [((0, 4), (2, 4), 1), ((2, 4), (4, 4), 1), ((4, 2), (4, 4), 1)]),
)
"""The islands that each step is about, and the bridges that it adds."""
GAP = 6 * MM
MIN_PICTURE, MAX_PICTURE = 22 * MM, 45 * MM


def rules_pages(design: Design, puzzles: Sequence[BookPuzzle]) -> Iterator[Page]:
    """One page where there is room. Else the example follows on its own."""
    (plain, bold, _), words, width = design.typefaces, design.words, design.frame.width
    size, room = 9.5 * type_scale(design), design.top - design.bottom
    lines = list(paragraph(words("how_to_play"), bold, 1.8 * size, width))
    for number, rule in enumerate(words.paragraphs("rules"), 1):
        text = list(paragraph(rule, plain, size, width, size / 2, indent=1.8 * size))
        if text:
            lines += [text[0]._replace(text=str(number), typeface=bold, indent=0)]
            lines += [text[0]._replace(leading=0), *text[1:]]
    lines += paragraph(" ".join(closing_sentences(design, puzzles)), plain, size, width, size)
    *full, last = paginate(lines, room)
    for part in full:
        yield Page(partial(write, part, 0, design.top), "")

    heading = list(paragraph(words("example"), bold, 1.3 * size, width, 1.2 * size))
    example = _Example(design, max(0.9 * size, MIN_TYPE_SIZE))
    if example.side(4, room - total_leading(last + heading)) < MIN_PICTURE:
        yield Page(partial(write, last, 0, design.top), "")
        last = []
    last += heading
    if example.side(4, room - total_leading(last)) >= MIN_PICTURE:
        yield Page(partial(example.draw, last, [0, 1, 2, 3]), "")
    else:
        if example.side(2, room - total_leading(last)) < scene(EXAMPLE).width * MIN_SCALE:
            yield Page(partial(write, last, 0, design.top), "")
            last = []
        yield Page(partial(example.draw, last, [0, 1]), "")
        yield Page(partial(example.draw, [], [2, 3]), "")


class _Example:
    """Pictures in rows of two, or of four on a wide page, each above its sentence."""

    def __init__(self, design: Design, size: float) -> None:
        self.design, plain = design, design.typefaces.plain
        self.columns = 4 if design.frame.width > 1.2 * design.frame.height else 2
        self.column_width = (design.frame.width + GAP) / self.columns - GAP
        self.sentences = []
        for number, text in enumerate(design.words.paragraphs("steps"), 1):
            step = f"{number}. {text}"
            lines, fitted = plain.fitted(step, size, self.column_width, design.frame.height / 6)
            self.sentences.append([Line(line, plain, fitted, 1.35 * fitted) for line in lines])
        self.text_height = max(map(total_leading, self.sentences)) + 4

    def side(self, pictures: int, room: float) -> float:
        """The side of each of so many pictures, in a height of `room`."""
        rows = math.ceil(pictures / self.columns)
        return min(room / rows - self.text_height - GAP / 2, self.column_width, MAX_PICTURE)

    def draw(self, above: Sequence[Line], steps: Sequence[int], canvas: PageCanvas) -> None:
        top = self.design.top - total_leading(above)
        write(above, 0, self.design.top, canvas)
        side = self.side(len(steps), top - self.design.bottom)
        if side < scene(EXAMPLE).width * MIN_SCALE:
            raise PuzzleError(
                "the page has no room for the worked example. Give larger paper or smaller margins."
            )
        for place, step in enumerate(steps):
            row, column = divmod(place, self.columns)
            x, y = (
                column * (self.column_width + GAP),
                top - GAP / 2 - row * (side + self.text_height + GAP / 2),
            )
            drawn = Answer(bridge for _, bridges in STEPS[: step + 1] for bridge in bridges)
            picture = scene(EXAMPLE, drawn, Marks(STEPS[step][0]), style=Style(grid=False))
            canvas.board(picture, x, y, side / picture.width)
            write(self.sentences[step], x, y - side - 2, canvas)
