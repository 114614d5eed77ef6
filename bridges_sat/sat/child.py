"""A PySAT solver in a child process, where it can be killed at any moment.

Run as a script, this file is the child, so it imports nothing of ours. Children are used again,
since starting one takes longer than most solves, but not for ever, since PySAT leaks.
"""

from __future__ import annotations

import atexit
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import IO, Any, cast

USES = 100
POLL_SECONDS = 0.02
Call = tuple[str, tuple[Any, ...]]


class _Process:
    def __init__(self) -> None:
        self.uses, self.parent = 0, os.getpid()
        self._popen = subprocess.Popen(
            [sys.executable, "-P", __file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        )
        self._replies: queue.SimpleQueue[Any] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()
        atexit.register(self.kill)

    def _listen(self) -> None:
        with cast(IO[bytes], self._popen.stdout) as pipe, suppress(EOFError, pickle.PickleError):
            while True:
                self._replies.put(pickle.load(pipe))
        self._replies.put(RuntimeError("the solver's process died, so nothing is decided."))

    def ask(self, calls: list[Call], check: Callable[[], None]) -> Any:
        """What the last call returns. Whatever `check` or Ctrl-C raises ends the process."""
        pipe = cast(IO[bytes], self._popen.stdin)
        try:
            with suppress(OSError, ValueError):  # it has died, which the listener will say
                pickle.dump(calls, pipe)
                pipe.flush()
            while True:
                with suppress(queue.Empty):
                    if isinstance(reply := self._replies.get(timeout=POLL_SECONDS), Exception):
                        raise reply
                    return reply
                check()
        except BaseException:
            self.kill()
            raise

    def kill(self) -> None:
        self.uses = USES
        atexit.unregister(self.kill)
        if self.parent == os.getpid():
            self._popen.kill()
            self._popen.wait()
            with suppress(OSError):
                cast(IO[bytes], self._popen.stdin).close()


_idle: list[_Process] = []
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)


class ChildSolver:
    """The part of PySAT's interface that `Solver` uses. `check` is called while it waits."""

    def __init__(self, name: str, proof: bool, check: Callable[[], None]) -> None:
        self._calls: list[Call] = [("new", (name, proof))]
        self._check, self._variables = check, 0
        self._model: list[int] = []
        self._core: list[int] = []
        self._stats: dict[str, int] = {}
        try:
            self._process = _idle.pop()
        except IndexError:
            self._process = _Process()
        self._process.uses += 1
        self._declare(1)

    def __del__(self) -> None:
        if process := vars(self).get("_process"):
            if process.uses < USES and process.parent == os.getpid():
                _idle.append(process)
            else:
                process.kill()

    def add_clause(self, clause: Sequence[int]) -> None:
        self._calls.append(("add_clause", (list(clause),)))

    def set_phases(self, literals: Sequence[int]) -> None:
        self._declare(max(map(abs, literals), default=0))
        self._calls.append(("set_phases", (list(literals),)))

    def conf_budget(self, conflicts: int) -> None:
        self._calls.append(("conf_budget", (conflicts,)))

    def prop_budget(self, propagations: int) -> None:
        self._calls.append(("prop_budget", (propagations,)))

    def solve_limited(self, assumptions: Sequence[int], expect_interrupt: bool) -> bool | None:
        verdict, self._model, self._core, self._stats = self._ask("solve", list(assumptions))
        self._variables = max(self._variables, len(self._model))
        return cast(bool | None, verdict)

    def get_model(self) -> list[int]:
        """Some solvers leave out the last variables, if no clause names them."""
        return [*self._model, *range(-len(self._model) - 1, -self._variables - 1, -1)]

    def get_core(self) -> list[int]:
        return self._core

    def get_proof(self) -> Any:
        return self._ask("get_proof")

    def accum_stats(self) -> dict[str, int]:
        return self._stats

    def nof_vars(self) -> int:
        return self._variables

    def _declare(self, last: int) -> None:
        """Lingeling aborts on a variable that it first met outside a clause, and MapleSAT if it
        has none at all."""
        for variable in range(self._variables + 1, last + 1):
            self.add_clause([variable, -variable])
        self._variables = max(self._variables, last)

    def _ask(self, method: str, *arguments: Any) -> Any:
        calls, self._calls = [*self._calls, (method, arguments)], []
        return self._process.ask(calls, self._check)


def _solve(solver: Any, assumptions: list[int]) -> tuple[Any, ...]:
    """CaDiCaL aborts if it is asked for a model or a core any later than this."""
    try:
        verdict = solver.solve_limited(assumptions)
    except NotImplementedError:
        verdict = solver.solve(assumptions)
    model = solver.get_model() if verdict else []
    core = solver.get_core() if verdict is False and assumptions else []
    return verdict, model or [], core or [], solver.accum_stats()


def _serve() -> None:
    import pysat.solvers

    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # some solvers print
    solver: Any = None
    while True:
        reply = None
        for method, arguments in pickle.load(sys.stdin.buffer):
            if method == "new":
                name, proof = arguments
                solver = pysat.solvers.Solver(name=name, **{"with_proof": True} if proof else {})
            elif method == "solve":
                reply = _solve(solver, *arguments)
            else:
                with suppress(NotImplementedError):  # phases and budgets, which some lack
                    reply = getattr(solver, method)(*arguments)
        pickle.dump(reply, replies)
        replies.flush()


if __name__ == "__main__":
    _serve()
