"""`islands`: an island a line, as three numbers in any punctuation, or under their names.

x,y,value      0 0 3      (0, 0): 3      x=0 y=0 n=3
0,0,3          2 0 3      (2, 0): 3      x=2 y=0 n=3
2,0,3

Lists inside brackets are found by `matrix`.
"""

from collections.abc import Iterator

from bridges_sat.formats import matrix
from bridges_sat.formats.format import Format
from bridges_sat.formats.text.entry import Context, Entry, Part
from bridges_sat.formats.text.lines import Lines
from bridges_sat.formats.text.looks import Opening


def _recognise(opening: Opening) -> object:
    text = opening.bare
    has_words = not set(text).isdisjoint(" ,;\t") and not set(text) <= set("0123456789. ,;\t")
    if not (has_words or text.startswith("FIELD")):
        return False
    from bridges_sat.formats.text import named_lists

    return named_lists.recognise(opening)


def has_headings(lines: Lines, ahead: int) -> bool:
    return bool(_recognise(Opening(lines, lines.peek(ahead) or "", ahead)))


def read(context: Context) -> Entry | Iterator[Part]:
    from bridges_sat.formats.text import named_lists, spelt

    return spelt.read(context) or named_lists.read(context) or matrix.read(context)


ISLANDS = Format("islands", "A list of islands", recognise=_recognise, read=read)
FORMATS = [ISLANDS]
