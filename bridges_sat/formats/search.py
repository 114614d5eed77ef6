"""The boards in a tree of brackets: rows, lists of islands, and strings that hold a puzzle.

Everything that has the shape of a board is read, whatever its name. Only a name such as `solution`
passes one over, and then with a note.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from bridges_sat.formats import islands, shapes
from bridges_sat.formats.brackets import Node
from bridges_sat.formats.fields import BOARD, ISLAND, island_fields, role_of
from bridges_sat.formats.links import has_link
from bridges_sat.formats.looks import is_row
from bridges_sat.formats.runs import is_run
from bridges_sat.formats.scope import Scope
from bridges_sat.formats.signs import CLUES, HIGHEST_CLUE, WATER, is_cell, is_number, plain, value
from bridges_sat.formats.table import Table, cut
from bridges_sat.model.errors import PuzzleError

_OTHER_GAME = r"(?i)doku|kabe|kuro|akari|slither|shikaku|hitori|omino|masyu|loopy|yajilin|heyawake"
Rows = Sequence[Sequence[Node]]


class Candidate(NamedTuple):
    """What has the shape of a board: a table, a text for the other readers, or a fault."""

    board: Table | str | PuzzleError
    line: int
    scope: Scope
    hint: str = ""
    """"islands" for a list, and "named" for one whose rows are known to be row, column and clue.
    "small" for a table that may as well be other data."""


def candidates(node: Node, scope: Scope) -> list[Candidate]:
    scope = scope.inside(node)
    for item in node.items:
        is_kind = item.key in ("puzzle", "type", "game", "genre", "kind") and len(item.text) < 30
        if is_kind and re.search(_OTHER_GAME, item.text):
            return _fault(f"this is a {item.text!r} puzzle, not Bridges (hashi).", item, scope)
    if found := _keyed_islands(node, scope) or _flat(node, scope):
        return found
    found = list(_strings(node, scope))
    groups = [item for item in node.items if item.bracket]
    if len(groups) > 1 and all(group.key and _island_in(group) for group in groups):
        return found + _named_islands(groups, scope)
    runs = _runs(groups)
    has_islands = any(
        ISLAND.search(r[0].functor) and len([*r[0].leaves()]) > 2 for r in runs if r[1:]
    )
    for run in runs:
        inner = scope.named(run[0].key or run[0].functor)
        is_other_fact = has_islands and run[0].functor and not ISLAND.search(run[0].functor)
        together = None if len(run) == 1 or is_other_fact else _siblings(node, run, inner)
        if together is None:
            together = [one for item in run for one in candidates(item, scope)]
        found += together
    return found or _small(node, scope)


def _small(node: Node, scope: Scope) -> list[Candidate]:
    """Rows of water and clues that are too few or too short to be known for a board."""
    rows = [item.items for item in node.items if item.bracket in ("[", "{") and not item.key]
    if node.bracket == "root" or len(rows) < len(node.items):
        is_square = node.bracket in ("[", "{") and is_run([node.items], 9)
        has_water = is_square and any(value(item.text) in WATER for item in node.items)
        rows = [node.items] if has_water else []
    if not rows or not all(rows) or any(cell.bracket or cell.key for row in rows for cell in row):
        return []
    cells = [cell for row in _table(rows).cells for cell in row]
    is_board = sum(cell in CLUES for cell in cells) > 1 and _are_cells(cells)
    return _candidate(rows, scope, "small") if is_board else []


# Brackets side by side


def _runs(groups: list[Node]) -> list[list[Node]]:
    """Brackets that belong together: those of one functor, up to one with a key of its own."""
    runs: list[list[Node]] = []
    latest: dict[str, list[Node]] = {}
    for group in groups:
        if 0 < len(group.items) < 3 and ISLAND.search(group.items[-1].functor):
            group = group.items[-1]  # add(new Island(0, 0, 3))
        elif group.items and not group.functor and group.items[0].text == "island":
            group = replace(group, functor="island", items=group.items[1:])  # Lisp
        kind = group.functor.rstrip("0123456789") + group.bracket
        run = latest.get(kind)
        is_next_row = group.key and re.fullmatch(r"(?i)(?:r|row|line)_?[0-9]+", group.key)
        if run is None or (group.key not in ("", run[0].key) and not is_next_row):
            run = latest[kind] = []
            runs.append(run)
        run.append(group)
    return runs


def _siblings(parent: Node, run: list[Node], scope: Scope) -> list[Candidate] | None:
    """The brackets of a run as the islands or the rows of a board, or None if they are not."""
    if all(row.items and all(map(_island_in, row.items)) for row in run):
        cells = [cell for row in run for cell in row.items]
        if islands.are_apart(_table(list(filter(None, map(_island_in, cells)))).cells):
            run = cells  # rows of cells that name their own place
    if 2 * sum(island_fields(tuple(_fields_of(item))) is not None for item in run) >= len(run):
        return _named_islands(run, scope)
    rows = list(filter(None, map(_row_of, run)))
    if 2 * len(rows) <= len(run):
        return None
    functor, is_all = run[0].functor, len(run) == sum(bool(item.bracket) for item in parent.items)
    are_triples = shapes.are_triples(_table(rows).cells)
    if functor and run[0].bracket == "(" and functor not in ("row", "line"):
        if joined := _with_clues(parent, rows, scope):
            return joined
        if ISLAND.search(functor) or (are_triples and len(run) > 3 and (is_all or not parent.key)):
            return _facts(parent, run, scope)
        if parent.bracket == "root" or not is_all:
            return None  # calls, or facts about something else
    is_list = scope.is_of_islands and len(rows[0]) in (3, 4)
    has_zero = any(cell.text == "0" for row in rows[:3] for cell in row)
    is_list = is_list or (are_triples and run[0].bracket == "(" and (len(run) > 3 or not has_zero))
    if len(run) > 2 and len(rows[0]) > 2:  # large enough, with any damaged rows
        scope = replace(scope, is_alone=True)
    are_runs = len(rows[0]) > 4 * len(rows) and is_run([rows[0]])  # each is a whole board
    if are_runs or not (is_list or _looks_like_board(rows, scope)):
        return None
    if bad := next((item for item in run if not _row_of(item)), None):
        return _fault("this row is empty, or has brackets inside it.", bad, scope)
    stray = next((item for item in parent.items if is_number(item.text)), None)
    if stray and is_all and parent.bracket == "[":
        return _fault("this cell stands outside the rows.", stray, scope)
    return _candidate(rows, scope, "islands" if is_list else "")


def _facts(parent: Node, run: list[Node], scope: Scope) -> list[Candidate]:
    """`island(2,0,3).` A fourth argument in front is the island's name, or its puzzle's."""
    functor = run[0].functor
    for item in parent.items:
        is_like = item.functor != functor and len(set(item.functor) ^ set(functor)) < 2
        if is_like and len(item.functor) > 3 and len(item.items) == 3:
            return _fault(f"{item.functor!r} is nearly the name of the others.", item, scope)
    rows = [list(item.leaves()) for item in run]
    rows = [row for row in rows if row and any(is_number(value(cell.text)) for cell in row[:3])]
    rows = [row for row in rows if not any(cell.text[:1].isupper() for cell in row[1:])]  # rules
    if len(rows) < 2 or max(map(len, rows)) < 3:
        return []
    lists = [rows]
    if {len(row) for row in rows} == {4} and len(islands.without_ids(_table(rows)).cells[0]) == 4:
        lists = [[row[1:] for row in same] for _, same in groupby(rows, lambda row: row[0].text)]
        lists = [[row[1:] for row in rows]] if len(lists) == len(rows) else lists
    parts = [part for rows in lists for part in _parted(rows)]
    return [one for part in parts for one in _candidate(part, scope, "islands")]


def _with_clues(parent: Node, rows: Rows, scope: Scope) -> list[Candidate]:
    """`at(7,2,0). needs(7,3).` Each island's place, with the clue that a fact gives its name."""
    if not all(len(row) == 3 and is_number(row[1].text) for row in rows):
        return []
    facts: dict[str, list[list[Node]]] = {}
    for item in parent.items:
        is_pair = item.functor and len(item.items) == 2 and is_cell(value(item.items[1].text))
        if is_pair and not Scope().named(item.functor).other:
            facts.setdefault(item.functor, []).append(item.items)
    names = Counter(row[0].text for row in rows)
    for functor in sorted(facts, key=lambda functor: role_of(functor) != "clue"):
        given = Counter(name.text for name, _ in facts[functor])
        if given == names and len(names) == len(rows):
            clues = {name.text: clue for name, clue in facts[functor]}
            return _candidate([[*row[1:], clues[row[0].text]] for row in rows], scope, "islands")
        if 2 * (given & names).total() > len(rows):
            message = f"each island needs a name of its own, one place and one {functor[:40]!r}."
            return _fault(message, rows[0][0], scope)
    return []


def _parted(rows: list[list[Node]]) -> list[list[list[Node]]]:
    """Facts are one list. If two stand on one cell, each gap between lines starts another."""
    if islands.are_apart(islands.without_ids(_table(rows)).cells):
        return [rows]
    parts: list[list[list[Node]]] = []
    for row in rows:
        if not parts or row[0].line > parts[-1][-1][0].line + 1:
            parts.append([])
        parts[-1].append(row)
    return parts


def _row_of(node: Node) -> list[Node] | None:
    """The cells of `[3,0,3]` or of `row(1, [3,0,3])`, or the three numbers of `((0,2),3)`."""
    items = node.items
    if len(items) < 2 or any(item.key for item in items):
        return None
    groups = [item for item in items if item.bracket]
    if not groups:
        return items
    if len(groups) == 1 and node.functor in ("row", "line"):
        return _row_of(groups[0])
    is_pair_and_clue = len(items) == len(items[0].items) == 2 and len(groups) == 1
    return list(node.leaves()) if is_pair_and_clue else None


# Islands with named fields


def _fields_of(node: Node) -> dict[str, Node]:
    """An object's numbers by name, with those of a position inside it."""
    named: dict[str, Node] = {}
    for item in node.items[:30]:
        if item.key and not item.bracket and (role_of(item.key) or is_number(value(item.text))):
            named.setdefault(item.key, item)
        elif len(item.items) == 2 and re.match(r"(?i)pos|loc|coord|cell|point|at$", item.key):
            named |= {leaf.key or name: leaf for leaf, name in zip(item.items, "yx", strict=True)}
    return named


def _island_in(node: Node) -> list[Node] | None:
    """The row, the column and the clue of an object that names them."""
    named = _fields_of(node)
    fields = island_fields(tuple(named))
    return [named[name] for name in fields] if fields and fields[2] else None


def _named_islands(objects: list[Node], scope: Scope) -> list[Candidate]:
    rows = list(map(_island_in, objects))
    if any(rows) and None in rows:
        bad = objects[rows.index(None)]
        return _fault("this island lacks its row, its column or its clue.", bad, scope)
    return _candidate(list(filter(None, rows)), scope, "named") if any(rows) else []


def _keyed_islands(node: Node, scope: Scope) -> list[Candidate]:
    """Islands with no brackets of their own: under keys such as "0,2", under keys that repeat, as
    in YAML, or in three arrays."""
    keyed = [item for item in node.items if item.key]
    words = [item for item in keyed if not item.bracket]
    if len(words) > 1 and all(re.fullmatch(r"\(?[0-9]+\D+[0-9]+\)?", item.key) for item in words):
        cells = [[*re.findall("[0-9]+", item.key), item.text] for item in words]
        rows = [
            [replace(item, text=n) for n in row] for item, row in zip(words, cells, strict=True)
        ]
        return _candidate(rows, scope, "islands")
    keys = [item.key for item in words[:60] if is_number(value(item.text))]
    fields = island_fields(tuple(key for key in dict.fromkeys(keys) if keys.count(key) > 1))
    if fields and fields[2]:
        objects: list[Node] = []
        for item in (item for item in words if item.key in fields):
            if not objects or any(other.key == item.key for other in objects[-1].items):
                objects.append(Node(item.line, item.column))
            objects[-1].items.append(item)
        return _named_islands(objects, scope)
    arrays = {item.key: item.items for item in keyed if _row_of(item)}
    fields = island_fields(tuple(arrays)) if len(arrays) > 2 else None
    if fields and fields[2] and len({len(arrays[name]) for name in fields}) == 1:
        return _candidate(
            list(zip(*(arrays[name] for name in fields), strict=True)), scope, "named"
        )
    return []


# What one pair of brackets holds


def _flat(node: Node, scope: Scope) -> list[Candidate]:
    """Cells with no brackets round each row: in rows between `;` or `|`, or in one run."""
    cells = node.items
    if node.bracket == "root" or _row_of(node) is not cells:
        return []
    if all(re.fullmatch(r"[0-9]+([-,]) ?[0-9]+\1 ?[0-9]+", cell.text) for cell in cells):
        rows = [[replace(c, text=n) for n in re.findall("[0-9]+", c.text)] for c in cells]
        return _candidate(
            rows, scope, "islands" if scope.is_of_islands or not cells[0].is_string else ""
        )
    rows = _at_gaps(cells, ";")
    if scope.is_of_islands and len(rows) > 1 and len(rows[0]) == 3:
        return _candidate(rows, scope, "islands")
    if len(rows) == 1:
        is_sized = scope.settings.get("width", 0) * scope.settings.get("height", 0) == len(cells)
        by_line = _at_gaps(cells, "\n")
        if not (is_sized or is_run([cells])):
            is_even = len(by_line) > 2 and len(set(map(len, by_line))) == 1
            rows = by_line if is_even else rows
            if not is_even and (len(cells) < 9 or not scope.is_meant):
                return []
        scope = replace(scope, is_alone=True) if len(rows) == 1 else scope
    return _candidate(rows, scope) if _looks_like_board(rows, scope) else []


def _at_gaps(cells: list[Node], gap: str) -> list[list[Node]]:
    rows: list[list[Node]] = []
    for cell in cells:
        if not rows or cell.gap == gap:
            rows.append([])
        rows[-1].append(cell)
    return [cells] if len(rows) == len(cells) else rows


def _strings(node: Node, scope: Scope) -> Iterator[Candidate]:
    """Strings side by side may be the rows of one board. Else each may hold a puzzle."""
    runs: list[list[Node]] = [[]]
    for item in node.items:
        if runs[-1] and (not item.is_string or item.key not in ("", runs[-1][0].key)):
            runs.append([])
        runs[-1] += [item] if item.is_string else []
    for group in filter(None, runs):
        key = group[0].key
        if key in ("name", "title", "author", "date", "id", "error"):
            continue
        inner = scope.named(key)
        rows = [(item.line, item.column - 1, plain(item.text).strip("\n")) for item in group]
        texts = [text for _, _, text in rows]
        are_whole = any("\n" in text or text.count("/") > 1 or has_link(text) for text in texts)
        if not are_whole and _are_rows(texts, inner):
            yield Candidate(replace(cut(rows), format="matrix", is_ours=False), rows[0][0], inner)
            continue
        small = texts if texts[1:] else re.split("[\n/]", texts[0][:99])
        if _are_small_rows(small) and not _are_rows(small, inner):
            yield Candidate(
                cut([(*rows[0][:2], text) for text in small]), rows[0][0], inner, "small"
            )
        for line, offset, text in rows:
            is_named = BOARD.search(inner.name) or inner.is_own_size or key == "data"
            if has_link(text) or _are_rows(text.split("\n" if "\n" in text else "/"), inner):
                yield Candidate(text, line, inner)
            elif is_named and re.fullmatch(
                r"(?=(?:.*?[a-z][1-9]){3})(?:z*[a-y]?[1-9A-G])+z*.?", text
            ):
                size = "{width}x{height}:" * ({"width", "height"} <= inner.settings.keys())
                yield Candidate(size.format_map(inner.settings) + text, line, inner)
            elif is_named and is_row(text) and re.search("(?:[0. ].*?){6}", text[:200]):
                table = replace(cut([(line, offset, text)]), format="matrix", is_ours=False)
                yield Candidate(table, line, inner)


def _are_rows(texts: list[str], scope: Scope) -> bool:
    fewest = 2 if scope.is_meant else 3
    rows = [t for t in texts if len(t) >= fewest and (t.isspace() or is_row(t.strip()))]
    has_clue = any(re.search("[1-9?]", row) for row in rows)
    is_janko = "problem" in texts and "end" in texts
    return is_janko or (len(rows) >= fewest and 3 * len(rows) >= 2 * len(texts) and has_clue)


def _are_small_rows(texts: list[str]) -> bool:
    """With no dot for water they are numbers or a date, and one alone is a version."""
    is_even = len(texts) > 1 and len(set(map(len, texts))) == 1
    return is_even and "." in "".join(texts) and all(re.fullmatch("[1-9.?]{2,}", t) for t in texts)


def _looks_like_board(rows: Rows, scope: Scope) -> bool:
    """A program's other tables are too narrow, have no clue, or hold words and high numbers."""
    table = _table(rows).cells
    cells = [cell for row in table for cell in row]
    if not scope.is_meant and min(len(rows), max(map(len, rows))) < 3:
        return False
    if shapes.are_triples(table) and all(int(row[2]) <= HIGHEST_CLUE for row in table):
        return True
    has_clue = any(is_number(cell) and cell != "0" for cell in cells) or "?" in cells
    is_mostly_water = 2 * cells.count("0") > len(cells) and max(map(len, cells)) < 3
    return has_clue and (is_mostly_water or _are_cells(cells))


def _are_cells(cells: list[str]) -> bool:
    """A few may be slips."""
    return 5 * sum(map(is_cell, cells)) >= 4 * len(cells)


def _table(rows: Rows) -> Table:
    def locate(row: int, column: int) -> tuple[int, int]:
        cell = rows[row][min(column, len(rows[row]) - 1)]
        return cell.line, cell.column

    return Table([[value(cell.text) for cell in row] for row in rows], locate, format="matrix")


def _candidate(rows: Rows, scope: Scope, hint: str = "") -> list[Candidate]:
    return [Candidate(_table(rows), rows[0][0].line, scope, hint)]


def _fault(message: str, node: Node, scope: Scope) -> list[Candidate]:
    return [Candidate(PuzzleError(message, node.line, node.column), node.line, scope)]
