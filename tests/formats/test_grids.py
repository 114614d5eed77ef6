"""Grids as people type them."""

import io

import pytest

from bridges_sat import puzzle_io as formats
from bridges_sat.model import grid
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Rules
from bridges_sat.model.solution import Answer
from tests.boards import board
from tests.formats.samples import drawn, entry, error, items

CLEAN = "2..3\n....\n1..2\n"
PUZZLE = board("2..3/..../1..2")


@pytest.mark.parametrize(
    "text",
    [
        "2..3\r\n....\r\n1..2",
        "2..3\r....\r1..2\r",
        "\ufeff" + CLEAN,
        "\n\n2..3  \n....\t\n1..2 \n \n\n",
        "    2..3\n    ....\n    1..2",
        "\t2..3\n\t....\n\t1..2",
        "```text\n" + CLEAN + "```\n",
        "# a comment\n2..3  # the top row\n....\n1..2\n# the end",
        "#2..3\n#....\n" + CLEAN,
        "2003\n0000\n1002",
        "2--3\n----\n1--2",
        "2__3\n____\n1__2",
        "2··3\n····\n1··2",
        "2..3\n\u2026.\n1..2",
        "2 . . 3\n. . . .\n1 . . 2",
        "2 - - 3\n- - - -\n1 - - 2",
        " 2  0  0  3\n 0  0  0  0\n 1  0  0  2",
        "\uff12\uff0e\uff0e\uff13\n\u30fb\u30fb\u30fb\u30fb\n\uff11\uff0e\uff0e\uff12",
        "2..3/..../1..2",
        "2..3 / .... / 1..2",
        "2..3/..../1..2/",
        '{"2..3", "....", "1..2"}',
        "[\n  '2..3',\n  '....',  # water\n  '1..2',\n]",
        'String[] rows = {"2..3",\n  "....",\n  "1..2"};',
        '"2..3",\n"....",\n"1..2"',
        "[[2, 0, 0, 3], [0, 0, 0, 0], [1, 0, 0, 2]]",
        "int[][] g = new int[][] {\n{2,0,0,3},\n{0,0,0,0},\n{1,0,0,2}};",
        "[[2 0 0 3]\n [0 0 0 0]\n [1 0 0 2]]",
        "np.array([[2,0,0,3],[0,0,0,0],[1,0,0,2]])",
        '[["2", ".", ".", "3"], [null, null, null, null], ["1", "0", "0", "2"]]',
        "3 4\n" + CLEAN,
        "2..3\n  ....\n  1..2",
        "\x1b[1m2\x1b[0m..3\n....\n1..2",
        "// exported today\n[[2.0, 0, 0, 3.0], [0, 0, 0, 0], [1, 0, 0, 2]]",
    ],
)
def test_untidy_forms_give_the_clean_puzzle_with_no_note(text):
    read = entry(text)
    assert (read.puzzle, read.answer, read.notes) == (PUZZLE, None, ())


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings(encoding):
    data = "Rätsel 1\r\n2··3\r\n····\r\n1··2\r\n".encode(encoding)

    class Trickle(io.BytesIO):
        def read1(self, size):
            return super().read1(1)

    for stream in (io.BytesIO(data), Trickle(data))[: 1 if encoding == "utf-32" else 2]:
        (read,) = formats.read_stream(stream, "p.txt")
        assert (read.puzzle, read.puzzle.name) == (PUZZLE, "Rätsel 1")


@pytest.mark.parametrize(
    "title", ["Easy", "easy", "No. 12", "Day 1", "7x7 hard", "puzzle1", "Bridges #12", "橋をかけろ"]
)
@pytest.mark.parametrize("gap", ["\n", "\n\n", "\n=====\n"])
def test_a_title_becomes_the_name(title, gap):
    read = entry(title + gap + CLEAN)
    assert (read.puzzle, read.puzzle.name, read.label) == (PUZZLE, title, "p.txt")


@pytest.mark.parametrize(
    "row",
    ["2.x3", "Z..3", "2oo3", "2oo", "l..l", "#..3", "oooo", "2..3 the top row", "2..", "2,.3"],
)
def test_a_mistyped_first_row_is_no_title(row):
    assert error(row + "\n....\n1..2").startswith("p.txt:1:")


@pytest.mark.parametrize(
    ("text", "reading", "note"),
    [
        ("1 1", "1.1", "spaces were read as water"),
        ("2  3\n\n1  2\n", "2..3/..../1..2", "blank lines were read as water"),
        ("   1\n\n  13 1", ".1../..../13.1", "blank lines were read as water"),
        ("1\n\n2 1", "1../.../2.1", "blank lines were read as water"),
        ("2-2\n| |\n2-2", "2-2/|.|/2-2", "spaces were read as water"),
        ("2 - 2\n|   |\n2 - 2", "2-2/|.|/2-2", "spaces were read as water"),
        ("1-1", "1.1", "'-' was read as water"),
        ("1 - 1", "1.1", "'-' was read as water"),
        ("2.2\n# so far so good\n2.2", "2.2/2.2", "read as one board"),
        ("2-21\n|.|.\n2-2.", "2-21/|.|./2-2.", "touch"),
        ("One\nTwo\n1..1", "1..1", "lines 1 to 2 hold no puzzle"),
    ],
)
def test_a_note_says_what_was_assumed(text, reading, note):
    read = entry(text)
    assert "/".join(map("".join, grid.cells(read.puzzle, read.answer))) == reading
    assert note in " ".join(read.notes)


@pytest.mark.parametrize("text", ["1.1\n\n1.1", "2..2\n....\n\n....\n2..2"])
def test_a_blank_line_that_may_be_inside_a_board_is_noted(text):
    first, _ = items(text)
    assert "a blank line was read as the end" in first.notes[0]


def test_naming_the_format_settles_the_reading():
    assert drawn(entry("3 3 4\n2 0 2\n0 0 0\n2 0 2", format="grid")) == "334/2.2/.../2.2"
    assert entry("1 1", format="has").puzzle == board("11")
    assert drawn(entry("4a4", format="grid")) == "4A4"
    assert entry("1-1", format="wide").puzzle == board("11")
    with pytest.raises(PuzzleError, match="there is no format 'xml'"):
        entry("1.1", format="xml")


@pytest.mark.parametrize("text", ["1-1", "1--------1"])
def test_a_dash_is_a_bridge_in_an_answer(text):
    assert entry(text).answer is None
    assert drawn(entry(text, as_answer=True)) == text


def test_an_untouched_puzzle_with_dashes_for_water_is_an_empty_answer():
    read = entry("2-2\n---\n2-2", as_answer=True)
    assert drawn(read) == "2.2/.../2.2"


def test_a_drawn_grid_brings_its_bridges_and_crosses():
    read = entry('3--1\n"...\n2x.1')
    bridges = [((0, 0), (0, 3), 1), ((0, 0), (2, 0), 2)]
    assert read.answer == Answer(bridges, [((2, 0), (2, 3))])


def test_course_grids_have_small_letters_for_clues():
    assert drawn(entry("4a4\n...\nb.c")) == "4A4/.../B.C"


def test_three_and_four_bridges():
    puzzle = board("7.3/.../4..", Rules(4))
    answer = Answer([((0, 0), (0, 2), 3), ((0, 0), (2, 0), 4)])
    assert formats.write(puzzle, "grid", answer) == "# rules: max-bridges=4\n7~3\n$..\n4..\n"
    assert formats.write(puzzle, "unicode", answer) == "# rules: max-bridges=4\n7┅3\n┋··\n4··\n"


def test_a_grid_turns_wide_where_islands_touch_and_there_is_an_answer():
    puzzle, answer = board("11"), Answer([((0, 0), (0, 1), 1)])
    assert formats.write(puzzle) == "# as written\n11\n"
    assert formats.write(puzzle, "grid", answer) == "# wide\n1-1\n"
    with pytest.raises(PuzzleError, match="the islands touch"):
        grid.cells(puzzle, answer)


def test_a_name_stays_on_its_line():
    puzzle = type(PUZZLE)(3, 4, PUZZLE.islands, name="One\n1.1\x1b")
    text = formats.write(puzzle, named=True)
    assert text == "# name: One 1.1\n" + CLEAN
    assert entry(text).puzzle.name == "One 1.1"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2.2\n..\n2.2", "2:2: this row has 2 cells, but the rows above have 3. Add '.' for"),
        ("2.\n...\n2.2", "1:2: this row has 2 cells, but the rows below have 3."),
        ("2.2\n...\n2.22", "3:4: this row has 4 cells"),
        ("2.2/../2.2", "1:6: this row has 2 cells"),
        ('["1.1",\n "..", "..."]', "2:4: this row has 2 cells"),
        ("[[1,0,1],[0,0]]", "1:13: this row has 2 cells"),
        ("[[1,0,1],\n[0,0,0]", "1: the brackets or quotes here are never closed"),
        ("2.2\n...\n  2.x", "3:5: 'x' is not a clue or water"),
        ("2.2\n...\n#.2", "3:1: this bridge is broken"),
        ("2 . 2\n2 . q", "2:5: 'q' is not a clue or water"),
        ("2.2\n. .\n2.2", "2:3: this row has spaces between some cells only"),
        ("...\n...", "1: the board has no islands"),
        ("2.2\n.\\.\n2.2", "2:2: a bridge can't run diagonally"),
        ("2-.2", "1:2: this bridge is broken"),
        ("2-=2", "1:2: this bridge is broken"),
        (".1.\n1-1\n.|.\n.1.", "3:2: this bridge is broken"),
        ("1-1\n.x.", "2:2: this cross is not between two islands"),
        ("1-1.\n....\n.1x1\n..1.", "3:3: two lanes pass this cross"),
        ("# wide\n11", "2:2: a wide grid has its islands in rows and columns 1, 3, 5"),
        ("# wide\n1...", "2: a wide grid has an odd number"),
        ("# rules: no-loop\n1.1", "1: 'no-loop' is not a rule"),
        ("# rules: max-bridges=5\n1.1", "1: a lane holds at most 1 to 4"),
        ("> 2.2\n> ...\n> 2.2", "1:1: these rows are quoted, as in a mail"),
        ("hello", "1:1: this is not a puzzle in any known format"),
        ("# nothing", " there is no puzzle here"),
    ],
)
def test_errors_name_the_place_and_the_cause(text, message):
    assert error(text).startswith("p.txt:" + message)
