"""The short way for plain boards gives what the general readers give."""

import random
import subprocess
import sys

import pytest

from bridges_sat import puzzle_io as formats
from bridges_sat.formats.text import clean
from bridges_sat.model.puzzle import Puzzle
from tests.formats.samples import items


def random_board(rng, width):
    height = rng.choice([1, 2, 3, width, width, width + 2])
    cells = [(r, c) for r in range(height) for c in range(width) if rng.random() < 0.3]
    return Puzzle(height, width, [(*cell, rng.randint(1, 4)) for cell in cells or [(0, 0)]])


@pytest.mark.parametrize("format", ["grid", "csv", "has"])
def test_the_short_way_changes_no_board(format, monkeypatch):
    rng = random.Random(format)
    widths = [rng.randint(2, 9) for _ in range(150)]
    texts = [
        "\n".join(formats.write(random_board(rng, w), format) for _ in range(3)) for w in widths
    ]

    def read():
        return [[(item.puzzle, item.label) for item in items(text)] for text in texts]

    short = read()
    monkeypatch.setattr(clean, format, lambda context: None)
    assert short == read()


def test_plain_input_loads_no_reader_of_other_peoples_files():
    code = """
import sys
from bridges_sat import parse
for text in "2.2\\n...\\n2.2", "2.2/.../2.2", "3x3m2:2a2c2a2":
    parse(text)
print([name for name in sys.modules if name.endswith((".loose", ".lined", ".soundness"))])
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
