"""What each release wrote, in tests/fixtures/texts/COMMIT/BOARDS.FORMAT, still opens."""

import pytest

from bridges_sat import puzzle_io
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Rules
from tests.boards import board
from tests.programs import ROOT

TEXTS = ROOT / "tests/fixtures/texts"
BOARDS = {
    "batch": "3.6.5.2/......./..4.4../2....../..1...2/......./3.2.2.2 2.2/.../2.1"
    " ..3../...../3.A.2/...../..2..",
    "odd": "22/22 1.?.2 5 2...2/...../...../...../2...2 1/./1 33/33/11",
    "bands": "2..2..1/......./....... 3.1..../......./2.....1",
    "triples": "..3/2.3/.21/221",
    "labels": "1234567/2.....2/......./2.....2",
    "run": "2...2...............2...2",
    "rules": "3.3/.../1.1 2.2/.../2.2",
    "solved": "3.3/.../1.1 22/22",
}
AMBIGUOUS = {
    *(f"4d82f6b/{name}" for name in ("bands.grid", "bands.csv", "triples.csv", "labels.grid")),
    *("4d82f6b/run.grid", "4d82f6b/rules.grid", "52adc36/rules.grid"),
}


@pytest.mark.parametrize("name", sorted(f"{p.parent.name}/{p.name}" for p in TEXTS.glob("*/*")))
def test_it_opens_or_names_the_flag_that_opens_it(name):
    path = TEXTS / name
    format = path.suffix[1:]
    expected = [board(rows) for rows in BOARDS[path.stem].split()]
    if path.stem == "rules":
        expected[0] = board("3.3/.../1.1", Rules(3, allow_loops=False))
    read = list(puzzle_io.read_file(path))
    if name in AMBIGUOUS:
        assert isinstance(read[-1], PuzzleError)
        assert f"--from {format}" in read[-1].message
        read = list(puzzle_io.read_file(path, format=format))
    assert [entry.puzzle for entry in read] == expected
    assert all(bool(entry.answer) == (path.stem == "solved") for entry in read)
