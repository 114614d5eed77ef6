"""Embedded TrueType fonts for a PDF, and an error where none has a character.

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
from pathlib import Path
from typing import cast

import reportlab
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from bridges_sat.errors import PuzzleError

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
)
"""Fonts that Linux, macOS or Windows often has, tried for text that the book's own can't set."""

_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "C:/Windows/Fonts",
)
_SHAPED = range(0x0900, 0x0E00), range(0x0F00, 0x10A0), range(0x1780, 0x18B0)
"""The scripts of India, Tibet, Myanmar, Cambodia and Mongolia, whose letters join and reorder."""


class Fonts:
    """`plain` and `bold` set our own words. `for_text` picks a font for the user's."""

    def __init__(self, preferred: str | os.PathLike[str] | None = None) -> None:
        bundled = Path(reportlab.__file__).with_name("fonts")
        self.plain, self.bold = _load(bundled / "Vera.ttf"), _load(bundled / "VeraBd.ttf")
        self._first = [self.plain] if preferred is None else [_load(Path(preferred)), self.plain]

    def for_text(self, text: str, what: str) -> str:
        """The first font that has every character. `what` names the text in an error."""
        for c in text:
            if unicodedata.bidirectional(c) in ("R", "AL") or any(ord(c) in r for r in _SHAPED):
                raise PuzzleError(
                    f"{what} has {_described(c)}, and a book can't set a script that joins its "
                    "letters or runs from right to left. Use another script."
                )
        gaps = []
        for font in self._candidates():
            glyphs = cast(TTFont, pdfmetrics.getFont(font)).face.charToGlyph
            gaps.append([c for c in text if not glyphs.get(ord(c))])
            if not gaps[-1]:
                return font
        raise PuzzleError(
            f"{what} has {_described(min(gaps, key=len)[0])}, and no font found here can set it "
            "with the rest. Give a TrueType font that can, with --font FILE.ttf."
        )

    def _candidates(self) -> Iterator[str]:
        yield from self._first
        for path in _installed():
            with suppress(PuzzleError, OSError):
                yield _load(path)


def tidied(text: str) -> str:
    """On one line, with accents composed, since they are not placed over their letters."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def _described(character: str) -> str:
    code = f"U+{ord(character):04X}"
    return f"'{character}' ({code})" if character.isprintable() else code


@cache
def _installed() -> list[Path]:
    found = {
        name: Path(folder, name)
        for root in _FOLDERS
        for folder, _, names in sorted(os.walk(os.path.expanduser(root)))
        for name in names
    }
    return [found[name] for name in FALLBACKS if name in found]


def _load(path: Path) -> str:
    """Register a font, under a name that comes from its bytes."""
    data = path.read_bytes()
    name = hashlib.sha256(data).hexdigest()[:16]
    if name not in pdfmetrics.getRegisteredFontNames():
        try:
            font = TTFont(name, io.BytesIO(data))
            font.face.makeSubset([ord(" ")])  # a damaged file would else fail as the PDF is saved
        except (TTFError, struct.error, LookupError, ValueError):
            raise PuzzleError(
                "this is not a TrueType font that can be embedded. Give a .ttf file.",
                source=str(path),
            ) from None
        pdfmetrics.registerFont(font)
    return name
