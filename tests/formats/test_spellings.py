"""Texts that look like rows of a board, and are something else."""

import json

import pytest

from bridges_sat import puzzle_io as formats, verify
from bridges_sat.formats.text.entry import answer_for
from tests.formats.samples import drawn, entry, error, items
from tests.formats.shapes import boards
from tests.formats.test_wild import transposed


def lettered(b, island, between="\n"):
    return between.join(island.format(chr(65 + c), r + 1, clue) for r, c, clue in b.islands)


def numbered(rows, first, between):
    return "\n".join(f"{i}{between}{row}" for i, row in enumerate(rows.split("\n"), first))


LISTS = {
    "digits": lambda b: b.each("{x}{y}{v}" if max(b.h, b.w) <= 10 else "{x:02}{y:02}{v}"),
    "digits on a line": lambda b: b.each("{x:02}{y:02}{v}", " "),
    "slashes": lambda b: b.each("{x}/{y}/{v}"),
    "slashes from 1": lambda b: b.each("{x}/{y}/{v}", first=1),
    "slashes under a size": lambda b: f"{b.w} {b.h}\n" + b.each("{x}/{y}/{v}"),
    "dashes": lambda b: b.each("{x}-{y}-{v}"),
    "dots": lambda b: b.each("{x}.{y}.{v}"),
    "colons": lambda b: b.each("{x}:{y}:{v}"),
    "bars between": lambda b: b.each("{x},{y},{v}", "|"),
    "clue in the middle": lambda b: b.each("{x} {v} {y}"),
    "clue in the middle of facts": lambda b: b.each("island({x},{v},{y}).", first=1),
    "named": lambda b: b.each("N {x} {y} {v}"),
    "strings": lambda b: json.dumps({"islands": b.each("{x},{y},{v}").split()}),
    "flat": lambda b: f"size = {b.w};\nislands = [" + b.each("{x},{y},{v}", ",") + "];",
    "two relations": lambda b: b.each("island({i}). at({i},{x},{y}). needs({i},{v}).", first=1),
    "calls": lambda b: b.each("islands.add(new Island({x}, {y}, {v}));"),
    "picat": lambda b: (
        "go =>\n  Islands = [" + b.each("({y},{x},{v})", ",") + "],\n solve(Islands)."
    ),
}
EXACT = {
    "chess": lambda b: lettered(b, "{}{} {}"),
    "chess with commas": lambda b: lettered(b, "{},{},{}"),
    "chess on a line": lambda b: lettered(b, "{}{}:{}", " ").lower(),
    "r1c1": lambda b: b.each("r{y}c{x}={v}", first=1),
    "assignments": lambda b: b.each("board[{y}][{x}] = {v};"),
    "bands under sep": lambda b: "sep=,\n" + b.banded(between=","),
    "bands under sep=;": lambda b: "sep=;\n" + b.banded(between=";"),
    "headings under sep": lambda b: "sep=;\nx;y;n\n" + b.each("{x};{y};{v}"),
    "pandas": lambda b: ",".join(map(str, range(b.w))) + "\n" + b.rows("0", ","),
    "a ruler": lambda b: "0123456789012"[: b.w] + "\n" + b.rows("."),
    "numpy": lambda b: b.rows("0", ".000e+00 ", "{}.000e+00"),
    "joined strings": lambda b: "String p = " + b.rows(".", "", '"{}"', " +\n ") + ";",
    "joined lines": lambda b: "String p = " + b.rows("0", " ", '"{}\\n"', " +\n ") + ";",
    "a run under its size": lambda b: f"{b.w} {b.h}\n" + b.rows("0", end=""),
    "a cell a line": lambda b: f"{b.w}\n{b.h}\n" + b.rows("0", "\n"),
    "a level pack": lambda b: json.dumps([{"size": [b.w, b.h], "data": b.rows("0", end="")}]),
    "android": lambda b: (
        "<resources><string-array>\n"
        + b.rows("0", "", "<item>{}</item>")
        + "</string-array></resources>"
    ),
    "elements": lambda b: (
        "<level>" + b.each("<island><x>{x}</x><y>{y}</y><n>{v}</n></island>") + "</level>"
    ),
}


@pytest.mark.parametrize("shape", LISTS)
def test_a_list_in_any_spelling(shape):
    for one in boards():
        read = entry(LISTS[shape](one)).puzzle
        assert one.puzzle.islands in (read.islands, transposed(read).islands)


@pytest.mark.parametrize("shape", EXACT)
def test_a_shape_that_says_which_way_is_up(shape):
    for one in boards():
        assert entry(EXACT[shape](one)).puzzle == one.puzzle


def test_numbers_at_the_side_are_labels():
    for one in (one for one in boards() if one.h > 5):
        text = numbered(one.rows(".", " "), 1, " ")
        assert entry(text).puzzle == one.puzzle
        assert entry("# as written\n" + text).puzzle.width == one.w + 1


def test_rows_of_three_digits_that_are_no_sound_list_are_a_board():
    assert drawn(entry("202\n000\n303\n000\n101")) == "2.2/.../3.3/.../1.1"
    assert drawn(entry("222\n232\n233\n323\n122\n212")) == "222/232/233/323/122/212"
    assert drawn(items("1/2/1\n1/3/2\n2/3/1\n1/4/3")[0]) == "1/2/1"


def solved(one):
    answer = verify(one.puzzle).solutions[0]
    text = formats.write(one.puzzle, "grid", answer)
    return answer, [] if "wide" in text else text.split()


@pytest.mark.parametrize(
    "codes", ["11 12 21 22", "9 10 11 12", "-1 -2 -3 -4", "A B C D", "h H v V"]
)
@pytest.mark.parametrize("between", [" ", ","])
def test_bridges_in_any_signs_that_add_up(codes, between):
    code = dict(zip(".-=|H", ["0", *codes.split()], strict=True))
    drawings = [(one, *solved(one)) for one in boards() if solved(one)[1]]
    assert drawings
    for one, answer, rows in drawings:
        read = entry("\n".join(between.join(code.get(s, s) for s in row) for row in rows))
        assert answer_for(one.puzzle, read).bridges == answer.bridges


def test_an_answer_under_its_puzzle_and_over_its_time():
    one = boards()[1]
    answer, rows = solved(one)
    read = entry("\n".join([one.rows("."), *rows, "Time: 0.012 s"]))
    assert (read.puzzle, read.answer.bridges) == (one.puzzle, answer.bridges)
    assert "not a puzzle" in items("\n".join([*rows, "", "What else is there"]))[1].message


def test_other_data_read_as_a_board_is_doubted():
    pairs = "\n".join(f"{10 + 3 * i},{1 + i % 4}" for i in range(20))
    assert "may be something else" in entry(pairs).notes[-1]
    assert "no rows" in error("sep=,\n")
