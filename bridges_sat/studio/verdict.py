"""The live verdict, in parts, so that a slow diagnosis does not hold back a quick verdict."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from bridges_sat.api import verify
from bridges_sat.authoring.diagnose import BUDGET, diagnose_verdict, more_reasons
from bridges_sat.authoring.fix import Edit, fix
from bridges_sat.play.coaching import grade
from bridges_sat.reports import bridges_json, diagnosis_json, result_json
from bridges_sat.result import Result, Status
from bridges_sat.studio.board import Board
from bridges_sat.studio.edits import WATER
from bridges_sat.studio.fields import Json

QUICK_FIX_SECONDS = 2.0
"""`fix` spends all its time on making do with fewer edits, so it first gets little."""


def verdict_parts(board: Board, timeout: float) -> Iterator[Json]:
    """The status first. Each later part adds fields: the grade, or the diagnosis and fixes."""
    if not board.clues:
        yield {"status": "empty"}
        return
    result = verify(board.puzzle, timeout=timeout)
    yield result_json(result)
    if result.status is Status.UNIQUE:
        graded = grade(board.puzzle, timeout=timeout)
        yield {"grade": graded.grade, "score": graded.score}
    elif result.status in (Status.MULTIPLE, Status.IMPOSSIBLE):
        yield from _why_not(board, result, timeout)


def _why_not(board: Board, result: Result, timeout: float) -> Iterator[Json]:
    found = diagnose_verdict(board.puzzle, result, min(timeout, BUDGET))
    offers = [
        _offer([Edit("change", cell, board.clues[cell], clue)], unique)
        for cell, clue, unique in found.changes
    ]
    yield diagnosis_json(found) | {
        "settled": bridges_json(found.settled),
        "more_reasons": more_reasons(board.puzzle),
        "fixes": offers,
    }
    if any(change.unique for change in found.changes):
        return
    mended = fix(board.puzzle, timeout=min(timeout, QUICK_FIX_SECONDS))
    if mended.status is Status.UNKNOWN and timeout > QUICK_FIX_SECONDS:
        mended = fix(board.puzzle, timeout=timeout)
    if mended.edits:
        yield {"fixes": [_offer(mended.edits, True), *offers]}
    elif mended.status is Status.UNKNOWN:
        yield {"fix_timed_out": True}


def _offer(edits: Iterable[Edit], unique: bool) -> Json:
    clues = [{"cell": edit.cell, "clue": edit.new or WATER, "words": str(edit)} for edit in edits]
    return {"clues": clues, "unique": unique}
