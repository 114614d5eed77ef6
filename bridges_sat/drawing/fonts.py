"""Embedded fonts for a PDF's text, and an error where none has a character.

Left to itself, reportlab prints a box for a missing character and says nothing.
"""

from __future__ import annotations

import hashlib
import io
import os
import struct
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import groupby
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from bridges_sat.drawing.faces import BUNDLED, Face, face, installed
from bridges_sat.model.errors import PuzzleError

FALLBACKS = (
    "DejaVuSans.ttf",
    "NotoSans-Regular.ttf",
    "Arial Unicode.ttf",
    "arial.ttf",
    "ipag.ttf",
    "wqy-microhei.ttc",
    "msgothic.ttc",
    "msyh.ttc",
    "malgun.ttf",
    "YuGothR.ttc",
    "NotoSansCJK-Regular.ttc",
    "Hiragino Sans GB.ttc",
    "AppleSDGothicNeo.ttc",
    "DroidSansFallbackFull.ttf",
    "NanumGothic.ttf",
    "NotoEmoji-Regular.ttf",
    "NotoSansSymbols2-Regular.ttf",
    "Symbola.ttf",
    "Symbola_hint.ttf",
    "seguisym.ttf",
    "Apple Symbols.ttf",
)
"""Fonts that Linux, macOS or Windows often has, tried for text that the book's own can't set.
Colour emoji are pictures and not outlines, so their fonts are of no use."""
BOLD_FALLBACKS = ("DejaVuSans-Bold.ttf", "NotoSans-Bold.ttf", "arialbd.ttf")

_SHAPED = range(0x0900, 0x0E00), range(0x0F00, 0x10A0), range(0x1780, 0x18B0)
"""The scripts of India, Tibet, Myanmar, Cambodia and Mongolia, whose letters join and reorder."""
_INVISIBLE = dict.fromkeys([0xAD, 0x200B, 0x200D, 0xFE0E, 0xFE0F, 0xFEFF, *range(0x1F3FB, 0x1F400)])
"""Hyphenation points, joiners, and the marks that choose an emoji's look and skin tone."""


class FontStack:
    """A preferred font, and behind it the bundled one and those of the system."""

    def __init__(self, preferred: str | os.PathLike[str] | None = None, bold: bool = False) -> None:
        self._bold = bold
        self._faces = [] if preferred is None else [face(preferred)]
        for font in self._faces:
            font.require_embeddable()
        self._faces.append(face(BUNDLED / "VeraBd.ttf" if bold else None))
        self._unopened: list[Path] | None = None

    def runs(self, text: str) -> list[tuple[Face, str]]:
        """The text in pieces, each with its font. Call `check` on it first.

        Characters of one script share a font where one has them all, so that no word mixes fonts.
        """
        scripts = {
            script: "".join(c for c in text if _script(c) == script)
            for script in map(_script, {*text})
        }
        shared = {script: self._first_with(characters) for script, characters in scripts.items()}
        chosen = [(shared[_script(c)] or self._first_with(c), c) for c in text]
        pieces = groupby(chosen, lambda pair: pair[0])
        return [(font, "".join(c for _, c in pairs)) for font, pairs in pieces if font]

    def missing(self, text: str) -> list[str]:
        return [c for c in dict.fromkeys(text) if _needs_shaping(c) or not self._first_with(c)]

    def check(self, text: str, what: str) -> None:
        """`what` names the text in an error."""
        missing = self.missing(text)
        for c in filter(_needs_shaping, missing):
            raise PuzzleError(
                f"{what} has {describe_character(c)}, and a book can't set a script that joins its "
                "letters or runs from right to left. Use another script."
            )
        if missing:
            raise PuzzleError(
                f"{what} has {describe_character(missing[0])}, and no font found here can set it. "
                "Leave it out, or give a font that can, with --font FILE.ttf."
            )

    def _first_with(self, text: str) -> Face | None:
        return next((font for font in self._candidates() if font.has(text)), None)

    def _candidates(self) -> Iterator[Face]:
        """The system's fonts are opened only when they are needed."""
        yield from self._faces
        if self._unopened is None:
            self._unopened = _installed_among(
                BOLD_FALLBACKS + FALLBACKS if self._bold else FALLBACKS
            )
        while self._unopened:
            with suppress(PuzzleError, OSError):
                font = face(self._unopened.pop(0))
                if not font.embedding_ban:
                    self._faces.append(font)
                    yield font


def one_line(text: str) -> str:
    """The text on one line and in NFC, since reportlab does not position combining accents."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_INVISIBLE).split())


def describe_character(character: str) -> str:
    code = f"U+{ord(character):04X}"
    return f"'{character}' ({code})" if character.isprintable() else code


def register(font: Face, text: str) -> str:
    """Register a font with reportlab, and return its name there. `text` is all that it may set.

    reportlab reads only TrueType outlines, so a font with others is converted.
    """
    font.require_embeddable()
    with suppress(TTFError, struct.error, LookupError, ValueError):
        return _register_file(font.data)
    return _register_file(font.subset(text))


@cache
def _register_file(data: bytes) -> str:
    name = hashlib.sha256(data).hexdigest()[:16]
    font = TTFont(name, io.BytesIO(data))
    font.face.makeSubset([ord(" ")])  # a damaged file would else fail as the PDF is saved
    pdfmetrics.registerFont(font)
    return name


def _script(c: str) -> str:
    """A rough one: a font seldom covers more than one of these."""
    if unicodedata.category(c) == "So":
        return "symbol"
    return "East Asian" if unicodedata.east_asian_width(c) in ("W", "F") else "letter"


def _needs_shaping(c: str) -> bool:
    return unicodedata.bidirectional(c) in ("R", "AL") or any(ord(c) in r for r in _SHAPED)


def _installed_among(names: tuple[str, ...]) -> list[Path]:
    found = {path.name: path for path in installed()}
    return [found[name] for name in names if name in found]
