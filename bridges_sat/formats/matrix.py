"""`matrix`: boards inside source code or data of any language. Lists of islands are found too."""

from collections.abc import Iterator
from functools import partial

from bridges_sat.formats.format import Format
from bridges_sat.formats.text.blocks import peek_block, take
from bridges_sat.formats.text.comments import DIRECTIVE
from bridges_sat.formats.text.entry import Context, Entry, Part
from bridges_sat.formats.text.fields import integers
from bridges_sat.formats.text.looks import Opening, is_mostly_board
from bridges_sat.formats.text.one_line import has_link, stands_alone
from bridges_sat.formats.text.signs import plain
from bridges_sat.model.errors import PuzzleError
from bridges_sat.support.patterns import pattern

_DATA = pattern(
    r"(?:[A-Za-z][\w\[\]<>.:, ]{0,80}=[\w\[\]. ]{0,40}?|[\w.]*array(?=\()|- |')?"
    r"""(?:[\[{(]\|?\s*)++(?:$|["'%#/]|-?[0-9]+(?:\.0*)?\s*[,;\]}]|[0-9]+\.? +[-0-9_.]|None|null"""
    r"|[-_.*x]\s*,|\w+\s*[:=(])",
    *("board = [[2, 0", "[| 2, 0", "(0, 2, 3)"),
)
_CODE = pattern(
    r"[a-z][\w.]*\((?:$|[^()]*[,\[(]|[^()]*\)\s*(?:[.;]|:-|=>))"
    r"|[\w<>\[\]]+ \w+ = [\w.]+[(\[{<]|[A-Z]\w*\(\s*\w+\s*[,=]|:- |/\*|\"\"\"$"
    r"|#(?:const|define|include)\b|#!/|\(def\w* "
    r"|(?:import|from|package|module|using|include|def|class|public|static|const|let|var|val|int|"
    r"""array|export|function|fn|letting|language|param) [^\n]*(?:[=;{:.]|import)"""
    r"|import [\w.]+(?: as \w+)?$"
    r"""|[A-Za-z_]\w*+(?:\s*:[\w\[\]<>, ]+)?\s*(?:=|<-)\s*(?:$|[\[{("'`]|\w+\s*[;(!]|\w+\.\w+\()"""
    r"|[a-z_]\w*:\s*[\[{]|\w+ :: ",
    *("island(0,0,3).", "n = 7;", "import numpy as np", "grid: [[2"),
)
_QUOTED_ROW = pattern(r"""(["'])[^"',;\t]{3,}\1\s*[,+]?""", '"2.2",')
_ASSIGNED = pattern(r"""[\w<>\[\]: ]+= *(?=["'])""", 'String p = "2.2"')
_PAIR = pattern(r"[(\[] *[1-9][0-9]*, *[1-9][0-9]* *[)\]]", "(7, 7)")
_ROW = pattern(r"[0-9._][-0-9._,; \t]*$", "2.2")
NO_BOARD = (
    "no board was found here. Give a list of rows of clues, with 0 for water, or a list of "
    "islands, each with its two coordinates and its clue."
)


def _recognise(opening: Opening) -> object:
    text = opening.text
    if text[:1] in ".0123456789":
        return False
    quoted = _QUOTED_ROW.fullmatch(opening.bare) and is_mostly_board(opening.bare[1:-1])
    return (
        _is_joined(opening)
        or _DATA.match(text)
        or _CODE.match(text)
        or (quoted and not has_link(text))
    )


def _is_joined(opening: Opening) -> bool:
    """A variable that is given strings joined by `+`, a row each."""
    named = _ASSIGNED.match(opening.text)
    rows = (opening.text[named.end() :], opening.below()) if named else ("",)
    return all(_QUOTED_ROW.fullmatch(row.rstrip(";")) for row in rows)


def read(context: Context) -> Entry | Iterator[Part]:
    first = plain(context.lines.peek() or "").strip()
    if _PAIR.fullmatch(first) and len(integers(context.lines.peek(1) or "")) > 2:
        context.lines.drop()  # a size
        return iter(())
    is_quoted = _QUOTED_ROW.match(first) and not _CODE.match(first)
    if is_quoted or _is_joined(Opening(context.lines, first)):
        return _quoted(context)
    if not (_DATA.match(first) or _CODE.match(first) or first.startswith(("[", "(", "{"))):
        raise context.lines.give_up(PuzzleError(NO_BOARD))
    return _parts(context, is_data=bool(_DATA.match(first) or not _CODE.match(first)))


def _quoted(context: Context) -> Entry:
    from bridges_sat.formats.text.wrapped.rows import read_quoted

    rows, end = peek_block(context.lines)
    take(context, rows, max(end, 1))
    inside: list[tuple[int, int, str]] = []
    for line, _, text in rows:
        named = None if inside else _ASSIGNED.match(text)
        row = text[named.end() if named else 0 :].strip().rstrip(",;+ ")
        if len(row) < 2 or row[0] not in "\"'" or row[-1] != row[0]:
            raise PuzzleError("this row is not in quotes like the first.", line, 1)
        inside.append(
            (line, text.index(row[0]) + 1, row[1:-1].removesuffix("\\n").replace('\\"', '"'))
        )
    if not inside:
        raise PuzzleError(NO_BOARD)
    return read_quoted(context, inside)


def _parts(context: Context, is_data: bool) -> Iterator[Part]:
    """A program is read to its end, a statement at a time. Bare data ends with its last bracket."""
    from bridges_sat.formats.text.wrapped.finding import parts_of
    from bridges_sat.formats.text.wrapped.source import Source

    lines, start = context.lines, context.lines.number
    is_program, is_first = not is_data, context.is_first
    found = has_numbers = False
    while True:
        source = Source(lines.number)
        try:
            source.take(lines, partial(_goes_on, is_program))
        except PuzzleError as error:
            raise lines.give_up(error) from None
        parts = parts_of(context, source, alone=not is_program, first=not found)
        found = found or bool(parts)
        has_numbers = has_numbers or any(map(str.isdigit, source.code))
        yield from parts
        if not is_program:
            break
        line = lines.peek()
        if line is None or line.startswith("```") or not _goes_on(True, line.strip()):
            break
        context.notes, context.title = [], ""
    # A few words that only look like code may be the title of what follows.
    if not found and (is_data or (lines.peek() is None and (has_numbers or is_first))):
        raise PuzzleError(NO_BOARD, start)


def _goes_on(is_program: bool, text: str) -> bool:
    if DIRECTIVE.match(text):
        return False
    if text.startswith(("%", "//", "#")):
        return True
    if text[:1] == "{" and stands_alone(text) and not (is_program and '"version"' not in text):
        return '"version"' not in text and '"x"' in text
    if is_program:
        return not (_ROW.match(text) or (stands_alone(text) and not set(text) & set("\"'=(")))
    return bool(text[0] == "[" or _DATA.match(text) or _CODE.match(text))


FORMATS = [Format("matrix", "Source code", recognise=_recognise, read=read)]
