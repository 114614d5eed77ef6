"""The solver settles what is in doubt, says so, and never touches a clear clue."""

from collections import Counter
from dataclasses import replace

import pytest
from PIL import ImageFilter

from bridges_sat import Puzzle, PuzzleError, parse, solve
from bridges_sat.model.doubt import WATER, Doubt, puzzle_in_doubt
from bridges_sat.model.puzzle import CLASSIC
from bridges_sat.vision import read_picture
from bridges_sat.vision.clues import choose, likeliest
from tests.vision.drawn import PLAYED, drawn, game, read, saved


def solvable(puzzle):
    return bool(solve(puzzle).solutions)


def options(text, **doubtful):
    sure = {(row, column): [(1.0, clue)] for row, column, clue in parse(text).islands}
    return sure | {(int(name[1]), int(name[2])): readings for name, readings in doubtful.items()}


def test_the_likeliest_solvable_reading_is_taken():
    doubtful = options("3.8/.../2.2", _02=[(0.6, 8), (0.3, 5), (0.1, 3)])
    choice = choose(doubtful, CLASSIC, solvable)
    assert choice.puzzle == parse("3.3/.../2.2")
    assert list(map(str, choice.doubts)) == [
        "unsure at row 1, column 3: read 3, which makes the puzzle solvable, but it may be 8."
    ]


def test_a_doubt_is_named_though_no_reading_is_solvable():
    choice = choose(options("3.8/.../2.2", _02=[(0.9, 8), (0.1, 6)]), CLASSIC, solvable)
    assert (choice.solvable, choice.doubts) == (False, [Doubt(((0, 2),), 8, 6)])


def test_a_timeout_changes_no_clue():
    doubtful = options("3.8/.../2.2", _02=[(0.6, 8), (0.4, 3)])
    choice = choose(doubtful, CLASSIC, lambda puzzle: None)
    assert (choice.puzzle, choice.solvable) == (parse("3.8/.../2.2"), None)


@pytest.mark.parametrize(("island", "clue"), [(0, 8), (2, 6), (4, 7), (5, 1), (13, 3)])
def test_a_misprint_stays(island, clue):
    puzzle, answer = game(PLAYED)
    islands = list(puzzle.islands)
    islands[island] = islands[island]._replace(clue=clue)
    misprinted = replace(puzzle, islands=islands)
    [reading] = read(drawn(misprinted, answer))
    assert (reading.puzzle, reading.answer, reading.doubts) == (misprinted, answer, ())
    assert reading.solvable is False


def test_an_island_with_no_clue_is_in_doubt():
    [reading] = read(drawn(game(PLAYED)[0], numbers={(2, 4): ""}))
    assert (2, 4, None) in reading.puzzle.islands
    assert [doubt.cells for doubt in reading.doubts] == [((2, 4),)]


def test_a_blot_on_a_clue_is_in_doubt():
    picture = drawn(game(PLAYED)[0])
    picture.paste("black", (232, 143, 252, 165))
    [reading] = read(picture)
    assert ((2, 4),) in [doubt.cells for doubt in reading.doubts]


def test_clues_that_count_down():
    puzzle, answer = game(PLAYED)
    left = Counter({(row, column): clue for row, column, clue in puzzle.islands})
    for a, b, count in answer.bridges:
        left.subtract({a: count, b: count})
    [reading] = read(drawn(puzzle, answer, numbers=left))
    assert (reading.puzzle, reading.answer) == (puzzle, answer)
    assert "count down" in str(reading.doubts[0])


def blurred(blur):
    [item] = read(drawn(game(PLAYED)[0], cell=30).filter(ImageFilter.GaussianBlur(blur)))
    return item


@pytest.mark.parametrize("blur", [0.5, 1])
def test_a_little_blur_raises_no_doubt(blur):
    assert (blurred(blur).puzzle, blurred(blur).doubts) == (game(PLAYED)[0], ())


@pytest.mark.slow
def test_more_blur_brings_doubts_and_then_a_refusal_but_no_silent_misread():
    items = [blurred(tenths / 10) for tenths in (15, 17, 19, 21, 23, 25, 30, 50)]
    readings = [item for item in items if not isinstance(item, PuzzleError)]
    assert 2 <= len(readings) < len(items)
    for reading in readings:
        assert reading.puzzle == game(PLAYED)[0] or puzzle_in_doubt(reading.doubts)


@pytest.mark.parametrize("other", [None, WATER], ids=["a question mark", "no island"])
def test_the_solver_never_opens_a_clue_or_drops_an_island(other):
    doubtful = options("1.8/.../1..", _02=[(0.6, 8), (0.4, other)])
    doubtful[0, 0] = [(1.0, 2 if other is None else 1)]
    assert solvable(likeliest(doubtful, CLASSIC, {(0, 2): other}))
    choice = choose(doubtful, CLASSIC, solvable)
    assert (choice.solvable, choice.doubts) == (False, [Doubt(((0, 2),), 8, other)])


@pytest.mark.slow
@pytest.mark.parametrize("answer", [True, False, None])
def test_the_layout_is_the_same_whatever_the_solver_says(answer):
    boards = [game(PLAYED)[0], parse("3.4.2/...../1.1.2")]
    right = [(row, column + 14, clue) for row, column, clue in boards[1].islands]
    data = saved(drawn(Puzzle(7, 19, [*boards[0].islands, *right])))
    assert [reading.puzzle for reading in read_picture(data, lambda puzzle: answer)] == boards
