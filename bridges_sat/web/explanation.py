"""One self-contained HTML page that steps through an explanation.

The page holds the steps, and works out each one's scene when it is shown. A scene for every step
would make the file grow with the square of the board.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from bridges_sat.model.puzzle import Puzzle
from bridges_sat.web.slides import Caption, slides_page

StepJson = dict[str, Any]
_KEY = (
    "Press the arrows, on the page or on the keyboard. A step's bridges are dashed and its islands "
    "are ringed. A cross marks a lane that stays empty. Dotted bridges are only supposed."
)


def explanation_page(
    puzzle: Puzzle, steps: Sequence[StepJson], title: str, ending: str, *, solved: bool
) -> str:
    """`steps` are as `Step.to_json` gives them. `ending` is the sentence that follows the last."""
    captions = [Caption("Start", _KEY), *_captions(steps), Caption("End", ending)]
    return slides_page(puzzle, title, captions, steps=list(map(_marks, steps)), isSolved=solved)


def _captions(steps: Sequence[StepJson]) -> Iterator[Caption]:
    """In the order of `stepFrames` in board/frames.js: a chain's links, and then its conclusion."""
    for number, step in enumerate(steps, 1):
        for link in step.get("chain", ()):
            yield Caption(f"Towards step {number}", link["reason"], "under an assumption")
        yield Caption(f"Step {number} of {len(steps)}", step["reason"], step["level"])


def _marks(step: StepJson) -> StepJson:
    chain = list(map(_marks, step.get("chain", ())))
    return {"lanes": step["lanes"], "islands": step["islands"], "chain": chain}
