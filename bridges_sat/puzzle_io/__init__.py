"""Puzzles in and out, in every format: text, pictures, pages and DIMACS."""

from bridges_sat.formats import Entry, from_json, to_json
from bridges_sat.puzzle_io.catalog import FORMATS, READABLE, WRITABLE, format_named
from bridges_sat.puzzle_io.format import Format
from bridges_sat.puzzle_io.reading import (
    ReadingWarning,
    load,
    parse,
    parse_answer,
    passed_over,
    read_file,
    read_folder,
    read_stream,
    read_text,
    size_named,
)
from bridges_sat.puzzle_io.writing import write, write_part

__all__ = ["FORMATS", "READABLE", "WRITABLE", "Entry", "Format", "ReadingWarning", "format_named"]
__all__ += ["from_json", "load", "parse", "parse_answer", "passed_over", "to_json", "write"]
__all__ += ["read_file", "read_folder", "read_stream", "read_text", "write_part"]
__all__ += ["size_named"]
