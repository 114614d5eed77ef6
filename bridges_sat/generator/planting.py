"""The first solution for a placement: a spanning tree, loops and doubles, and the fixed clues."""

from __future__ import annotations

from itertools import compress
from random import Random

from bridges_sat.api import solve
from bridges_sat.generator.placement import Placement
from bridges_sat.generator.planted import Planted
from bridges_sat.generator.request import Request
from bridges_sat.generator.style import Style
from bridges_sat.generator.usable_cells import main_group
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Status
from bridges_sat.model.solution import counts_of
from bridges_sat.sat.union_find import UnionFind
from bridges_sat.support.deadline import Deadline, OutOfTime

_CORRECTIONS_A_CLUE = 12
_ENGINE_ROUNDS = 40


class _TooHard(Exception):
    """The SAT engine has used `_ENGINE_ROUNDS`, and something cheaper can be tried."""


def plant(
    placement: Placement,
    request: Request,
    style: Style,
    may_drop: float,
    rng: Random,
    deadline: Deadline,
) -> Planted | None:
    """None if no solution was found. A template with no `+` then has none.

    `may_drop` is the share of the islands on `+` cells that may go if they can't be joined.
    """
    planted = Planted(placement, request, style, rng)
    if _join(planted, rng, deadline):
        _add_loops_and_doubles(planted, rng)
        found = _meet_fixed_clues(planted, rng, deadline)
    else:
        rest = _joined_part(planted, request)
        if len(placement.cells) > len(rest.cells) >= max(2, (1 - may_drop) * len(placement.cells)):
            return plant(rest, request, style, may_drop / 2, rng, deadline)
        if request.template and request.template.free:
            return None  # another placement is cheaper than asking the engine
        found = False
    if found or (request.template and _plant_by_sat(planted, request, rng, deadline)):
        _approach_style(planted, rng, deadline)
        return planted
    return None


def _join(planted: Planted, rng: Random, deadline: Deadline) -> bool:
    """Short free lanes come first, and then those for which other bridges must make way."""
    lanes = [lane for lane, count in enumerate(planted.counts) if not count]
    lanes.sort(key=lambda lane: (planted.lengths[lane] + 1) * rng.uniform(1, 3))
    groups = _groups(planted)

    def is_full(island: int) -> bool:
        return island in planted.fixed and planted.clues[island] >= planted.fixed[island]

    for make_way in (False, True, True):
        for lane in lanes:
            if groups.count == 1:
                break
            deadline.check()
            a, b = planted.geometry.lanes[lane]
            if groups.find(a) == groups.find(b) or is_full(a) or is_full(b):
                continue
            if planted.is_free(lane):
                planted.put(lane, 1)
                groups.join(a, b)
            elif make_way and planted.step(lane, 1):
                groups = _groups(planted)
    return all(planted.clues) and (groups.count == 1 or not planted.rules.connected)


def _groups(planted: Planted) -> UnionFind:
    return UnionFind(len(planted.clues), compress(planted.geometry.lanes, planted.counts))


def _joined_part(planted: Planted, request: Request) -> Placement:
    """The placement without those islands on `+` cells that are not joined to the rest."""
    geometry, template = planted.geometry, request.template
    kept = set(geometry.cells)
    if template and not request.islands:
        part = main_group(_groups(planted), (geometry.island_at[cell] for cell in template.given))
        if not planted.rules.connected:
            part = [island for island, clue in enumerate(planted.clues) if clue]
        kept = {geometry.cells[island] for island in part}.union(template.given)
    cells = [cell for cell in geometry.cells if kept.issuperset(request.orbit(cell))]
    return Placement(cells, {geometry.ends(n) for n, count in enumerate(planted.counts) if count})


def _add_loops_and_doubles(planted: Planted, rng: Random) -> None:
    style, most = planted.style, planted.rules.max_bridges
    free = [lane for lane in range(len(planted.counts)) if planted.is_free(lane)]
    rng.shuffle(free)
    for lane in free[: round(style.loops * len(planted.clues))]:
        if planted.is_free(lane):
            planted.put(lane, 1)
    for lane, count in enumerate(planted.counts):
        if count and rng.random() < style.doubles:
            planted.put(lane, rng.choice((most, rng.randint(2, most))))


def _meet_fixed_clues(planted: Planted, rng: Random, deadline: Deadline) -> bool:
    fixed = list(planted.fixed)
    for _ in range(_CORRECTIONS_A_CLUE):
        for island in planted.wrong_clues(rng.sample(fixed, len(fixed))):
            deadline.check()
            if planted.wrong_clues([island]):
                planted.correct_clue(island)
    return not planted.wrong_clues(fixed)


def _plant_by_sat(planted: Planted, request: Request, rng: Random, deadline: Deadline) -> bool:
    """Any solution that has the fixed clues. For variety, some free clues are pinned to their
    present values: a few of them, then half as many, and so on down to none."""
    pins = {n: clue for n, clue in enumerate(planted.clues) if clue and n not in planted.fixed}
    other_placements = bool(request.template and request.template.free)
    if not _solve_with_pins(planted, request, {}, other_placements, deadline):
        return False
    while pins and not other_placements:
        pins = dict(rng.sample(list(pins.items()), min(8, (len(pins) + rng.randrange(2)) // 2)))
        if _solve_with_pins(planted, request, pins, True, deadline):
            break
    return True


def _solve_with_pins(
    planted: Planted, request: Request, pins: dict[int, int], may_give_up: bool, deadline: Deadline
) -> bool:
    def watch(rounds: int, _: int) -> None:
        if may_give_up and rounds > _ENGINE_ROUNDS:
            raise _TooHard

    clues = pins | planted.fixed
    islands = [(*cell, clues.get(n)) for n, cell in enumerate(planted.geometry.cells)]
    puzzle = Puzzle(request.height, request.width, islands, request.rules)
    try:
        result = solve(puzzle, timeout=deadline.remaining, progress=watch)
    except _TooHard:
        return False
    if result.status is Status.UNKNOWN:
        raise OutOfTime
    if result.solutions:
        for lane, count in enumerate(counts_of(puzzle, result.solutions[0])):
            planted.put(lane, count)
    return bool(result.solutions)


def _approach_style(planted: Planted, rng: Random, deadline: Deadline) -> None:
    """Hill climbing: keep the random edits that lower the style error."""
    for _ in range(min(2 * len(planted.counts), 100 + len(planted.counts))):
        deadline.check()
        start, style_error = len(planted.trail), planted.style_error()
        if style_error < 0.3:
            return
        if (
            planted.random_edit(rng.randrange(len(planted.counts)))
            and planted.style_error() > style_error
        ):
            planted.undo(start)
