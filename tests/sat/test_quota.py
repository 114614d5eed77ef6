"""A quota buys the search that it names."""

import pytest

from benchmarks.families import boards
from bridges_sat.model.result import Effort
from bridges_sat.sat.bounds import tighten
from bridges_sat.sat.encode import Encoding
from bridges_sat.sat.fewest import fewest_lane_solutions
from bridges_sat.sat.loop import Search
from bridges_sat.sat.quota import GaveUp
from bridges_sat.sat.solver import Solver
from bridges_sat.sat.tuning import NEVER, TUNED, Tuning
from bridges_sat.support.deadline import Deadline


@pytest.mark.parametrize("side", [6, 40])
def test_a_slice_is_not_charged_for_a_recount_that_does_not_run(side, monkeypatch):
    (puzzle,) = boards("lattice", side * side, [0])
    search = Search(Encoding(puzzle), Solver(Deadline(), Tuning(recount_after=NEVER)))
    slices = []
    monkeypatch.setattr(Solver, "attempt", lambda *_: slices.append(None))
    with pytest.raises(GaveUp):
        search.find([], search.quota(0, 12))
    assert len(slices) == 10  # the encoding costs two passes


@pytest.mark.slow
def test_the_search_with_few_lanes_outlasts_a_slow_start():
    (puzzle,) = boards("few unknown, forest", 1000, [0])
    encoding = Encoding(puzzle, tighten(puzzle, Deadline()))
    assert next(fewest_lane_solutions(encoding, Deadline(), Effort(), TUNED), None)
