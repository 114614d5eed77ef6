"""The live verdict, in parts, so that a slow diagnosis does not hold back a quick verdict."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import asdict

from bridges_sat.api import verify
from bridges_sat.diagnosis import (
    BUDGET,
    Diagnosis,
    OtherRules,
    Slip,
    diagnosis_in_parts,
    more_reasons,
)
from bridges_sat.diagnosis.other_rules import rules_reason
from bridges_sat.model.doubt import WATER
from bridges_sat.model.result import Result, Status
from bridges_sat.play.coaching import grade
from bridges_sat.repair import Edit, fix
from bridges_sat.reports import bridges_json, diagnosis_json, result_json
from bridges_sat.studio.board import Board
from bridges_sat.studio.fields import Json

MOST_ADDITIONS = 5
"""A new island mends a board in many places, so only the likeliest are offered."""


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
    offers: list[Json] = []
    for found in diagnosis_in_parts(board.puzzle, result, min(timeout, BUDGET)):
        offers = _offers(board, found)
        yield diagnosis_json(found) | {
            "settled": bridges_json(found.settled),
            "more_reasons": more_reasons(board.puzzle),
            "fixes": offers,
            "looser_rules": [_looser(board, other) for other in found.other_rules],
        }
    if result.status is Status.IMPOSSIBLE and any(offer["unique"] for offer in offers):
        return
    mended = fix(board.puzzle, timeout=timeout)
    if mended.edits:
        yield {"fixes": [_offer(mended.edits, True), *offers]}
    elif mended.status is Status.UNKNOWN:
        yield {"fix_timed_out": True}


def _offers(board: Board, found: Diagnosis) -> list[Json]:
    """Every island that may have slipped, the changes of one clue, and then new islands."""
    changes = [
        _offer([Edit("change", cell, board.clues[cell], clue)], unique)
        for cell, clue, unique in found.changes
    ]
    moves = [_slip(slip) for slip in found.slips if slip.source]
    additions = [_slip(slip) for slip in found.slips if not slip.source][:MOST_ADDITIONS]
    unique, others = ([one for one in changes if one["unique"] is kind] for kind in (True, False))
    return [*moves, *unique, *additions, *others]


def _offer(edits: Iterable[Edit], unique: bool) -> Json:
    clues = [{"cell": edit.cell, "clue": edit.new or WATER, "words": str(edit)} for edit in edits]
    return {"clues": clues, "unique": unique}


def _slip(slip: Slip) -> Json:
    clues: list[Json] = [{"cell": slip.cell, "clue": slip.clue, "words": str(slip)}]
    if slip.source:
        clues.append({"cell": slip.source, "clue": WATER, "words": ""})
    return {"clues": clues, "unique": True}


def _looser(board: Board, other: OtherRules) -> Json:
    words, _, _flags = rules_reason(board.rules, other).partition(": ")
    return {"rules": asdict(other.rules), "words": f"{words}.", "clues": [], "unique": other.unique}
