"""Lines of text on a PDF page: measured, wrapped, cut short and drawn, in any mix of fonts."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from bridges_sat.drawing.canvas import Painter
from bridges_sat.drawing.faces import Face
from bridges_sat.drawing.fonts import FontStack, one_line, register

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
MAX_LINE_LENGTH = 300
"""More characters than any line has room for."""

_CJK = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
_OPENING, _CLOSING = "「『\uff08", "、。」』ーっゃゅょッャュョ\uff09\uff0c\uff01\uff1f\uff1a"
_UNBREAKABLE = re.compile(
    f"(?:[{_OPENING}]*(?:[ァ-ヶー]+|[{_CJK}])|(?:« |[0-9]+ )?[^ {_CJK}]+)"
    f"(?:[{_CLOSING}]| [?!:;»](?= |$))* ?",
)
"""What stays on one line: a word, a number with its noun, French punctuation with its word, a
word in katakana, or any other CJK character with its punctuation."""
_ASTRAL = re.compile("([\U00010000-\U0010ffff])")


class Typeface:
    """Text in one weight. `repertoire` holds every character that it will be asked to set."""

    def __init__(self, fonts: FontStack, repertoire: str) -> None:
        self.fonts, self._repertoire = fonts, repertoire
        self._names: dict[Face, str] = {}
        self._widths: dict[str, float] = {}

    def width(self, text: str, size: float) -> float:
        if text not in self._widths:
            self._widths[text] = sum(face.advance(run) for face, run in self.fonts.runs(text))
        return self._widths[text] * size

    def draw(
        self, painter: Painter, x: float, y: float, text: str, size: float, align: float = LEFT
    ) -> None:
        text = one_line(text)
        x -= align * self.width(text, size)
        for face, run in self.fonts.runs(text):
            for piece in filter(None, _ASTRAL.split(run)):
                if _ASTRAL.match(piece):  # as text, reportlab would give it a broken code
                    painter.shape(face.outline(piece), x, y, size, size)
                else:
                    if face not in self._names:
                        self._names[face] = register(face, self._repertoire)
                    painter.canvas.setFont(self._names[face], size)
                    painter.canvas.drawString(x, y, piece)
                x += face.advance(piece) * size

    def cut(self, text: str, size: float, room: float) -> str:
        """The text, or as much as fits before "...", or nothing."""
        text = one_line(text)[:MAX_LINE_LENGTH]
        if self.width(text, size) <= room:
            return text
        while text and self.width(text + "...", size) > room:
            text = text[: len(text) - 1 - len(text) // 40].rstrip()
        return text + "..." if text else ""

    def wrapped(self, text: str, size: float, room: float, max_lines: int = 0) -> list[str]:
        """With `max_lines`, the last line is cut short if the text needs more."""
        lines = [""]
        for piece in self._pieces(one_line(text), size, room):
            if lines[-1] and self.width((lines[-1] + piece).rstrip(), size) > room:
                lines.append("")
            lines[-1] += piece
        if 0 < max_lines < len(lines):
            lines[max_lines - 1 :] = [self.cut("".join(lines[max_lines - 1 :]), size, room)]
        return [line.rstrip() for line in lines if line]

    def fitted(self, text: str, size: float, room: float, height: float) -> Fitted:
        """Wrapped, and made smaller until no word is broken and the lines fit in `height`."""
        text = one_line(text)
        words = _UNBREAKABLE.findall(text)
        widest = max((self.width(word.rstrip(), 1) for word in words), default=0)
        while size > 8:
            if widest * size <= room and len(self.wrapped(text, size, room)) * size <= height:
                break
            size *= 0.9
        return Fitted(self.wrapped(text, size, room, max(1, int(height / size))), size)

    def _pieces(self, text: str, size: float, room: float) -> Iterator[str]:
        for word in _UNBREAKABLE.findall(text):
            if self.width(word.rstrip(), size) <= room:
                yield word
            else:
                yield from word


class Fitted(NamedTuple):
    lines: list[str]
    size: float


class Typefaces(NamedTuple):
    plain: Typeface
    bold: Typeface
    display: Typeface
    """For the title, the preface, and the puzzles' names and bylines."""
