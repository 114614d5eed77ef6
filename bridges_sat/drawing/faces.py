"""Font files: where they are installed, and the shapes of their characters. Needs `print`."""

from __future__ import annotations

import hashlib
import io
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import reportlab
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.basePen import BasePen
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

from bridges_sat.model.errors import PuzzleError

BUNDLED = Path(reportlab.__file__).with_name("fonts")
SUFFIXES = (".ttf", ".otf", ".ttc")
_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/FontStack",
    "/Library/FontStack",
    "~/Library/FontStack",
    "C:/Windows/FontStack",
    "~/AppData/Local/Microsoft/Windows/FontStack",
)
_FAMILY, _STYLE, _FULL_NAME, _POSTSCRIPT_NAME = 1, 2, 4, 6
# Bits of `fsType`, in which a font's OS/2 table states its licence.
_USAGE_BITS, _RESTRICTED, _NO_SUBSETTING, _BITMAPS_ONLY = 0xE, 0x2, 0x100, 0x200

Segment = tuple[str, Sequence[tuple[float, float]]]
"""A step of a path, by SVG's letters M, L, C and Z, and its points."""


class Face:
    """One font file. Lengths are in ems, and y runs upwards."""

    def __init__(self, path: Path) -> None:
        self.path, self.data = path, path.read_bytes()
        self.digest = hashlib.sha256(self.data).hexdigest()[:16]
        with self._reading():
            self._font = font = TTFont(io.BytesIO(self.data), fontNumber=0)
            for table in font.reader.tables:  # a file that is cut short fails here
                font.reader[table]
            self._names: dict[int, str] = font.getBestCmap() or {}
            self._glyphs = font.getGlyphSet()
            self._em: int = font["head"].unitsPerEm
            self.family: str = font["name"].getBestFamilyName() or path.stem
            self._fs_type: int = font["OS/2"].fsType if "OS/2" in font else 0

    @property
    def embedding_ban(self) -> str | None:
        """How the licence forbids what SVG and PDF embed, which is a subset of the outlines."""
        if self._fs_type & _USAGE_BITS == _RESTRICTED:  # of several usage bits, the laxest counts
            return "forbids embedding it"
        if self._fs_type & _BITMAPS_ONLY:
            return "forbids embedding it, except as bitmaps"
        if self._fs_type & _NO_SUBSETTING:
            return "forbids embedding only the characters that are used"
        return None

    def require_embeddable(self) -> None:
        if self.embedding_ban:
            message = f"this font's licence {self.embedding_ban}. Give another."
            raise PuzzleError(message, source=str(self.path))

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except Exception:  # fontTools raises whatever a damaged table leads it into
            raise PuzzleError(
                "this is not a TrueType font or an OpenType one. Give a .ttf or .otf file.",
                source=str(self.path),
            ) from None

    def has(self, text: str) -> bool:
        return all(self._names.get(ord(c), ".notdef") != ".notdef" for c in text)

    def require_characters(self, text: str) -> None:
        for c in text:
            if not self.has(c):
                raise PuzzleError(f"this font has no '{c}'. Give another.", source=str(self.path))

    def advance(self, text: str) -> float:
        return float(sum(self._glyph(c).width for c in text) / self._em)

    def middle(self, text: str) -> float:
        """The height of the bounding box's middle. Old-style digits hang below the baseline."""
        pen = BoundsPen(None)
        self._draw(text, pen)
        return float(pen.bounds[1] + pen.bounds[3]) / 2 if pen.bounds else 0

    def outline(self, text: str) -> list[Segment]:
        pen = _SegmentPen()
        self._draw(text, pen)
        return pen.segments

    def subset(self, text: str) -> bytes:
        """A TrueType font of just these characters, whatever kind of outlines the file has."""
        self.require_embeddable()
        characters = sorted(c for c in {" ", *text} if self.has(c))
        glyphs, metrics = {".notdef": TTGlyphPen(None).glyph()}, {".notdef": (self._em // 2, 0)}
        for c in characters:
            pen, name = TTGlyphPen(None), f"u{ord(c):04X}"
            curves = Cu2QuPen(pen, 0.5, reverse_direction="glyf" not in self._font)
            self._draw(c, TransformPen(curves, (self._em, 0, 0, self._em, 0, 0)))
            glyphs[name] = pen.glyph()
            glyphs[name].recalcBounds(None)
            metrics[name] = round(self._glyph(c).width), glyphs[name].xMin
        builder = FontBuilder(self._em)
        builder.updateHead(created=self._font["head"].created, modified=self._font["head"].modified)
        builder.setupGlyphOrder(list(glyphs))
        builder.setupCharacterMap({ord(c): f"u{ord(c):04X}" for c in characters})
        builder.setupGlyf(glyphs)
        builder.setupHorizontalMetrics(metrics)
        ascent, descent = self._font["hhea"].ascent, self._font["hhea"].descent
        builder.setupHorizontalHeader(ascent=ascent, descent=descent)
        # reportlab takes two fonts of one name for the same font.
        tag = hashlib.sha256(f"{self.digest}{characters}".encode()).hexdigest()[:8]
        name = "".join(c for c in self.family if c.isascii() and c.isalnum())[:40] + f"-{tag}"
        builder.setupNameTable({"familyName": name, "styleName": "Regular", "psName": name})
        builder.setupOS2(
            sTypoAscender=ascent,
            sTypoDescender=descent,
            usWinAscent=abs(ascent),
            usWinDescent=abs(descent),
            fsType=self._fs_type,
        )
        builder.setupPost()
        stream = io.BytesIO()
        builder.save(stream)
        return stream.getvalue()

    def _glyph(self, character: str) -> Any:
        with self._reading():
            return self._glyphs[self._names[ord(character)]]

    def _draw(self, text: str, pen: Any) -> None:
        x, scale = 0.0, 1 / self._em
        for c in text:
            glyph, recording = self._glyph(c), DecomposingRecordingPen(self._glyphs)
            with self._reading():
                glyph.draw(recording)
            recording.replay(TransformPen(pen, (scale, 0, 0, scale, x, 0)))
            x += glyph.width * scale


class _SegmentPen(BasePen):  # type: ignore[misc]  # fontTools has no annotations
    def __init__(self) -> None:
        super().__init__()
        self.segments: list[Segment] = []

    def _moveTo(self, point: tuple[float, float]) -> None:
        self.segments.append(("M", [point]))

    def _lineTo(self, point: tuple[float, float]) -> None:
        self.segments.append(("L", [point]))

    def _curveToOne(self, *points: tuple[float, float]) -> None:
        self.segments.append(("C", points))

    def _closePath(self) -> None:
        self.segments.append(("Z", []))


def face(font: str | os.PathLike[str] | None) -> Face:
    """From a file or the name of an installed font. With none, the bundled Bitstream Vera."""
    path = BUNDLED / "Vera.ttf" if font is None else Path(font)
    if not path.is_file():
        path = _by_name(os.fspath(path))
    status = path.stat()
    return _opened(path.absolute(), status.st_size, status.st_mtime_ns)


@lru_cache(maxsize=16)
def _opened(path: Path, *version: int) -> Face:
    """`version` is only part of the cache's key, so that a changed file is read again."""
    return Face(path)


@cache
def installed() -> list[Path]:
    return [
        Path(folder, name)
        for root in _FOLDERS
        for folder, _, names in sorted(os.walk(os.path.expanduser(root)))
        for name in sorted(names)
        if name.lower().endswith(SUFFIXES)
    ]


@cache
def _by_name(name: str) -> Path:
    """Such as "Georgia", "Georgia Bold" or "Georgia-Bold"."""
    if not name.lower().endswith(SUFFIXES):
        wanted = _letters_and_digits(name)
        for path in sorted(
            installed(), key=lambda path: wanted[:4] not in _letters_and_digits(path.stem)
        ):
            # A file that can't be read is not the one that is sought.
            with suppress(Exception), TTFont(path, fontNumber=0, lazy=True) as font:
                names = font["name"].getDebugName
                known = [names(_FULL_NAME), names(_POSTSCRIPT_NAME)]
                known.append(f"{names(_FAMILY)} {names(_STYLE)}")
                if {wanted, f"{wanted}regular"} & {
                    _letters_and_digits(each) for each in known if each
                }:
                    return path
    raise PuzzleError(
        "there is no such font file, and no installed font has this name. "
        "Give a .ttf or .otf file.",
        source=name,
    )


def _letters_and_digits(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))
