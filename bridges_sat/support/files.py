"""Writing files without losing any, and without leaving temporary files behind."""

import errno
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_WRITE_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)
_FATAL_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
_temporaries: dict[Path, int] = {}
"""Each open temporary file, and the process that owns it, since a fork inherits this table."""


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
        with _temporary_beside(target, path) as (temporary, stream):
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
            stream.close()
            if target.exists():
                temporary.chmod(target.stat().st_mode)
            temporary.replace(target)
    except OSError as error:
        if error.errno in _WRITE_ERRORS and not error.filename:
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
    with _temporary_beside(target.resolve(), path):
        pass


@contextmanager
def _temporary_beside(
    target: Path, name: str | os.PathLike[str]
) -> Iterator[tuple[Path, BinaryIO]]:
    """A new file beside `target`, which is gone after the block, or on SIGTERM or SIGHUP."""
    temporary = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.tmp")
    on_main = threading.current_thread() is threading.main_thread()
    caught = [n for n in _FATAL_SIGNALS if on_main and signal.getsignal(n) == signal.SIG_DFL]
    _temporaries[temporary] = os.getpid()
    for number in caught:
        signal.signal(number, _clean_up_and_die)
    try:
        try:
            stream = temporary.open("xb")
        except OSError as error:
            raise OSError(error.errno, error.strerror, os.fspath(name)) from None
        with stream:
            yield temporary, stream
    finally:
        with suppress(OSError):
            temporary.unlink()
        del _temporaries[temporary]
        for number in caught:
            signal.signal(number, signal.SIG_DFL)


def _clean_up_and_die(number: int, _: object) -> None:
    for temporary, owner in list(_temporaries.items()):
        if owner == os.getpid():
            with suppress(OSError):
                temporary.unlink()
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
