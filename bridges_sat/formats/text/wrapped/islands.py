"""Lists of islands in a tree of brackets: objects, facts, tuples, a dictionary or three arrays."""

from collections.abc import Sequence

from bridges_sat.formats.text.entry import Entry
from bridges_sat.formats.text.fields import Numbers, fields, integers, named_island, role_of
from bridges_sat.formats.text.island_lists import Listed, placed, puzzles_among
from bridges_sat.formats.text.soundness import faults
from bridges_sat.formats.text.wrapped.scope import ISLAND, Found, Scope
from bridges_sat.formats.text.wrapped.source import Node
from bridges_sat.model.puzzle import Rules
from bridges_sat.support.patterns import pattern

_POSITION = pattern(r"(?i)pos|coord|loc|cell|point|^(?:at|xy|p)$", "position")
_ENTRY = pattern(
    r""",?\s*+(?:["'(]{1,2}\s*([0-9]{1,9})\s*[,_ ]\s*([0-9]{1,9})\s*["')]{1,2}"""
    r"\s*(?::|=>|-?>|-|to)|([0-9]{1,9})[-/]([0-9]{1,9})[-/])\s*([0-9]{1,9})\s*",
    *("(0, 2): 3", '"0,2": 3', "0-2-3"),
)


def listed(scope: Scope, at: int, records: Sequence[Numbers], *, named: bool = False) -> Found:
    def read() -> Entry:
        size = dict(scope.size)
        reach = max((number for record in records for number in record[-3:-1]), default=0)
        reach += any(0 in record[-3:-1] for record in records)
        if size.keys() <= {"most"} and reach in scope.numbers[-1:]:  # board(1, 7, [...])
            size["size"] = reach
        if size.get("size", reach) < reach or size.get("size") == len(records) > reach + 1:
            del size["size"]  # it counts something else
        puzzle, _ = placed(scope.context, Listed(records, size=size, named=named))
        return scope.context.entry("islands", puzzle)

    return scope.found(at, read, is_list=True)


def several(scope: Scope, starts: Sequence[int], records: Sequence[Numbers]) -> list[Found]:
    """Records with no bracket round them all, which may be those of more than one puzzle."""
    if not all(record and record[-1] for record in records):  # a fact for every cell
        return [listed(scope, starts[0], records)]
    blocks = [[records[i] for i in block] for block in scope.source.blocks(starts)]
    puzzles = puzzles_among(blocks, scope.context.rules_in_force())
    return [listed(scope, starts[each[0]], [records[i] for i in each]) for each in puzzles]


def in_entries(scope: Scope, node: Node) -> list[Found]:
    """A dictionary from cells to clues, or Prolog's `0-2-3`."""
    code, at, records = scope.source.code, node.start + 1, []
    while not node.is_root and (entry := _ENTRY.match(code, at, node.end)):
        records.append([int(number) for number in entry.groups() if number])
        at = entry.end()
    if len(records) < 2:
        return []
    if code[at : node.end].strip(", \n"):
        return scope.refused(at, "this entry is not a cell and its clue.")
    return [listed(scope, node.start, records)]


def in_arrays(scope: Scope, node: Node) -> list[Found]:
    """One array has the rows, one the columns and one the clues."""
    arrays: dict[str, Node] = {}
    for child in node.children[:20]:
        name = child.name.lower().removeprefix("island").strip("_")
        if not child.children and scope.source.bracket(child) != "(":
            arrays[role_of(name.removesuffix("s")) or role_of(name)] = child
    if not arrays.keys() >= {"row", "column", "clue"}:
        return []
    columns = [integers(scope.source.inside(arrays[role])) for role in ("row", "column", "clue")]
    if len(set(map(len, columns))) > 1:
        return scope.refused(arrays["clue"].start, "the arrays of these islands differ in length.")
    return [listed(scope, arrays["row"].start, list(zip(*columns, strict=True)), named=True)]


def in_relations(scope: Scope, groups: dict[str, list[Node]]) -> list[Found]:
    """Facts of one name give each island's id and place, and those of another its id and clue."""
    tables: dict[str, dict[str, list[int]]] = {}
    for name, group in groups.items():
        if name and len(group) > 3 and scope.source.bracket(group[0]) == "(":
            facts = [scope.source.inside(node)[:99].partition(",") for node in group]
            table = {key.strip(): integers(rest) for key, _, rest in facts if integers(rest)}
            if len(table) == sum(bool(integers(rest)) for _, _, rest in facts) > 3:
                tables[name] = table
    places, clues = (
        [name for name, table in tables.items() if {*map(len, table.values())} == {count}]
        for count in (2, 1)
    )
    lists = [
        (groups[a][0].start, [[*tables[a][key], *tables[b][key]] for key in tables[a]])
        for a in places[:3]
        for b in clues[:3]
        if tables[a].keys() == tables[b].keys()
    ]
    if not lists:
        return []
    rules = scope.context.rules_in_force()
    at, records = min(lists, key=lambda one: _faults(one[1], rules))
    return [listed(scope, at, records)]


def in_group(scope: Scope, name: str, group: list[Node]) -> list[Found]:
    """The islands that nodes of one name are, if their fields, their name or their shape say so."""
    source = scope.source
    if _is_grid(scope, group):
        group = [cell for row in group for cell in row.children]
    if len(group) > 1 and any(_object(scope, node) for node in group[:3]):
        return _objects(scope, group)
    if ISLAND.search(name) and source.bracket(group[0]) == "(":
        facts = [
            (node.start, _fact(text)) for node in group for text in source.inside(node).split(";")
        ]
        facts = [fact for fact in facts if len(fact[1]) > 1]  # the rest are rules, with variables
        if len(facts) > 1 and any(len(numbers) in (3, 4) for _, numbers in facts):
            return several(scope, [at for at, _ in facts], [numbers for _, numbers in facts])
    if len(group) > 1 and all(_is_pair_and_clue(scope, node) for node in group):
        records = [integers(source.inside(node)) for node in group]
        return several(scope, [node.start for node in group], records)
    return []


def are_objects(scope: Scope, nodes: list[Node]) -> bool:
    return all(_object(scope, node) for node in nodes)


def _objects(scope: Scope, group: list[Node]) -> list[Found]:
    records = []
    for node in group:
        record = _object(scope, node)
        if not record:
            return scope.refused(node.start, "this island lacks its row, its column or its clue.")
        records.append(record)
    rules = scope.context.rules_in_force()
    if scope.is_aside and len(records) < 4:
        return []
    if _faults(records, rules):
        sound = _with_other_clue(scope, group, records)
        if not sound and scope.is_aside:
            return []
        records = sound or records
    named = named_island(_fields(scope, group[0], pairs=False)) is not None
    return [listed(scope, group[0].start, records, named=named)]


def _faults(records: Sequence[Numbers], rules: Rules) -> int:
    return faults([(row, column, clue) for row, column, clue in records if clue], rules)


def _with_other_clue(scope: Scope, group: list[Node], records: list[Numbers]) -> list[Numbers]:
    """The field with the most usual name may count the bridges drawn so far."""
    objects = [_fields(scope, node, pairs=True) for node in group]
    for name in objects[0]:
        if role_of(name) not in ("row", "column") and all(name in one for one in objects):
            other: list[Numbers] = [
                (*record[:2], one[name]) for record, one in zip(records, objects, strict=True)
            ]
            is_varied = len({record[2] for record in other}) > 1
            if is_varied and not _faults(other, scope.context.rules_in_force()):
                scope.context.note_once(f"the field {name!r} was read as the clue.")
                return other
    return []


def _object(scope: Scope, node: Node) -> Numbers | None:
    return named_island(_fields(scope, node, pairs=True))


def _fields(scope: Scope, node: Node, *, pairs: bool) -> dict[str, int]:
    """With those of its position, which may be a bare pair in either order."""
    if len(node.children) > 20:
        return {}
    named = fields(scope.source.own(node)[:2000])
    for child in node.children:
        if _POSITION.search(child.name) and child.end - child.start < 200:
            text = scope.source.inside(child)
            pair = integers(text)
            if pairs and len(pair) == 2 and not fields(text):
                named = {"row": pair[0], "column": pair[1]} | named
            named = fields(text) | named
    return named


def _is_grid(scope: Scope, group: list[Node]) -> bool:
    """Whether each node is one row, or one column, of objects."""
    if (
        len(group) < 2
        or not all(row.children for row in group)
        or scope.source.bracket(group[0]) != "["
    ):
        return False
    first = [_object(scope, cell) for cell in group[0].children]
    return all(first) and any(len({cell[axis] for cell in first if cell}) == 1 for axis in (0, 1))


def _is_pair_and_clue(scope: Scope, node: Node) -> bool:
    """As in `((0, 2), 3)`."""
    if len(node.children) != 1 or node.end - node.start > 60:
        return False
    whole, pair = scope.source.inside(node), scope.source.inside(node.children[0])
    return (len(integers(whole)), len(integers(pair))) == (3, 2) and ":" not in whole


def _fact(text: str) -> list[int]:
    """A fact's numbers. A first argument such as `p2`, the name of a puzzle or island, is one."""
    label, numbers = text.split(",")[0].strip(), integers(text[:200])
    if len(numbers) == 3 and text.count(",") == 3 and not integers(label):
        return [int.from_bytes(label.encode(errors="replace")) + (1 << 32), *numbers]
    return numbers
