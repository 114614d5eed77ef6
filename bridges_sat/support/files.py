"""Writing files without losing any."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def atomic_writer(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A stream that replaces `path` if the block ends well, and otherwise leaves it untouched."""
    target = Path(path)
    if target.exists() and not target.is_file():  # a device or a pipe can't be replaced
        with target.open("wb") as stream:
            yield stream
        return
    target = target.resolve()
    draft = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.tmp")
    try:
        stream = draft.open("xb")
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    try:
        with stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def write_atomically(path: str | os.PathLike[str], data: str | bytes) -> None:
    with atomic_writer(path) as stream:
        stream.write(data.encode() if isinstance(data, str) else data)
