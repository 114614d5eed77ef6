"""Whether digits on a lattice are a Bridges board at all.

Prose, tables, matrices, keypads, graphs and other puzzles have them too. Each test allows for a
misprint, so that a board which its author got wrong is still a board.
"""

from __future__ import annotations

from collections import Counter

import numpy as np

from bridges_sat.model.puzzle import Puzzle
from bridges_sat.vision.board import FoundBoard
from bridges_sat.vision.sampling import Pyramid
from bridges_sat.vision.writing import curves

_SIDE = 20
"""Of a view of one cell, in pixels."""


def is_board(board: FoundBoard, gray: Pyramid) -> bool:
    puzzle, size = board.puzzle, board.size
    clues = [clue for clue in puzzle.clues if clue is not None]
    if len(clues) < 2 or _are_numbered(clues, in_one_line=min(board.span) == 0):
        return False
    if sum(not lanes for lanes in puzzle.geometry.lanes_at) > max(0.15 * size, size > 3):
        return False
    if not board.is_large and (board.unsure > (size > 3) or board.closeness < 2.5):
        return False
    if not board.islands.is_ringed:
        return _are_bare_islands(board, clues, gray)
    has_wide_lanes = board.is_linked and size > 3 and _starved(puzzle, 4) <= 0.05 * size
    return has_wide_lanes or _starved(puzzle, 2) <= 0.2 * size


def _are_numbered(clues: list[int], *, in_one_line: bool) -> bool:
    """As buttons and keys are, or the nodes of a graph."""
    if len(clues) > (2 if in_one_line else 3) and (np.diff(clues) == 1).all():
        return True
    are_distinct = len(set(clues)) == len(clues) >= 5
    return are_distinct and (max(clues) >= 7 or max(clues) - min(clues) < len(clues))


def _are_bare_islands(board: FoundBoard, clues: list[int], gray: Pyramid) -> bool:
    """With no rings to speak for them, the digits and the water must both look right."""
    puzzle, size = board.puzzle, board.size
    if min(board.span) == 0 or size < 4 or size - len(clues) > max(0.07 * size, board.is_large):
        return False
    if clues.count(1) > 0.6 * size + 1 or (size > 12 and max(clues) <= 3):
        return False  # the edges of a graph, Slitherlink or Minesweeper
    if _starved(puzzle, 2) > 0.1 * size or np.mean(clues) * size < 2 * (size - 1) - 7:
        return False  # too many bridges, or too few to join them all
    rows, columns = (len(set(lines)) for lines in zip(*puzzle.geometry.cells, strict=True))
    if size > 0.75 * puzzle.height * puzzle.width or size > max(0.9 * rows * columns, 12):
        return False  # a table
    marked, clutter = _water(board, gray)
    return clutter < 0.12 and (board.is_large or marked > 0.3)


def is_hexagonal(board: FoundBoard) -> bool:
    """Whether the islands keep to a lattice of equilateral triangles. With rows and columns at
    right angles, that shows as islands on every other cell of oblong cells."""
    nodes = board.islands.likely.nodes
    strides = np.maximum(np.gcd.reduce(nodes - board.low, axis=0), 1)
    across, down = (board.lattice.steps(nodes.mean(axis=0)[None])[0] * strides).T
    nodes = (nodes - board.low) // strides
    sides = [across, down, min(across - down, across + down, key=np.linalg.norm)]
    if not np.ptp(nodes.sum(axis=1) % 2):
        sides = [across + down, across - down, 2 * min(across, down, key=np.linalg.norm)]
    lengths = np.linalg.norm(sides, axis=1)
    odd = (nodes % 2).sum(axis=0)
    is_mixed = min(*odd, *(len(nodes) - odd)) >= 2 and len(nodes) >= 8
    return bool(board.islands.is_ringed and is_mixed and lengths.max() < 1.12 * lengths.min())


def _starved(puzzle: Puzzle, most: int) -> int:
    """How many islands want more bridges than their neighbours could give, at `most` a lane,
    apart from those that one misprint would explain."""
    geometry, clues = puzzle.geometry, puzzle.clues
    starved, blamed = 0, Counter[int]()
    for island, lanes in enumerate(geometry.lanes_at):
        neighbours = [geometry.across(lane, island) for lane in lanes]
        offers = [min(clues[other] or most, most) for other in neighbours]
        if (lack := (clues[island] or 1) - sum(offers)) > 0:
            starved += 1
            both = zip(neighbours, offers, strict=True)
            blamed.update([island, *(other for other, offer in both if most - offer >= lack)])
    return starved - max(blamed.values(), default=0)


def _water(board: FoundBoard, gray: Pyramid) -> tuple[float, float]:
    """The share of the cells with no island that show anything, such as a grid or a bridge, and
    the share that show writing. One sign that fills most of them, such as 0, is not writing."""
    columns, rows = (np.arange(a, b + 1) for a, b in zip(board.low, board.high, strict=True))
    cells = np.stack(np.meshgrid(columns, rows), axis=-1).reshape(-1, 2)
    lattice = board.lattice
    views = gray.views(lattice.pixels(cells), lattice.steps(cells) * 1.05 / _SIDE, _SIDE)
    land = np.isin(cells @ (1, 1j), board.islands.likely.nodes @ (1, 1j))
    if land.all():
        return 0, 0
    slants, inks = curves(views).sum(axis=1), np.ptp(views, axis=(1, 2))
    marked = inks[~land] > 0.12 * np.median(inks[land])
    written = views[~land & (slants > 0.3 * np.median(slants[land]))].astype(np.float32)
    if not len(written):
        return float(marked.mean()), 0
    signs = written.reshape(len(written), -1)
    signs -= signs.mean(axis=1, keepdims=True)
    signs /= np.linalg.norm(signs, axis=1, keepdims=True)
    alike = int((signs[:: len(signs) // 50 + 1] @ signs.T > 0.7).sum(axis=1).max())
    blank = (~marked).sum()
    is_water_sign = alike > 2 * blank or alike > 0.6 * len(marked)
    return float(marked.mean()), (len(signs) - alike * is_water_sign) / len(marked)
