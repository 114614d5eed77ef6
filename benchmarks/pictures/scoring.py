"""Holding what was read against the truth."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum

from benchmarks.pictures.games import Game
from bridges_sat import Answer, Puzzle, PuzzleError
from bridges_sat.model.geometry import Cell
from bridges_sat.vision import Reading


class Outcome(StrEnum):
    EXACT = "exact"
    NAMED = "wrong, and said so"
    """Every wrong clue and lane is named in a doubt."""
    WARNED = "wrong, with a warning"
    """Not every fault is named, but a note doubts the whole board or says it has no solution."""
    REFUSED = "refused"
    SILENT = "silent misread"


def outcomes(games: Sequence[Game], items: Sequence[Reading | PuzzleError]) -> list[Outcome]:
    """One for each game. A board too many or too few is a silent misread of the whole picture."""
    if all(isinstance(item, PuzzleError) for item in items):
        return [Outcome.REFUSED] * len(games)
    if len(items) != len(games):
        return [Outcome.SILENT] * len(games)
    return [_outcome(game, item) for game, item in zip(games, items, strict=True)]


def _outcome(game: Game, item: Reading | PuzzleError) -> Outcome:
    if isinstance(item, PuzzleError):
        return Outcome.REFUSED
    warned = item.solvable is False or any(note.startswith("unsure") for note in item.notes)
    unnamed = Outcome.WARNED if warned else Outcome.SILENT
    if (item.puzzle.height, item.puzzle.width) != (game.puzzle.height, game.puzzle.width):
        return unnamed
    wrong = faults(game, item)
    named = {doubt.cells for doubt in item.doubts}
    return Outcome.EXACT if not wrong else Outcome.NAMED if wrong <= named else unnamed


def faults(game: Game, reading: Reading) -> set[tuple[Cell, ...]]:
    """The cells and lanes that differ."""
    return {place for place, _ in _facts(*game) ^ _facts(reading.puzzle, reading.answer)}


def _facts(puzzle: Puzzle, answer: Answer) -> set[tuple[tuple[Cell, ...], int | None]]:
    clues = [(((row, column),), clue) for row, column, clue in puzzle.islands]
    return {*clues, *(((a, b), count) for a, b, count in answer.bridges)}
