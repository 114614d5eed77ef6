import pytest
from pysat.formula import CNF
from pysat.solvers import Glucose4

from bridges_sat import Answer
from bridges_sat.sat.dimacs import dimacs
from tests.boards import board, random_board
from tests.brute_force import all_solutions
from tests.programs import finished, program


def lane_variables(text):
    lines = [line.split()[2:] for line in text.splitlines() if line.startswith("c lane ")]
    return {int(v): ((int(a), int(b)), (int(c), int(d))) for v, a, b, c, d, _ in lines}


def bridges(lanes, model):
    drawn = [lanes[literal] for literal in model if literal in lanes]
    return Answer((*lane, drawn.count(lane)) for lane in set(drawn)).bridges


@pytest.mark.slow
def test_the_models_are_exactly_the_solutions():
    for puzzle in map(random_board, range(600)):
        text = dimacs(puzzle)
        lanes, found = lane_variables(text), set()
        with Glucose4(CNF(from_string=text).clauses) as solver:
            while solver.solve():
                true = set(solver.get_model())
                found.add(bridges(lanes, true))
                solver.add_clause([-v if v in true else v for v in lanes])
        assert found == all_solutions(puzzle), puzzle


@pytest.mark.parametrize("text", ["1.1/.../1.1", "2.2/.../2.2", "2.2.2.2/......./2.2.2.2", "9.9"])
def test_cadical_takes_it(text):
    cnf, expected = dimacs(board(text)), all_solutions(board(text))
    done = finished(program("cadical"), "-q", text=cnf)
    assert done.returncode == (10 if expected else 20)
    model = [int(v) for line in done.stdout.splitlines()[1:] for v in line.split()[1:]]
    assert bridges(lane_variables(cnf), model) in (expected or {()})
