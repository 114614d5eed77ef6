"""Lets a notebook draw a puzzle, an answer or a result by itself.

Those values lie below the drawing code, so the package attaches the methods to them from above.
"""

from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Result
from bridges_sat.model.solution import Answer


def attach() -> None:
    for kind in (Puzzle, Answer, Result):
        for method in (_repr_html_, _repr_svg_):
            setattr(kind, method.__name__, method)


def _repr_html_(value: Puzzle | Answer | Result) -> str:
    from bridges_sat import display  # the drawing code would slow every start

    return display.html(value)


def _repr_svg_(value: Puzzle | Answer | Result) -> str | None:
    from bridges_sat import display

    return display.picture(value)
