"""`page`: puzzles in a saved web page, or in XML. Nothing that it refers to is fetched or run."""

from collections.abc import Iterator
from functools import partial

from bridges_sat.formats.format import Format
from bridges_sat.formats.text.entry import Context, Entry, Part
from bridges_sat.model.errors import PuzzleError
from bridges_sat.support.patterns import pattern

_START = pattern(
    r"(?i)<(?:!doctype|!--|\?xml|(?:html|head|body|meta|table|div|pre|script|p|puzzle|hashi|bridges|board|islands?|levels?|resources)[\s>])",
    *("<!DOCTYPE html>", "<table>"),
)


def read(context: Context) -> Iterator[Part]:
    """The surest kind of piece that gives any puzzle gives them all. Each counts once."""
    from bridges_sat.formats.text.wrapped.markup import pieces_of

    lines, start, taken = context.lines, context.lines.number, []
    while (line := lines.peek()) is not None:
        taken.append(line)
        lines.drop()
        if "</html>" in line.lower():
            break
    for kind, pieces in pieces_of("\n".join(taken)).items():
        found: dict[object, tuple[int, Entry | PuzzleError]] = {}
        for offset, text in pieces:
            for item in context.read_all(text):
                if isinstance(item, Entry):
                    found.setdefault(item.puzzle, (start + offset, item))
                elif kind in ("janko", "islands", "table") or (
                    kind == "block" and item.column and "known format" not in item.message
                ):
                    line_at = start + offset + (item.line or 1) - 1
                    found[item] = line_at, PuzzleError(item.message, line_at)
        for number, (at, item) in enumerate(found.values(), 1):
            yield f"{at}#{number}", partial(context.adopted, item)
        if found:
            return
    raise PuzzleError(
        "no puzzle was found in this page. If a script draws it, give its link or a screenshot.",
        start,
    )


FORMATS = [
    Format(
        "page",
        "A web page",
        (".html", ".htm", ".xml"),
        recognise=lambda opening: _START.match(opening.text),
        read=read,
    )
]
