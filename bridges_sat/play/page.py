"""One self-contained HTML page that steps through an explanation.

The page holds one picture of the puzzle, and a script that draws each step's bridges over it. A
picture for every step would make the page grow with the square of the board.
"""

from __future__ import annotations

import json
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from string import Template

from bridges_sat.deduce.steps import Step
from bridges_sat.drawing import scene, svg
from bridges_sat.model.puzzle import Puzzle


def page(puzzle: Puzzle, steps: Sequence[Step], title: str, ending: str) -> str:
    """`ending` is the sentence that follows the last step."""
    picture = scene.scene(puzzle, coordinates=True)
    (discs,) = [layer for layer in picture.layers if isinstance(layer, scene.Discs)]
    first, (x, y) = puzzle.islands[0], discs.items[0]
    data = {
        "left": x - first.column * picture.pitch,
        "top": y - first.row * picture.pitch,
        "pitch": picture.pitch,
        "radius": scene.RADIUS,
        "steps": [_marks(step) for step in steps],
    }
    template = files("bridges_sat.play").joinpath("page.html").read_text("utf-8")
    return Template(template).substitute(
        title=escape(title),
        board=svg(puzzle, coordinates=True),
        steps="\n".join(map(_item, steps)),
        ending=escape(ending),
        data=json.dumps(data, separators=(",", ":")),  # numbers only, so safe inside a script
        ink=scene.INK,
        mark=scene.MARK,
        mark_fill=scene.MARK_FILL,
        supposed=scene.OPEN,
    )


def _marks(step: Step) -> dict[str, object]:
    return {"lanes": step.lanes, "islands": step.islands, "chain": list(map(_marks, step.chain))}


def _item(step: Step) -> str:
    links = "".join(f"<li><p>{escape(link.reason)}</p></li>" for link in step.chain)
    chain = f"<ul>{links}</ul>" if links else ""
    return f"<li><p>{escape(step.reason)} <small>{step.level}</small></p>{chain}</li>"
