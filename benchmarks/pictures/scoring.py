"""Holding what was read against the truth."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum

from benchmarks.pictures.games import Game
from bridges_sat import Answer, Puzzle, PuzzleError, verify
from bridges_sat.model.doubt import puzzle_in_doubt
from bridges_sat.model.geometry import Cell
from bridges_sat.vision import Reading


class Outcome(StrEnum):
    EXACT = "exact"
    """Right, and the puzzle is not in doubt, so it gets its verdict."""
    CAUTIOUS = "exact, but doubted"
    DOUBTED = "wrong, and doubted"
    """A wrong puzzle is in doubt, and each wrong lane of a right one is."""
    REFUSED = "refused"
    MARGINS = "only empty lines wrong"
    """The same puzzle and bridges, with more or fewer empty rows or columns."""
    SILENT = "silently wrong"


def outcomes(games: Sequence[Game], items: Sequence[Reading | PuzzleError]) -> list[Outcome]:
    """One for each game. A board too many or too few makes the whole picture wrong."""
    if all(isinstance(item, PuzzleError) for item in items):
        return [Outcome.REFUSED] * len(games)
    if len(items) != len(games):
        said = any(isinstance(i, PuzzleError) or puzzle_in_doubt(i.doubts) for i in items)
        return [Outcome.DOUBTED if said else Outcome.SILENT] * len(games)
    return [_outcome(game, item) for game, item in zip(games, items, strict=True)]


def false_verdicts(games: Sequence[Game], items: Sequence[Reading | PuzzleError]) -> list[str]:
    """The verdicts given that are not true of the board in that place, or of any on the page."""
    truth = [verify(game.puzzle).status for game in games]
    given = [
        (number, verify(item.puzzle).status)
        for number, item in enumerate(items)
        if isinstance(item, Reading) and not puzzle_in_doubt(item.doubts)
    ]
    if len(items) == len(games):
        return [status for number, status in given if status != truth[number]]
    return [status for _, status in given if status not in truth]


def _outcome(game: Game, item: Reading | PuzzleError) -> Outcome:
    if isinstance(item, PuzzleError):
        return Outcome.REFUSED
    in_doubt = puzzle_in_doubt(item.doubts)
    wrong = faults(game, item)
    if not wrong and _size(item.puzzle) == _size(game.puzzle):
        return Outcome.CAUTIOUS if in_doubt else Outcome.EXACT
    if in_doubt or (wrong and wrong <= {doubt.cells for doubt in item.doubts}):
        return Outcome.DOUBTED
    same = _squeezed(*game) == _squeezed(item.puzzle, item.answer)
    return Outcome.MARGINS if same else Outcome.SILENT


def faults(game: Game, reading: Reading) -> set[tuple[Cell, ...]]:
    """The cells and lanes that differ."""
    return {place for place, _ in _facts(*game) ^ _facts(reading.puzzle, reading.answer)}


def _size(puzzle: Puzzle) -> tuple[int, int]:
    return puzzle.height, puzzle.width


def _facts(puzzle: Puzzle, answer: Answer) -> set[tuple[tuple[Cell, ...], object]]:
    clues = [(((row, column),), clue) for row, column, clue in puzzle.islands]
    bridges = [((a, b), count) for a, b, count in answer.bridges]
    return {*clues, *bridges, *((lane, "cross") for lane in answer.crosses)}


def _squeezed(puzzle: Puzzle, answer: Answer) -> object:
    """The facts, on the board without its empty rows and columns."""
    rows, columns = (sorted(set(lines)) for lines in zip(*puzzle.geometry.cells, strict=True))
    return {
        (tuple((rows.index(row), columns.index(column)) for row, column in place), fact)
        for place, fact in _facts(puzzle, answer)
    }
