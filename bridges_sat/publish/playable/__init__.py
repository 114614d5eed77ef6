"""One HTML file in which puzzles can be played, with no server and no network.

The board is the studio's. The scripts beside this file add the game, and hints that are worked out
in the browser, since a reason is true only of the position that it was made for.
"""

from __future__ import annotations

import base64
import hashlib
import json
import re
from collections.abc import Sequence
from html import escape
from itertools import pairwise
from pathlib import Path
from string import Template

from bridges_sat.model.checker import broken_rules
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle, place
from bridges_sat.model.result import Status
from bridges_sat.model.solution import Answer, counts_of
from bridges_sat.publish.book import FAULTS, TITLE, BookRefused, proved
from bridges_sat.publish.words import Words
from bridges_sat.web import board

FOLDER = Path(__file__).parent
REASONING = ("puzzle", "position", "techniques", "reasoning", "sentences", "hints")
MODULES = (*REASONING, "game", "advice", "main")
"""Each after those that it imports. No two declare the same name."""
MOST_ISLANDS = 10_000

_COMMENTS_AND_INDENTS = re.compile(r"(?ms)^ *(?://[^\n]*\n|/\*.*?\*/\n)|^ +")


def part(
    puzzle: Puzzle,
    answer: Answer | None = None,
    *,
    named: bool = True,
    timeout: float | None = None,
) -> str:
    """A puzzle as the page holds it. It must be unique, for the page to be sure of a mistake.

    The game starts from `answer`, unless that is the solution, which would leave nothing to play.
    """
    if len(puzzle.islands) > MOST_ISLANDS:
        raise PuzzleError(
            f"this puzzle has {len(puzzle.islands):,} islands, and a page to play takes at most "
            f"{MOST_ISLANDS:,}."
        )
    try:
        (proof,) = proved([puzzle], timeout)
    except BookRefused as error:
        ((_, _, status),) = error.refused
        advice = "Allow more time." if status is Status.UNKNOWN else "`bridges-sat fix` mends it."
        raise PuzzleError(
            f"this puzzle {FAULTS[status]}, and a page to play needs a unique one. {advice}"
        ) from None
    offsets = [row * puzzle.width + column for row, column, _ in puzzle.islands]
    rules = puzzle.rules
    fields = {
        "width": puzzle.width,
        "height": puzzle.height,
        "gaps": [b - a for a, b in pairwise([0, *offsets])],
        "clues": puzzle.clues,
        "maxBridges": rules.max_bridges,
        "allowLoops": rules.allow_loops,
        "connected": rules.connected,
    }
    if answer and answer != Answer() and broken_rules(puzzle, answer):
        fields["drawn"] = _marks(puzzle, answer)  # in the key, or a saved game would hide it
    fields |= {
        "key": hashlib.sha256(json.dumps(fields).encode()).hexdigest()[:20],
        "name": " ".join(puzzle.name.split()) if named else "",
        "grade": proof.level,
        "ownRules": " ".join(Words().own_rules(puzzle)),
        "solution": "".join(map(str, counts_of(puzzle, proof.solution))),
    }
    # With no "<", nothing in a name can end the script element or open a comment.
    return json.dumps(fields, separators=(",", ":")).replace("<", "\\u003c")


def _marks(puzzle: Puzzle, answer: Answer) -> str:
    """A sign for each lane: its number of bridges, or x for a cross."""
    lane_between, most = puzzle.geometry.lane_between, puzzle.rules.max_bridges
    signs = ["0"] * len(lane_between)
    for a, b, count in [*((a, b, 0) for a, b in answer.crosses), *answer.bridges]:
        if (a, b) not in lane_between or not 0 <= count <= most:
            raise PuzzleError(
                f"a page to play can't show what is drawn from {place(a)} to {place(b)}. "
                "Mend it, or leave the bridges out."
            )
        signs[lane_between[a, b]] = str(count or "x")
    return "".join(signs)


def page(parts: Sequence[str], title: str | None = None) -> str:
    """The file is ASCII, so that no server's idea of its encoding can spoil it."""
    name = title or (json.loads(parts[0])["name"] if len(parts) == 1 else "")
    name = "".join(c if c.isprintable() else " " for c in name[:200]).strip()
    own = scripts(MODULES)
    script = _COMMENTS_AND_INDENTS.sub("", f"{board.script()}\n{{\n{own}}}\n")
    script = script.encode("ascii", "backslashreplace").decode()
    text = Template(_read("page.html")).substitute(
        title=escape(name or TITLE),
        title_hidden="" if name or len(parts) == 1 else " hidden",
        rules="".join(f"<li>{escape(rule)}</li>" for rule in Words().paragraphs("rules")),
        style=_COMMENTS_AND_INDENTS.sub("", board.style() + _read("page.css")),
        puzzles=",\n".join(parts),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return text.encode("ascii", "xmlcharrefreplace").decode()


def scripts(modules: Sequence[str]) -> str:
    return "".join(board.inlined(FOLDER / f"{module}.js") for module in modules)


def _read(name: str) -> str:
    return (FOLDER / name).read_text(encoding="utf-8")
