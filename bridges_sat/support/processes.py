"""Worker processes that can die, or be killed, at any moment.

`ProcessPoolExecutor` can't serve: one death fails every task in it, and a worker that is killed
halfway through sending a result leaves it waiting for ever. Here each worker has its own pipe.
"""

from __future__ import annotations

import multiprocessing
import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from queue import SimpleQueue
from typing import Any, TypeVar

from bridges_sat.support.files import discard_drafts

T = TypeVar("T")


class Processes:
    """Up to `jobs` workers, started as needed. Futures are filled only during `wait_for`."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._workers: dict[Any, _Worker] = {}

    def submit(self, task: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        self._send(pickle.dumps(task), future)
        return future

    def wait_for(self, future: Future[T]) -> None:
        """A task that its worker died on fails with BrokenExecutor. No other task is lost."""
        while not future.done() and any(worker.tasks for worker in self._workers.values()):
            for pipe in wait(list(self._workers)):
                self._receive(self._workers[pipe])

    def close(self) -> None:
        while self._workers:
            self._workers.popitem()[1].kill()

    def _send(self, message: bytes, future: Future[Any]) -> None:
        if len(self._workers) < self._jobs and all(w.tasks for w in self._workers.values()):
            started = _Worker()
            self._workers[started.pipe] = started
        worker = min(self._workers.values(), key=lambda worker: len(worker.tasks))
        worker.tasks.append((message, future))
        with suppress(OSError):  # it has died, which shows when its pipe is read
            worker.pipe.send_bytes(message)

    def _receive(self, worker: _Worker) -> None:
        try:
            value, error = worker.pipe.recv()
        except (EOFError, OSError):
            self._workers.pop(worker.pipe).kill()
            if worker.tasks:
                worker.tasks.popleft()[1].set_exception(BrokenExecutor())
            for message, future in worker.tasks:
                self._send(message, future)
            return
        _, future = worker.tasks.popleft()
        if error is None:
            future.set_result(value)
        else:
            future.set_exception(error)


class _Worker:
    def __init__(self) -> None:
        self.tasks: deque[tuple[bytes, Future[Any]]] = deque()
        self.pipe, theirs = multiprocessing.Pipe()
        self._process = multiprocessing.Process(
            target=_serve, args=(theirs, self.pipe), daemon=True
        )
        self._process.start()
        theirs.close()

    def kill(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


def _serve(pipe: Connection, parents_end: Connection) -> None:
    """Ctrl-C is the parent's business. A worker ends as soon as the parent is gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parents_end.close()
    messages: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        with suppress(EOFError, OSError):
            while True:
                messages.put(pipe.recv_bytes())
        discard_drafts()
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        try:
            reply = pickle.dumps((pickle.loads(messages.get())(), None))
        except Exception as error:
            reply = pickle.dumps((None, error))
        with suppress(OSError):
            pipe.send_bytes(reply)
