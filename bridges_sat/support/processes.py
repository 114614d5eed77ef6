"""A pool of Python processes that can die, or be killed, at any moment.

Batches, the solvers that can't be interrupted, and `bench` all run on it. `ProcessPoolExecutor`
can't serve: one death fails every task in it, a running task can't be stopped, and it runs the
caller's script again in each worker. Here a worker is a fresh interpreter, with its own pipes and
its own thread in this process.
"""

from __future__ import annotations

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue
from subprocess import DEVNULL, PIPE
from typing import IO, Any, TypeVar, cast

import cloudpickle  # unlike pickle, it can send a function that the caller's script defines

from bridges_sat.support import children

T = TypeVar("T")

_WORKER = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
_READY = b"ready\n"


class WorkerDied(Exception):
    """The process ended during this task."""


class CannotStart(OSError):
    """No worker could be started, which is no task's fault."""


class Pool:
    """Up to `size` workers, started as needed. A worker's death fails only the task that it had.

    With one worker, tasks run in order and can share state. `quiet` discards what they print.
    """

    def __init__(self, size: int = 1, *, quiet: bool = False) -> None:
        self._size, self._quiet = size, quiet
        self._tasks: SimpleQueue[tuple[bytes, Future[Any]] | None] = SimpleQueue()
        self._workers: set[children.Child] = set()
        self._threads, self._closed = 0, False
        self._lock = threading.RLock()

    def submit(self, task: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        future.set_running_or_notify_cancel()  # only `close` stops a task
        if self._closed:
            future.set_exception(WorkerDied())
            return future
        self._tasks.put((cloudpickle.dumps(task), future))
        if self._threads < self._size:
            self._threads += 1
            threading.Thread(target=self._feed_a_worker, daemon=True).start()
        return future

    def close(self) -> None:
        """Kill the workers, and with them every task that has not finished."""
        if sys.is_finalizing():  # they are dead already, and a frozen thread may hold the lock
            return
        with self._lock:
            self._closed = True
            for _ in range(self._threads):
                self._tasks.put(None)
            while self._workers:
                children.stop(self._workers.pop())

    def _feed_a_worker(self) -> None:
        worker = None
        while task := self._tasks.get():
            message, future = task
            try:
                worker = worker or self._start()
            except CannotStart as error:
                if self._workers:  # the system allows no more, so leave the work to those
                    self._tasks.put(task)
                    return
                future.set_exception(error)
                continue
            try:
                future.set_result(_exchange(worker, message))
            except Exception as error:
                if isinstance(error, WorkerDied):
                    self._discard(worker)
                    worker = None
                future.set_exception(error)
        if worker:
            self._discard(worker)

    def _start(self) -> children.Child:
        command = [sys.executable, "-c", _WORKER, *map(str, sys.path)]
        try:
            with self._lock:
                if self._closed:
                    raise OSError("the pool is closed")
                errors = DEVNULL if self._quiet else None
                worker = children.start(command, stdin=PIPE, stdout=PIPE, stderr=errors)
                self._workers.add(worker)
        except OSError as error:
            raise CannotStart(f"can't start a worker process: {error}") from None
        if not any(line.endswith(_READY) for line in cast(IO[bytes], worker.stdout)):
            self._discard(worker)
            raise CannotStart(f"can't start a worker process: {sys.executable} ended at once")
        return worker

    def _discard(self, worker: children.Child) -> None:
        children.stop(worker)
        with self._lock:
            self._workers.discard(worker)
        for pipe in (worker.stdin, worker.stdout):
            with suppress(OSError):
                cast(IO[bytes], pipe).close()


def _exchange(worker: children.Child, message: bytes) -> Any:
    try:
        _send(cast(IO[bytes], worker.stdin), message)
        reply = pickle.load(cast(IO[bytes], worker.stdout))
    except (OSError, EOFError, pickle.UnpicklingError):
        raise WorkerDied from None
    value, error = pickle.loads(reply)
    if error is not None:
        raise error
    return value


def _send(pipe: IO[bytes], message: bytes) -> None:
    """The message is pickled once more, so that one which can't be loaded leaves the pipe clean."""
    pickle.dump(message, pipe)
    pipe.flush()


def _pickled(reply: object) -> bytes:
    """Plain pickle is twice as quick, but can't send a class of the caller's script."""
    try:
        return pickle.dumps(reply)
    except (pickle.PicklingError, AttributeError):
        return cast(bytes, cloudpickle.dumps(reply))


def serve() -> None:
    """A worker's main loop. What a task prints goes to stderr, since stdout carries the replies."""
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    replies = os.fdopen(os.dup(1), "wb", closefd=False)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    with suppress(EOFError, OSError, pickle.UnpicklingError):  # the parent has gone
        replies.write(_READY)
        replies.flush()
        while message := pickle.load(sys.stdin.buffer):
            try:
                reply = _pickled((pickle.loads(message)(), None))
            except Exception as error:
                reply = _pickled((None, error))
            _send(replies, reply)
    os._exit(0)
