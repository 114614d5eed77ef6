"""From bytes or a string to lines, a piece at a time, so that memory does not grow with a file."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO

from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import MAX_SIDE

MAX_BYTES = 64 << 20
_MAX_LINE = MAX_SIDE * (MAX_SIDE + 10)
"""The largest board as `row/row/row`. Only JSON and code need longer lines."""
_PIECE = 1 << 16
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_BINARY = {
    b"PK\x03\x04": "an Office file or a zip archive. Save it as CSV, text or PDF, or unpack it",
    b"\xd0\xcf\x11\xe0": "an Office file. Save it as CSV, text or PDF",
    b"\x1f\x8b": "compressed. Unpack it, or pipe it through zcat",
    b"%PDF": "a PDF. Leave out any --from",
    b"\x89PNG": "a picture. Leave out any --from",
    b"\xff\xd8\xff": "a picture. Leave out any --from",
}


class Unreadable(PuzzleError):
    """A fault after which nothing more can be read from the source."""


class Lines:
    """The lines still to be read. Only those that have been peeked at are held in memory."""

    def __init__(self, pieces: Iterator[str], *, is_pipe: bool = False) -> None:
        self.number = 1
        """The line that `peek()` gives."""
        self._pieces, self._is_pipe = pieces, is_pipe
        self._held: list[str] = []
        self._next = 0
        self._unfinished = ""

    @classmethod
    def of_text(cls, text: str) -> "Lines":
        _check_length(len(text))
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        return cls(text[start : start + _PIECE] for start in range(0, len(text), _PIECE))

    @classmethod
    def of_stream(cls, stream: BinaryIO, start: bytes = b"") -> "Lines":
        """`start` is what has been read from the stream already."""
        length = None
        with suppress(OSError, AttributeError):  # a pipe is measured as it comes
            here = stream.tell()
            length = len(start) + stream.seek(0, io.SEEK_END) - here
            stream.seek(here)
        return cls(_decoded(stream, start, length or 0), is_pipe=length is None)

    def peek(self, ahead: int = 0) -> str | None:
        """A line without its ending, or None past the last."""
        while self._next + ahead >= len(self._held):
            if not self._fill():
                return None
        return self._held[self._next + ahead]

    def drop(self, count: int = 1) -> None:
        """Pass over lines that have been peeked at."""
        self._next += count
        self.number += count

    def would_wait(self) -> bool:
        """Whether the next line has yet to come down a pipe."""
        return self._is_pipe and self._next >= len(self._held)

    def give_up(self, error: PuzzleError) -> PuzzleError:
        """Pass over the rest of a bad puzzle, up to a blank line. Gives the error to raise, which
        ends the reading if there is no such line in sight."""
        for _ in range(100_000):
            if not (self.peek() or "").strip():
                return error
            self.drop()
        return Unreadable(f"{error.message} The rest was not read.", error.line, error.column)

    def _fill(self) -> bool:
        del self._held[: self._next]
        self._next = 0
        parts, length = [self._unfinished], len(self._unfinished)
        for piece in self._pieces:
            if "\0" in piece:
                line = self.number + len(self._held) + piece.count("\n", 0, piece.index("\0"))
                raise Unreadable("this is a binary file, not text. Save it as plain text.", line)
            if "\x1b" in piece:  # colours, copied from a terminal
                piece = re.sub(r"\x1b\[[0-9;]*m", "", piece)
            # A byte-order mark turns up in the middle where files were joined.
            parts.append(piece.replace("\ufeff", "").replace("\x1a", ""))
            if "\n" in piece:
                *whole, self._unfinished = "".join(parts).split("\n")
                self._held += whole
                return True
            length += len(piece)
            if length > _MAX_LINE and set((parts[0] + parts[1])[:200]).isdisjoint("[{<"):
                raise Unreadable(
                    f"this line is longer than any board within the limit of {MAX_SIDE:,} cells a "
                    "side. The rest was not read.",
                    self.number + len(self._held),
                )
        last, self._unfinished = "".join(parts), ""
        self._held += [last] if last else []
        return bool(last)


def text_of(source: str | BinaryIO) -> str:
    """A whole text, decoded, cleaned and limited as a puzzle's is."""
    lines = Lines.of_text(source) if isinstance(source, str) else Lines.of_stream(source)
    read = []
    while (line := lines.peek()) is not None:
        read.append(line)
        lines.drop()
    return "\n".join(read)


def next_bytes(stream: BinaryIO) -> bytes:
    """What a pipe has ready, up to the end of a line, or else a piece of a file."""
    data: bytes = getattr(stream, "read1", stream.read)(_PIECE)
    if 0 < len(data) < _PIECE and not data.endswith(b"\n"):
        data += stream.readline(_PIECE)
    return data


def _decoded(stream: BinaryIO, start: bytes, whole_length: int) -> Iterator[str]:
    _check_length(whole_length)
    data = start or next_bytes(stream)
    for magic, what in _BINARY.items():
        if data.startswith(magic):
            raise Unreadable(f"this is a binary file, not text: it is {what}.")
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    decoder, length = None, 0
    while data:
        length += len(data)
        _check_length(length)
        # ASCII needs no decoding, and loading chardet would double the time of a small run.
        if decoder is None and (not data.isascii() or b"\0" in data):
            import chardet

            encoding = chardet.detect(data, include_encodings=_ENCODINGS)["encoding"]
            decoder = codecs.getincrementaldecoder(encoding or "utf-8")("replace")
        yield newlines.decode(decoder.decode(data) if decoder else data.decode())
        data = next_bytes(stream)
    yield newlines.decode(decoder.decode(b"", final=True) if decoder else "", final=True)


def _check_length(length: int) -> None:
    if length > MAX_BYTES:
        raise Unreadable(f"the input is over the limit of {MAX_BYTES >> 20} MiB. Split it.")
