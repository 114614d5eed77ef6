"""Lists with an island a line. Bare numbers are weighed against a board three cells wide."""

from collections.abc import Mapping, Sequence

from bridges_sat.formats.text.ahead import line_at
from bridges_sat.formats.text.blocks import blank_lines
from bridges_sat.formats.text.cells import islands_among
from bridges_sat.formats.text.comments import DIRECTIVE
from bridges_sat.formats.text.entry import Context, Entry
from bridges_sat.formats.text.fields import Numbers, by_role, fields, integers, named_island
from bridges_sat.formats.text.island_lists import (
    Listed,
    is_list,
    list_faults,
    order_in,
    placed,
    says_xy,
)
from bridges_sat.formats.text.lines import Lines
from bridges_sat.formats.text.looks import SIZE_LINE, are_ours, is_comment
from bridges_sat.formats.text.signs import NUMBER
from bridges_sat.formats.text.soundness import NO_BOARD, faults
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import MAX_ISLANDS
from bridges_sat.support.patterns import pattern

BARE = pattern(r"[0-9]{1,4}(?:(?:\s*[,;]\s*|\s+)[0-9]{1,4}){2,3}[,;]?", "0,2,3", "0 2 3")
MARKED = pattern(
    r"\(?(?i:island|node|isle|i|v)[ :]+\(?[0-9]{1,4}[ ,]+[0-9]{1,4}\)?[ ,:=]+[0-9]{1,2}[,;.)]?"
    r"|(?:[(\[]\s*[0-9]{1,4}\s*[, ]\s*[0-9]{1,4}\s*[)\]]\s*[,:=]?|[0-9]{1,4}[ ,]+[0-9]{1,4}\s*[:=])"
    r"\s*(?:-?>\s*)?[0-9]{1,2}[,;]?|\(\s*[0-9]{1,4}\s*,\s*[0-9]{1,4}\s*\|\s*[0-9]{1,2}\s*\)",
    *("island 0 2 3", "(0, 2): 3", "( 0, 2 | 3 )"),
)
_OF_NUMBERS = pattern(r'[0-9.",;+Ee\s]{2,80}', '"0","2",3.0')
_TRIMMINGS = pattern(r'"|\.0+(?:[Ee]\+?0+)?\b|[Ee]\+0+\b|(?<![^,;])[,;]+$', "3.0", ",,")
_SIDES = pattern(r"[#%/ ]+([0-9]{1,4})[:x]([0-9]{1,4})(?: \(|$)", "# 7:9 (xy)", "% 7x9")
_AS_ROWS = "the lines were read as the rows of a board. If each is an island, use --from islands."


def text_at(lines: Lines, ahead: int) -> str:
    """Without what a spreadsheet puts round its numbers."""
    text = line_at(lines, ahead)[:1000].strip()
    return _TRIMMINGS.sub("", text) if _OF_NUMBERS.fullmatch(text) else text


def item_at(lines: Lines, ahead: int) -> list[str]:
    """The lines of one island, which in YAML are several."""
    item = [text_at(lines, ahead)]
    while item[0].startswith("- ") and len(item) < 12:
        line = line_at(lines, ahead + len(item)) or line_at(lines, ahead + len(item) + 1)
        if not line[:1].isspace() or line.lstrip().startswith("- "):
            break
        item.append(line.strip())
    return item


def peek(lines: Lines, ahead: int, *, headed: bool = False) -> tuple[list[Numbers], int]:
    """The records from `ahead` on, and how far ahead the line after them is."""
    records: list[Numbers] = []
    end = ahead
    while len(records) <= MAX_ISLANDS and lines.peek(ahead) is not None and ahead - end < 1000:
        item = item_at(lines, ahead)
        text, ahead = item[0], ahead + len(item)
        if is_comment(text, "") or (headed and not text):
            continue
        named = named_island(fields(" ".join(item))) if ":" in text or "=" in text else None
        if not (
            named
            or BARE.fullmatch(text)
            or MARKED.fullmatch(text)
            or (headed and len(integers(text)) > 2 and "#" not in text)
        ):
            break
        records.append(named or integers(text))
        end = ahead
    return records, end


def finish(lines: Lines, end: int) -> None:
    """Pass over a list. A line of numbers right below is a damaged island, unless it ends it."""
    text = text_at(lines, end)
    numbers = integers(text)
    lines.drop(end)
    while not text_at(lines, 0) and (lines.peek() or "").strip():  # a spreadsheet's empty rows
        lines.drop()
    if is_comment(text, "") or max(numbers, default=0) <= 0:
        return
    if len(numbers) > 1 or not (text[0].isalpha() or SIZE_LINE.fullmatch(text)):
        message = "this line is not an island like those above. Give it two coordinates and a clue."
        raise lines.give_up(PuzzleError(message, lines.number, 1))


def entry(context: Context, listed: Listed) -> Entry:
    """A comment or a title above the list may give its size."""
    context.has_list = True
    said = by_role(fields("\n".join(context.remarks)))
    size = {role: said[role] for role in ("width", "height") if said.get(role)}
    sides = next(filter(None, map(_SIDES.match, context.remarks)), None)
    if sides and not size and {*map(len, listed.records)} == {3}:
        size = _fitted([int(sides[1]), int(sides[2])], listed.records, spare=100)
    return context.entry("islands", placed(context, listed._replace(size=listed.size or size))[0])


def peek_blocks(context: Context, ahead: int) -> tuple[list[Numbers], int]:
    """A list, with the blocks below it if it fails alone and not with them."""
    lines, rules = context.lines, context.rules_in_force()
    first, first_end = records, end = peek(lines, ahead)
    if not first or not all(record[-1] for record in first):
        return first, first_end
    cells = {tuple(record[:-1]) for record in first}
    ours = are_ours(line_at(lines, ahead))
    for _ in range(60):
        gap = blank_lines(lines, end)
        if ours and (gap > 1 or DIRECTIVE.match(line_at(lines, end + gap))):
            break
        more, after = peek(lines, end + gap) if gap else ([], end)
        if not more or any(not record[-1] or tuple(record[:-1]) in cells for record in more):
            break
        if records is first and not list_faults(first, rules) and not list_faults(more, rules):
            break
        cells.update(tuple(record[:-1]) for record in more)
        records, end = [*records, *more], after
    if records is first or (len(records) > 7 and not list_faults(records, rules)):
        return records, end
    return first, first_end


def read_bare(context: Context) -> Entry | None:
    """None where these are not lines of three numbers, or make more sense as rows. Up to three
    lines above them may give a size or a count."""
    lines, ahead = context.lines, 0
    head: Numbers = []
    while (
        ahead < 3
        and SIZE_LINE.fullmatch(text := text_at(lines, ahead))
        and not BARE.fullmatch(text)
    ):
        head = [*head, *map(int, NUMBER.findall(text))]
        ahead += 1
    gap = blank_lines(lines, ahead)
    first = text_at(lines, ahead + gap)
    if not (BARE.fullmatch(first) or MARKED.fullmatch(first)):
        return None
    if gap > 1 and are_ours(line_at(lines, 0), first):
        return None  # a tiny board of ours, and the next one
    records, end = peek_blocks(context, ahead + gap)
    clues = sum(1 for record in records[1:] for number in record if number)
    counts_rows = list(records[0]) == [3, len(records) - 1, clues] or "?" in text_at(lines, end)
    if not head and records[0][0] == 3 and counts_rows and "," not in first:
        return None  # `has`
    if not head and _has_header(context, records, first):
        head, *records = records
    ours = are_ours(line_at(lines, ahead + gap)) and (not head or bool(gap))
    if context.format is None and BARE.fullmatch(first) and not _wins(context, records, head, ours):
        return None
    finish(lines, end)
    return entry(context, Listed(records, size=_size(context, head, records)))


def read_cells(context: Context, cells: list[list[str]]) -> Entry | None:
    """The same for a spreadsheet whose margins hid the list."""
    if context.format or len(cells) < 8 or {len(row) for row in cells} != {3}:
        return None
    if not faults(islands_among(cells), context.rules_in_force()):
        return None
    records: list[Numbers] = [integers(" ".join(row)) for row in cells]
    if all(len(record) == 3 for record in records) and _wins(context, records, [], ours=True):
        return entry(context, Listed(records))
    context.note_once(_AS_ROWS)
    return None


def _has_header(context: Context, records: list[Numbers], first: str) -> bool:
    """Whether the first line counts the others, or gives their size, and spoils the list."""
    head, *below = records
    if len(below) < 2 or (are_ours(first) and len(below) < 8):
        return False
    rules = context.rules_in_force()
    without, together = list_faults(below, rules), list_faults(records, rules)
    if len(below) > 7 and together and (len(below) in head or not without):
        return without < NO_BOARD
    reach = max(number for record in below for number in record[:2])
    is_header = len(below) in head or (len(below) > 3 and min(head[:2]) >= reach)
    return is_header and without < together


def _wins(context: Context, records: list[Numbers], head: Numbers, ours: bool) -> bool:
    rules, count = context.rules_in_force(), len(records)
    if count < 2:
        return False
    if len(records[0]) == 4:
        ids = [[record[at] - records[0][at] for record in records] for at in (0, -1)]
        if count < 4 or not (list(range(count)) in ids or (count > 7 and not any(ids[1]))):
            return False
        ours = True
    found = list_faults(records, rules)
    if found == NO_BOARD and (count < 8 or not all(0 < record[-1] < 9 for record in records)):
        return False
    # Too long and too full for a board, so let the reader of lists say what is wrong with it.
    is_damaged = found == NO_BOARD and not ours and max(map(max, records)) > 8 and not head
    fits = sorted(head[:2]) == sorted([count, len(records[0])])
    as_rows = islands_among([list(map(str, record)) for record in records])
    is_said = found < NO_BOARD and (says_xy(context) or order_in(context.remarks))
    if is_said or is_damaged or is_list(records, as_rows, rules, ours=ours or fits):
        context.note_once(
            "each line of numbers was read as an island. If they are the rows of a board, use "
            "--from csv or --from grid."
        )
        return True
    if not head and (found <= count // 2 or count > 7):
        context.note_once(_AS_ROWS)
    return False


def _size(context: Context, head: Numbers, records: list[Numbers]) -> Mapping[str, int]:
    """The numbers of a header that don't count the islands, if they fit closely round them."""
    sides = [number for number in head if number != len(records)]
    size = _fitted(sides, records, spare=2)
    if sides and not size:
        context.notes.append(
            f"the header {' '.join(map(str, head))!r} was passed over, and the size was taken "
            "from the islands."
        )
    return size


def _fitted(sides: Numbers, records: Sequence[Numbers], spare: int) -> dict[str, int]:
    from_zero = any(0 in record[-3:-1] for record in records)
    short, long = sorted(max(record[axis] for record in records) + from_zero for axis in (-3, -2))
    if 0 < len(sides) <= 2 and short <= min(sides) and long <= max(sides) <= long + spare:
        return {"width": sides[0], "height": sides[-1]}
    return {}
