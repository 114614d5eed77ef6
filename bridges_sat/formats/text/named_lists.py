"""Lists with an island a line, whose numbers have headings, names or a word before them."""

from bridges_sat.formats.text import lined
from bridges_sat.formats.text.blocks import blank_lines
from bridges_sat.formats.text.entry import Context, Entry
from bridges_sat.formats.text.fields import fields, integers, named_island, role_of
from bridges_sat.formats.text.island_lists import Listed
from bridges_sat.formats.text.looks import Opening
from bridges_sat.model.errors import PuzzleError
from bridges_sat.support.patterns import pattern

_HEADING = pattern(r"[A-Za-z_]+", "row")
_HEADINGS = pattern(
    r"""["']?[A-Za-z_]*["']?(?:[,;\t ]+["']?[A-Za-z_]+["']?){1,5}[,;]*""", "x,y,value"
)


def _headings(text: str) -> list[str]:
    names = _HEADING.findall(text) if _HEADINGS.fullmatch(text) else []
    lacks_clue = sorted(map(role_of, names)) == ["column", "row"]
    return names if lacks_clue or named_island(dict.fromkeys(names, 1)) else []


def _is_named(text: str) -> bool:
    is_flat = len(text) < 200 and "[" not in text and "(" not in text and text.count("{") < 2
    return is_flat and bool(named_island(fields(text)))


def recognise(opening: Opening) -> object:
    """Bare numbers are left to `loose`."""
    text, lines = opening.bare, opening.lines
    if text.startswith("FIELD"):
        return any("ISLANDS" in lined.text_at(lines, ahead) for ahead in range(20))
    if lined.MARKED.fullmatch(text):
        return lined.MARKED.fullmatch(lined.text_at(lines, opening.ahead + 1))
    if _headings(text):
        lacks_clue = len(integers(opening.below())) == 2 and "." not in opening.below()
        below = (lined.peek(lines, opening.ahead + skip, headed=True)[0] for skip in (1, 2))
        return lacks_clue or any(below)
    return (":" in text or "=" in text) and _is_named(" ".join(lined.item_at(lines, opening.ahead)))


def read(context: Context) -> Entry | None:
    lines = context.lines
    first = lined.text_at(lines, 0)
    if first.startswith("FIELD"):
        from bridges_sat.formats.text import sections

        return sections.read(context)
    if _headings(first):
        return _under_headings(context, _headings(first))
    if _is_named(" ".join(lined.item_at(lines, 0))):
        records, end = lined.peek(lines, 0)
        while gap := blank_lines(lines, end):  # an entry a paragraph
            more, after = lined.peek(lines, end + gap)
            if len(more) != 1:
                break
            records, end = [*records, *more], after
        lined.finish(lines, max(end, 1))
        return lined.entry(context, Listed(records, named=True))
    return lined.read_bare(context)


def _under_headings(context: Context, names: list[str]) -> Entry:
    start = context.lines.number
    records, end = lined.peek(context.lines, 1, headed=True)
    if not records:
        message = (
            "this line is not an island. Put the islands right below their headings, each with "
            "two coordinates and a clue."
        )
        raise context.lines.give_up(PuzzleError(message, start + 1, 1))
    lined.finish(context.lines, end)
    islands = []
    for number, record in enumerate(records, 1):
        # pandas writes an index with no heading, and an id may be a word.
        numeric = [name for name in names if role_of(name) or len(record) >= len(names)]
        island = named_island(dict(zip(numeric, record[-len(numeric) :], strict=False)))
        if not island or not len(numeric) <= len(record) <= len(names) + 1:
            raise PuzzleError(f"island {number} does not fit the headings on this line.", start)
        islands.append(island)
    return lined.entry(context, Listed(islands, named=True))
