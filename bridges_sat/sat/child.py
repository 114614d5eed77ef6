"""A PySAT solver in a child process, where it can be killed at any moment.

Children are reused, since starting one takes longer than most solves, but not for ever, since
PySAT leaks.
"""

from __future__ import annotations

import math
import os
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import partial
from typing import Any, cast

import pysat.solvers

from bridges_sat.support.processes import Pool, WorkerDied

MAX_USES = 100
POLL_SECONDS = 0.02
SLICE_SECONDS = 0.25
"""The first slice of a solver that takes no budget."""
Call = tuple[str, tuple[Any, ...]]

_idle: list[tuple[Pool, int]] = []
"""Children that no solver has, each with the number of solvers that it has run."""
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)


class ChildSolver:
    """The part of PySAT's interface that `Solver` uses. `check` is called while it waits.

    Lingeling takes no budget, so its slices are timed instead. Its search runs on from one slice
    to the next. If clauses were added or the assumptions changed in between, a new child starts
    again on the whole formula, with slices twice as long, so that some search runs to its end.
    """

    def __init__(self, name: str, proof: bool, check: Callable[[], None]) -> None:
        self._calls: list[Call] = [("new", (name, proof))]
        """Those not yet sent."""
        self._sent: list[Call] = []
        self._timed, self._slice = name in pysat.solvers.SolverNames.lingeling, SLICE_SECONDS
        self._check, self._variables, self._owner = check, 0, os.getpid()
        self._running: Future[Any] | None = None
        self._assumptions: list[int] = []
        self._model: list[int] = []
        self._core: list[int] = []
        self._stats = dict.fromkeys(("conflicts", "decisions", "propagations"), 0)
        self._earlier_stats: Counter[str] = Counter()
        self._take_child()
        self._declare(1)

    def __del__(self) -> None:
        if self._owner == os.getpid():
            if self._uses < MAX_USES and not self._running:
                _idle.append((self._child, self._uses))
            else:
                self._child.close()

    def add_clause(self, clause: Sequence[int]) -> None:
        self._calls.append(("add_clause", (list(clause),)))

    def set_phases(self, literals: Sequence[int]) -> None:
        self._declare(max(map(abs, literals), default=0))
        self._calls.append(("set_phases", (list(literals),)))

    def conf_budget(self, conflicts: int) -> None:
        if not self._timed:
            self._calls.append(("conf_budget", (conflicts,)))

    def prop_budget(self, propagations: int) -> None:
        if not self._timed:
            self._calls.append(("prop_budget", (propagations,)))

    def solve_limited(self, assumptions: Sequence[int], expect_interrupt: bool) -> bool | None:
        has_clauses = any(method == "add_clause" for method, _ in self._calls)
        if self._timed and self._running and (has_clauses or [*assumptions] != self._assumptions):
            self._restart()
        if not (self._timed and self._running):
            self._assumptions = list(assumptions)
            if self._timed:  # starting a child is not part of the slice
                self._wait(self._send("nof_vars"))
            self._running = self._send("solve", self._assumptions)
        reply = self._wait(self._running, self._slice if self._timed else math.inf)
        if reply is None:
            return None
        self._running = None
        verdict, self._model, self._core, self._stats = reply
        self._variables = max(self._variables, len(self._model))
        return cast(bool | None, verdict)

    def get_model(self) -> list[int]:
        """Some solvers leave out the last variables, if no clause names them."""
        return [*self._model, *range(-len(self._model) - 1, -self._variables - 1, -1)]

    def get_core(self) -> list[int]:
        return self._core

    def get_proof(self) -> Any:
        return self._wait(self._send("get_proof"))

    def accum_stats(self) -> dict[str, int]:
        return {name: n + self._earlier_stats[name] for name, n in self._stats.items()}

    def nof_vars(self) -> int:
        return self._variables

    def _declare(self, last: int) -> None:
        """Lingeling aborts on a variable that it first met outside a clause, and MapleSAT if it
        has none at all."""
        for variable in range(self._variables + 1, last + 1):
            self.add_clause([variable, -variable])
        self._variables = max(self._variables, last)

    def _take_child(self) -> None:
        try:
            self._child, uses = _idle.pop()
        except IndexError:
            self._child, uses = Pool(quiet=True), 0
        self._uses = uses + 1

    def _restart(self) -> None:
        self._child.close()
        self._take_child()
        self._calls, self._sent, self._running = self._sent + self._calls, [], None
        self._earlier_stats.update(self._stats)
        self._stats = dict.fromkeys(self._stats, 0)
        self._slice *= 2

    def _send(self, method: str, *arguments: Any) -> Future[Any]:
        calls, self._calls = self._calls, []
        if self._timed:
            self._sent += calls
        return self._child.submit(partial(_run, [*calls, (method, arguments)]))

    def _wait(self, reply: Future[Any], seconds: float = math.inf) -> Any:
        """The reply, or None if it takes longer. What `check` or Ctrl-C raises kills the child."""
        end = time.monotonic() + seconds
        try:
            while not wait([reply], POLL_SECONDS).done:
                self._check()
                if time.monotonic() > end:
                    return None
            return reply.result()
        except BaseException as error:
            self._child.close()
            self._uses = MAX_USES
            if isinstance(error, WorkerDied):
                raise RuntimeError("the solver's process died, so nothing is decided.") from None
            raise


# The rest runs in the child.

_solver: Any = None


def _run(calls: list[Call]) -> Any:
    """What the last call returns."""
    global _solver
    reply = None
    for method, arguments in calls:
        if method == "new":
            name, proof = arguments
            _solver = pysat.solvers.Solver(name=name, **{"with_proof": True} if proof else {})
        elif method == "solve":
            reply = _solve(_solver, *arguments)
        else:
            with suppress(NotImplementedError):  # phases and budgets, which some lack
                reply = getattr(_solver, method)(*arguments)
    return reply


def _solve(solver: Any, assumptions: list[int]) -> tuple[Any, ...]:
    """CaDiCaL aborts if it is asked for a model or a core any later than this."""
    try:
        verdict = solver.solve_limited(assumptions)
    except NotImplementedError:
        verdict = solver.solve(assumptions)
    model = solver.get_model() if verdict else []
    core = solver.get_core() if verdict is False and assumptions else []
    return verdict, model or [], core or [], solver.accum_stats()
