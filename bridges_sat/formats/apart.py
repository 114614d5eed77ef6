"""What we write must read back as written, though the readers weigh other readings of a text.

Only impossible boards are at risk. One that would be read another way gets `# as written` above
it, and one that could be joined to the board above gets a second blank line.
"""

from bridges_sat.formats.text.afterthoughts import labelled_sides
from bridges_sat.formats.text.entry import Entry
from bridges_sat.formats.text.looks import NARROWEST_BAND, SIZE_LINE, are_ours
from bridges_sat.formats.walk import read_text
from bridges_sat.model.puzzle import CLASSIC, Puzzle


def pinned(puzzle: Puzzle, text: str) -> str:
    """`text` is the puzzle as rows, with no bridges."""
    has_high_clues = "," in text and any(clue and clue > 8 for clue in puzzle.clues)
    if puzzle.height > 1 and puzzle.width > 5 and not (has_high_clues or labelled_sides(puzzle)):
        return text
    read = [item.puzzle if isinstance(item, Entry) else item for item in read_text(text)]
    return text if read == [puzzle] else "# as written\n" + text


def needs_wider_gap(above: str, below: str) -> bool:
    """Whether two puzzles of a batch, with one blank line between them, could be read as one."""
    last, rows = above.rstrip("\n").rpartition("\n")[2], below.splitlines()
    if not rows or not are_ours(last, *rows):
        return False
    from bridges_sat.formats.text.bands import block_faults
    from bridges_sat.formats.text.cells import split

    cells = list(map(split, rows))
    width = len(cells[0])
    if above == last + "\n" and SIZE_LINE.fullmatch(last) and len(last.split(",")) != width:
        return True  # a size, or a count
    if len(split(last)) != width:
        return False
    if "," in last and width in (3, 4):  # more of a list of islands
        return all(row[-1] != "0" for row in [split(last), *cells])
    return NARROWEST_BAND <= width > len(rows) and block_faults(cells, CLASSIC) > 0
