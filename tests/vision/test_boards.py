"""Boards in many styles come back exactly, with their bridges."""

import random

import pytest
from PIL import Image, ImageDraw, ImageFont

from benchmarks.pictures.camera import photo
from benchmarks.pictures.games import Sample
from bridges_sat import Answer, Puzzle, PuzzleError, Rules, generate, solve, write
from tests.vision.drawn import PLAYED, drawn, game, read, saved, seen

STYLES = {
    "plain": {},
    "dark": {"paper": "#202428", "ink": "#ddd", "bridge": "orange"},
    "dark digits in dark discs": {"fill": "#505860"},
    "green": {"fill": "#6c6", "bridge": "#26c"},
    "squares": {"shape": "square"},
    "bare": {"shape": "none"},
    "bare in a grid": {"shape": "none", "grid": "between"},
    "grid through": {"grid": "through"},
    "guide lanes": {"guides": True},
    "tiny": {"cell": 18},
    "huge": {"cell": 240},
}


@pytest.mark.slow
@pytest.mark.parametrize("style", STYLES)
def test_a_half_played_board(style):
    assert seen(drawn(*game(PLAYED), **STYLES[style])) == game(PLAYED)


@pytest.mark.parametrize("style", ["guide lanes", "grid through"])
def test_lines_on_a_blank_board_are_no_bridges(style):
    puzzle, _ = game(PLAYED)
    assert seen(drawn(puzzle, **STYLES[style])) == (puzzle, Answer())


@pytest.mark.slow
@pytest.mark.parametrize("grid", ["through", "between"])
def test_a_grid_shows_empty_rows_at_the_edge(grid):
    islands = [(row + 2, column, clue) for row, column, clue in game(PLAYED)[0].islands]
    puzzle = Puzzle(9, 8, islands)
    assert seen(drawn(puzzle, grid=grid))[0] == puzzle


def test_a_title_above_a_grid_is_no_row():
    picture = Image.new("RGB", (396, 450), "white")
    picture.paste(drawn(*game(PLAYED), grid="between"), (0, 54))
    font = ImageFont.load_default(36)
    ImageDraw.Draw(picture).text((198, 62), "Hashiwokakero", "black", font, "mm")
    assert seen(picture) == game(PLAYED)


def test_every_other_row_may_be_empty():
    board = game("2-3.2/...../3.4=3/...../1.1..".replace("/", "\n"))
    assert seen(drawn(*board)) == board


@pytest.mark.slow
def test_two_small_boards_on_one_lattice():
    boards = [
        game(rows.replace("/", "\n"))[0] for rows in ("2132/3.73/.143/3.22", "1142/23../2.../4553")
    ]
    right = [(row, column + 5, clue) for row, column, clue in boards[1].islands]
    found = read(drawn(Puzzle(4, 9, [*boards[0].islands, *right])))
    assert [reading.puzzle for reading in found] == boards


def test_islands_side_by_side():
    board = game("23-2\n23.|\n1.12")
    assert seen(drawn(*board)) == board


@pytest.mark.parametrize("style", [{"off": 0.1}, {"off": -0.1, "fill": "#9cf"}])
def test_digits_off_centre_make_no_bridges(style):
    puzzle = game("232.\n2432\n.232")[0]
    assert seen(drawn(puzzle, **style)) == (puzzle, Answer())


@pytest.mark.slow
@pytest.mark.parametrize("fill", ["white", "#6c6"])
@pytest.mark.parametrize("seed", range(2))
def test_islands_larger_than_their_cells_make_no_bridges(seed, fill):
    puzzle = generate(10, 10, seed=seed)
    assert seen(drawn(puzzle, radius=0.68, fill=fill)) == (puzzle, Answer())


def test_the_lit_lanes_of_a_chosen_island_are_no_bridges():
    lit = [((2, 4), (2, 6)), ((2, 4), (4, 4))]
    assert seen(drawn(*game(PLAYED), lit=lit)) == game(PLAYED)


@pytest.mark.parametrize("guides", [False, True])
def test_a_row_of_crosses_is_kept(guides):
    picture = drawn(*game(PLAYED), guides=guides)
    draw = ImageDraw.Draw(picture)
    draw.rectangle((86, 325, 178, 335), "white")
    for x in range(95, 175, 15):
        draw.line((x - 5, 325, x + 5, 335), "black", 2)
        draw.line((x - 5, 335, x + 5, 325), "black", 2)
    puzzle, answer = game(PLAYED)
    assert seen(picture) == (puzzle, Answer(answer.bridges, [((6, 0), (6, 3))]))


def test_a_coloured_bridge_as_faint_as_the_grid():
    assert seen(drawn(*game(PLAYED), grid="through", bridge="#fd0")) == game(PLAYED)


def test_a_help_button_is_no_island():
    puzzle, answer = game(PLAYED)
    buttons = Puzzle(9, 7, [*puzzle.islands, (8, 0, None), (8, 3, 1)])
    [reading] = read(drawn(buttons, answer))
    assert (reading.puzzle, reading.answer) == (puzzle, answer)
    assert "without some digits" in str(reading.doubts[0])


@pytest.mark.slow
def test_a_board_by_hand_on_ruled_paper():
    puzzle, rng = game(PLAYED)[0], random.Random(0)
    paper = Image.new("RGB", (720, 720), "white")
    draw, font = ImageDraw.Draw(paper), ImageFont.load_default(36)
    for y in range(10, 720, 55):
        draw.line((0, y, 720, y), "#b8c8e0", 2)
    for row, column, clue in puzzle.islands:
        centre = [80 * (line + 1.5 + rng.gauss(0, 0.08)) for line in (column, row)]
        draw.circle(centre, 32, "white", "black", 3)
        draw.text(centre, str(clue), "black", font, "mm")
    [reading] = read(paper)
    assert (reading.puzzle, reading.answer) == (puzzle, Answer())
    assert "by hand" in str(reading.doubts[0])


def test_clues_of_two_digits_need_more_bridges_a_lane():
    islands = [(0, 2, 3), (2, 0, 3), (2, 2, 12), (2, 4, 12), (2, 6, 3), (0, 4, 3), (4, 2, 3)]
    puzzle = Puzzle(5, 7, [*islands, (4, 4, 3)], Rules(max_bridges=3))
    [reading] = read(drawn(puzzle))
    assert reading.puzzle == puzzle
    assert "3 bridges a lane, which makes the puzzle solvable" in str(reading.doubts[0])


def test_clues_too_large_for_their_lanes_need_more_bridges_a_lane():
    puzzle = Puzzle(3, 4, [(0, 0, 6), (0, 3, 5), (2, 0, 5), (2, 3, 4)], Rules(max_bridges=3))
    [reading] = read(drawn(puzzle))
    assert reading.puzzle == puzzle


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_picture_on_its_side(turns):
    assert seen(drawn(*game(PLAYED)).rotate(90 * turns, expand=True)) == game(PLAYED)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_a_photo(seed):
    sample = Sample(saved(drawn(*game(PLAYED), cell=70)), ".png", [])
    [reading] = read(photo(sample, random.Random(seed), (1600, 1200)).data)
    assert (reading.puzzle, reading.answer) == game(PLAYED)
    assert len(reading.doubts) <= 1


def test_a_board_among_buttons_and_text():
    desktop = Image.new("RGB", (1200, 800), "#468")
    desktop.paste(drawn(*game(PLAYED)), (300, 200))
    draw, font = ImageDraw.Draw(desktop), ImageFont.load_default(24)
    draw.text((320, 160), "Level 3 of 8, 2 hints, 4:15", "white", font)
    for number in range(1, 5):
        draw.circle((760, 200 + 57 * number), 22, "white", "black", 2)
        draw.text((760, 200 + 57 * number), str(number), "black", font, "mm")
    assert seen(desktop) == game(PLAYED)


@pytest.mark.slow
@pytest.mark.parametrize("step", [9 * 44, 9 * 44 + 22, 470])
def test_the_boards_of_a_sheet_come_in_reading_order(step):
    puzzles = [generate(7, 7, seed=seed) for seed in range(4)]
    sheet = Image.new("RGB", (900, 900), "white")
    for number, puzzle in enumerate(puzzles):
        sheet.paste(drawn(puzzle, grid="between"), (number % 2 * step, number // 2 * step))
    assert [reading.puzzle for reading in read(sheet)] == puzzles


def test_our_own_picture():
    puzzle = generate(13, 9, seed=1)
    solution = solve(puzzle).solutions[0]
    read_puzzle, answer = seen(write(puzzle, "png", solution))
    assert (read_puzzle, answer.bridges) == (puzzle, solution.bridges)


def test_where_the_islands_are():
    [reading] = read(drawn(*game(PLAYED)))
    assert reading.centres[4, 6] == pytest.approx((7.5 * 44, 5.5 * 44), abs=3)
    straight = reading.straightened(30)
    assert straight.shape == (240, 240, 3)
    assert seen(Image.fromarray(straight)) == game(PLAYED)


@pytest.mark.parametrize(
    "rows", [["123", "456", "789"], ["53..7....", "6..195...", ".98....6."] * 3]
)
def test_a_keypad_or_a_sudoku_is_no_board(rows):
    cells = [(r, c, int(n)) for r, row in enumerate(rows) for c, n in enumerate(row) if n != "."]
    [item] = read(drawn(Puzzle(len(rows), len(rows[0]), cells), shape="none", grid="between"))
    assert isinstance(item, PuzzleError)
