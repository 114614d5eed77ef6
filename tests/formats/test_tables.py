"""has, csv and janko."""

import pytest

from bridges_sat import puzzle_io as formats
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.solution import Answer
from tests.boards import board
from tests.formats.samples import drawn, entry, error, items

JANKO = "begin\npuzzle hashi\nrows 3\ncols 4\nproblem\n2 - - 3\n- - - -\n1 - - 2\n"


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("has", "4 3 4\n2 0 0 3\n0 0 0 0\n1 0 0 2"),
        ("has", "3 4 4\n\n2 0 0 3\n0 0 0 0\n1 0 0 2"),
        ("csv", "2,0,0,3\n0,0,0,0\n1,0,0,2"),
        ("csv", "2;;;3\n;;;\n1;;;2"),
        ("csv", "2\t\t\t3\n\t\t\t\n1\t\t\t2\n"),
        ("csv", '"2", "", "", "3"\n"","","",""\n"1","","","2"'),
        ("csv", "sep=;\n2,0;0;0;3,0\n0;0;0;0\n1;0;0;2"),
        ("csv", "Monday,,,\n,,,\n2.0,0,0,3,\n0,0,0,0,\n1,0,0,2,\n,,,,"),
        ("janko", "3 4\n2 - - 3\n- - - -\n1 - - 2"),
        ("janko", JANKO + "end"),
        (
            "janko",
            "[setup]\nrows = 3\ncols = 4\n[problem]\n2 - - 3\n- - - -\n1 - - 2\n[moves]\nab;",
        ),
    ],
)
def test_forms(format, text):
    read = entry(text)
    assert (drawn(read), read.format, read.notes) == ("2..3/..../1..2", format, ())


@pytest.mark.parametrize(
    ("text", "reading", "note"),
    [
        ("4 1 9\n1 0 0 1", "1..1", "does not count the 2 islands"),
        (",0,1,2\n0,2,0,2\n1,2,0,2", "2.2/2.2", "read as labels"),
        ("A,B,C\n2,0,2", "2.2", "read as labels"),
        ("0,1,2,3\n2,0,0,2", ".123/2..2", "read as clues"),
        ("0,1,2\n2,0,2\n0,0,0\n2,0,2", ".12/2.2/.../2.2", "If it holds headings, remove it"),
        (",1,0,1\n,0,0,0", "1.1/...", "margin"),
        ("1,,1\n,\n1", "1.1/.../1..", "ended with water"),
    ],
)
def test_doubtful_tables_come_with_a_note(text, reading, note):
    read = entry(text)
    assert drawn(read) == reading
    assert note in read.notes[0]


def test_empty_border_rows_between_tabs_are_water():
    assert drawn(entry("\t\t\n\t1\t\n\t1\t\n\t\t\n")) == ".../.1./.1./..."


def test_files_joined_with_nothing_between():
    for format in ("has", "janko", "pzprv3", "tatham-save"):
        puzzles = [board("1.1/.../..."), board("2..2/..../2..2"), board("3.3/.../3.3/...")]
        text = "".join(formats.write(puzzle, format) for puzzle in puzzles * 2)
        assert [read.puzzle for read in items(text)] == puzzles * 2


def test_a_janko_solution():
    text = JANKO + "solution\n- 1 1 -\na - - b\n- - - -\nend"
    assert drawn(entry(text)) == "2--3/|..H/1..2"


def test_janko_has_no_room_for_a_bridge_between_touching_islands():
    with pytest.raises(PuzzleError, match="the islands touch"):
        formats.write(board("11"), "janko", Answer([((0, 0), (0, 1), 1)]))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("4 2 2\n1 0 0 1\n0 0 x 0", "3:5: 'x' is not a clue"),
        ("3 4\n2 - 2\n2 - 2", "1: the header says '3 4', but the board is 3 wide and 2 high"),
        ("2,0,2\n0,0\n2,0,2", "2:3: this row has 2 cells"),
        ("2,0,2\n0,n/a,0", "2:3: 'n/a' is not a clue"),
        ("about 2\t\t3\n\t\t\n1\t\t2", "1:1: 'about 2' is not a clue"),
        ("1,0,2\nAbout 2,0,3\n1,0,2", "2:1: 'About 2' is not a clue"),
        ("#N/A,0,2\n2,0,2", "1:1: '#N/A' is not a clue"),
        ("2,0,0,2\n,,,\n2,0,0,2", "2:1: this empty row may be water or the gap"),
        (JANKO.replace("hashi", "sudoku"), "2: this is a 'sudoku' puzzle"),
        (JANKO.replace("rows 3", "rows 5"), "6: the problem has 3 rows and 4 columns"),
        (JANKO + "solution\n- 1 - -\n- - - -\n- - - -", "10:3: this bridge is broken"),
    ],
)
def test_errors(text, message):
    assert error(text).startswith("p.txt:" + message)
