"""The player's side: how the position stands, and check, hint and explain."""

from __future__ import annotations

from collections.abc import Callable

from bridges_sat.checker import broken_rules
from bridges_sat.play.check import Standing, check
from bridges_sat.play.coaching import Explanation, explain, hint
from bridges_sat.reports import check_json, mistakes_json
from bridges_sat.studio.board import Board
from bridges_sat.studio.edits import bridge_totals
from bridges_sat.studio.fields import Json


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


def _check(board: Board, timeout: float) -> Json:
    return {"check": check_json(check(board.puzzle, board.position, timeout=timeout))}


def _hint(board: Board, timeout: float) -> Json:
    """A position that is wrong or finished gets its check instead."""
    found = check(board.puzzle, board.position, timeout=timeout)
    if found.status is not Standing.INCOMPLETE:
        return {"check": check_json(found)}
    return _steps(hint(board.puzzle, board.position, timeout=timeout))


def _explain(board: Board, timeout: float) -> Json:
    return _steps(explain(board.puzzle, timeout=timeout))


def _steps(found: Explanation) -> Json:
    return {"status": found.status, "steps": [step.to_json() for step in found.steps]}


QUESTIONS: dict[str, Callable[[Board, float], Json]] = {
    "check": _check,
    "hint": _hint,
    "explain": _explain,
}
