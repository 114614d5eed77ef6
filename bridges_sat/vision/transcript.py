"""From a board that was found to its puzzle, its bridges and its doubts.

Only here is the solver asked. It ranks the readings of doubtful clues, of clues that may count
down, and of the rules. Whatever it chooses becomes a doubt.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

import numpy as np

from bridges_sat.model.doubt import WATER, Doubt
from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import CLASSIC, Puzzle, Rules
from bridges_sat.model.solution import Answer
from bridges_sat.vision.board import FoundBoard, Rival
from bridges_sat.vision.cells import BLANK
from bridges_sat.vision.clues import Choice, choose, likeliest, options_of
from bridges_sat.vision.flat import MARGIN, flatten
from bridges_sat.vision.frames import SPARE
from bridges_sat.vision.imaging import Array
from bridges_sat.vision.lanes import read_lanes
from bridges_sat.vision.margins import margins
from bridges_sat.vision.reading import Reading, Solvable
from bridges_sat.vision.sampling import Pyramid

_COUNTS_DOWN = Doubt(
    (),
    "clues that count down, with each island's bridges added back",
    "that the numbers are the clues as shown",
)
_OTHER_PUZZLE = Doubt((), "bare digits as a Bridges board", "a table or another kind of puzzle")
_MOST_MISPRINTS_TRIED = 150


def transcribe(
    board: FoundBoard, colours: Pyramid, page: int, rules: Rules | None, solvable: Solvable
) -> Reading:
    """`rules` are those that the user gave, if any."""
    islands = board.islands
    room = _room(board, colours)
    # The squares of the paper are not those of a board by hand.
    has_margins = room.max() > 1.1 and not islands.by_hand
    reach, margin = max(islands.outline.reach), MARGIN if has_margins else 1
    flat = flatten(colours, board.lattice, islands.likely.nodes, reach, margin)
    answer, lane_doubts = read_lanes(flat, board.puzzle, islands)
    choice = _choice(board, answer, rules, solvable)
    doubts = board.doubts + choice.doubts + lane_doubts
    puzzle = choice.puzzle
    if choice.solvable is False:
        doubts += [rival.doubt for rival in board.rivals if _stands(rival, puzzle.rules, solvable)]
        if not (islands.is_ringed or answer.bridges or _has_one_misprint(puzzle, solvable)):
            doubts.append(_OTHER_PUZZLE)

    land = np.zeros((puzzle.height, puzzle.width), bool)
    land[tuple(np.transpose(puzzle.geometry.cells))] = True
    empty = (_cells_to_frame(board, room) or margins(flat, land)) if has_margins else [0] * 4
    above, left, below, right = empty
    lattice, corner = board.lattice, board.low - (left, above)

    def moved(cell: Cell) -> Cell:
        return cell[0] + above, cell[1] + left

    def pixel(row: float, column: float) -> tuple[float, float]:
        x, y = lattice.pixels(corner + np.array([column, row])).tolist()
        return x + 0.5, y + 0.5

    height, width = puzzle.height + above + below, puzzle.width + left + right
    clues = [(*moved((row, column)), clue) for row, column, clue in puzzle.islands]
    return Reading(
        Puzzle(height, width, clues, puzzle.rules),
        Answer(
            [(moved(a), moved(b), count) for a, b, count in answer.bridges],
            [(moved(a), moved(b)) for a, b in answer.crosses],
        ),
        tuple(
            replace(doubt, cells=tuple(map(moved, doubt.cells))) for doubt in dict.fromkeys(doubts)
        ),
        choice.solvable,
        page,
        colours.level(0),
        pixel,
    )


def _choice(board: FoundBoard, answer: Answer, given: Rules | None, solvable: Solvable) -> Choice:
    """A picture does not state its rules, nor whether its clues count down."""
    rules, islands = given or CLASSIC, board.islands
    drawn: Counter[Cell] = Counter()
    for a, b, count in answer.bridges:
        drawn.update({a: count, b: count})
    labels = dict(zip(islands.cells, islands.labels.tolist(), strict=True))
    unread = [cell for cell, label in labels.items() if label in (0, BLANK)]
    spent = [cell for cell in unread if drawn[cell]]
    plain = choose(board.options, rules, solvable)
    # An empty ring with no bridge to it is no finished island.
    if drawn and len(unread) <= 2 * len(spent) and (spent or plain.solvable is False):
        counted = choose(options_of(islands, drawn), rules, solvable)
        over = [cell for cell in drawn if labels[cell] < drawn[cell]]
        is_clear = bool(spent) and len({*spent, *over}) > max(0.3 * len(drawn), 2)
        if is_clear or (counted.solvable and not any(doubt.by_solver for doubt in counted.doubts)):
            counted.doubts.append(replace(_COUNTS_DOWN, by_solver=not is_clear))
            return counted
    most = max((count for _, _, count in answer.bridges), default=0)
    triples = sum(count > 2 for _, _, count in answer.bridges)
    if given is None and not plain.solvable and triples + board.overfull > 1:
        for limit in range(max(most, 3), 5):
            if (wider := choose(board.options, Rules(max_bridges=limit), solvable)).solvable:
                words = f"up to {limit} bridges a lane", "2, which leaves no solution"
                plain = wider
                plain.doubts.append(Doubt((), *words, by_solver=True))
                break
        else:
            if triples or max(clue or 0 for clue in plain.puzzle.clues) > 8:
                plain.doubts.append(Doubt((), "up to 2 bridges a lane", "more"))
    named = {doubt.cells for doubt in plain.doubts}
    plain.doubts.extend(Doubt((cell,), None, WATER) for cell in unread if (cell,) not in named)
    return plain


def _room(board: FoundBoard, colours: Pyramid) -> Array:
    """The cells from the outermost islands to the frame: above, left, below and right."""
    if not board.is_framed:
        return np.full(4, np.inf)
    corners = np.array([(SPARE, SPARE), (colours.width - SPARE, colours.height - SPARE)])
    first, last = board.lattice.nodes(corners - 0.5)
    return np.append((board.low - first)[::-1], (last - board.high)[::-1])


def _cells_to_frame(board: FoundBoard, room: Array) -> list[int] | None:
    """The margins, where a grid ends in the frame. A few islands leave too little water to show
    `margins` the grid."""
    if not (board.is_framed and board.islands.has_grid):
        return None
    counts = room - 0.5
    is_whole = np.abs(counts - counts.round()).max() < 0.2 and counts.min() > -0.2
    return counts.round().astype(int).tolist() if is_whole else None


def _stands(rival: Rival, rules: Rules, solvable: Solvable) -> bool:
    """One with no boards names islands that could not be read, so nothing rules it out."""
    puzzles = (likeliest(options_of(islands.likely), rules) for islands in rival.boards)
    return not rival.boards or any(solvable(puzzle) is not False for puzzle in puzzles)


def _has_one_misprint(puzzle: Puzzle, solvable: Solvable) -> bool:
    """Whether there is a solution once some clue is left open."""
    clues = puzzle.clues
    return len(clues) > _MOST_MISPRINTS_TRIED or any(
        solvable(puzzle.with_clues([*clues[:number], None, *clues[number + 1 :]]))
        for number in range(len(clues))
    )
