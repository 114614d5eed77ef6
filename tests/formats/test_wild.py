"""Files as other people keep them are read rightly or refused, and never misread."""

import io
import json
import textwrap

import pytest

from bridges_sat import puzzle_io as formats, verify
from bridges_sat.cli.app import run_app
from bridges_sat.model import grid
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Rules
from tests.formats.samples import drawn, entry, error, items
from tests.formats.shapes import LISTS, MANY, MATRICES, REFUSED, boards
from tests.programs import ROOT

WILD = {int(path.name[:2]): path for path in (ROOT / "tests/fixtures/wild").iterdir()}
BOARD = "3.3/.../1.1"
RIGHT = {
    **dict.fromkeys([5, 7, 8, *range(11, 20), 22, 23, 24, 26, 29, 30], (BOARD,)),
    **dict.fromkeys([1, 2, 3], ("3-1/H../2..",)),
    4: ("2..2..1/......./......./3.1..../......./2.....1",),
    9: ("..3../...../3.A.2/...../..2..",),
    10: ("6~3/H../3..",),
    20: ("3=3/.../1.1",),
    21: (BOARD, "3.1/.../2.."),
    31: (BOARD, "2.2/.../2.3"),
    25: ("2.2/.../2.2",),
}


def transposed(puzzle):
    return type(puzzle)(puzzle.width, puzzle.height, [(c, r, n) for r, c, n in puzzle.islands])


@pytest.mark.parametrize("number", sorted(WILD))
def test_a_case_of_each_shape(number):
    read = list(formats.read_file(WILD[number]))
    if number in RIGHT:
        assert tuple(map(drawn, read)) == RIGHT[number]
    else:
        assert [type(item) for item in read] == [PuzzleError]


@pytest.mark.parametrize(
    ("number", "flags"), [(1, []), (2, []), (3, []), (10, ["--max-bridges=3"])]
)
def test_other_peoples_answers_are_correct(number, flags):
    assert run_app(["check", str(WILD[number]), *flags]) == 0


@pytest.mark.parametrize("shape", MATRICES)
def test_a_matrix_in_any_wrapper(shape):
    for one in boards():
        assert entry(MATRICES[shape](one)).puzzle == one.puzzle


@pytest.mark.parametrize("shape", LISTS)
def test_a_list_in_any_wrapper(shape):
    for one in boards():
        read = entry(LISTS[shape](one))
        if read.puzzle != one.puzzle:
            assert transposed(read.puzzle) == one.puzzle
            assert "To swap them" in " ".join(read.notes) or shape == "prolog"


@pytest.mark.parametrize("shape", MANY)
def test_several_puzzles_in_a_file(shape):
    read = items(MANY[shape](boards()))
    assert len({item.label for item in read}) == len(boards())
    for item, one in zip(read, boards(), strict=True):
        assert one.puzzle in (item.puzzle, transposed(item.puzzle))


@pytest.mark.parametrize("shape", REFUSED)
def test_other_shapes_are_refused_and_never_misread(shape):
    refusals = 0
    for one in boards():
        first, *more = items(REFUSED[shape](one))
        refusals += any(isinstance(item, PuzzleError) for item in (first, *more))
        assert isinstance(first, PuzzleError) or first.puzzle == one.puzzle
    assert refusals


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("lane", ["{} {} {} {} {}", "{},{},{},{},{}", "{},{},{},{}"])
def test_a_list_of_bridges_is_no_board(lane, first):
    for one in boards():
        bridges = verify(one.puzzle).solutions[0].bridges
        ends = [([n + first for n in (*a, *b)], count) for a, b, count in bridges]
        text = "\n".join(lane.format(*e, count) for e, count in ends)
        assert "list of bridges" in error(text)
        assert "list of bridges" in error(f"{len(ends)}\n{text}")


def test_an_answer_may_stand_right_below_its_puzzle():
    read = entry("3.3\n...\n1.1\n3=3\n|.|\n1.1\nTime: 0.012 s")
    assert drawn(read) == "3=3/|.|/1.1"
    assert "differs from the one in the puzzle" in error("3.3\n...\n1.1\n3=3\n|.|\n1.2")


def test_a_field_that_never_varies_is_not_the_clue():
    ring = [{"id": 2, "x": x, "y": y, "n": 2 + x * y // 4} for x in (0, 2) for y in (0, 2)]
    assert drawn(entry(json.dumps(ring))) == "2.2/.../2.3"


def test_bands_stay_one_board_above_stray_text_or_with_an_indent():
    for one in boards():
        assert entry(one.banded() + "\nthis one is hard").puzzle == one.puzzle
        assert entry(textwrap.indent(one.banded(), "\t")).puzzle == one.puzzle


def test_a_tall_board_in_bands_is_one_board_or_refused():
    rows = ["1, 0, 0,  0, 0, 1", "0, 0, 0,  0, 0, 0", "1, 0, 0,  0, 0, 1", ""] * 5
    assert "--size 6x15" in error("\n".join(rows))  # each band could be a board
    rows[2] = rows[1]
    assert entry("\n".join(rows)).puzzle.height == 15
    assert "--size 6x15" in error("\n".join(rows).replace("  ", " "))


def test_a_stray_number_is_no_board_without_a_note():
    _, number = items("3 0 3\n0 0 0\n1 0 1\n\n42")
    assert "If it is a number" in number.notes[0]


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("# 4:2 (xy)\n0,0,1\n2,0,1", "1.1./...."),
        ("# x, y, clue\n0,0,2\n0,2,1\n2,0,1", "2.1/.../1.."),
        ("# row, column, clue\n0,0,1\n2,0,1", "1/./1"),
        ("p(1, [(1,1,1), (1,3,2), (3,3,1)]).", "1.2/.../..1"),
        ("p(1, [(1,1,2), (1,3,2), (3,1,2), (3,3,2)]).", "2.2/.../2.2"),
        ("cell(0,0,2). cell(2,0,2).\n\ncell(0,2,2). cell(2,2,2).", "2.2/.../2.2"),
        ("3x5:2a3a1.e.1a1b", "2.3.1/...../1.1.."),
        ("    1\n1 3\n    3\n\n2 6 4", "....1/1.3../....3/...../2.6.4"),
        (" 1 2\n\n\n1  2", ".1.2/..../..../1..2"),
        ("2 3 2\n\n3  4\n\n1  3", "2.3.2/...../3..4./...../1..3."),
        ("4 2\n 2--4\n\n3---4", "4.2../.2--4/...../3---4"),
        (" 3 4\n   |\n   |\n3==4", ".3.4/...|/...|/3==4"),
        ("=== PySAT ===\n3 - 1\n$ 0 0\n2 0 0", "3-1/H../2.."),
    ],
)
def test_small_boards_that_have_few_signs_to_go_by(text, reading):
    assert drawn(entry(text)) == reading


def test_the_suffix_xy_names_a_list(tmp_path):
    (tmp_path / "a.xy").write_text("0,0,1\n2,0,1")
    assert list(map(drawn, formats.read_file(tmp_path / "a.xy"))) == ["1.1"]


def test_each_note_says_how_to_get_the_other_reading():
    triples = WILD[5].read_text()
    assert "'# row, column, clue'" in entry(triples, format="islands").notes[0]
    assert drawn(entry("# row, column, clue\n" + triples)) == "3.1/.../3.1"
    bands = WILD[4].read_text()
    assert "put a title above each" in entry(bands).notes[0]
    assert len(items(bands.replace("\n\n", "\n\nSecond\n"))) == 2
    assert entry("[[0,0,3],[2,0,3],[0,2,1],[2,2,1]]", format="matrix").puzzle.height == 4


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3,4\n303\n000\n101", "the header says '3 4', but the board is 3 wide and 3 high"),
        ("5\n3.3.\n....\n1.2.", "the header says '5'"),
        ("0 0 3\n2 0 3\n0 2 1\n2 2 1\n4 4", "this row has 2 cells"),
        ("island(0,0,3).\nisland(2,0).\nisland(0,2,1).", "island 2 of this list has 2 numbers"),
        ("island(0,0,3).\nislnd(2,0,3).\nisland(0,2,1).", "'islnd' is nearly the name"),
        ("x,y,n\n0,0,3\n2,0,3\n#N/A,2,1", "'#N/A' for a coordinate"),
        ("x,y,n\nm,m,m\n0,0,3\n2,0,3", "'m' for a coordinate"),
        ("x,y\n0,0\n2,0\n0,2", "two coordinates and a clue"),
        ("x,y,n\n0,0,\n2,0,\n0,2,", "two coordinates and a clue"),
        ("island(0,0,3).\nisland(0,0,3).", "two islands at"),
        ("b(1, [[3,0,3],[0,0],[1,0,1]]).", "this row has 2 cells"),
        ("b(1, [[3,0,3],[0,[0],0],[1,0,1]]).", "brackets inside it"),
        ("[[3,0,3], 0, [1,0,1]]", "outside the rows"),
        ('{"islands": [{"x":0,"y":0,"n":1}, {"x":2,"n":1}]}', "lacks its row"),
        ('{"width": 2, "height": 2, "a": [{"x":0,"y":0,"n":1},{"x":5,"y":0,"n":1}]}', "off the"),
        ('{"width": 3, "height": 4, "grid": [[3,0,3],[0,0,0],[1,0,1]]}', "given as 3 wide and 4"),
        ('{"width": 1, "height": 3, "a": [{"x":0,"y":0,"n":1},{"x":2,"y":0,"n":1}]}', "off the"),
        ("4\n0 0 3\n2 0 3\n0 2 1\n2 2 1\n3\n0 1 2\n0 2 1\n1 3 1", "other numbers follow this list"),
        ("2 11 11 2\n21 0 0 21\n2 11 11 2", "codes for its bridges"),
        ("..3..\n.....\n3.;.3\n.....\n..2..", "copied from Tatham's Bridges"),
        ('{"type": "sudoku", "grid": [[3,0,3],[0,0,0],[1,0,1]]}', "'sudoku' puzzle"),
        ('{"name": "3-3/|.|/1.1", "status": "wrong"}', "no board was found"),
        ('{"a": 1}', "no board was found"),
        ("import os\nprint(os.name)", "no board was found"),
        ("board = [3,0,3,0,0,0,1,0,1,0];", "make no square"),
        ("FIELD\n3 x 3 | 3\nISLANDS\n(0,0|1)\n(0,2|1)", "3 islands, but 2 are listed"),
        ("FIELD\n3 x 3 | 2\nISLANDS\n(0,0|1)\n(0,2|1)\nBRIDGES\n(0,2|true)", "is not a bridge"),
        ("<html><p>Hello</p></html>", "no puzzle was found in this page"),
        ("3x3:3a3.b.a1a1", "'.' can't be in a game ID"),
        ("3**3\n*o**\n1**1", "is not a clue or water"),
    ],
)
def test_what_is_damaged_is_refused_with_its_cause(text, cause):
    assert cause in error(text)


def test_a_bad_board_in_a_program_costs_only_itself():
    good = "[[3,0,3],[0,0,0],[1,0,1]]"
    first, bad, last = items(f"p(1, {good}).\np(2, {good.replace(',0]', ']')}).\np(3, {good}).")
    assert (drawn(first), bad.line, last.label) == (BOARD, 2, "p.txt:3")


def test_a_wrapper_gives_its_title_and_its_rule():
    data = {"title": "Monday", "maxBridges": 3, "grid": [[3, 0, 3]] * 3}
    puzzle = entry(json.dumps(data)).puzzle
    assert (puzzle.name, puzzle.rules) == ("Monday", Rules(3))


def test_a_batch_of_one_impossible_board_stays_a_batch():
    assert list(map(drawn, items("2.2\n...\n2.1\n\n" * 12))) == ["2.2/.../2.1"] * 12


def test_sound_blocks_stay_apart():
    assert list(map(drawn, items("2 0 0 0 2\n\n2 0 0 0 2"))) == ["2...2"] * 2


@pytest.mark.parametrize(
    ("text", "most", "reading"),
    [
        ("3-1/$../2..", 2, "3-1/H../2.."),
        ("3-1/$../2..", 3, "3-1/H../2.."),
        ("3-1/$../2..", 4, "3-1/$../2.."),
        ("3.1/$../2..", 2, "3.1/H../2.."),
        ("5.1/$../4..", 4, "5.1/$../4.."),
        ("5-1/$../4..", 2, "5-1/H../4.."),
        ("2.2/$.H/2.2", 2, "2.2/$.H/2.2"),
        ("3-1/X../2..", 2, "3-1/H../2.."),
        ("3-1/#../2..", 2, "3-1/H../2.."),
        ("4.1/#../3..", 3, "4.1/!../3.."),
        ("4E3/|00/100", 3, "4~3/|../1.."),
        ("3 -- 1/|| 0 0/2 0 0", 2, "3-1/H../2.."),
        ("3,-,1\n$,0,0\n2,0,0", 2, "3-1/H../2.."),
        ("[3, -, 1]\n[$, 0, 0]\n[2, 0, 0]", 2, "3-1/H../2.."),
        ("3,-,1\n$,,\n2,,", 2, "3-1/H../2.."),
        ("1-3-1\n  |\n  1", 2, "1-3-1/..|../..1.."),
        ("4E6\n| #\n1 3", 3, "4~6/|.!/1.3"),
    ],
)
def test_bridge_signs_go_by_the_rules(text, most, reading):
    read = entry(text, rule_flags={"max_bridges": most})
    assert "/".join(map("".join, grid.cells(read.puzzle, read.answer))) == reading


def test_a_rules_line_settles_our_own_signs():
    read = entry("# rules: max-bridges=4\n3-1\n$..\n2..")
    assert ([bridge.count for bridge in read.answer.bridges], read.notes) == ([1, 4], ())


@pytest.mark.parametrize("signs", [' -=E|"#', "0-=~|$!"])
@pytest.mark.parametrize("between", ["", " "])
def test_whole_answers_in_the_signs_of_two_courses(signs, between, tmp_path):
    most, games = (3, THREES) if "E" in signs else (2, [one.puzzle for one in boards()])
    for game in games:
        puzzle = formats.parse(game) if isinstance(game, str) else game
        text = formats.write(puzzle, "grid", verify(puzzle).solutions[0])
        rows = [row for row in text.split("\n") if "rules" not in row]
        rows = [row.translate(str.maketrans(".-=~|H!ABC", signs + "abc")) for row in rows]
        (tmp_path / "answer").write_text("\n".join(between.join(row) for row in rows))
        (tmp_path / "puzzle").write_text(formats.write(puzzle))
        assert run_app(["check", str(tmp_path / "puzzle"), str(tmp_path / "answer")]) == 0, rows
        assert run_app(["check", str(tmp_path / "answer"), f"--max-bridges={most}"]) == 0, rows


THREES = [
    "7x7m3:3e2h3c2i4b2b5d4b2a5b4",
    "10x8m3:5e9a4b4b6d1h1a3a2a5f7dAb5j1a3c5a1b5g3",
    "9x12m3:a1b4d6b4a3b6a1k4a4a7j6a7d55a2k3d2l6a1a4a4i3a7b5",
    "12x12m3:g3b1g1a2b33a1d3a3n5e5b6a7l3b4g9a1c6a6b3g3b4a5l2n3a7e3",
]


def test_an_answer_may_have_lost_its_margins_or_be_drawn_wide(tmp_path):
    for answer in ("3=3\n| |\n1 1", "3===3\n|   |\n|   |\n|   |\n1   1"):
        (tmp_path / "answer").write_text(answer)
        assert run_app(["check", "..../.3.3/..../.1.1", str(tmp_path / "answer")]) == 0


@pytest.mark.parametrize("shape", ["prolog matrices", "json lines", "stars", "bands", "triples"])
def test_a_long_file_streams(shape):
    stream = io.BytesIO(((MANY[shape](boards()) + "\n\n") * 2000).encode())
    read = formats.read_stream(stream, "-")
    assert not any(isinstance(next(read), PuzzleError) for _ in range(20))
    assert stream.tell() < 200_000
