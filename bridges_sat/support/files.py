"""Writing files without losing any, and without leaving drafts behind."""

import errno
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)
_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
_drafts: dict[Path, int] = {}
"""Each open draft, and the process that owns it: a forked worker inherits this table."""


@contextmanager
def atomic_writer(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A stream that replaces `path` if the block ends well, and otherwise leaves it untouched."""
    target = Path(path)
    try:
        if target.exists() and not target.is_file():  # a device or a pipe can't be replaced
            with target.open("wb") as stream:
                yield stream
            return
        target = target.resolve()
        with _draft_of(target, path) as (draft, stream):
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
            stream.close()
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
    except OSError as error:
        if error.errno in _NO_ROOM and not error.filename:
            error.filename = os.fspath(path)
        raise


def write_atomically(path: str | os.PathLike[str], data: str | bytes) -> None:
    with atomic_writer(path) as stream:
        stream.write(data.encode() if isinstance(data, str) else data)


def check_writable(path: str) -> None:
    """Raise now the OSError that writing this file, or into this FOLDER/, would raise later."""
    target = Path(path)
    if path.endswith(("/", os.sep)) or target.is_dir():
        folder = next(above for above in (target, *target.absolute().parents) if above.exists())
        target = folder / "probe"
    elif target.exists() and not target.is_file():
        return
    with _draft_of(target.resolve(), path):
        pass


def discard_drafts() -> None:
    """For a process that is about to end without unwinding."""
    for draft, owner in list(_drafts.items()):
        if owner == os.getpid():
            with suppress(OSError):
                draft.unlink()


@contextmanager
def _draft_of(target: Path, name: str | os.PathLike[str]) -> Iterator[tuple[Path, BinaryIO]]:
    """A new file beside `target`, which is gone after the block, or after a signal to end."""
    draft = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.tmp")
    on_main = threading.current_thread() is threading.main_thread()
    caught = [n for n in _ENDINGS if on_main and signal.getsignal(n) == signal.SIG_DFL]
    _drafts[draft] = os.getpid()
    for number in caught:
        signal.signal(number, _end)
    try:
        try:
            stream = draft.open("xb")
        except OSError as error:
            raise OSError(error.errno, error.strerror, os.fspath(name)) from None
        with stream:
            yield draft, stream
    finally:
        with suppress(OSError):
            draft.unlink()
        del _drafts[draft]
        for number in caught:
            signal.signal(number, signal.SIG_DFL)


def _end(number: int, _: object) -> None:
    discard_drafts()
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
