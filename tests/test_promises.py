"""Programs written against a release keep working, and what they pickled keeps loading."""

import pickle

import pytest

import bridges_sat
from tests.programs import ROOT
from tests.surface import surface

FIXTURES = ROOT / "tests" / "fixtures"


@pytest.fixture(scope="module")
def present():
    return set(surface())


@pytest.mark.parametrize("record", sorted(FIXTURES.glob("surface-*.txt")), ids=lambda p: p.stem)
def test_all_that_was_released_is_still_there(record, present):
    assert sorted(set(record.read_text(encoding="utf-8").splitlines()) - present) == []


def test_every_class_that_a_call_returns_is_exported(present):
    classes = {line.split()[1] for line in present if line.startswith("class ")}
    assert classes - set(bridges_sat.__all__) == set()


def test_released_pickles_load():
    puzzle = pickle.loads((FIXTURES / "puzzle-1.0.pickle").read_bytes())
    result = pickle.loads((FIXTURES / "result-1.0.pickle").read_bytes())
    assert puzzle == bridges_sat.parse("3.3/.../?.1", rules=bridges_sat.Rules(max_bridges=3))
    assert puzzle.name == "Harbour"
    assert result.status is bridges_sat.Status.UNIQUE
    assert all(bridges_sat.check(puzzle, found).status == "correct" for found in result.solutions)
    assert (len(result.solutions), result.stats.rounds) == (1, 2)
    assert pickle.loads(pickle.dumps(result)) == result
    assert "Stats(" in repr(result)
