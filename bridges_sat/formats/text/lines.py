"""From bytes to lines, a piece at a time, in whatever encoding the text was saved."""

import codecs
import io
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import takewhile
from typing import BinaryIO

from bridges_sat.formats.text.one_line import stands_alone
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import MAX_SIDE
from bridges_sat.support.patterns import pattern

_CONTROL = pattern("[\x00-\x08\x0e-\x19]", "\0")
_COLOUR = pattern(r"\x1b\[[0-9;]*m", "\x1b[1;31m")  # copied from a terminal
_NOT_UTF8 = pattern("[\udc80-\udcff]+", "\udcb7")
MAX_BYTES = 64 << 20
_MAX_LINE = MAX_SIDE * (MAX_SIDE + 10)
"""The largest board as `row/row/row`. Only JSON and lists need longer lines."""
_PIECE = 1 << 16
_BINARY = {
    b"PK\x03\x04": "a workbook or a zip archive. Save the sheet as CSV, or unpack the archive",
    b"\xd0\xcf\x11\xe0": "an Office file. Save it as CSV or as text",
    b"\x1f\x8b": "compressed. Unpack it, or pipe it through zcat",
    b"%PDF": "a PDF. Leave out any --from",
    b"\x89PNG": "a picture. Leave out any --from",
    b"\xff\xd8\xff": "a picture. Leave out any --from",
}


class Lines:
    """The lines still to be read. Only those that have been peeked at are held in memory."""

    def __init__(self, pieces: Iterator[str]) -> None:
        self.number = 1
        """The line that `peek()` gives."""
        self._pieces = pieces
        self._held: list[str] = []
        self._next = 0
        self._unfinished: list[str] = []
        self._length = 0

    def peek(self, ahead: int = 0) -> str | None:
        """A line without its ending, or None past the last."""
        while self._next + ahead >= len(self._held):
            if not self._fill():
                return None
        return self._held[self._next + ahead]

    def run(self, row: Callable[[str], object], ahead: int = 0) -> list[str]:
        """The lines from `ahead` on that pass a test, up to one more than a board can have."""
        found: list[str] = []
        while len(found) <= MAX_SIDE and self.peek(ahead + len(found)) is not None:
            start = self._next + ahead + len(found)
            held = self._held[start : start + 64]
            passed = list(takewhile(row, held))
            found += passed
            if len(passed) < len(held):
                break
        return found

    def drop(self, count: int = 1) -> None:
        """Pass over lines that have been peeked at."""
        self._next += count
        self.number += count

    def give_up(self, error: PuzzleError) -> PuzzleError:
        """Pass over the rest of a bad puzzle, up to a blank line or a puzzle of one line. Gives
        the error to raise, which ends the reading if there is no such line in sight."""
        for passed in range(100_000):
            line = self.peek() or ""
            if not line.strip() or (passed and stands_alone(line)):
                return error
            self.drop()
        return Unreadable(f"{error.message} The rest was not read.", error.line, error.column)

    def _fill(self) -> bool:
        del self._held[: self._next]
        self._next = 0
        for piece in self._pieces:
            suspect = "\0" in piece or (self.number == 1 and not self._unfinished)
            control = _CONTROL.search(piece) if suspect else None
            if control:
                line = self.number + len(self._held) + piece.count("\n", 0, control.start())
                raise Unreadable("this is a binary file, not text. Save it as plain text.", line)
            piece = _COLOUR.sub("", piece) if "\x1b" in piece else piece
            # A byte-order mark turns up in the middle where files were joined.
            *whole, rest = piece.replace("\ufeff", "").replace("\x1a", "").split("\n")
            if whole:
                whole[0] = "".join([*self._unfinished, whole[0]])
                self._held += whole
                self._unfinished, self._length = [rest], len(rest)
                return True
            self._unfinished.append(rest)
            self._length += len(rest)
            if self._length - len(rest) <= _MAX_LINE < self._length:
                self._refuse_unless_bracketed()
        last = "".join(self._unfinished)
        self._unfinished = []
        if last:
            self._held.append(last)
        return bool(last)

    def _refuse_unless_bracketed(self) -> None:
        if set("".join(self._unfinished)[:200]).isdisjoint("[{"):
            raise Unreadable(
                f"this line is longer than any board within the limit of {MAX_SIDE:,} cells a "
                "side. The rest was not read.",
                self.number + len(self._held),
            )


class Unreadable(PuzzleError):
    """A fault after which nothing more can be read from the source."""


def _check_length(length: int) -> None:
    if length > MAX_BYTES:
        raise Unreadable(f"the input is over the limit of {MAX_BYTES >> 20} MiB. Split it.")


def pieces_of_text(text: str) -> Iterator[str]:
    _check_length(len(text))
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    for start in range(0, len(text), _PIECE):
        yield text[start : start + _PIECE]


def _read(stream: BinaryIO) -> bytes:
    data: bytes = getattr(stream, "read1", stream.read)(_PIECE)  # does not wait for a pipe to fill
    return data


def first_bytes(stream: BinaryIO) -> bytes:
    data = _read(stream)
    while 0 < len(data) < 12 and not data.endswith(b"\n") and (more := _read(stream)):
        data += more
    return data


def pieces_of_stream(stream: BinaryIO, start: bytes = b"") -> Iterator[str]:
    """`start` is what has been read from the stream already."""
    with suppress(OSError, AttributeError):
        here = stream.tell()  # a pipe can't tell, and is measured as it comes
        end = stream.seek(0, io.SEEK_END)
        stream.seek(here)
        _check_length(len(start) + end - here)
    data = start or first_bytes(stream)
    for magic, what in _BINARY.items():
        if data.startswith(magic):
            raise Unreadable(f"this is a binary file, not text: it is {what}.")
    encoding = _encoding(data)
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), True)
    length = 0
    while data:
        length += len(data)
        _check_length(length)
        yield _mend(decoder.decode(data))
        data = _read(stream)
    yield _mend(decoder.decode(b"", final=True))


def _encoding(start: bytes) -> str:
    for encoding in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"):
        if start.startswith("\ufeff".encode(encoding)):
            return encoding
    zeros = [byte == 0 for byte in start[:4]]  # UTF-16 without a mark
    if zeros == [False, True, False, True]:
        return "utf-16-le"
    return "utf-16-be" if zeros == [True, False, True, False] else "utf-8"


def _mend(text: str) -> str:
    """Read the bytes that are not UTF-8 as Windows-1252."""
    return (
        text
        if text.isascii()
        else _NOT_UTF8.sub(
            lambda bad: bad[0].encode(errors="surrogateescape").decode("cp1252", "replace"), text
        )
    )
