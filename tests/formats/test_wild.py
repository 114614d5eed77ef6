"""Files as other people keep them are read rightly or refused, and never misread."""

import io
import json
import textwrap

import pytest

from bridges_sat import check, puzzle_io as formats, verify
from bridges_sat.cli.app import run_app
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Rules
from tests.boards import board
from tests.formats.samples import drawn, entry, error, items
from tests.formats.shapes import LISTS, MANY, MATRICES, Board, boards
from tests.programs import ROOT

WILD = {int(path.name[:2]): path for path in (ROOT / "tests/fixtures/wild").iterdir()}
BOARD = "3.3/.../1.1"
RIGHT = {
    **dict.fromkeys([5, 6, 7, 8, *range(11, 20), 22, 23, 24], (BOARD,)),
    **dict.fromkeys([1, 2, 3], ("3-1/H../2..",)),
    4: ("2..2..1/......./......./3.1..../......./2.....1",),
    9: ("..3../...../3.A.2/...../..2..",),
    10: ("6~3/!../3..",),
    20: ("3=3/.../1.1",),
    21: (BOARD, "3.1/.../2.."),
    25: ("2.2/.../2.2",),
}


def transposed(puzzle):
    return type(puzzle)(puzzle.width, puzzle.height, [(c, r, n) for r, c, n in puzzle.islands])


@pytest.mark.parametrize("number", sorted(WILD))
def test_a_case_of_each_shape(number):
    assert tuple(map(drawn, formats.read_file(WILD[number]))) == RIGHT[number]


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
            assert "To swap them" in " ".join(read.notes) or shape in ("json triples", "a size")


@pytest.mark.parametrize("shape", MANY)
def test_several_puzzles_in_a_file(shape):
    read = items(MANY[shape](boards()))
    assert len({item.label for item in read}) == len(boards())
    for item, one in zip(read, boards(), strict=True):
        assert one.puzzle in (item.puzzle, transposed(item.puzzle))


def misprints(one):
    for at, (row, column, clue) in enumerate(one.islands):
        islands = [*one.islands[:at], (row, column, clue % 8 + 1), *one.islands[at + 1 :]]
        yield type(one)(type(one.puzzle)(one.h, one.w, islands))


@pytest.mark.parametrize(
    "shape",
    ["x,y,clue", "y x clue", "a count", "a count and two more", "tuples", "a list of lists"],
)
def test_a_list_with_a_misprint_is_still_a_list(shape):
    for wrong in (wrong for one in boards() for wrong in misprints(one)):
        read = entry(LISTS[shape](wrong)).puzzle
        assert wrong.puzzle in (read, transposed(read))


def test_a_field_that_never_varies_is_not_the_clue():
    ring = [{"id": 2, "x": x, "y": y, "n": 2 + x * y // 4} for x in (0, 2) for y in (0, 2)]
    assert drawn(entry(json.dumps(ring))) == "2.2/.../2.3"


def test_a_square_in_bands_with_a_misprint_is_still_one_board():
    for wrong in (wrong for one in boards() if one.w == one.h for wrong in misprints(one)):
        assert entry(wrong.banded()).puzzle == wrong.puzzle


def test_bands_stay_one_board_above_stray_text_or_with_an_indent():
    for one in boards():
        board, stray = items(one.banded() + "\nthis one is hard")
        assert (board.puzzle, "not a puzzle" in stray.message) == (one.puzzle, True)
        assert entry(textwrap.indent(one.banded("0", " "), "\t")).puzzle == one.puzzle


def test_strips_that_all_fail_are_one_board_though_it_fails_too():
    one = Board(formats.parse(THREES[3]))
    assert entry(one.banded()).puzzle == one.puzzle


def test_a_stray_number_is_no_board_without_a_note():
    _, number = items("3 0 3\n0 0 0\n1 0 1\n\n42")
    assert "If it is a number" in number.notes[0]


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("# 4:2 (xy)\n0,0,1\n2,0,1", "1.1./...."),
        ("# x, y, clue\n0,0,2\n0,2,1\n2,0,1", "2.1/.../1.."),
        ("# row, column, clue\n0,0,1\n2,0,1", "1/./1"),
        ("p(1, [(1,1,2), (1,3,2), (3,1,2), (3,3,2)]).", "2.2/.../2.2"),
        ("p(1, [[1,1,2], [1,3,3], [3,3,1]]).", "2.3/.../..1"),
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
    assert "--from csv" in entry(triples).notes[0]
    assert drawn(entry(triples, format="csv")) == "..3/2.3/.21/221"
    assert "'# row, column, clue'" in entry(triples).notes[1]
    assert drawn(entry("# row, column, clue\n" + triples)) == "3.1/.../3.1"
    assert "--from islands" in entry("0,0,1\n0,2,1").notes[0]
    assert drawn(entry("0,0,1\n0,2,1", format="islands")) == "1.1"
    bands = WILD[4].read_text()
    assert "put a title above each" in entry(bands).notes[0]
    assert len(items(bands.replace("\n\n", "\n\nSecond\n"))) == 2
    assert entry("[[0,0,3],[2,0,3],[0,2,1],[2,2,1]]", format="matrix").puzzle.height == 4


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3,4\n303\n000\n101", "the header says '3,4', but the board is 3 wide and 3 high"),
        ("4\n3.3.\n....\n1.2.", "the header says '4'"),
        ("0 0 3\n2 0 3\n0 2 1\n2 2 1\n4 4", "this line is not an island like those above"),
        ("island(0,0,3).\nisland(2,0).\nisland(0,2,1).", "island 2 of this list has 2 numbers"),
        ("island(0,0,3).\nislnd(2,0,3).\nisland(0,2,1).", "'islnd' is nearly the name"),
        ("x,y,n\n0,0,3\n2,0,3\n#N/A,2,1", "is not an island like those above"),
        ("x,y,n\nm,m,m\n0,0,3\n2,0,3", "right below their headings"),
        ("x,y\n0,0\n2,0\n0,2", "two coordinates and a clue"),
        ("x,y,n\n0,0,\n2,0,\n0,2,", "two coordinates and a clue"),
        ("island(0,0,3).\nisland(0,0,3).", "two islands at"),
        ("b(1, [[3,0,3],[0,0],[1,0,1]]).", "this row has 2 cells"),
        ("b(1, [[3,0,3],[0,[0],0],[1,0,1]]).", "brackets inside it"),
        ("[[3,0,3], 0, [1,0,1]]", "outside the rows"),
        ('{"islands": [{"x":0,"y":0,"n":1}, {"x":2,"n":1}]}', "lacks its row"),
        ('{"width": 2, "height": 2, "a": [{"x":0,"y":0,"n":1},{"x":5,"y":0,"n":1}]}', "off the"),
        ('{"width": 3, "height": 4, "grid": [[3,0,3],[0,0,0],[1,0,1]]}', "given as 3 wide and 4"),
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


def test_bridges_below_a_list_are_no_second_board():
    islands, rest = items("4\n0 0 3\n2 0 3\n0 2 1\n2 2 1\n3\n0 1 2\n0 2 1\n1 3 1")
    assert (drawn(islands), "follow a list of islands" in rest.message) == (BOARD, True)


def test_a_batch_of_one_impossible_board_stays_a_batch():
    assert list(map(drawn, items("2.2\n...\n2.1\n\n" * 12))) == ["2.2/.../2.1"] * 12


def test_sound_blocks_stay_apart():
    assert list(map(drawn, items("2 0 0 0 2\n\n2 0 0 0 2"))) == ["2...2"] * 2


@pytest.mark.parametrize(
    ("text", "most", "reading"),
    [
        ("3-1/$../2..", 2, "3-1/H../2.."),
        ("3-1/$../2..", 3, "3-1/H../2.."),
        ("3-1/$../2..", 4, "3-1/H../2.."),
        ("3.1/$../2..", 2, "3.1/H../2.."),
        ("5.1/$../4..", 4, "5.1/$../4.."),
        ("5-1/$../4..", 2, "5-1/$../4.."),
        ("2.2/$.H/2.2", 2, "2.2/$.H/2.2"),
        ("3-1/X../2..", 2, "3-1/H../2.."),
        ("3-1/#../2..", 2, "3-1/H../2.."),
        ("4.1/#../3..", 3, "4.1/!../3.."),
        ("4E3/|../1..", 3, "4~3/|../1.."),
        ("3 -- 1/|| 0 0/2 0 0", 2, "3-1/H../2.."),
        ("3,-,1\n$,0,0\n2,0,0", 2, "3-1/H../2.."),
        ("[3, -, 1]\n[$, 0, 0]\n[2, 0, 0]", 2, "3-1/H../2.."),
        ("3,-,1\n$,,\n2,,", 2, "3-1/H../2.."),
        ("1-3-1\n  |\n  1", 2, "1-3-1/..|../..1.."),
        ("4E6\n| #\n1 3", 3, "4~6/|.!/1.3"),
    ],
)
def test_bridge_signs_go_by_the_rules_and_by_the_clues(text, most, reading):
    assert drawn(entry(text, rule_flags={"max_bridges": most})) == reading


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


def copied(text):
    """As Tatham's `game_text_format` has it."""
    rows = [row for row in text.splitlines() if "rules" not in row]
    return "\n".join(rows).translate(str.maketrans("ABCDEFG~%H!$", ':;<=>?@=="""'))


def cross(clue):
    arms = [clue // 4 + (i < clue % 4) for i in range(4)]
    return board(
        "..{0}../...../{1}.{4}.{2}/...../..{3}..".format(*arms, "ABCDEFG"[clue - 10]), Rules(4)
    )


@pytest.mark.parametrize("clue", [10, 11, 12, 13, 14, 16])
def test_tathams_text_with_high_clues(clue):
    puzzle = cross(clue)
    assert entry(copied(formats.write(puzzle)), rules=Rules(4)).puzzle == puzzle
    solved = entry(
        copied(formats.write(puzzle, "grid", verify(puzzle).solutions[0])), rules=Rules(4)
    )
    assert (solved.puzzle, check(puzzle, solved.answer).status) == (puzzle, "correct")
    assert "three or four bridges as two" in solved.notes[-1]


def test_his_15_is_our_unknown_clue_unless_other_signs_are_his():
    read = entry(copied(formats.write(cross(15))))
    assert None in read.puzzle.clues
    assert "it is 15" in read.notes[0]
    assert drawn(entry("..4.3../......./4.?.>.4/......./..3.3..")) == (
        "..4.3../......./4.F.E.4/......./..3.3.."
    )
    assert entry("2.?/.../2.2").notes == ()


def test_a_double_is_not_made_three_in_a_text_that_may_be_anyones():
    read = entry("3=3", rules=Rules(3))
    assert read.answer.bridges[0].count == 2
    assert "read as two bridges" in read.notes[0]


@pytest.mark.parametrize("shape", ["prolog matrices", "json lines", "stars", "bands", "triples"])
def test_a_long_file_streams(shape):
    stream = io.BytesIO(((MANY[shape](boards()) + "\n\n") * 2000).encode())
    read = formats.read_stream(stream, "-")
    assert not any(isinstance(next(read), PuzzleError) for _ in range(20))
    assert stream.tell() < 200_000
