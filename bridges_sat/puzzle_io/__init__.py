"""Puzzles in and out, in every format: text, pictures, pages and DIMACS."""

from bridges_sat.formats import (
    FORMATS,
    READABLE,
    WRITABLE,
    Entry,
    format_named,
    from_json,
    load,
    parse,
    parse_answer,
    read_file,
    read_stream,
    read_text,
    to_json,
    write,
)

__all__ = ["FORMATS", "READABLE", "WRITABLE", "Entry", "format_named", "from_json", "to_json"]
__all__ += ["load", "parse", "parse_answer", "read_file", "read_stream", "read_text", "write"]
