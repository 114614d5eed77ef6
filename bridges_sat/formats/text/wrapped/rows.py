"""Matrices in a tree of brackets: a bracket a row, a string a row, or all cells in one bracket."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from math import isqrt
from typing import NamedTuple

from bridges_sat.formats.text import bands, cells, lined, one_run, typed
from bridges_sat.formats.text.entry import Context, Entry
from bridges_sat.formats.text.fields import fields
from bridges_sat.formats.text.island_lists import is_list, list_faults
from bridges_sat.formats.text.looks import is_mostly_board
from bridges_sat.formats.text.one_line import has_link
from bridges_sat.formats.text.signs import CLUES, MARKS, NUMBER, WATER, value
from bridges_sat.formats.text.table import MAX_TEXT_SIDE, Row, Table, check_height, too_large
from bridges_sat.formats.text.wrapped import islands
from bridges_sat.formats.text.wrapped.scope import BOARD, ISLAND, Found, Scope
from bridges_sat.formats.text.wrapped.source import FILLED, Node
from bridges_sat.support.patterns import pattern

_CELL = pattern(r""""(?:[^"\\\n]|\\.)*"|'[^'\n]*'|[^\s,;]+""", "2", "' '")
_PIECE = pattern(r"[^|;\n]+", "3 0 3; 0 0 0")
_BARRED = pattern(r"\|[^|,]*\|", "|3; 0; 3|")  # an array of OCaml
_USUAL = {*CLUES, *WATER, *MARKS, "", "None", "null", "nil", "-1", "*", "#", "X"}


class _Row(NamedTuple):
    at: int
    place: Row
    cells: list[str]


def _row(scope: Scope, at: int, text: str) -> _Row:
    if '"' in text or "'" in text:
        words = _CELL.findall(text)
    elif ",," in text.replace(" ", ""):
        words = text.split(",")
    else:
        bare = text[1:-1] if _BARRED.fullmatch(text) else text
        words = bare.replace(",", " ").replace(";", " ").split()
    return _Row(at, scope.source.row(at, text), list(map(value, words)))


def _are_cells(words: Sequence[str]) -> bool:
    usual = sum(word in _USUAL or len(word) == 1 for word in words)
    return usual >= 0.7 * len(words) and any(map(str.isdecimal, words))


def in_group(scope: Scope, parent: Node, name: str, group: list[Node]) -> list[Found] | None:
    """The boards whose rows are these nodes of one name. None where each stands for itself."""
    source, in_list = scope.source, scope.source.bracket(parent) == "["
    if name.lower() in ("row", "line") and all(len(node.children) == 1 for node in group):
        group = [node.children[0] for node in group]  # row(1, [3, 0, 3])
    if BOARD.search(name) and not ISLAND.search(name):
        return None
    leaves = [node for node in group if not node.children]
    if (
        len(leaves) < 2
        or _has_quoted_rows(scope, leaves[0])
        or fields(source.inside(leaves[0])[:200])
    ):
        return None
    rows = [_row(scope, node.start + 1, source.inside(node)) for node in leaves]
    if name:  # a program calls it with variables too
        rows = [row for row in rows if any(cell.isdecimal() or cell == "_" for cell in row.cells)]
    if len(rows) < 2 or not _are_cells([cell for row in rows for cell in row.cells]):
        return None
    if parent.is_root:
        return _unbracketed(scope, rows, tuples=source.bracket(leaves[0]) == "(")
    for node in group:
        if node.children and in_list and leaves[0].start < node.start < leaves[-1].start:
            return scope.refused(node.start, "this row has brackets inside it.")
    if len(leaves) < len(group):
        return None
    for left, right in pairwise(leaves):
        if not name and any(map(str.isdigit, source.code[left.end : right.start])):
            message = "a number is outside the rows of this list. Check the brackets."
            return scope.refused(left.end + 1, message) if in_list else None
    return _board(scope, parent.start, rows, tuples=source.bracket(leaves[0]) == "(")


def _unbracketed(scope: Scope, rows: list[_Row], *, tuples: bool) -> list[Found]:
    """Rows with no bracket round them all, where a blank line may part two boards."""
    starts = [row.at for row in rows]
    if _is_list(scope, rows, tuples):
        return islands.several(scope, starts, [list(map(int, row.cells)) for row in rows])
    blocks = [[rows[i] for i in block] for block in scope.source.blocks(starts)]
    found: list[Found] = []
    while blocks:
        width, count = len(blocks[0][0].cells), 1
        alike = next((i for i, b in enumerate(blocks[:30]) if len(b[0].cells) != width), 30)
        if min(alike, len(blocks)) > 1 and len(blocks[0]) < width:
            tables = [[row.cells for row in block] for block in blocks[:alike]]
            count = bands.joined(tables, scope.context.rules_in_force(), ours=False)
        if count > 1:
            scope.context.note_once(bands.JOINED)
        board = [row for block in blocks[:count] for row in block]
        found += _board(scope, board[0].at, board, tuples=tuples)
        del blocks[:count]
    return found


def _is_list(scope: Scope, rows: list[_Row], tuples: bool) -> bool:
    """Whether rows of three numbers, or of four with an id, are islands."""
    context, table = scope.context, [row.cells for row in rows]
    triples = 2 * sum(len(row) == 3 for row in table) > len(table)
    if context.format not in (None, "islands", "json") or not (
        triples or {*map(len, table)} == {4}
    ):
        return False
    if not all(NUMBER.fullmatch(cell) for row in table for cell in row):
        return False
    records, rules = [list(map(int, row)) for row in table], context.rules_in_force()
    if context.format == "islands":
        return True
    if triples and all(record and record[-1] for record in records):
        if "island" in scope.name.lower() or (tuples and bands.block_faults(table, rules)):
            return True
        if len(records) > 7 and max(map(max, records)) > 8:
            return True
    if not triples and list_faults(records, rules):
        return False
    return is_list(records, cells.islands_among(table), rules, ours=False)


def _board(scope: Scope, at: int, rows: list[_Row], *, tuples: bool = False) -> list[Found]:
    table, rules = [row.cells for row in rows], scope.context.rules_in_force()
    if _is_list(scope, rows, tuples):
        records = [list(map(int, row)) for row in table]
        wanted = scope.is_meant or len(records) > 3 or not list_faults(records, rules)
        return [islands.listed(scope, at, records)] if wanted else []
    if scope.is_aside and bands.block_faults(table, rules):
        return []
    if not scope.is_meant:  # a program has other tables: of steps, of neighbours, of colours
        signs = {cell for row in table for cell in row}
        if len(table) < 3 or max(map(len, table)) < 3 or signs.isdisjoint(CLUES):
            return []
        odd = signs <= {"0", "1", "-1"} or any(s.isdecimal() and len(s) > 2 for s in signs)
        if (odd or signs <= CLUES.keys()) and bands.block_faults(table, rules):
            return []
    return [scope.found(at, partial(_read, scope.context, rows))]


def _read(context: Context, rows: list[_Row]) -> Entry:
    check_height(rows)
    if any(len(row.cells) > MAX_TEXT_SIDE for row in rows):
        raise too_large("wide")
    table = Table([row.place for row in rows], [row.cells for row in rows], _CELL)
    return cells.read_table(context, table, "grid")


def _strings(scope: Scope, node: Node) -> list[Row]:
    source = scope.source
    spans = (string.span() for string in FILLED.finditer(source.mask, node.start, node.end))
    return [source.row(start + 1, source.code[start + 1 : end - 1]) for start, end in spans]


def _has_quoted_rows(scope: Scope, node: Node) -> bool:
    """Whether its strings are more than a cell each."""
    texts = [text for _, _, text in _strings(scope, node)]
    longer = [text for text in texts if len(text.strip()) > 1 and value(text) not in _USUAL]
    is_even = len(set(map(len, texts))) == 1 and len(texts[0]) > 2 and not texts[0].isalpha()
    return is_even or 2 * len(longer) > len(texts)


def in_leaf(scope: Scope, node: Node) -> list[Found]:
    """Quoted rows; or cells in one run, perhaps with `|`, `;` or a new line after each row."""
    source, text = scope.source, scope.source.inside(node)
    if _has_quoted_rows(scope, node):
        between = FILLED.sub("", source.mask[node.start + 1 : node.end])
        return [] if between.strip(",;+ \n\t") else _quoted(scope, node)
    pieces = [_row(scope, node.start + 1 + p.start(), p[0]) for p in _PIECE.finditer(text)]
    pieces = [piece for piece in pieces if piece.cells]
    run = [cell for piece in pieces for cell in piece.cells]
    if not _are_cells(run) or (source.bracket(node) == "(" and node.name not in ("", "c")):
        return []
    lengths, side = {len(piece.cells) for piece in pieces}, isqrt(len(run))
    has_rows = len(pieces) > 1 and max(lengths) > 1
    if has_rows and ("|" in text or ";" in text):
        return _board(scope, node.start, pieces)
    triples = one_run.as_triples(scope.context, run)
    if triples and "island" in scope.name.lower():
        return [islands.listed(scope, node.start, triples)]
    size = scope.size
    widths = [
        size.get("width", 0),
        len(run) // size.get("height", len(run) + 1),
        size.get("size", 0),
    ]
    if not any(widths):
        if has_rows and len(lengths) == 1 and (side * side != len(run) or side in lengths):
            return _board(scope, node.start, pieces)
        widths = [a for a in scope.numbers for b in scope.numbers if a * b == len(run)]
        widths += [side] if side * side == len(run) else []
        widths += lengths if len(lengths) == 1 else []
    widths = [width for width in widths if 1 < width < len(run) and not len(run) % width]
    if (
        widths
        and len(run) >= (6 if scope.is_meant else 9 if size else 25)
        and not set(run) <= CLUES.keys()
    ):
        if not size and len(pieces) == 1 and set(widths) == {side}:
            scope.context.note_once("a list with no rows and no size was read as a square board.")
        read = partial(one_run.read_run, scope.context, run, widths, pieces[0].place[0])
        return [scope.found(node.start, read)]
    if triples:
        return [islands.listed(scope, node.start, triples)]
    if not scope.is_meant:
        return []
    if scope.alone and not size and len(pieces) == 1 and len(source.code) < 2 * len(text) + 40:
        is_sound = not bands.block_faults([run], scope.context.rules_in_force())
        if is_sound or (len(run) < 9 and not scope.name):
            return _board(scope, node.start, pieces)
    if len(run) < 9:
        return []
    message = f"the {len(run)} cells of this list make no square, and fit no size that is given."
    return scope.refused(node.start, message + " Put each row in brackets of its own.")


def _quoted(scope: Scope, node: Node) -> list[Found]:
    rows = [(line, at, text.replace('\\"', '"')) for line, at, text in _strings(scope, node)]
    texts = [text for _, _, text in rows]
    if any(has_link(text) or "/" in text or "\\n" in text for text in texts[:3]):
        return []  # each is a puzzle
    joined = "".join(texts[:50])
    if not any(map(str.isdigit, joined)) or not (
        is_mostly_board(joined) or len(set(joined) - _USUAL) == 1
    ):
        return []
    if not scope.is_meant and (len(rows) < 3 or len(texts[0]) != len(texts[1])):
        return []
    return [scope.found(node.start, partial(read_quoted, scope.context, rows))]


def read_quoted(context: Context, rows: list[Row]) -> Entry:
    """Quotes keep the spaces at the end of a row, so a margin of spaces is water."""
    check_height(rows)
    texts = [text for _, _, text in rows]
    if entry := lined.read_cells(context, list(map(cells.split, texts))):
        return entry
    if "," in texts[0]:
        return cells.read_rows(context, rows)
    is_exact = len(set(map(len, texts))) == 1 and set("".join(texts)) <= {*CLUES, " "}
    if is_exact and any(text != text.strip() for text in texts):
        context.notes.append("spaces were read as water. Write '.' for water to be sure.")
        return typed.read_rows(context, [(n, at, text.replace(" ", ".")) for n, at, text in rows])
    return typed.read_rows(context, [(n, at, text.rstrip()) for n, at, text in rows])
