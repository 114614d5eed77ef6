"""Files with one puzzle a line, in which a bad line costs only itself."""

import random

import pytest

from bridges_sat import puzzle_io as formats
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle
from tests.formats.samples import drawn, error, items

FORMS = ("tatham", "puzzlink", "grid", "json")
SLIPS = " ;,:/#\t.-=x?\"'[]{}()0Zq"


def puzzle_from(rng):
    cells = rng.sample([(r, c) for r in range(0, 7, 2) for c in range(0, 7, 2)], 8)
    return Puzzle(7, 7, [(r, c, rng.randint(1, 8)) for r, c in cells])


def damaged(line, rng):
    at = rng.choice([0, 1, 3, 5, rng.randrange(len(line)), len(line) - 1])
    slip = rng.choice(SLIPS)
    return rng.choice(
        [
            line[:at] + slip + line[at + 1 :],
            line[:at] + slip + line[at:],
            line[:at] + line[at + 1 :],
            line[: max(at, 2)],
            line[at:],
            line.replace(rng.choice(":/"), slip),
        ]
    )


@pytest.mark.slow
@pytest.mark.parametrize("forms", [*([form] for form in FORMS), FORMS], ids="+".join)
def test_one_damaged_line_leaves_every_other_puzzle(forms):
    for seed in range(600):
        rng = random.Random(seed)
        puzzles = [puzzle_from(rng) for _ in range(5)]
        lines = [formats.write(p, rng.choice(forms)).strip().replace("\n", "/") for p in puzzles]
        bad = rng.randrange(len(lines))
        lines[bad] = damaged(lines[bad], rng)
        read = [item for item in items("\n".join(lines)) if not isinstance(item, PuzzleError)]
        found = {item.label: item.puzzle for item in read}
        for number, puzzle in enumerate(puzzles):
            if number != bad:
                assert found.get(f"p.txt:{number + 1}") == puzzle, (seed, lines[bad])


@pytest.mark.parametrize("slip", [";", " ", ",", "", "::"])
@pytest.mark.parametrize("bad", [0, 1])
def test_an_id_without_its_colon_is_reported(slip, bad):
    lines = ["7x7m2:2a6a2a1g4a6c4i1a1h23c2b"] * 3
    lines[bad] = lines[bad].replace(":", slip)
    read = items("\n".join(lines))
    assert [isinstance(item, PuzzleError) for item in read] == [n == bad for n in range(3)]
    assert len(slip) != 1 or "has ':' after its size" in read[bad].message


def test_a_mangled_first_line_is_no_title_but_a_title_is():
    first, _ = items("ttps//puzz.link/p/5/5/4g2i3h23k3g1g3g4g3\n3x3:1a1f")
    assert isinstance(first, PuzzleError)
    for title in ("7x7m2 easy", "week 2", "Set 1a2b3c"):
        assert [item.puzzle.name for item in items(f"{title}\n3x3:1a1f")] == [title]


@pytest.mark.parametrize(
    "below", ["3.3/.../3.3", "22/22", "3x3:1a1f", "3:1a1f", "hashi/3/1/1g1", "b 3x3:1a1f"]
)
@pytest.mark.parametrize("above", ["1.1", "1 . 1", "1,0,1"])
def test_a_grid_of_one_row_does_not_swallow_the_list(above, below):
    read = items(f"2.2/.../2.2\n{above}\n{below}\n1.1/.../1.1")
    assert [item.label for item in read] == [f"p.txt:{line}" for line in (1, 2, 3, 4)]
    assert drawn(read[1]) == "1.1"


@pytest.mark.parametrize("row", ["2./.2", "2../.2", "1/1/1", "../..", "2.:.2"])
def test_a_slip_in_a_row_does_not_split_its_grid(row):
    assert error(f"2...2\n{row}\n2...2").startswith("p.txt:2:")
