"""Text to boards and back. docs/input.md describes the formats."""

from bridges_sat.formats.apart import needs_wider_gap
from bridges_sat.formats.entry import Entry, Item, ReadOptions
from bridges_sat.formats.text.lines import MAX_BYTES
from bridges_sat.formats.text.signs import CLUES, WATER, plain
from bridges_sat.formats.text.stored import from_json, to_json
from bridges_sat.formats.walk import read_bytes, read_text, rules_set_by, text_of

__all__ = ["CLUES", "MAX_BYTES", "WATER", "Entry", "Item", "ReadOptions", "from_json", "to_json"]
__all__ += ["needs_wider_gap", "plain", "read_bytes", "read_text", "rules_set_by", "text_of"]
