"""Texts that are one step from being read as another board, or under other rules."""

import re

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


def grouped(rows):
    """With a wider gap after every third column."""
    return "\n".join(",  ".join(map(", ".join, re.findall(".{1,3}", row))) for row in rows)


@pytest.mark.parametrize("title", ["", "// board.puz\n"])
@pytest.mark.parametrize("cut", [2, 3, 4])
def test_bands_need_no_wider_gaps(title, cut):
    rows = ["2002001", "0000000", "0000000", "3010000", "0000000", "2000001"]
    text = title + spelt(rows[:cut], ", ") + "\n\n" + spelt(rows[cut:], ", ")
    for old, new in [("", ""), ("3", "2"), ("1", "2")]:
        assert entry(text.replace(old, new, 1)).puzzle == (
            entry(spelt(rows, "").replace(old, new, 1)).puzzle
        )


@pytest.mark.parametrize(
    ("title", "spell"), [("", grouped), ("// board.puz\n", lambda rows: spelt(rows, ", "))]
)
@pytest.mark.parametrize("first", [2, 3, 4])
def test_a_band_may_be_shorter_or_longer(title, spell, first):
    for one in (one for one in boards() if one.puzzle.height > first + 1):
        rows = one.rows("0", "").split()
        bands = [rows[:first], *(rows[top : top + 3] for top in range(first, len(rows), 3))]
        assert entry(title + "\n\n".join(map(spell, bands))).puzzle == one.puzzle


def test_bands_that_are_shaped_as_boards_need_a_sign():
    rows = ["200003", "000000", "300100", "000004", "000000", "300004"]
    text = spelt(rows[:3], ", ") + "\n\n" + spelt(rows[3:], ", ")
    for one in (text, text.replace("1", "2")):
        assert "--size 6x6" in error(one)
        assert entry("# 6x6\n" + one).puzzle.height == entry("// a.puz\n" + one).puzzle.height == 6


@pytest.mark.parametrize("clue", "1345")
def test_a_misprint_does_not_join_two_low_boards(clue):
    low = spelt(LOW, ", ")
    assert "2 puzzles" in error(f"// two\n{low.replace('2', clue, 1)}\n\n{low}")


def test_a_blank_line_below_the_first_row_of_a_table():
    text = "3,0,0,0,0,3\n\n" + spelt(["000000"] * 4 + ["100001"], ",")
    assert entry(text).puzzle == entry(text.replace("\n\n", "\n")).puzzle


def test_bands_that_are_no_boards_need_no_wider_gaps():
    rows = ["2002000", "0000001", "0000000", "3010000", "0000000", "0001001"]
    text = spelt(rows[:3], ", ") + "\n\n" + spelt(rows[3:], ", ")
    assert entry(text).puzzle == entry(spelt(rows, "")).puzzle


@pytest.mark.parametrize("spell", [grouped, lambda rows: spelt(rows, ", ")])
@pytest.mark.parametrize("title", ["", "// two.puz\n"])
@pytest.mark.parametrize(
    "second",
    [LOW, ["2000002", "0000000", "2000002"], ["2000002", "2000002"]],
)
def test_two_boards_in_the_style_of_bands_are_not_joined(spell, title, second):
    text = f"{title}{spell(LOW)}\n\n{spell(second)}"
    assert "--from csv" in error(text)
    assert [item.puzzle.height for item in items(text, format="csv")] == [3, len(second)]


def test_two_boards_four_high_with_an_empty_edge_stay_apart():
    rows = spelt(["200020000", "000000000", "000000000", "200020000"], ", ")
    assert [item.puzzle.height for item in items(f"{rows}\n\n{rows}")] == [4, 4]


def test_two_boards_with_a_comment_between_them_are_not_joined():
    assert "2 puzzles" in error(spelt(LOW, "") + "\n# Second\n" + spelt(LOW, ""))


@pytest.mark.parametrize("height", [5, 6, 7])
def test_two_boards_in_bands_are_not_joined(height):
    rows = ["2002001", *["0000000"] * (height - 2), "2000001"]
    one = "\n\n".join(grouped(rows[top : top + 3]) for top in range(0, height, 3))
    assert entry(one).puzzle.height == height
    assert "--size" in error(f"{one}\n\n{one}")


@pytest.mark.parametrize("first", ["200002", "020000"])
@pytest.mark.parametrize("way", [1, -1])
def test_a_board_of_one_row_is_not_joined_to_the_rest_of_a_square(first, way):
    rest = [first, "000000", "020002", "000000", "200002"]
    text = "\n\n".join([spelt(["100001"], ","), spelt(rest[::way], ",")][::way])
    format = error(text).split("--from ")[1].split()[0]
    assert [item.puzzle.height for item in items(text, format=format)] == [1, 5][::way]
    assert entry(text, size="6x6").puzzle.height == 6


@pytest.mark.parametrize(
    ("table", "size", "rows"),
    [
        ("[[2,2],[2,2]]", "2x2", "22/22"),
        ("[[1,0,1]]", "3x1", "1.1"),
        ("[[1],[null],[1]]", "1x3", "1/./1"),
        ('[["2",".","2"],["2",".","2"]]', "3x2", "2.2/2.2"),
        ('["2.2", "2.2"]', "3x2", "2.2/2.2"),
        ('"2.2/2.2"', "3x2", "2.2/2.2"),
        ("[2,0,2,0,0,0,2,0,2]", "3x3", "2.2/.../2.2"),
    ],
)
def test_a_small_table_under_an_unknown_name_is_not_dropped(table, size, rows):
    text = f'{{"puzzle": [[3,0,3],[0,0,0],[1,0,1]],\n"bonus": {table}}}'
    first, refusal = items(text)
    assert (drawn(first), refusal.line) == ("3.3/.../1.1", 2)
    assert f"--size {size}" in refusal.message
    assert list(map(drawn, items(text, size=size))) == ["3.3/.../1.1", rows]
    assert "'bonus_output' was not read" in entry(text.replace("bonus", "bonus_output")).notes[0]


@pytest.mark.parametrize(
    "data", ["[7,7]", '"1.2"', '"12/25"', "[1,2,3,4,5,6,7,8,9]", "[[100,200],[300,400]]"]
)
def test_other_data_beside_a_board_is_no_small_table(data):
    assert entry(f'{{"puzzle": [[3,0,3],[0,0,0],[1,0,1]], "extra": {data}}}').notes == ()


def test_a_small_table_in_a_program_gets_a_note():
    read = entry("steps = [[0,1],[1,0]]\nboard = [[3,0,3],[0,0,0],[1,0,1]]")
    assert "the small table on line 1 was not read." in read.notes


@pytest.mark.parametrize("line", ["2024", "7", "A.B.", "12/25", "3.14", "555-1234", "1 2 3"])
@pytest.mark.parametrize(
    "letter", ["Dear editor,\n\n{}", "{}\n\nDear editor,", f"Hi,\n\n{RING}\n\n{{}}\n\nJo"]
)
def test_a_number_in_a_letter_is_no_board(line, letter):
    *read, refusal = items(letter.format(line))
    assert "or text such as a number" in refusal.message
    assert list(map(drawn, read)) == ["2.2/.../2.2"] * (RING in letter)
    assert len(items(letter.format(line), format="grid")) == len(read) + 1
    assert entry(line).puzzle.height < 3


@pytest.mark.parametrize("text", [f"2024\n\n{RING}", f"{RING}\n\n40", "3 0 3\n1 0 1\n\n40"])
def test_a_number_among_puzzles_is_no_board(text):
    assert sum("text such as a number" in str(item) for item in items(text)) == 1


@pytest.mark.parametrize("line", ["1..1", "1 0 1", "1,0,1", "2.2/2.2", "303/000/101"])
def test_one_line_that_is_plainly_a_board_may_stand_in_a_letter(line):
    assert entry(f"Dear editor,\n\n{line}\n\nJo").puzzle.islands == entry(line).puzzle.islands


def test_a_title_makes_a_board_of_clues_and_dots_but_not_of_a_number():
    assert entry("Monday\n1.1").puzzle.name == "Monday"
    assert "text such as a number" in error("Best wishes\n2024")


def test_a_board_of_digits_alone_reads_back_among_others():
    puzzle = Puzzle(1, 2, [(0, 0, 2), (0, 1, 2)])
    text = "\n".join([puzzle_io.write(puzzle)] * 2)
    assert [item.puzzle for item in items(text)] == [puzzle] * 2
    assert [item.puzzle for item in items("22\n\n\n22\n")] == [puzzle] * 2  # as 1.1 wrote it


def test_a_page_does_not_drop_a_text_with_two_readings():
    two = f"{spelt(LOW, ' ')}\n\n{spelt(LOW, ' ')}"
    _, refusal = items(f"<html><pre>{RING}</pre><pre>{two}</pre></html>")
    assert "2 puzzles" in refusal.message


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


@pytest.mark.parametrize("header", ["3 3 5", "3 3 0", "3 4 4", "4 3 4"])
@pytest.mark.parametrize("rows", ["3 0 3\n0 0 0\n1 0 1", " 3  0  3\n 0  0  0\n 1  0  1"])
def test_a_wrong_header_above_rows_as_wide_is_no_row(header, rows):
    text = f"{header}\n{rows}"
    assert "below a header" in error(text)
    assert "--from has" in error(text)
    read = entry(text, format="has")
    assert drawn(read) == "3.3/.../1.1"
    assert "the header" in read.notes[0]
    assert entry(text, format="grid").puzzle.height == 4


def test_a_header_that_looks_like_a_row_in_a_batch_or_of_two_numbers():
    batch = "3 3 5\n3 0 3\n0 0 0\n1 0 1\n" * 2
    assert "--from has" in error(batch)
    assert list(map(drawn, items(batch, format="has"))) == ["3.3/.../1.1"] * 2
    assert "--from janko" in error("3 2\n1 -\n- -\n1 -")
    assert drawn(entry("3 2\n1 -\n- -\n1 -", format="janko")) == "1./../1."


@pytest.mark.parametrize("format", [None, "islands"])
@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("rows", ["1.1", "1.2/.../..1", "3.3/.../1.1"])
def test_two_facts_an_island(rows, first, format):
    facts = [
        f"at({name},{row + first},{column + first}). needs({name},{clue})."
        for name, (row, column, clue) in enumerate(entry(rows).puzzle.islands, 1)
    ]
    assert drawn(entry("\n".join(facts), format=format)) == rows


@pytest.mark.parametrize("last", ["at(4,3,3).", "at(3,3,3). needs(3,1)."])
def test_facts_that_do_not_pair_up_are_no_list_of_triples(last):
    text = "at(1,1,1). needs(1,3). at(2,1,3). needs(2,3). at(3,3,1). needs(3,1). "
    assert "one place and one 'needs'" in error(text + last)


@pytest.mark.parametrize("format", [None, "matrix"])
@pytest.mark.parametrize(
    "text",
    [
        "[| 3,0,3 | 0,0,0 | 1,0,1 |]",
        "[3, 0, 3 | 0, 0, 0 | 1, 0, 1]",
        "[| 3,0,3, | 0,0,0, | 1,0,1 |]",
    ],
)
def test_rows_between_bars_on_one_bare_line(text, format):
    assert drawn(entry(text, format=format)) == "3.3/.../1.1"


@pytest.mark.parametrize("board", ["\nboard = [[3,0,3],[0,0,0],[1,0,1]]", "3.3\n...\n1.1"])
@pytest.mark.parametrize(
    "line",
    ["dirs = [[0,1],[1,0]]", "import os", "int[] dx = {0, 1};", "step(0,1).", "debug = True"],
)
def test_a_line_of_code_is_no_title(line, board):
    assert entry(f"{line}\n{board}").puzzle.name == "p.txt"
    assert entry("Monday (n=7)\n3.3\n...\n1.1").puzzle.name == "Monday (n=7)"


@pytest.mark.parametrize("spelling", ["{x:02}{y:02}{v}", "{x}.{y}.{v}", "{letter}{row} {v}"])
@pytest.mark.parametrize("side", [2, 3, 4])
def test_a_list_with_packed_fields_is_no_board(spelling, side):
    places = [(2 * x, 2 * y) for y in range(side) for x in range(side)]
    lines = [spelling.format(x=x, y=y, v=2, letter="ABCDEFG"[x], row=y + 1) for x, y in places]
    assert "'x y clue' for each island" in str(error("\n".join(lines)))
    assert puzzle_io.parse("\n".join(lines), format="grid").height == len(lines)
