"""A call that is stopped at any moment says nothing false."""

from itertools import count

import pytest

from bridges_sat import Answer, Rules, audit_certificate, certify, check, hint
from bridges_sat.play.check import DEAD_END
from bridges_sat.play.coaching import FEWER_MAY_DO
from bridges_sat.support.deadline import Deadline, cancel_when
from tests.boards import board
from tests.sat.test_solver import endless

LADDER = board("2.2.2.2/......./2.2.2.2", Rules(max_bridges=1))
POSITIONS = [
    (board("1../.../2.1"), Answer([((2, 0), (2, 2), 1)], [((0, 0), (2, 0))])),
    (LADDER, Answer([((0, 2), (2, 2), 1)])),
    (LADDER, Answer([((0, 0), (0, 2), 1)])),
    (LADDER, Answer([((0, 0), (0, 2), 2)])),
    (board("3.3/.../3.3"), Answer([((0, 0), (0, 2), 2), ((0, 0), (2, 0), 1)])),
    (board("1.1/.../1.1"), Answer([((0, 0), (0, 2), 1)])),
]


def stopped(call, *arguments):
    """What the call gives if it is cancelled at its first check, at its second, and so on."""
    for steps in count():
        clock = count()
        with cancel_when(lambda clock=clock, steps=steps: next(clock) >= steps):
            found = call(*arguments)
        if next(clock) <= steps:
            assert steps
            return
        yield found


@pytest.mark.parametrize(("puzzle", "answer"), POSITIONS)
def test_hint_never_passes_a_wrong_answer(puzzle, answer):
    whole = hint(puzzle, answer)
    for found in stopped(hint, puzzle, answer):
        if found.status == "unknown":
            assert found.steps == found.mistakes == ()
        else:
            assert (found.status, found.steps) == (whole.status, whole.steps)
            assert bool(found.mistakes) == bool(whole.mistakes)
            assert set(found.mistakes) <= {*whole.mistakes, DEAD_END, FEWER_MAY_DO}


@pytest.mark.parametrize(("puzzle", "answer"), POSITIONS)
def test_check_says_only_what_is_true(puzzle, answer):
    whole = check(puzzle, answer)
    for found in stopped(check, puzzle, answer):
        assert found.status in (whole.status, "unknown")
        assert set(found.mistakes) <= {*whole.mistakes, DEAD_END}
        assert found == whole or not found.complete


@pytest.mark.parametrize(
    "puzzle", [LADDER, *map(board, ["3.3/.../3.3", "1.1/.../1.1", "23./461/.33/453"])]
)
def test_a_certificate_is_whole_or_missing(puzzle):
    whole = certify(puzzle).text
    assert {found.text for found in stopped(certify, puzzle)} - {whole} == {None}


@pytest.mark.parametrize("forged", [False, True])
def test_an_audit_that_is_stopped_is_unknown(forged):
    text = certify(LADDER).text.replace('"0"', '"d 1 0"' if forged else '"0"')
    assert audit_certificate(text).status == ("invalid" if forged else "valid")
    outcomes = {(found.status, found.verdict) for found in stopped(audit_certificate, text)}
    assert outcomes == {("unknown", None)}


@pytest.mark.slow
def test_lingeling_searches_in_slices_and_takes_clauses_between_them(monkeypatch):
    monkeypatch.setattr("bridges_sat.sat.child.SLICE_SECONDS", 0.02)
    solver = endless(Deadline(), "lingeling")
    assert [solver.attempt(), solver.attempt()] == [None, None]
    assert solver.solve([1, 21]) is False  # two pigeons in one hole
    assert sorted(solver.core()) == [1, 21]
    assert solver.attempt() is None
    solver.add_all([[1], [21]])
    assert solver.solve() is False
