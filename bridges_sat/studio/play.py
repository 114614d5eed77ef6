"""How the bridges on the board stand, and the player's check, hint and explain."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from bridges_sat.model.checker import broken_rules
from bridges_sat.model.doubt import puzzle_in_doubt, sure_part
from bridges_sat.play.check import Standing, check
from bridges_sat.play.coaching import Explanation, explain, hint
from bridges_sat.reports import check_json, mistakes_json
from bridges_sat.studio.board import Board
from bridges_sat.studio.edits import bridge_totals
from bridges_sat.studio.fields import Json, choice
from bridges_sat.studio.pictures import doubts_in

_AS_READ = "This goes by the clues as they were read, and some are in doubt."
_SURE_BRIDGES = "This leaves out the bridges that are in doubt."


def progress(board: Board) -> Json:
    """What anyone can see without solving: finished islands, broken rules, and the end."""
    if not board.position.bridges:
        return {"finished": [], "broken": [], "solved": False}
    totals = bridge_totals(board.position)
    broken = broken_rules(board.puzzle, board.position, partial=True)
    finished = [cell for cell, clue in board.clues.items() if totals[cell] == clue]
    solved = not broken and not broken_rules(board.puzzle, board.position)
    return {
        "finished": list(board.clues) if solved else finished,
        "broken": mistakes_json(broken),
        "solved": solved,
    }


def sketch_faults(board: Board) -> Json:
    """Why the author's bridges are not a solution: clues that they miss, and rules they break."""
    totals = bridge_totals(board.sketch)
    unmet = [cell for cell, clue in board.clues.items() if clue not in (None, totals[cell])]
    broken = broken_rules(board.puzzle, board.sketch) if totals and not unmet else []
    return {"sketch_unmet": unmet, "sketch_broken": mistakes_json(broken)}


def advice(board: Board, request: Json, timeout: float) -> Json:
    """The answer to the request's question. A bridge that is among its doubts is never blamed."""
    ask, doubts = _QUESTIONS[choice(request, "question", _QUESTIONS)], doubts_in(request)
    sure = sure_part(board.puzzle, board.position, doubts)
    found = ask(replace(board, position=sure), timeout)
    if puzzle_in_doubt(doubts):
        return found | {"note": _AS_READ}
    return found if sure == board.position else found | {"note": _SURE_BRIDGES}


def _check(board: Board, timeout: float) -> Json:
    return {"check": check_json(check(board.puzzle, board.position, timeout=timeout))}


def _hint(board: Board, timeout: float) -> Json:
    """A position that is wrong or finished gets its check instead."""
    found = check(board.puzzle, board.position, timeout=timeout)
    if found.status is not Standing.INCOMPLETE:
        return {"check": check_json(found)}
    return _steps(hint(board.puzzle, board.position, timeout=timeout))


def _why(board: Board, timeout: float) -> Json:
    """The check, with a step for each thing to take back that says why it is wrong."""
    steps = _steps(hint(board.puzzle, board.position, why=True, timeout=timeout))
    return _check(board, timeout) | steps


def _explain(board: Board, timeout: float) -> Json:
    return _steps(explain(board.puzzle, timeout=timeout))


def _steps(found: Explanation) -> Json:
    return {
        "status": found.status,
        "nudges": [nudge.to_json() for nudge in found.nudges],
        "steps": [step.to_json() for step in found.steps],
    }


_QUESTIONS: dict[str, Callable[[Board, float], Json]] = {
    "check": _check,
    "hint": _hint,
    "why": _why,
    "explain": _explain,
}
