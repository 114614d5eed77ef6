"""Texts that are one step from being read as another board, or under other rules."""

import pytest

from bridges_sat import puzzle_io
from bridges_sat.model.puzzle import Puzzle
from tests.formats.samples import drawn, entry, error, items
from tests.formats.shapes import boards

RING = "2.2\n...\n2.2"
LOW = ["2002001", "0000000", "2000001"]


def spelt(rows, between):
    return "\n".join(between.join(row) for row in rows)


@pytest.mark.parametrize("between", [", ", " ", "", "\t"])
@pytest.mark.parametrize("gap", ["\n\n", "\n# Second\n"])
def test_two_low_boards_are_not_joined(between, gap):
    text = "# First\n" + spelt(LOW, between) + gap + spelt(LOW, between)
    assert "--size 7x6" in error(text)
    assert entry(text, size="7x6").puzzle.height == 6
    format = error(text).split("--from ")[1].split()[0]
    assert [item.puzzle.height for item in items(text, format=format)] == [3, 3]


@pytest.mark.parametrize("title", ["", "// board.puz\n"])
@pytest.mark.parametrize("cut", [2, 3, 4])
def test_bands_need_no_wider_gaps(title, cut):
    rows = ["2002001", "0000000", "0000000", "3010000", "0000000", "2000001"]
    text = title + spelt(rows[:cut], ", ") + "\n\n" + spelt(rows[cut:], ", ")
    assert entry(text).puzzle == entry(spelt(rows, "")).puzzle


def test_a_board_of_one_row_is_not_joined_to_the_board_that_it_would_touch():
    rest = ["000000", "000000", "000000", "200002"]
    assert "--from csv" in error("1,0,0,0,0,1\n\n" + spelt(["200002", *rest], ","))
    assert entry("2,0,0,0,0,2\n\n" + spelt(["000000", *rest], ",")).puzzle.height == 6


def test_a_narrow_board_with_a_blank_line_after_every_row_is_one_board():
    assert drawn(entry("3 0 3\n\n0 0 0\n\n1 0 1")) == "3.3/.../1.1"


@pytest.mark.parametrize("between", [" ", ","])
@pytest.mark.parametrize(("across", "down"), [("9", "12"), ("11", "22"), ("A", "D")])
def test_codes_for_bridges_are_not_read_as_clues(between, across, down):
    rows = [["3", across, across, "1"], [down, *"000"], [*"2000"]]
    assert "codes for its bridges" in error(spelt(rows, between))


@pytest.mark.parametrize("format", ["grid", "unicode", "csv"])
def test_a_board_whose_clues_lie_as_codes_do_reads_back(format):
    puzzle = Puzzle(3, 3, [(0, 0, 3), (0, 1, 9), (0, 2, 1), (1, 0, 12), (2, 0, 2)])
    assert entry(puzzle_io.write(puzzle, format)).puzzle == puzzle


@pytest.mark.parametrize("text", ["  2 3 2\n2 5 1", "2 3 2 4\n 1 2  3 1\n3  2 1 2"])
def test_as_many_islands_in_each_row_with_spaces_for_water(text):
    rows = [row.ljust(max(map(len, text.split("\n")))) for row in text.split("\n")]
    assert drawn(entry(text)) == "/".join(rows).replace(" ", ".")


@pytest.mark.parametrize("line", ["{x} {y} {v}", "{x},{y},{v}", "[{x}, {y}, {v}],"])
@pytest.mark.parametrize("header", ["", "{w},{h},{n}\n"])
def test_a_long_list_in_any_order_needs_no_flag(line, header):
    long = [one for one in boards() if one.n >= 9]
    for one in long:
        above = header.format(w=one.w, h=one.h, n=one.n) if line == "{x},{y},{v}" else ""
        text = "# a level\n" + above + one.each(line, shuffled=True)
        islands = set(entry(text).puzzle.islands)
        assert set(one.islands) in (islands, {(c, r, n) for r, c, n in islands})
    assert long


@pytest.mark.parametrize(
    "text", ["3\n1 1 1\n3 1 2\n5 1 1", spelt(["213", "322", "134", "243", "112"] * 2, " ")]
)
def test_triples_that_may_be_a_crowded_board_are_refused(text):
    assert "--from islands" in error(text)


def test_a_size_above_a_title_is_no_board():
    assert drawn(entry(f"3x3\neasy\n{RING}")) == "2.2/.../2.2"


def test_nan_is_water():
    assert drawn(entry("2.0,NaN,2.0\nNaN,NaN,NaN\n2.0,NaN,2.0")) == "2.2/.../2.2"


@pytest.mark.parametrize(
    "text",
    ["Here it is: 3...3\n.....\n1...1", "Z.l\n...\n1.1", "%..3\n....\n1..1", "3..3\n....\n%..1"],
)
def test_a_damaged_outer_row_is_no_title_or_comment(text):
    assert error(text)


@pytest.mark.parametrize("water", ".0*")
@pytest.mark.parametrize("slip", "()[]o@")
@pytest.mark.parametrize("row", range(3))
def test_one_slip_in_any_row_costs_the_whole_board(water, slip, row):
    rows = [text.replace(".", water) for text in ("3...3", "..2..", "1...1")]
    rows[row] = rows[row][:3] + slip + rows[row][4:]
    assert error("Hi Sam,\n" + "\n".join(rows) + "\nBest, Jo")


def test_a_slip_among_colons_is_no_game_id():
    assert "'z' is not a clue" in error("3:0:z:0:3\n0:0:0:0:0\n1:0:0:0:1")


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("3 3\n;2;\n;;\n;2;", ".2./.../.2."),
        ("4 3\n3;;5\n;4;\n;;\n1;;", "3.5/.4./.../1.."),
        (";;\n;;\n;;\n2;;3\n;;\n;;\n;;1", ".../.../.../2.3/.../.../..1"),
        ("3 7\n2  3 2 \n       \n  1  2 ", "2..3.2./......./..1..2."),
        ("         1\n1 4   1   ", ".........1/1.4...1..."),
    ],
)
def test_water_that_is_written_as_nothing(text, reading):
    assert drawn(entry(text)) == reading


@pytest.mark.parametrize("title", ["Level 1.2", "Version: 2", "% 100"])
def test_a_title_that_ends_in_a_number_is_no_row(title):
    assert drawn(entry(f"{title}\n{RING}")) == "2.2/.../2.2"


def test_a_board_inside_a_title_gets_a_note():
    assert "passed over" in entry(f"Try 3.3/.../1.1 and then\n{RING}").notes[0]


@pytest.mark.parametrize("line", ["rules no-loops", "-- rules: no-loops", "no-loops"])
def test_rules_with_no_usual_sign_for_a_comment(line):
    assert not entry(f"{line}\n{RING}").puzzle.rules.allow_loops


@pytest.mark.parametrize(
    "text",
    [
        f"# no loops allowed\n{RING}",
        f"# ruls no-loops\n{RING}",
        f"# allow_loops = false\n{RING}",
        f"# rules: up to three bridges between two islands\n{RING}",
        "2.2 # rules: no-loops\n...\n2.2",
        f"{RING} // no loops",
        "2.2\n# rules: no-loops\n...\n2.2",
        "3x3m2:2a2c2a2 # rules: no-loops",
        "b = [  # rules: no-loops\n[2,0,2],[0,0,0],[2,0,2]]",
    ],
)
def test_rules_in_an_odd_spelling_or_place_are_not_ignored(text):
    assert "rule" in error(text)


def test_a_board_with_several_high_clues_is_not_dropped_from_json():
    text = '{"puzzle": [[3,0,3],[0,0,0],[1,0,1]], "bonus": [[22,0,22],[0,0,0],[2,0,3]]}'
    assert "22 is too high" in str(items(text)[1])


def test_a_list_of_bridges_that_counts_from_one_or_has_a_slip_is_no_board():
    assert "list of bridges" in error("1,1,3,1,2\n1,1,1,3,1\n3,1,3,3,1\n3,3,5,3,1")
    lanes = [f"{i} 0 {i + 1} 0 1" for i in range(9)]
    assert "list of bridges" in error("\n".join([*lanes, "1 2 3 4 1"]))


def test_boards_side_by_side_are_not_joined():
    text = "3 0 3   2 0 2\n0 0 0   0 0 0\n1 0 1   2 0 2"
    assert "side by side" in error(text)
    assert entry(text, format="grid").puzzle.width == 6
