"""Every format that we read or write. docs/input.md describes them.

To add one, put `FORMATS = [Format(...)]` in a new file, and name that in `catalog`. `reading` and
`writing` work from that list. What the text formats share is in `bridges_sat.text`.
"""

from bridges_sat.formats.catalog import FORMATS, READABLE, WRITABLE, format_named
from bridges_sat.formats.reading import load, parse, parse_answer, read_file, read_stream, read_text
from bridges_sat.formats.writing import write
from bridges_sat.text.entry import Entry
from bridges_sat.text.stored import from_json, to_json

__all__ = ["FORMATS", "READABLE", "WRITABLE", "Entry", "format_named", "from_json", "to_json"]
__all__ += ["load", "parse", "parse_answer", "read_file", "read_stream", "read_text", "write"]
