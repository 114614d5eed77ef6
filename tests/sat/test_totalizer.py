"""The totalizer counts."""

from itertools import product

from bridges_sat.sat.encode import Encoding
from bridges_sat.sat.loop import Search
from bridges_sat.sat.solver import Solver
from bridges_sat.sat.totalizer import add_totalizer
from bridges_sat.support.deadline import Deadline
from tests.boards import board


def new_search():
    return Search(Encoding(board("1.1")), Solver(Deadline()))


def test_it_binds_only_while_it_is_switched_on():
    search = new_search()
    switch, *literals = (next(search.fresh) for _ in range(6))
    more = add_totalizer(search, literals, 3, switch)
    assert next(search.fresh) > max(more)
    for signs, most in product(product((1, -1), repeat=5), range(3)):
        given = [sign * literal for sign, literal in zip(signs, literals, strict=True)]
        assert bool(search.find([switch, -more[most], *given])) == (signs.count(1) <= most)
        assert search.find([-switch, -more[most], *given])
