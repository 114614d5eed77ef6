"""A passage of code or data: where it ends, and whether it is our JSON or holds other boards."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from math import isqrt

from bridges_sat.formats import islands, json, shapes
from bridges_sat.formats.brackets import Parser
from bridges_sat.formats.comments import is_directive, stray_rules
from bridges_sat.formats.context import Context, Found, Result
from bridges_sat.formats.fields import BOARD, GRID
from bridges_sat.formats.lists import is_labelled
from bridges_sat.formats.looks import (
    FENCES,
    is_code,
    is_comment,
    is_row,
    stands_alone,
    without_remark,
)
from bridges_sat.formats.runs import is_run
from bridges_sat.formats.scope import Scope
from bridges_sat.formats.search import Candidate, candidates
from bridges_sat.formats.table import Table
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import CLASSIC, Rules


def read(context: Context) -> tuple[int, list[Result]]:
    """How many lines the passage has, and its puzzles. Nothing is dropped from the input."""
    start = context.lines.number
    parser, texts = _parse(context)
    whole, root = "\n".join(texts), parser.root
    if ours := json.read(context, whole):
        return len(texts), ours
    is_alone = all(item.bracket and not item.key and not item.functor for item in root.items)
    outer = Scope(context.settings, context.title, context.author, is_alone=is_alone)
    found = sorted(candidates(root, outer), key=lambda one: one.line)
    is_json = re.match(r'[\[\s]*\{\s*"', whole)
    # A program has small tables of its own, such as steps.
    small = [one for one in found if one.hint == "small" and not (is_json or one.scope.is_meant)]
    found = [one for one in found if one.hint != "small" or is_json or one.scope.is_meant]
    if not parser.is_closed and (found or len(texts) > 1):
        return len(texts), [PuzzleError("the brackets or quotes here are never closed.", start)]
    # Where nothing else is a board, `bridges` is the name of the game.
    wanted = [one for one in found if not one.scope.other]
    wanted = wanted or [one for one in found if one.scope.other == "bridges" and context.is_first]
    context.remarks += parser.comments
    for comment in parser.comments if wanted else ():
        if "rule" in comment and (fault := stray_rules(comment, context.rules())):
            return len(texts), [PuzzleError(fault, start)]
    results = _without_twin([result for one in wanted for result in _read(context, one)])
    others = {one.scope.other for one in found} - {one.scope.other for one in wanted}
    boards = [one for one in results if isinstance(one, Found)]
    notes = boards[-1].notes if boards else context.notes
    notes += [f"what stands under {name[:40]!r} was not read." for name in sorted(others)]
    notes += [f"the small table on line {one.line} was not read." for one in small[:3]]
    _enter(context, outer.inside(root))  # for any rows of text below
    if not results and is_json and len(root.items) == 1:
        return len(texts), [json.why_no_board(whole, start)]
    on_line = Counter(one.line for one in results)
    for part, one in enumerate(results, 1):
        if isinstance(one, Found) and on_line[one.line] > 1:
            one.part = part
    return len(texts), results


def _enter(context: Context, scope: Scope) -> None:
    context.title, context.author, context.settings = scope.title, scope.author, scope.settings
    most = scope.settings.get("max_bridges", 0)
    context.carried = Rules(most) if 1 <= most <= 4 else CLASSIC


def _read(context: Context, candidate: Candidate) -> Iterator[Result]:
    board, line, scope, hint = candidate
    _enter(context, scope)
    if isinstance(board, str):
        yield from context.read_inner(board, line)
    elif isinstance(board, PuzzleError):
        yield board
    else:
        try:
            yield replace(_read_table(context, board, scope, hint), line=line)
        except PuzzleError as error:
            yield PuzzleError(error.message, error.line or line, error.column)


def _read_table(context: Context, table: Table, scope: Scope, hint: str) -> Found:
    if hint == "named":
        return islands.read(context, table, named=True)
    width, height = (scope.settings.get(side, 0) for side in ("width", "height"))
    rows, columns = len(table.cells), len(table.cells[0])
    if hint == "small":
        side = isqrt(columns) if is_run(table.cells, 9) else 0
        size = (side, side) if side else (columns, rows)
        if context.options.size != size:
            raise table.error(
                f"this may be a small board, or other data. For the first, use --size {size[0]}x"
                f"{size[1]}. For the second, remove it, or put 'output' in its name.",
                (0, 0),
            )
        hint = "grid"
    is_grid = (rows, columns) == (height, width) or GRID.search(scope.name)
    if not hint and (is_grid or (rows == 3 and BOARD.search(scope.name))):
        hint = "grid"
    found = shapes.read(context, table, hint)
    sides = found.puzzle.width, found.puzzle.height
    if scope.is_own_size and width and height and sides != (width, height):
        said = (
            f"the size is given as {width} wide and {height} high, but the board is {sides[0]} "
            f"wide and {sides[1]} high."
        )
        if sides != (height, width):
            raise PuzzleError(f"{said} Mend the size or the rows.")
        found.notes.append(f"{said} The rows were taken.")
    return found


def _without_twin(results: list[Result]) -> list[Result]:
    """A puzzle may be given twice, as rows and as a list or a link."""
    boards = [one for one in results if isinstance(one, Found)]
    if len(results) != 2 or len(boards) != 2 or boards[0].format == boards[1].format:
        return results
    is_twin = boards[0].puzzle.islands == boards[1].puzzle.islands
    return [max(boards, key=lambda one: one.format == "matrix")] if is_twin else results


def _parse(context: Context) -> tuple[Parser, list[str]]:
    """Whole statements, up to one that is large enough to be a board, or up to something else."""
    parser = Parser(context.lines.number)
    texts: list[str] = []
    while context.lines.peek(len(texts)) is not None:
        texts.append(context.line(len(texts)))
        if len(texts) == 1 and json.is_whole(texts[0]):
            break
        parser.feed(texts[-1], context.lines.number + len(texts) - 1)
        if not parser.is_closed:
            is_aside = all(group.bracket == "(" and not group.functor for group in parser.open[1:])
            if len(texts) == 1 and is_aside and re.search(r"[a-z] [a-z].*[^,(]$", texts[0]):
                return Parser(0), texts  # prose, with a bracket or a quote left open
            below = context.line(len(texts))
            is_cut_short = len(texts) == 1 and (
                not texts[0].rstrip().endswith(tuple("[{(,:"))
                or texts[0].startswith('{"version": 1,')
            )
            if is_cut_short and not below[:1].isspace() and stands_alone(below):
                break
            continue
        is_large = parser.deepest > 1 and parser.groups > 3
        is_object = texts[-1].startswith("{") and not re.search(r"\b(?:x|row|r)\W", texts[-1][:200])
        gap = None if is_large or is_object else _gap_before_more(context, len(texts))
        if gap is None:
            break
        texts += [""] * gap
        parser.groups = parser.deepest = 0
    return parser, texts


def _gap_before_more(context: Context, ahead: int) -> int | None:
    """How many blank lines and comments stand before the next statement, if there is one."""
    for gap in range(20):
        text = without_remark(context.line(ahead + gap)).strip()
        if text and is_comment(context, ahead + gap):
            if is_directive(text) or re.search(rf"{BOARD.pattern}|[0-9]x[0-9]", text):
                return None
        elif text:
            is_item = text.startswith(('"', "'", "- [")) and not gap
            is_other = (
                is_row(text) or (stands_alone(text) and text[0] != "{") or text.startswith(FENCES)
            )
            return (
                gap
                if is_item or (is_code(text) and not is_other and not is_labelled(text))
                else None
            )
    return None
