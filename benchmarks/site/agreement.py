"""Whether the browser reads the picture benchmark's boards as the command line does."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any

from benchmarks.site.driving import call
from bridges_sat.studio import calls
from bridges_sat.studio.drafts import Drafts

if TYPE_CHECKING:
    from playwright.sync_api import Page

READ = "read?name=a"


def read_here(data: bytes) -> bytes:
    """With OpenCV and Pillow, by the reader that every command uses."""
    return b"".join(calls.answer("POST", READ, data, Drafts(Path()), calls.TIMEOUT).chunks)


def boards_in(answer: bytes) -> list[tuple[Any, Any]]:
    """Each board with its bridges, and the cells in doubt. A refusal is (None, None)."""
    return [
        (found["board"]["puzzle"], _doubted(found)) if "board" in found else (None, None)
        for found in json.loads(answer)["puzzles"]
    ]


def _doubted(found: dict[str, Any]) -> list[Any]:
    return sorted(doubt["cells"] for doubt in (found.get("reading") or {}).get("doubts", []))


def rows(page: Page, sets: dict[str, list[Path]]) -> Iterator[list[object]]:
    """For each set and for all: boards, those read alike, and those with the same doubts too."""
    totals = [0, 0, 0]
    for name, paths in sets.items():
        counts = [0, 0, 0]
        for path in paths:
            data = path.read_bytes()
            both = boards_in(call(page, READ, data)), boards_in(read_here(data))
            for theirs, ours in zip_longest(*both, fillvalue=("missing", None)):
                found = True, theirs[0] == ours[0], theirs == ours
                counts = [count + more for count, more in zip(counts, found, strict=True)]
                if not found[1]:
                    print(f"{path} is read differently.", file=sys.stderr)
        totals = [total + count for total, count in zip(totals, counts, strict=True)]
        yield [name, *counts]
    yield ["all", totals[0], *(f"{count} ({count / totals[0]:.1%})" for count in totals[1:])]
