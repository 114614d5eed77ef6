"""What looks like a row of a board may be the start of something else.

`grid`, `has` and `csv` try these readers first. Each looks ahead, and takes nothing unless the text
fits it. `--from` passes them by.
"""

from collections.abc import Iterator

from bridges_sat.formats import matrix
from bridges_sat.formats.text import bands, cells, lined, one_run, ruled, sized
from bridges_sat.formats.text.ahead import block_at, line_at, width_of
from bridges_sat.formats.text.entry import Context, Entry, Part
from bridges_sat.formats.text.looks import CLEAN_ROW, SIZE_LINE, are_ours
from bridges_sat.formats.text.signs import NUMBER
from bridges_sat.model.errors import PuzzleError


def loose(context: Context) -> Entry | Iterator[Part] | None:
    lines = context.lines
    first = line_at(lines, 0).strip()
    if context.format or context.wide or not first or "/" in first:
        return None
    if CLEAN_ROW.fullmatch(first):
        return (one_run.read(context) if len(first) >= 25 else None) or bands.read(context)
    if first[0] in "+|┌╔│║":
        return ruled.read(context) or bands.read(context)
    if any("\t\t" in (lines.peek(ahead) or "") for ahead in (0, 1)):
        return None  # a line of tabs alone is a row there, and no gap
    entry = None
    if SIZE_LINE.fullmatch(first) or lined.BARE.fullmatch(lined.text_at(lines, 0)):
        below = lined.text_at(lines, 1)
        if below.startswith(("[", "(", "{")) and not lined.MARKED.fullmatch(below):
            context.numbers = list(map(int, NUMBER.findall(first)))
            lines.drop()
            return matrix.read(context)
        entry = lined.read_bare(context) or one_run.read_under_size(context)
        if not entry and not _follows_list(context, first):
            entry = sized.read(context)
    if not entry and _follows_list(context, first):
        message = (
            "these numbers follow a list of islands, and are no such list. Remove any bridges."
        )
        raise lines.give_up(PuzzleError(message, lines.number))
    return entry or one_run.read(context) or bands.read(context) or _ended_rows(context, first)


def _follows_list(context: Context, first: str) -> bool:
    is_numbers = all(map(str.isdigit, first.split())) and len(first.split()) < 6
    return context.has_list and is_numbers and not are_ours(first, line_at(context.lines, 1))


def _ended_rows(context: Context, first: str) -> Entry | None:
    """Rows with `;` or `,` at their end, and none between their cells."""
    if first[-1] not in ";," or cells.delimiter_of(first) or width_of(first) < 3:
        return None
    rows, end, is_whole = block_at(context.lines, 0, width_of(first))
    if not is_whole or not rows:
        return None
    context.lines.drop(end)
    return cells.read_rows(context, rows)
