"""What to relax, where the search has given up."""

from __future__ import annotations

from dataclasses import dataclass, field

from bridges_sat.deduce.steps import Level
from bridges_sat.generator.request import DIFFICULTIES, Request, Symmetry
from bridges_sat.model.puzzle import CLASSIC


@dataclass
class Findings:
    """How far the attempts got."""

    fullest: int = 0
    """The most islands that were placed."""
    placed: bool = False
    planted: bool = False
    all_tried: bool = False
    """The template has no `+`, and no way to fill its `?` is left."""
    levels: set[Level] = field(default_factory=set)
    """The grades of the unique puzzles that were met."""
    scores: list[int] = field(default_factory=list)
    """The scores of the puzzles that had all else that was asked for."""


def advice(request: Request, levels: list[Level], findings: Findings) -> str:
    if not findings.placed:
        return _no_placing(request, findings.fullest)
    if not findings.planted:
        return _no_answer(request, findings.all_tried)
    if findings.all_tried and not findings.levels:
        return (
            "the template has several solutions, whatever its '?' are. "
            "Write '?' for more of its clues, where the solutions differ."
        )
    wanted = f"{levels[0]} puzzle" if len(levels) == 1 else "puzzle"
    if request.needs:
        wanted += f" that needs {request.needs}"
    if request.score and findings.scores:
        low, high = min(findings.scores), max(findings.scores)
        least, most = request.score
        asked = f"{least:,} or more" if most > 1000 * high else f"{least:,} to {most:,}"
        ways = ["a wider range", *_ways_to_score(request, higher=high < least)]
        if len(levels) == 1:
            ways.append("another difficulty")
        return (
            f"found no {wanted} {_where(request)} with a score of {asked}; "
            f"those found had {low:,} to {high:,}. Ask for {_either(ways)}."
        )
    ways = _ways(request, levels, findings)
    return f"found no {wanted} {_where(request)}. Ask for {_either(ways)}."


def _no_placing(request: Request, fullest: int) -> str:
    start = f"found no way to place {request.islands or 'the'} islands {_where(request)}"
    or_else = "" if request.symmetry is Symmetry.NONE else ", or for no symmetry"
    if request.template and (fullest > (request.islands or 0) or not fullest):
        return f"{start} so that they can be joined. Ask for more islands or '+'{or_else}."
    if not fullest:
        return f"{start} so that they reach every edge. Ask for more islands{or_else}."
    room = "more '+'" if request.template else "a larger board"
    return (
        f"{start} without touching; the most was {fullest:,}. "
        f"Ask for fewer islands or {room}{or_else}."
    )


def _no_answer(request: Request, proved: bool) -> str:
    ways = _template_ways(request) if request.template else ["another number of islands"]
    if request.symmetry is not Symmetry.NONE:
        ways.append("no symmetry")
    if request.rules.max_bridges < CLASSIC.max_bridges or not request.rules.allow_loops:
        ways.append("the classic rules")
    if proved:
        return f"the template has no solution, whatever its '?' are. Ask for {_either(ways)}."
    return f"found no islands {_where(request)} that bridges can join. Ask for {_either(ways)}."


def _ways(request: Request, levels: list[Level], findings: Findings) -> list[str]:
    ways = _template_ways(request) if request.template else ["a larger board"]
    if request.islands:
        ways.append(f"another number of islands (about {request.usual_islands:,} is usual)")
    if request.symmetry is not Symmetry.NONE:
        ways.append("no symmetry")
    if request.rules != CLASSIC:
        ways.append("the classic rules")
    if request.needs:
        ways.append("another technique")
    if len(levels) == 1:
        met = [level for level in DIFFICULTIES if level in findings.levels and level not in levels]
        known = f" ({_either(list(met))} can be had)" if met and request.template else ""
        ways.append(f"another difficulty{known}")
    return ways


def _ways_to_score(request: Request, higher: bool) -> list[str]:
    """A score grows with the islands."""
    if request.template:
        return _template_ways(request) if higher else ["fewer islands"]
    if higher:
        return ["more islands", "a larger board"] if request.islands else ["a larger board"]
    return ["fewer islands", "a smaller board"]


def _template_ways(request: Request) -> list[str]:
    has_clues = request.template and any(request.template.given.values())
    return ["fewer fixed clues", "more '+'"] if has_clues else ["more '+'"]


def _either(ways: list[str]) -> str:
    return f"{', '.join(ways[:-1])} or {ways[-1]}" if len(ways) > 1 else ways[0]


def _where(request: Request) -> str:
    return "in the template" if request.template else f"on {request.a_board}"
