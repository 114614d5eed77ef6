"""Lists whose islands are spelt so that they look like rows, or like nothing else we know.

    004      0/0/4      0-0-4      A1 4      r1c1=4      A 0 0 4      0,0,4|2,0,3

One spelling must cover a whole block, and the list must be sounder than its rows as a board.
"""

import re

from bridges_sat.formats.text import cells, lined
from bridges_sat.formats.text.ahead import line_at
from bridges_sat.formats.text.entry import Context, Entry
from bridges_sat.formats.text.fields import Numbers, integers
from bridges_sat.formats.text.island_lists import Listed, is_list, list_faults
from bridges_sat.formats.text.looks import SIZE_LINE, are_ours
from bridges_sat.formats.text.table import MAX_TEXT_SIDE
from bridges_sat.support.patterns import pattern

_CHESS = pattern(r"([A-Za-z])[ ,;]*([0-9]{1,3})[ \t,;:=]+([0-9]{1,2})", "A1 4", "a,1,4")
_NUMBERED = pattern(r"(?i)r([0-9]{1,3})c([0-9]{1,3})[ \t,;:=]+([0-9]{1,2})", "r1c1=4")
_ASSIGNED = pattern(r"\w+\[([0-9]{1,3})(?:\]\[|, ?)([0-9]{1,3})\] ?= ?([0-9]{1,2})", "a[0][2] = 3")
_SPELLINGS = (
    pattern("([0-9])([0-9])([1-9])", "004"),
    pattern("([0-9]{2})([0-9]{2})([1-9]|0[1-9])", "00004"),
    pattern(r"([0-9]{1,3}) ?[-/:|._] ?([0-9]{1,3}) ?[-/:|._=] ?([0-9]{1,2})", "0/0/4"),
    pattern(r"([0-9]{1,3}),([0-9]{1,3})[,:=]([0-9]{1,2})(?=[|/ ;]|$)", "0,0:4"),
    _NUMBERED,
    _ASSIGNED,
    pattern(r"[A-Za-z]\w?[ ,;:]+([0-9]{1,3})[ ,;]+([0-9]{1,3})[ ,;]+([0-9]{1,2})", "A 0 0 4"),
    _CHESS,
)
_BETWEEN = pattern(r"[\s,;|/]+|$", ", ")


def is_next(context: Context) -> bool:
    return _peek(context) is not None


def read(context: Context) -> Entry | None:
    found = _peek(context)
    if not found:
        return None
    listed, end = found
    context.lines.drop(end)
    context.note_once(
        "each group of numbers was read as an island: two coordinates and a clue. If these are "
        "the rows of a board, use --from grid or --from csv."
    )
    return lined.entry(context, listed)


def _peek(context: Context) -> tuple[Listed, int] | None:
    """The list, and how far ahead the line after it is."""
    lines = context.lines
    first = line_at(lines, 0).strip()
    for spelling in _SPELLINGS:
        start = 1 if SIZE_LINE.fullmatch(first) and not _records(spelling, first) else 0
        texts: list[str] = []
        records: list[Numbers] = []
        while len(texts) < MAX_TEXT_SIDE and (text := line_at(lines, start + len(texts)).strip()):
            more = _records(spelling, text)
            if not more or lined.BARE.fullmatch(text):
                break
            texts.append(text)
            records += more
        end = start + len(texts)
        context.unlisted_until = max(context.unlisted_until, lines.number + end)
        if len(records) < 2 or line_at(lines, end).strip()[:1].isalnum():
            continue
        if context.format == "islands" or _wins(context, texts, records):
            sides = integers(first.replace("x", " "))[:2] if start else []
            reach = max(number for record in records for number in record[:2])
            fits = sides and reach <= min(sides) == max(sides) <= reach + 2
            order = (
                "column"
                if spelling is _CHESS
                else "row"
                if spelling in (_NUMBERED, _ASSIGNED)
                else ""
            )
            size = {"size": sides[0]} if fits else {}
            return Listed(records, order, size, first=1 if spelling is _CHESS else None), end
    return None


def _records(spelling: re.Pattern[str], text: str) -> list[Numbers]:
    """None unless they are all of the line. Letters count from 1."""
    records: list[Numbers] = []
    at = 0
    while at < len(text):
        island = spelling.match(text, at)
        gap = island and _BETWEEN.match(text, island.end())
        if not island or not gap:
            return []
        records.append([int(s) if s.isdigit() else ord(s.lower()) - 96 for s in island.groups()])
        at = gap.end()
    return records


def _wins(context: Context, texts: list[str], records: list[Numbers]) -> bool:
    rules, count = context.rules_in_force(), len(records)
    ours = are_ours(*texts) and len(texts) > 1
    if ours and (count < 6 or len(texts) < count or list_faults(records, rules)):
        return False
    if list_faults(records, rules) > (0 if count < 6 else 2 + count // 8):
        return False
    rows = cells.islands_among([cells.split(text) for text in texts])
    return is_list(records, rows, rules, ours=ours or (count < 4 and not texts[0][0].isalpha()))
