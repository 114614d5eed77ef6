"""`html`: one file in which puzzles can be played."""

from collections.abc import Sequence

from bridges_sat.formats.format import Format
from bridges_sat.model.puzzle import Puzzle


def _part(puzzle: Puzzle, *, named: bool = True, timeout: float | None = None) -> str:
    from bridges_sat.publish.playable import part

    return part(puzzle, named=named, timeout=timeout)


def _page(parts: Sequence[str], **options: object) -> str:
    from bridges_sat.publish.playable import page

    return page(parts)


HTML = Format(
    "html", "Page to play", (".html", ".htm"), ".html", "text/html", in_folders=False,
    write=_part, join=_page, options=("named", "timeout"), rules=True,
)  # fmt: skip
FORMATS = [HTML]
