"""The laws of reading, in docs/input.md, over every shape in `shapes`. The fourth, that what we
write reads back, is in test_round_trip."""

import ast
import random
import re

import pytest

from bridges_sat import puzzle_io
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle
from tests.formats.samples import drawn, entry, error, items
from tests.formats.shapes import LISTS, MANY, MATRICES, REFUSED, Board, boards
from tests.programs import ROOT

SHAPES = {f"rows: {name}": shape for name, shape in MATRICES.items()}
SHAPES |= {f"list: {name}": shape for name, shape in LISTS.items()}
SHAPES |= {f"refused: {name}": shape for name, shape in REFUSED.items()}


def misprinted(one, rng):
    """The board with another clue on one island, and the two clues."""
    at = rng.randrange(one.n)
    row, column, old = one.islands[at]
    new = rng.choice([clue for clue in range(1, 10) if clue != old])
    islands = [*one.islands[:at], (row, column, new), *one.islands[at + 1 :]]
    return Board(Puzzle(one.h, one.w, islands)), (old, new)


def changes(before, after):
    """The pairs of clues that differ between two readings, which must agree in all else."""
    assert [type(item) for item in before] == [type(item) for item in after], (before, after)
    pairs = []
    for a, b in zip(before, after, strict=True):
        if not isinstance(a, PuzzleError):
            assert a.puzzle.with_clues(b.puzzle.clues) == b.puzzle
            pairs += [(x, y) for x, y in zip(a.puzzle.clues, b.puzzle.clues, strict=True) if x != y]
    return pairs


@pytest.mark.parametrize("name", SHAPES)
def test_a_misprint_changes_one_island_and_nothing_else(name):
    rng = random.Random(name)
    for one in boards():
        before = items(SHAPES[name](one))
        for _ in range(2):
            wrong, clues = misprinted(one, rng)
            is_refused = isinstance(before[0], PuzzleError)
            assert changes(before, items(SHAPES[name](wrong))) == ([] if is_refused else [clues])


@pytest.mark.parametrize("name", MANY)
def test_no_board_of_several_is_dropped_for_its_misprint(name):
    rng, before = random.Random(name), items(MANY[name](boards()))
    assert len(before) == len(boards())
    for at, one in enumerate(boards()):
        wrong, clues = misprinted(one, rng)
        after = items(MANY[name]([*boards()[:at], wrong, *boards()[at + 1 :]]))
        assert changes(before, after) == [clues]


@pytest.mark.slow
@pytest.mark.parametrize(
    "spelling", [("0", ","), ("0", " "), ("0", ""), (".", ""), ("", ";"), ("0", ", ", "[{}]")]
)
def test_a_misprint_does_not_change_how_a_tiny_or_crowded_board_is_read(spelling):
    rng = random.Random(str(spelling))
    for _ in range(300):
        height, width, share = rng.randint(2, 8), rng.randint(2, 6), rng.choice([0.3, 0.6, 0.9])
        cells = [(r, c) for r in range(height) for c in range(width) if rng.random() < share]
        islands = [(*cell, rng.randint(1, 8)) for cell in {*cells, (0, 0), (1, 1)}]
        one = Board(Puzzle(height, width, islands))
        wrong, clues = misprinted(one, rng)
        before = items(one.rows(*spelling))
        if isinstance(before[0], PuzzleError):
            assert changes(before, items(wrong.rows(*spelling))) == []
            assert "--from" in before[0].message
        else:
            assert changes(before, items(wrong.rows(*spelling))) == [clues]
            assert before[0].puzzle.clues == one.puzzle.clues


def test_the_readers_can_reach_neither_a_solver_nor_the_checker():
    allowed = r"bridges_sat\.(formats|model\.(doubt|errors|geometry|grid|puzzle|solution))\b"
    for path in (ROOT / "bridges_sat/formats").glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("bridges_sat"):
                assert node.module == "bridges_sat.model" or re.match(allowed, node.module), path


@pytest.mark.parametrize(("text", "drawing"), [("3-1/!../2..", "!"), ("2-1/!../1..", "!")])
def test_a_sign_for_bridges_does_not_bend_to_the_clues(text, drawing):
    assert drawing in drawn(entry(text))


@pytest.mark.parametrize(
    "text",
    [
        '{"grid": [[3,0,3],[0,0,0],[1,0,1]], "solution": [[3,0,3],[0,0,0],[1,0,1]]}',
        "p([[3,0,3],[0,0,0],[1,0,1]]).\nsolution([[3,0,3],[0,0,0],[1,0,1]]).",
        "<html><pre>3.3\n...\n1.1</pre><script>b = [[2,0,2],[0,0,0],[2,0,2]]</script></html>",
    ],
)
def test_a_board_that_is_passed_over_gets_a_note(text):
    assert re.search("(was|were) not read", entry(text).notes[-1])


TWO_READINGS = {
    "0,0,3\n2,0,3\n0,2,1\n2,2,1": ["3.3/.../1.1", "..3/2.3/.21/221"],
    "123456\n2....2\n......\n2....3": ["2....2/....../2....3", "123456/2....2/....../2....3"],
    "1..2.\n2....\n3..2.\n4....\n5.1..": [
        "..2./..../..2./..../.1..",
        "1..2./2..../3..2./4..../5.1..",
    ],
    "2...2\n.....\n\n.....\n2...3": ["2...2/...../...../2...3", None],
    "2...2...............2...3": ["2...2/...../...../...../2...3", "2...2...............2...3"],
    "3 4\n200200000000": ["2../2../.../...", "2..2/..../...."],
}


@pytest.mark.parametrize("text", TWO_READINGS)
def test_a_refusal_names_the_flag_for_each_reading(text):
    flags = re.findall(r"--(from|size) (\w+)", error(text))
    assert len(flags) == 2
    for (flag, value), rows in zip(flags, TWO_READINGS[text], strict=True):
        keyword = {"format" if flag == "from" else "size": value}
        if rows:
            assert puzzle_io.parse(text, **keyword) == puzzle_io.parse(rows, format="grid")
        else:
            assert len(items(text, **keyword)) == 2
