"""Puzzles as text: reading with detection, and writing. docs/formats.md describes each format.

`lines` decodes the input, `reading` walks through it, `detect` says what starts at a line, and the
module of that format, loaded when first needed, takes the lines of one puzzle.
"""

from __future__ import annotations

from bridges_sat.formats.detect import looks_inline
from bridges_sat.formats.entry import Entry, answer_for
from bridges_sat.formats.reading import load, parse, parse_answer, read_file, read_stream, read_text
from bridges_sat.formats.registry import (
    READABLE,
    WRITABLE,
    format_of_suffix,
    from_json,
    holds_bridges,
    separator,
    to_json,
    write,
)

__all__ = [
    "READABLE",
    "WRITABLE",
    "Entry",
    "answer_for",
    "format_of_suffix",
    "from_json",
    "holds_bridges",
    "load",
    "looks_inline",
    "parse",
    "parse_answer",
    "read_file",
    "read_stream",
    "read_text",
    "separator",
    "to_json",
    "write",
]
