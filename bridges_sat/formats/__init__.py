"""Text to boards and back. docs/input.md describes the formats.

`walk` goes through the lines of a text. A format that names itself, such as a game ID or our JSON,
goes to its own reader. Anything else becomes a `table` of cells: from rows of text by `blocks`, or
from code and data by `brackets` and `search`. `shapes` then says whether that table is a `grid` or
a list of `islands`, or refuses it. No reader asks whether a board adds up or can be solved.
"""

from bridges_sat.formats.answers import answer_for
from bridges_sat.formats.comments import rules_set_by
from bridges_sat.formats.entry import Entry, Item, ReadOptions
from bridges_sat.formats.lines import MAX_BYTES, next_bytes, text_of
from bridges_sat.formats.quick import lone_grid
from bridges_sat.formats.signs import CLUES, WATER, plain
from bridges_sat.formats.stored import from_json, to_json
from bridges_sat.formats.walk import read_bytes, read_text
from bridges_sat.formats.writers import Outline

__all__ = ["CLUES", "MAX_BYTES", "WATER", "Entry", "Item", "ReadOptions", "answer_for", "plain"]
__all__ += ["from_json", "lone_grid", "next_bytes", "read_bytes", "read_text", "rules_set_by"]
__all__ += ["Outline", "text_of", "to_json"]
