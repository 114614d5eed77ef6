"""Texts that look like a grid and are something else."""

import pytest

from bridges_sat import certify, solve, verify
from bridges_sat.drawing import Marks, marked_text
from tests.boards import board
from tests.formats.samples import drawn, entry, error, items, scattered


@pytest.mark.parametrize("terminal", [False, True])
def test_our_numbered_boards_read_back(terminal):
    for seed in range(150):
        puzzle, _ = scattered(seed)
        read = entry(marked_text(puzzle, terminal=terminal))
        assert read.puzzle == puzzle, seed
        assert "read as labels" in read.notes[0]


@pytest.mark.parametrize(
    "text",
    ["1  2  3\n1  2  .  2\n2  .  .  .", "  0 1 2\n0 2 . 2\n1 . . .", "1 2 3\n1 2 0 2\n2 0 0 0"],
)
def test_numbered_grids_as_people_type_them(text):
    assert [drawn(read) for read in items(f"{text}\n\n{text}")] == ["2.2/..."] * 2


def test_a_first_row_that_counts_is_not_always_labels():
    assert drawn(entry("1 2 3\n1 . 2\n2 . 1")) == "123/1.2/2.1"
    assert drawn(entry("  1 2\n1 2 3")) == "..1.2/1.2.3"
    assert entry("   1  2\n1  2  2", format="grid").puzzle.width == 7


@pytest.mark.parametrize("terminal", [False, True])
@pytest.mark.parametrize("rows", ["3.3/.../3.3", "33/33", "3..........3/............/3..........3"])
def test_a_board_with_signs_for_display_is_refused(rows, terminal):
    puzzle = board(rows)
    for answer, marks in [
        (None, Marks(islands=[(0, 0)])),
        (solve(puzzle).solutions[0], None),
        (verify(puzzle).solutions, None),
    ]:
        for item in items(marked_text(puzzle, answer, marks, terminal=terminal)):
            assert "numbered board from a report" in item.message


@pytest.mark.parametrize("line", ["---", "==="])
def test_a_divider_as_wide_as_a_row_is_an_error(line):
    assert error(f"2.2\n...\n2.2\n{line}\n3.3\n...\n3.3").startswith("p.txt:4:1:")


def test_hashes_for_water_are_no_seed():
    assert drawn(entry("2#2\n###\n2#2")) == "2.2/.../2.2"
    assert "random seed" in error("7x7#1")


def test_a_certificate_points_to_audit():
    for rows in ("1.1", "1.1/.../1.1"):
        assert "bridges-sat audit" in error(certify(board(rows)).text)
