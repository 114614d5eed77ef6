import io
import re
from xml.etree import ElementTree

import pytest
from PIL import Image

from bridges_sat.drawing import Marks, marked_text, png, svg
from bridges_sat.drawing.scene import RADIUS, Discs, scene
from bridges_sat.model.errors import MissingExtra, PuzzleError
from bridges_sat.model.puzzle import Puzzle, Rules
from bridges_sat.model.solution import Answer, Solution, bridges_of
from tests.boards import board, random_board

SQUARE = board("3.3/.../3.3")
BOTH = [Solution(bridges_of(SQUARE, counts)) for counts in ([2, 1, 1, 2], [1, 2, 2, 1])]
TOP = (0, 0), (0, 2)


def grey(data):
    return Image.open(io.BytesIO(data)).convert("L")


def strands(image, picture, a, b):
    """Count the dark lines that a cut across the lane meets, just outside island `a`."""
    scale = image.width / picture.width
    (x, y), (x2, _) = a, b
    cut = [(x + RADIUS + 6, y + d / 4) if x2 > x else (x + d / 4, y + RADIUS + 6) for d in CUT]
    shades = [image.getpixel((int(px * scale), int(py * scale))) for px, py in cut]
    return len(re.findall("#+", "".join("#" if shade < 60 else " " for shade in shades)))


CUT = range(-48, 49)


@pytest.mark.parametrize("seed", range(15))
def test_the_bridges_can_be_counted_in_the_png(seed):
    puzzle = random_board(seed)
    geometry = puzzle.geometry
    counts = [0 if by else (lane + seed) % 5 for lane, by in enumerate(geometry.crossed_by)]
    answer = Answer(bridges_of(puzzle, counts))
    picture, image = scene(puzzle, answer), grey(png(puzzle, answer))
    (centres,) = [layer.items for layer in picture.layers if isinstance(layer, Discs)]
    assert [strands(image, picture, centres[a], centres[b]) for a, b in geometry.lanes] == counts


def test_the_svg_shows_every_clue_and_the_counts_of_open_lanes():
    marks = Marks(open_lanes={TOP: [2, 1], ((0, 0), (2, 0)): [0, 1, 2]})
    root = ElementTree.fromstring(svg(board("?.C/.../3.G"), None, marks))
    texts = [element.text for element in root.findall(".//{*}text")]
    assert sorted(texts) == ["0-2", "1/2", "12", "16", "3", "?"]
    assert len(root.findall(".//{*}circle")) == 4


def test_a_name_stays_text_and_nothing_leaks_into_a_page():
    text = svg(Puzzle(1, 3, [(0, 0, 1), (0, 2, 1)], name="</title><b>&\x00\udcff橋"))
    assert ElementTree.fromstring(text.encode()).find("{*}title").text == "</title><b>&  橋 (3x1)"
    assert not re.search("id=|class=|<style|<b>", text)


@pytest.mark.parametrize(
    ("answer", "marks"),
    [
        (None, Marks(islands=[(0, 0)])),
        (None, Marks(lanes=[TOP])),
        (None, Marks(open_lanes={TOP: [0, 1]})),
        (Answer(crosses=[TOP]), None),
    ],
)
def test_every_mark_survives_black_and_white(answer, marks):
    def ink(data):
        return sum(grey(data).histogram()[:128])

    assert ink(png(SQUARE, answer, marks)) > ink(png(SQUARE)) + 200
    assert grey(png(SQUARE, answer, marks)).size == grey(png(SQUARE)).size


def test_the_order_of_marks_does_not_matter():
    down = (0, 0), (2, 0)
    one = Marks([(0, 0), (2, 2)], [TOP, down], {TOP: [1, 2]})
    other = Marks([(2, 2), (0, 0)], [down, TOP[::-1]], {TOP[::-1]: [2, 1]})
    for draw in svg, png, marked_text:
        assert draw(SQUARE, None, one) == draw(SQUARE, None, other)


def test_two_solutions_stand_side_by_side_with_their_differences_marked():
    assert re.findall(r"Solution \d", svg(SQUARE, BOTH)) == ["Solution 1", "Solution 2"]
    assert marked_text(SQUARE, BOTH).splitlines() == [
        "Solution 1     Solution 2",
        "   1  2  3        1  2  3",
        "1  3 =*= 3     1  3 -*- 3",
        "2  |* .  H*    2  H* .  |*",
        "3  3 -*- 3     3  3 =*= 3",
        "* where they differ",
    ]


def test_wide_boards_stand_one_below_the_other():
    puzzle = board("?" + "." * 18 + "?")
    text = marked_text(puzzle, [Answer(bridges_of(puzzle, [n])) for n in (1, 2)])
    assert "\n\nAnswer 2\n" in text
    assert max(map(len, text.splitlines())) <= 80


def test_touching_islands_show_their_bridges_and_marks_in_text():
    answer = Answer([((0, 0), (0, 1), 2), ((0, 0), (1, 0), 1)], [((1, 0), (1, 1))])
    text = marked_text(board("32/1?"), answer, Marks([(1, 1)], [((0, 1), (1, 1))]))
    assert text.splitlines() == [
        "   1     2",
        "1  3 === 2",
        "   |     *",
        "2  1  x [?]",
        "[ ] marked island   * marked lane   x no bridge",
    ]


def test_a_marked_lane_shows_where_a_bridge_crosses_its_only_cell():
    puzzle = board(".1./1.1/.1.")
    text = marked_text(puzzle, Answer([((1, 0), (1, 2), 1)]), Marks(lanes=[((0, 1), (2, 1))]))
    assert text.splitlines()[2:5] == ["         *", "2  1 --------- 1", "         *"]


def test_colour_and_box_drawing_come_only_when_asked_for():
    puzzle = board("4.C/.../..8", Rules(4))
    arguments = puzzle, Answer(bridges_of(puzzle, [4, 3])), Marks([(0, 2)], [TOP])
    plain, coloured = marked_text(*arguments), marked_text(*arguments, colour=True)
    assert plain.isascii()
    assert "[12]" in plain
    assert "3 bridges" in plain
    assert re.sub("\x1b.*?m", "", coloured) == plain != coloured
    assert not marked_text(*arguments, terminal=True).isascii()


def test_a_large_png_is_drawn_smaller_and_a_huge_one_is_refused():
    image = Image.open(io.BytesIO(png(Puzzle(120, 120, [(0, 0, 1), (0, 119, 1)]))))
    assert 20e6 < image.width * image.height <= 25e6
    with pytest.raises(PuzzleError, match=r"2000x2000 is too large.*SVG"):
        png(Puzzle(2000, 2000, [(0, 0, 1)]))


@pytest.mark.parametrize(
    ("bridge", "cause"),
    [
        (((0, 0), (2, 2), 1), "neither across nor down"),
        (((0, 0), (0, 9), 1), "off the board"),
        ((*TOP, 10**9), "at most 4"),
    ],
)
def test_what_cannot_be_drawn_is_an_error(bridge, cause):
    for draw in svg, png, marked_text:
        with pytest.raises(PuzzleError, match=cause):
            draw(SQUARE, Answer([bridge]))


def test_only_png_needs_the_extra(monkeypatch):
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    assert svg(SQUARE).startswith("<svg")
    with pytest.raises(MissingExtra, match="'print' extra"):
        png(SQUARE)
