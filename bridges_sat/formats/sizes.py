"""A size that the text or the caller states, which picks a reading or refutes it."""

from collections.abc import Sequence
from itertools import permutations

from bridges_sat.formats.context import Context
from bridges_sat.formats.signs import CLUES
from bridges_sat.formats.table import Table
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import check_size


def two_readings(first: str, first_flag: str, second: str, second_flag: str) -> PuzzleError:
    return PuzzleError(
        f"this may be {first}, or {second}. Use {first_flag} for the first, or {second_flag} for "
        "the second."
    )


def fits(numbers: Sequence[int], height: int, width: int) -> bool:
    """Whether a header gives this size, one way round or the other."""
    return list(numbers) == [height] or (height, width) in permutations(numbers, 2)


def is_wanted(context: Context, height: int, width: int) -> bool:
    """Whether a header or `--size` gives this size."""
    return context.options.size == (width, height) or fits(context.size, height, width)


def check_header(context: Context, table: Table) -> None:
    height, width = table.shape()
    if len(context.size) > 1:
        check_size(*context.size[:2])
    count = sum(cell in CLUES for row in table.cells for cell in row)
    if fits(context.size, height, width) or context.size == [count] or context.wide:
        if table.format == "has" and count not in context.size:
            context.notes.append(f"the header does not count the {count} islands that there are.")
        return
    said = f"the header says {' '.join(map(str, context.size))!r}"
    message = f"{said}, but the board is {width} wide and {height} high."
    if context.named != "has":
        way_out = ", or use --from has to go by the rows" * (len(context.size) == 3)
        raise PuzzleError(f"{message} Mend the header or the rows{way_out}.")
    context.notes.append(f"{message} The rows were taken.")
