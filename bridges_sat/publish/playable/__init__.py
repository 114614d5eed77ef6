"""One HTML file in which puzzles can be played, with no server and no network.

The board is the studio's. The scripts beside this file add the game, and hints that are worked out
in the browser, since a reason is true only of the position that it was made for.
"""

from __future__ import annotations

import base64
import hashlib
import json
from collections.abc import Sequence
from html import escape
from pathlib import Path
from string import Template

from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Status
from bridges_sat.model.solution import counts_of
from bridges_sat.publish.book import FAULTS, TITLE, BookRefused, proved
from bridges_sat.publish.words import Words
from bridges_sat.support.patterns import pattern
from bridges_sat.web import board

FOLDER = Path(__file__).parent
REASONING = ("puzzle", "position", "techniques", "reasoning", "sentences", "hints")
MODULES = (*REASONING, "game", "advice", "main")
"""Each after those that it imports. No two declare the same name."""
MOST_ISLANDS = 10_000

_FOR_READERS = pattern(  # comments on lines of their own, and indentation
    r"(?ms)^ *(?://[^\n]*\n|/\*.*?\*/\n)|^ +", "  // Why.\n", "/** What. */\n", "    "
)
_TWO_COLOURS = pattern(r"(--[\w-]+): light-dark\((#\w+), #\w+\)", "--ink: light-dark(#000, #fff)")


def part(puzzle: Puzzle, *, named: bool = True, timeout: float | None = None) -> str:
    """A puzzle as the page holds it. It must be unique, for the page to be sure of a mistake."""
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
    places = [row * puzzle.width + column for row, column, _ in puzzle.islands]
    rules = puzzle.rules
    fields = {
        "width": puzzle.width,
        "height": puzzle.height,
        "gaps": [place - last for last, place in zip([0, *places], places, strict=False)],
        "clues": puzzle.clues,
        "maxBridges": rules.max_bridges,
        "allowLoops": rules.allow_loops,
        "connected": rules.connected,
    }
    fields |= {
        "key": hashlib.sha256(json.dumps(fields).encode()).hexdigest()[:20],
        "name": " ".join(puzzle.name.split()) if named else "",
        "grade": proof.level,
        "ownRules": " ".join(Words().own_rules(puzzle)),
        "solution": "".join(map(str, counts_of(puzzle, proof.solution))),
    }
    # With no "<", nothing in a name can end the script element or open a comment.
    return json.dumps(fields, separators=(",", ":")).replace("<", "\\u003c")


def page(parts: Sequence[str]) -> str:
    """The file is ASCII, so that no server's idea of its encoding can spoil it."""
    name = json.loads(parts[0])["name"] if len(parts) == 1 else ""
    title = "".join(c if c.isprintable() else " " for c in name[:200]).strip() or TITLE
    own = scripts(MODULES)
    script = _FOR_READERS.sub("", f"{board.script()}\n{{\n{own}}}\n")
    script = script.encode("ascii", "backslashreplace").decode()
    text = Template(_read("page.html")).substitute(
        title=escape(title),
        rules="".join(f"<li>{escape(rule)}</li>" for rule in Words().paragraphs("rules")),
        style=_style(),
        puzzles=",\n".join(parts),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return text.encode("ascii", "xmlcharrefreplace").decode()


def scripts(modules: Sequence[str]) -> str:
    return "".join(board.inlined(FOLDER / f"{module}.js") for module in modules)


def _style() -> str:
    """A phone from before 2024 lacks light-dark(), and would draw no bridges. It gets light."""
    style = _FOR_READERS.sub("", board.style() + _read("page.css"))
    light = "".join(f"{name}:{colour};" for name, colour in _TWO_COLOURS.findall(style))
    return (
        f"{style}@supports not (color:light-dark(red,red)){{:root{{color-scheme:light;{light}}}}}"
    )


def _read(name: str) -> str:
    return (FOLDER / name).read_text(encoding="utf-8")
