"""Results as the JSON that the command line and the studio give."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from bridges_sat.formats import to_json
from bridges_sat.model.result import Result, Stats, Status

if TYPE_CHECKING:
    from bridges_sat.diagnosis import Change, Diagnosis, Misprint
    from bridges_sat.model.checker import Mistake
    from bridges_sat.model.geometry import Cell
    from bridges_sat.model.solution import Answer
    from bridges_sat.play.check import Check
    from bridges_sat.play.coaching import Explanation
    from bridges_sat.repair import Edit, Fix

Json = dict[str, Any]


def result_json(result: Result, *fields: str) -> Json:
    """`fields` names those of a subclass that are JSON as they are, such as a count or a grade."""
    return {
        "status": str(result.status),
        "solutions": [bridges_json(solution) for solution in result.solutions],
        "stats": stats_json(result.stats),
    } | {name: getattr(result, name) for name in fields}


def explanation_json(found: Explanation) -> Json:
    return result_json(found) | {"steps": [step.to_json() for step in found.steps]}


def diagnosis_json(found: Diagnosis) -> Json:
    fields = result_json(found) | {"misprints": _with_cells(found.misprints)}
    if found.status is Status.MULTIPLE:
        fields["open_lanes"] = [_lane(a, b, counts=list(ns)) for a, b, ns in found.open_lanes]
    elif found.status is Status.IMPOSSIBLE:
        fields["reason"] = found.reason
        fields["conflict"] = [list(cell) for cell in found.conflict]
        fields["changes"] = _with_cells(found.changes)
        fields["other_rules"] = [
            {"rules": asdict(rules), "flags": flags, "unique": unique}
            for rules, flags, unique in found.other_rules
        ]
    else:
        return fields
    fields["slips"] = [
        {"kind": kind, "cell": list(cell), "clue": clue, "source": source and list(source)}
        for kind, cell, clue, source in found.slips
    ]
    return fields | {"causes_complete": found.causes_complete, "complete": found.complete}


def fix_json(found: Fix) -> Json:
    return result_json(found) | {
        "puzzle": found.puzzle and to_json(found.puzzle),
        "edits": _with_cells(found.edits),
        "least": found.least,
        "least_changes": found.least_changes,
        "keeps_answer": found.keeps_answer,
        "misprints": _with_cells(found.misprints),
        "alternatives": [
            {"edits": _with_cells(other.edits), "keeps_answer": other.keeps_answer}
            for other in found.alternatives
        ],
        "alternatives_complete": found.alternatives_complete,
    }


def check_json(found: Check) -> Json:
    crosses = [_lane(a, b) for a, b in found.take_back.crosses]
    return {
        "status": str(found.status),
        "mistakes": mistakes_json(found.mistakes),
        "take_back": {"bridges": bridges_json(found.take_back), "crosses": crosses},
        "misprints": _with_cells(found.misprints),
        "complete": found.complete,
        "stats": stats_json(found.stats),
    }


def bridges_json(answer: Answer) -> list[Json]:
    return [_lane(a, b, count=count) for a, b, count in answer.bridges]


def mistakes_json(mistakes: Iterable[Mistake]) -> list[Json]:
    return [{"cells": [list(cell) for cell in m.cells], "reason": m.reason} for m in mistakes]


def stats_json(stats: Stats) -> Json:
    return {**vars(stats), "seconds": round(stats.seconds, 6)}


def _with_cells(items: Iterable[Change | Edit | Misprint]) -> list[Json]:
    return [item._asdict() | {"cell": list(item.cell)} for item in items]


def _lane(a: Cell, b: Cell, **fields: object) -> Json:
    return {"from": list(a), "to": list(b), **fields}
