"""What real pictures hold besides plain boards, drawn from seeds by the benchmark's own code."""

import random

import pytest
from PIL import Image, ImageDraw, ImageFont

from benchmarks.pictures import boardless, games, oddities, small
from benchmarks.pictures.scoring import Outcome, false_verdicts, outcomes
from bridges_sat import parse
from bridges_sat.puzzle_io.picture import NoBoard
from tests.programs import program
from tests.vision.drawn import drawn, read, seen

BOARD = parse("3.4..1/....../2.5..3/....../1.2..1")


@pytest.fixture(autouse=True)
def _programs():
    program("sgt-bridges")
    program("fc-match")


@pytest.mark.slow
@pytest.mark.parametrize("kind", oddities.KINDS)
def test_a_kind_of_drawing(kind):
    for seed in range(2):
        sample = kind(random.Random(seed))
        assert set(outcomes(sample.games, read(sample.data))) <= {Outcome.EXACT, Outcome.CAUTIOUS}


@pytest.mark.slow
def test_small_blurred_misprints_get_their_own_verdict_or_none():
    found = []
    for seed in range(20):
        sample = small.misprint(random.Random(seed))
        items = read(sample.data)
        assert not false_verdicts(sample.games, items)
        found += outcomes(sample.games, items)
    assert found.count(Outcome.EXACT) >= 16


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_a_page_with_no_board(seed):
    [item] = read(boardless.page(random.Random(seed)).data)
    assert isinstance(item, NoBoard)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_a_hexagonal_board_is_refused_by_name(seed):
    [item] = read(oddities.hexagonal(random.Random(seed)).data)
    assert "hexagonal" in item.message


def test_a_one_with_a_long_flag_and_a_foot():
    ones = [(row, column) for row, column, clue in BOARD.islands if clue == 1]
    picture = drawn(BOARD, cell=80, numbers=dict.fromkeys(ones, ""))
    draw = ImageDraw.Draw(picture)
    for row, column in ones:
        x, y = 80 * (column + 1.5), 80 * (row + 1.5)
        draw.line((x - 15, y + 2, x + 4, y - 17, x + 2, y + 15), "black", 3)
        draw.line((x - 9, y + 17, x + 13, y + 14), "black", 3)
    assert seen(picture)[0] == BOARD


@pytest.mark.parametrize(
    "lines",
    [
        [
            "|3   4     1|",
            "|           |",
            "|2   5     3|",
            "|           |",
            "|1   2     1|",
        ],
        [
            "3, 0, 4, 0, 0, 1",
            "0, 0, 0, 0, 0, 0",
            "2, 0, 5, 0, 0, 3",
            "0, 0, 0, 0, 0, 0",
            "1, 0, 2, 0, 0, 1",
        ],
    ],
    ids=["between bars", "a matrix with commas"],
)
def test_a_board_as_text_between_lines_of_words(lines):
    picture = Image.new("RGB", (420, 420), "white")
    font = ImageFont.truetype(games.font_fact("DejaVu Sans Mono", "file"), 18)
    text = "\n".join(["Puzzle 4 of 7", "", *lines, "", "Solved in 2 steps"])
    ImageDraw.Draw(picture).text((30, 20), text, "black", font)
    [reading] = read(picture)
    assert (reading.puzzle, reading.answer.bridges) == (BOARD, ())


def test_circles_that_are_mostly_empty():
    empty = [cell for cell in BOARD.geometry.cells if cell not in ((0, 0), (0, 2), (2, 2))]
    [reading] = read(drawn(BOARD, numbers=dict.fromkeys(empty, "")))
    assert reading.puzzle == parse("3.4..?/....../?.5..?/....../?.?..?")
    assert [doubt.cells[0] for doubt in reading.doubts] == empty
