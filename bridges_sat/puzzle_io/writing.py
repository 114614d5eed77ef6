"""A puzzle in any format."""

from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.grid import rule_words
from bridges_sat.model.puzzle import CLASSIC, Puzzle, place
from bridges_sat.model.solution import Answer
from bridges_sat.puzzle_io.catalog import format_named
from bridges_sat.puzzle_io.format import Format


def write(
    puzzle: Puzzle,
    format: str = "grid",
    answer: Answer | None = None,
    *,
    named: bool = False,
    **options: object,
) -> str | bytes:
    """The text of a puzzle and its bridges, or for `png` the bytes. DIMACS holds no bridges.

    With `named`, a grid keeps the puzzle's name in a comment. `options` are the format's own.
    """
    chosen = format_named(format)
    part = write_part(puzzle, chosen, answer, named, options)
    return chosen.join([part], **options) if chosen.join else part


def write_part(
    puzzle: Puzzle, format: Format, answer: Answer | None, named: bool, options: dict[str, object]
) -> str | bytes:
    """One puzzle's share of a file."""
    assert format.write
    if unknown := options.keys() - format.options:
        raise TypeError(f"the {format.name} format has no option {min(unknown)!r}")
    if "named" in format.options:
        options = options | {"named": named}
    if puzzle.rules != CLASSIC and not format.rules:
        raise PuzzleError(
            f"the {format.name} format holds no rules, and this puzzle has its own "
            f"({rule_words(puzzle.rules)}). Use grid or json."
        )
    if answer is not None and format.readable:  # what is read back must be whole
        if format.bridges:
            _check_lanes(puzzle, answer)
        elif answer.bridges:
            raise PuzzleError(
                f"the {format.name} format holds no bridges. Use grid, pzprv3 or json."
            )
    return format.write(puzzle, *([answer] if format.bridges else []), **options)


def _check_lanes(puzzle: Puzzle, answer: Answer) -> None:
    lanes = puzzle.geometry.lane_between
    for a, b in [bridge[:2] for bridge in answer.bridges] + list(answer.crosses):
        if (a, b) not in lanes:
            raise PuzzleError(f"no lane runs from {place(a)} to {place(b)}, so it can't be drawn.")
    last = None
    for a, b, count in answer.bridges:
        if not 1 <= count <= 4 or last == (a, b):
            raise PuzzleError(
                f"the lane from {place(a)} to {place(b)} must be listed once, with 1 to 4 bridges."
            )
        last = a, b
