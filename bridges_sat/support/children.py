"""Starting and stopping child processes, so that none outlives this one.

A child that is deep in C code can't notice that its parent has gone, and a parent that is killed
can't clean up. So a small watchdog process is told of each child, and stops those that are left
when its pipe from this process closes.
"""

from __future__ import annotations

import atexit
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

Child = subprocess.Popen[bytes]

GRACE_SECONDS = 1
"""Between SIGTERM, on which a child removes its temporary files, and SIGKILL."""

# Each line of its input is the ID of a child that has just started, or has just been stopped.
_WATCHDOG = f"""
import os, sys, time
running = set()
for line in sys.stdin:
    running ^= {{int(line)}}
for number in (15, 9):
    for child in running:
        try:
            getattr(os, "killpg", os.kill)(child, number)
        except OSError:
            pass
    time.sleep({GRACE_SECONDS} if running and number == 15 else 0)
"""

# In a group of its own, a child gets no Ctrl-C, and can be stopped with all that it has started.
_OWN_GROUP: dict[str, Any] = {"process_group": 0}
if sys.platform == "win32":
    _OWN_GROUP = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}

_lock = threading.RLock()
_running: set[Child] = set()
_watchdog: Child | None = None
_exiting = threading.Event()


def start(command: Sequence[str], **options: Any) -> Child:
    """`Popen`, with no shell. The caller must `stop` the child, even if it has ended."""
    global _watchdog
    with _lock:
        if _exiting.is_set():
            raise OSError("this process is exiting")
        _watchdog = _watchdog or subprocess.Popen(
            [sys.executable, "-I", "-S", "-c", _WATCHDOG],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            **_OWN_GROUP,
        )
        child = subprocess.Popen(command, **_OWN_GROUP, **options)
        _running.add(child)
        _tell_watchdog(child)
        return child


def stop(child: Child) -> None:
    """End a child and its descendants, and wait for it. Any thread may call this, and again."""
    with _lock:
        if child not in _running:
            return
        if sys.platform == "win32":
            child.kill()
        else:
            with suppress(OSError, subprocess.TimeoutExpired):
                os.killpg(child.pid, signal.SIGTERM)
                child.wait(GRACE_SECONDS)
            with suppress(OSError):
                os.killpg(child.pid, signal.SIGKILL)
        child.wait()
        _running.remove(child)
        _tell_watchdog(child)


def _tell_watchdog(child: Child) -> None:
    if _watchdog and _watchdog.stdin:
        with suppress(OSError):
            _watchdog.stdin.write(b"%d\n" % child.pid)


@atexit.register
def _stop_all() -> None:
    with _lock:
        _exiting.set()
        for child in list(_running):
            stop(child)
        if _watchdog:
            _watchdog.communicate()


def _disown() -> None:
    """A fork of this process has no children, and must not hold the watchdog's pipe open."""
    global _lock, _watchdog
    if _watchdog and _watchdog.stdin:
        _watchdog.stdin.close()
    _lock, _watchdog = threading.RLock(), None
    _running.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown)
