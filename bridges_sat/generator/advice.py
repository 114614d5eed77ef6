"""The message for a request that the generator gave up on: what failed, and what to relax."""

from __future__ import annotations

from dataclasses import dataclass, field

from bridges_sat.deduce.steps import Level
from bridges_sat.generator.request import DIFFICULTIES, Request, Symmetry
from bridges_sat.model.puzzle import CLASSIC


@dataclass
class Outcomes:
    """How far the attempts got, over all of them."""

    most_islands: int = 0
    placed: bool = False
    planted: bool = False
    all_tried: bool = False
    """The template has no `+`, and every filling of its `?` was tried."""
    levels: set[Level] = field(default_factory=set)
    """The grades of the unique puzzles that were met."""
    scores: list[int] = field(default_factory=list)
    """The scores of the puzzles that met the rest of the request."""


def advice(request: Request, levels: list[Level], outcomes: Outcomes) -> str:
    if not outcomes.placed:
        return _no_placement(request, outcomes.most_islands)
    if not outcomes.planted:
        return _no_solution(request, outcomes.all_tried)
    if outcomes.all_tried and not outcomes.levels:
        return (
            "the template has several solutions, whatever its '?' are. "
            "Write '?' for more of its clues, where the solutions differ."
        )
    wanted = f"{levels[0]} puzzle" if len(levels) == 1 else "puzzle"
    if request.needs:
        wanted += f" that needs {request.needs}"
    if request.score and outcomes.scores:
        low, high = min(outcomes.scores), max(outcomes.scores)
        least, most = request.score
        asked = f"{least:,} or more" if most > 1000 * high else f"{least:,} to {most:,}"
        remedies = ["a wider range", *_score_remedies(request, higher=high < least)]
        if len(levels) == 1:
            remedies.append("another difficulty")
        return (
            f"found no {wanted} {_where(request)} with a score of {asked}; "
            f"those found had {low:,} to {high:,}. Ask for {_either(remedies)}."
        )
    remedies = _remedies(request, levels, outcomes)
    return f"found no {wanted} {_where(request)}. Ask for {_either(remedies)}."


def _no_placement(request: Request, most_islands: int) -> str:
    start = f"found no way to place {request.islands or 'the'} islands {_where(request)}"
    or_else = "" if request.symmetry is Symmetry.NONE else ", or for no symmetry"
    if request.template and (most_islands > (request.islands or 0) or not most_islands):
        return f"{start} so that they can be joined. Ask for more islands or '+'{or_else}."
    if not most_islands:
        return f"{start} so that they reach every edge. Ask for more islands{or_else}."
    room = "more '+'" if request.template else "a larger board"
    return (
        f"{start} without touching; the most was {most_islands:,}. "
        f"Ask for fewer islands or {room}{or_else}."
    )


def _no_solution(request: Request, proved: bool) -> str:
    remedies = _template_remedies(request) if request.template else ["another number of islands"]
    if request.symmetry is not Symmetry.NONE:
        remedies.append("no symmetry")
    if request.rules.max_bridges < CLASSIC.max_bridges or not request.rules.allow_loops:
        remedies.append("the classic rules")
    if proved:
        return f"the template has no solution, whatever its '?' are. Ask for {_either(remedies)}."
    return f"found no islands {_where(request)} that bridges can join. Ask for {_either(remedies)}."


def _remedies(request: Request, levels: list[Level], outcomes: Outcomes) -> list[str]:
    remedies = _template_remedies(request) if request.template else ["a larger board"]
    if request.islands:
        remedies.append(f"another number of islands (about {request.usual_islands:,} is usual)")
    if request.symmetry is not Symmetry.NONE:
        remedies.append("no symmetry")
    if request.rules != CLASSIC:
        remedies.append("the classic rules")
    if request.needs:
        remedies.append("another technique")
    if len(levels) == 1:
        met = [level for level in DIFFICULTIES if level in outcomes.levels and level not in levels]
        known = f" ({_either(list(met))} can be had)" if met and request.template else ""
        remedies.append(f"another difficulty{known}")
    return remedies


def _score_remedies(request: Request, higher: bool) -> list[str]:
    """A score grows with the islands."""
    if request.template:
        return _template_remedies(request) if higher else ["fewer islands"]
    if higher:
        return ["more islands", "a larger board"] if request.islands else ["a larger board"]
    return ["fewer islands", "a smaller board"]


def _template_remedies(request: Request) -> list[str]:
    has_clues = request.template and any(request.template.given.values())
    return ["fewer fixed clues", "more '+'"] if has_clues else ["more '+'"]


def _either(remedies: list[str]) -> str:
    return f"{', '.join(remedies[:-1])} or {remedies[-1]}" if len(remedies) > 1 else remedies[0]


def _where(request: Request) -> str:
    return "in the template" if request.template else f"on {request.a_board}"
