"""Every change that the page can make to a board."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import pairwise

from bridges_sat.api import solve
from bridges_sat.model.doubt import WATER
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import Rules, place
from bridges_sat.model.solution import Answer
from bridges_sat.studio.board import NO_BRIDGES, Board
from bridges_sat.studio.fields import Json, as_cell, choice, field, optional

Lane = tuple[Cell, Cell]


def edited(board: Board, edit: Json, *, drawing: bool = False) -> Board:
    """Raises PuzzleError, with a sentence for the user, where the edit can't be made.

    While the author is `drawing`, an edit that costs the sketch bridges takes them off the clues
    that it gave.
    """
    kind = choice(edit, "type", _EDITS)
    changed = _tidied(_EDITS[kind](board, edit))
    if not drawing or kind not in ("resize", "rules", "move"):
        return changed
    totals = bridge_totals(board.sketch)
    typed = {cell for cell, clue in board.clues.items() if not _meets(totals[cell], clue)}
    if kind == "move" and _cell(board, edit, "from") in typed:
        typed.add(_cell(board, edit, "to"))
    return _following(changed, changed.clues.keys() - typed)


def traced(board: Board, timeout: float) -> Board:
    """The board with a solution as its sketch, if it has clues and no sketch yet."""
    if board.sketch.bridges or not board.clues:
        return board
    solutions = solve(board.puzzle, timeout=timeout).solutions
    return replace(board, sketch=Answer(solutions[0].bridges)) if solutions else board


def bridge_totals(answer: Answer) -> Counter[Cell]:
    totals: Counter[Cell] = Counter()
    for a, b, count in answer.bridges:
        totals[a] += count
        totals[b] += count
    return totals


def _meets(total: int, clue: int | None) -> bool:
    return total > 0 and clue in (None, total)


def _set_clues(board: Board, edit: Json) -> Board:
    clues = dict(board.clues)
    for change in field(edit, "clues", list):
        cell = _cell(board, change, "cell")
        clues[cell] = optional(change, "clue", int)
        if clues[cell] == WATER:
            del clues[cell]
    return replace(board, clues=clues)


def _move(board: Board, edit: Json) -> Board:
    """An island takes the author's bridges along, where they still fit."""
    start, end = _cell(board, edit, "from"), _cell(board, edit, "to")
    if start not in board.clues:
        raise PuzzleError(f"there is no island at {place(start)} to move.")
    if end in board.clues and end != start:
        raise PuzzleError(f"there is already an island at {place(end)}.")

    def moved(cell: Cell) -> Cell:
        return end if cell == start else cell

    clues = {moved(cell): clue for cell, clue in board.clues.items()}
    sketch = Answer((moved(a), moved(b), count) for a, b, count in board.sketch.bridges)
    board = _tidied(replace(board, clues=clues, sketch=sketch))
    counts = _counts(board.sketch)
    blocked = {lane: 0 for lane in counts if end in lane and _in_the_way(board, counts, lane)}
    return replace(board, sketch=_answer(counts | blocked))


def _resize(board: Board, edit: Json) -> Board:
    height, width = field(edit, "height", int), field(edit, "width", int)
    clues = {c: n for c, n in board.clues.items() if c[0] < height and c[1] < width}
    return replace(board, height=height, width=width, clues=clues)


def _set_rules(board: Board, edit: Json) -> Board:
    most = field(edit, "max_bridges", int)
    rules = Rules(most, field(edit, "allow_loops", bool), field(edit, "connected", bool))
    return replace(board, rules=rules)


def _rename(board: Board, edit: Json) -> Board:
    return replace(board, name=field(edit, "name", str).encode(errors="replace").decode())


def _draw(board: Board, edit: Json) -> Board:
    """One more bridge of the author's on each lane along a line.

    Islands appear at its ends, and one that lands on a bridge splits it. A full lane is emptied
    only if the line is exactly that lane, so a drag that overshoots or falls short deletes nothing.
    """
    start, end = sorted([_cell(board, edit, "from"), _cell(board, edit, "to")])
    if start == end or (start[0] != end[0] and start[1] != end[1]):
        raise PuzzleError("a bridge runs straight across or down.")
    clues = {start: 1, end: 1, **board.clues}
    counts = {
        lane: count
        for a, b, count in board.sketch.bridges
        for lane in pairwise([cell for cell in _line(a, b) if cell in clues])
    }
    stops = [cell for cell in _line(start, end) if cell in clues]
    is_one_lane = (start, end) in board.geometry.lane_between
    board = replace(board, clues=clues)
    for lane in pairwise(stops):
        if is_one_lane or counts.get(lane, 0) < board.rules.max_bridges:
            _add_bridge(board, counts, lane)
    return _following(replace(board, sketch=_answer(counts)), stops)


def _erase(board: Board, edit: Json) -> Board:
    """Take away an island with the author's bridges to it."""
    cell = _cell(board, edit, "cell")
    gone = [(a, b) for a, b, _ in board.sketch.bridges if cell in (a, b)]
    sketch = Answer(bridge for bridge in board.sketch.bridges if bridge[:2] not in gone)
    return _following(replace(board, sketch=sketch), {cell}.union(*gone))


def _follow(board: Board, _: Json) -> Board:
    """Give every island with a bridge the clue that the sketch gives it."""
    return _following(board, bridge_totals(board.sketch))


def _play_bridge(board: Board, edit: Json) -> Board:
    lane, counts = _lane(board, edit), _counts(board.position)
    _add_bridge(board, counts, lane)
    return replace(board, position=_answer(counts, set(board.position.crosses) - {lane}))


def _play_cross(board: Board, edit: Json) -> Board:
    lane = _lane(board, edit)
    counts = _counts(board.position) | {lane: 0}
    return replace(board, position=_answer(counts, set(board.position.crosses) ^ {lane}))


def _take_hint(board: Board, edit: Json) -> Board:
    """Draw the bridges that a hint's bounds prove, and its crosses."""
    counts = _counts(board.position)
    for bounds in field(edit, "lanes", list):
        lane = _lane(board, bounds)
        counts[lane] = max(counts.get(lane, 0), field(bounds, "min", int))
    crosses = [_lane(board, cross) for cross in optional(edit, "crosses", list) or []]
    return replace(board, position=_answer(counts, [*board.position.crosses, *crosses]))


def _take_back(board: Board, edit: Json) -> Board:
    """Remove what a check found to be in the way."""
    counts = _counts(board.position)
    for bridge in field(edit, "bridges", list):
        lane = _lane(board, bridge)
        counts[lane] = max(0, counts.get(lane, 0) - field(bridge, "count", int))
    gone = {_lane(board, cross) for cross in field(edit, "crosses", list)}
    return replace(board, position=_answer(counts, set(board.position.crosses) - gone))


_EDITS: dict[str, Callable[[Board, Json], Board]] = {
    "clues": _set_clues,
    "move": _move,
    "resize": _resize,
    "rules": _set_rules,
    "name": _rename,
    "draw": _draw,
    "erase": _erase,
    "follow": _follow,
    "bridge": _play_bridge,
    "cross": _play_cross,
    "hint": _take_hint,
    "take-back": _take_back,
    "restart": lambda board, _: replace(board, position=NO_BRIDGES),
}


def _add_bridge(board: Board, counts: dict[Lane, int], lane: Lane) -> None:
    count = (counts.get(lane, 0) + 1) % (board.rules.max_bridges + 1)
    other = _in_the_way(board, counts, lane)
    if count and other:
        raise PuzzleError(
            f"that would cross the bridge from {place(other[0])} to {place(other[1])}."
        )
    counts[lane] = count


def _in_the_way(board: Board, counts: dict[Lane, int], lane: Lane) -> Lane | None:
    geometry = board.geometry
    crossing = map(geometry.ends, geometry.crossed_by[geometry.lane_between[lane]])
    return next((other for other in crossing if counts.get(other)), None)


def _following(board: Board, cells: Iterable[Cell]) -> Board:
    """These islands take their clues from the sketch. One with no bridge goes; a `?` stays."""
    clues, totals = dict(board.clues), bridge_totals(board.sketch)
    for cell in cells:
        if not totals[cell]:
            clues.pop(cell, None)
        elif clues[cell] is not None:
            clues[cell] = totals[cell]
    return replace(board, clues=clues)


def _tidied(board: Board) -> Board:
    """Without the bridges and crosses whose lanes are gone, or hold fewer than before."""
    lanes, most = board.geometry.lane_between, board.rules.max_bridges

    def fitted(answer: Answer) -> Answer:
        bridges = [(a, b, min(n, most)) for a, b, n in answer.bridges if (a, b) in lanes]
        return Answer(bridges, [lane for lane in answer.crosses if lane in lanes])

    return replace(board, position=fitted(board.position), sketch=fitted(board.sketch))


def _cell(board: Board, data: object, key: str) -> Cell:
    row, column = as_cell(field(data, key, list), key)
    if not (0 <= row < board.height and 0 <= column < board.width):
        raise PuzzleError(f"{place((row, column))} is off the board.")
    return row, column


def _lane(board: Board, data: object) -> Lane:
    a, b = sorted([_cell(board, data, "from"), _cell(board, data, "to")])
    if (a, b) not in board.geometry.lane_between:
        raise PuzzleError(f"no lane runs from {place(a)} to {place(b)}.")
    return a, b


def _line(a: Cell, b: Cell) -> list[Cell]:
    return [(row, column) for row in range(a[0], b[0] + 1) for column in range(a[1], b[1] + 1)]


def _counts(answer: Answer) -> dict[Lane, int]:
    return {(a, b): count for a, b, count in answer.bridges}


def _answer(counts: dict[Lane, int], crosses: Iterable[Lane] = ()) -> Answer:
    return Answer([(a, b, count) for (a, b), count in counts.items()], crosses)
