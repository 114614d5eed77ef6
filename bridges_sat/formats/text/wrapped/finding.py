"""The walk through a tree of brackets, to each board in it."""

from collections.abc import Callable
from dataclasses import replace
from difflib import get_close_matches
from functools import partial

from bridges_sat.formats.text.entry import Context, Entry, Part
from bridges_sat.formats.text.fields import integers
from bridges_sat.formats.text.wrapped import islands, rows, strings
from bridges_sat.formats.text.wrapped.scope import BOARD, ISLAND, NO_BOARD, Found, Scope
from bridges_sat.formats.text.wrapped.source import Node, Source
from bridges_sat.model.errors import PuzzleError
from bridges_sat.support.patterns import pattern

_OTHER_GAME = pattern(
    r"""(?i)(?:puzzle|type|game|genre|kind)["']?\s*[:=]\s*["'](\w{0,20}"""
    r"(?:doku|kabe|kuro|akari|slither|shikaku|hitori|omino|masyu|loopy|yajilin|heyawake)\w{0,20})",
    '"type": "sudoku"',
)
_ADDS = ("add", "append", "push", "push_back")


def parts_of(context: Context, source: Source, *, alone: bool, first: bool = True) -> list[Part]:
    """In the `first` source of a file to hold anything, `bridges` may be the name of the game."""
    root = source.tree()
    context.remarks = [*context.remarks[-10:], *source.comments[:20]]
    other = _OTHER_GAME.search(source.code[:100_000])
    if other:
        raise PuzzleError(f"this is a {other[1]!r} puzzle, not Bridges (hashi).")
    scope = Scope(context, source, alone, context.numbers)
    passed: list[Node] = []
    found = _inside(scope, root, passed)
    if first and not found and passed and passed[0].name.lower() == "bridges":
        passed[0].name = "hashi"
        found = _inside(scope, root, passed := [])
    for node in passed[:3]:
        text = source.inside(node)[:200]
        if node.name.lower().startswith(("sol", "ans", "bri")) and sum(map(str.isdigit, text)) > 5:
            context.note_once(f"what stands under {node.name[:40]!r} was not read.")
    found.sort(key=lambda one: one.at)
    lines = [source.row(one.at, "")[0] for one in found]
    shared = len(set(lines)) < len(lines)
    return [
        (f"{line}#{number}" if shared else str(line), partial(_read_at, line, one.read))
        for number, (line, one) in enumerate(zip(lines, found, strict=True), 1)
    ]


def _inside(outer: Scope, node: Node, passed: list[Node]) -> list[Found]:
    """`passed` gathers the nodes whose name says that they are something else."""
    if NO_BOARD.search(node.name):
        passed.append(node)
        return []
    scope = outer.inside(node)
    found = islands.in_entries(scope, node)
    if not found and (node.children or node.is_root):
        found = islands.in_arrays(scope, node) or _among_children(scope, node, passed)
    elif not found:
        found = rows.in_leaf(scope, node)
    if (
        len(found) == 2
        and found[0].is_list != found[1].is_list
        and scope.source.bracket(node) == "{"
    ):
        return [one for one in found if not one.is_list]  # one puzzle, given twice
    return found or strings.in_node(scope, node)


def _among_children(scope: Scope, node: Node, passed: list[Node]) -> list[Found]:
    """Children of one name may be the rows or the islands of a board."""
    groups: dict[str, list[Node]] = {}
    for child in node.children:
        only = child.children[0] if len(child.children) == 1 else None
        if only and child.name in _ADDS and ISLAND.search(only.name):  # add(new Island(0, 0, 3))
            child = only
        groups.setdefault(child.name.rstrip("0123456789").lower(), []).append(child)
    if len(groups) > 1 and islands.are_objects(scope, node.children):
        groups = {"": node.children}
    found = islands.in_relations(scope, groups)
    if found:
        return found
    whole: dict[str, list[Found]] = {}
    called = {name for name in groups if BOARD.search(name) or ISLAND.search(name)}
    for name, group in groups.items():
        if called and scope.source.bracket(node) == "{":
            scope = replace(scope, is_aside=name not in called)
        inner, boards = replace(scope, name=name or scope.name), None
        if not NO_BOARD.search(name):
            boards = islands.in_group(inner, name, group) or rows.in_group(inner, node, name, group)
        if boards is None:
            found += [one for child in group for one in _inside(scope, child, passed)]
        else:
            whole[name] = boards
    # Beside facts that are called islands, other facts are something else.
    names = [name for name in whole if whole[name] and ISLAND.search(name)] or list(whole)
    for name in sorted(groups.keys() - set(names)):
        fact = groups[name][0]
        is_like = scope.source.bracket(fact) == "(" and get_close_matches(name, names, cutoff=0.8)
        if is_like and len(integers(scope.source.inside(fact)[:99])) == 3:
            return scope.refused(fact.start, f"{fact.name!r} is nearly the name of the others.")
    return found + [one for name in names for one in whole[name]]


def _read_at(line: int, read: Callable[[], Entry]) -> Entry:
    try:
        return read()
    except PuzzleError as error:
        raise PuzzleError(error.message, error.line or line, error.column) from None
