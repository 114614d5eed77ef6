"""Results as the JSON that the command line and the studio give."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from bridges_sat.checker import Mistake
from bridges_sat.result import Result, Stats
from bridges_sat.solution import Answer


def result_json(result: Result) -> dict[str, Any]:
    return {
        "status": str(result.status),
        "solutions": [bridges_json(solution) for solution in result.solutions],
        "stats": stats_json(result.stats),
    }


def bridges_json(answer: Answer) -> list[dict[str, Any]]:
    return [{"from": list(a), "to": list(b), "count": count} for a, b, count in answer.bridges]


def mistakes_json(mistakes: Iterable[Mistake]) -> list[dict[str, Any]]:
    return [{"cells": [list(cell) for cell in m.cells], "reason": m.reason} for m in mistakes]


def stats_json(stats: Stats) -> dict[str, Any]:
    return {"seconds": round(stats.seconds, 6), "rounds": stats.rounds, "cuts": stats.cuts}
