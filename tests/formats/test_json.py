import json
from pathlib import Path

import pytest

from bridges_sat import puzzle_io as formats
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Rules
from bridges_sat.model.solution import Answer
from tests.boards import board
from tests.formats.samples import entry, error, items

TEXT = (Path(__file__).parents[1] / "fixtures" / "puzzle-v1.json").read_text()
DATA = json.loads(TEXT)
PUZZLE = board("4.3/.../?..", Rules(3, allow_loops=False))


def test_version_1():
    read = entry(TEXT)
    assert (read.puzzle, read.puzzle.name) == (PUZZLE, "Corner")
    assert read.answer == Answer([((0, 0), (0, 2), 3)], [((0, 0), (2, 0))])
    assert formats.write(read.puzzle, "json", read.answer) == TEXT


@pytest.mark.parametrize("indent", [None, 0, 2])
def test_indented_wrapped_or_in_an_array(indent):
    for data in (
        DATA,
        {"puzzle": DATA, "edits": []},
        {**DATA, "grade": "easy", "width": 3.0},
        [DATA],
    ):
        assert entry(json.dumps(data, indent=indent)).puzzle == PUZZLE


def test_a_bad_item_costs_only_itself():
    first, bad, last = items(json.dumps([DATA, {}, DATA]))
    assert (first.label, last.label) == ("p.txt:1#1", "p.txt:1#3")
    assert "puzzle 2 of the array" in bad.message
    first, bad, last = items(TEXT + TEXT[:90] + "\n" + TEXT)
    assert (first.puzzle, bad.line, last.puzzle) == (PUZZLE, 2, PUZZLE)


def test_the_callers_rules_override_and_the_name_stays():
    puzzle = entry(TEXT, rules=Rules(4)).puzzle
    assert (puzzle.rules, puzzle.name) == (Rules(4), "Corner")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "version 2, but only 1 is known. Upgrade"),
        ({"version": True}, '"version" of the puzzle must be a whole number'),
        ({"width": 3.5}, '"width" of the puzzle must be a whole number'),
        ({"width": 2}, "off the board"),
        ({"islands": []}, "no islands"),
        ({"islands": [[0, 0, 1]]}, 'islands[0] lacks the field "cell"'),
        ({"islands": [{"cell": [0, 0]}]}, 'islands[0] lacks the field "clue"'),
        ({"islands": [{"cell": [0, "0"], "clue": 1}]}, "must be [row, column]"),
        ({"rules": {"max-bridges": 3}}, "with only max_bridges"),
        ({"rules": {"connected": "no"}}, "must be true or false"),
        ({"bridges": [{"from": [0, 2], "to": [2, 0], "count": 1}]}, "must run across or down"),
        ({"bridges": DATA["bridges"] * 2}, "is listed twice"),
        ({"bridges": [{"from": [0, 0], "to": [0, 2], "count": -1}]}, "a count from 0 to 4"),
    ],
)
def test_bad_data(change, message):
    with pytest.raises(PuzzleError) as raised:
        formats.from_json(DATA | change)
    assert message in str(raised.value)


def test_bad_text():
    assert error('{"version": 1,\n "width": }').startswith("p.txt:2:11: this is not valid JSON")
    assert "the same field twice" in error('{"version": 1, "version": 2}')
    assert 'Write "rules"' in error(TEXT.replace('"rules"', '"Rules"'))
    assert "holds no board" in error('{"name": "x", "status": "unique", "solutions": []}')
