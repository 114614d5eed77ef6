"""A puzzle as data: what the `json` format, drafts and results hold."""

from typing import Any

from bridges_sat.formats.table import check_count
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import CLASSIC, Puzzle, Rules, check_size, place
from bridges_sat.model.solution import Answer

VERSION = 1
_FIELDS = ("version", "name", "width", "height", "islands", "rules", "bridges", "crosses")
_RULES = {"max_bridges": int, "allow_loops": bool, "connected": bool}
_KINDS = {int: "a whole number", bool: "true or false", str: "text", list: "a list"}


def to_json(puzzle: Puzzle, answer: Answer | None = None) -> dict[str, Any]:
    data: dict[str, Any] = {
        "version": VERSION,
        "name": puzzle.name,
        "width": puzzle.width,
        "height": puzzle.height,
        "rules": {rule: getattr(puzzle.rules, rule) for rule in _RULES},
        "islands": [{"cell": [row, column], "clue": clue} for row, column, clue in puzzle.islands],
    }
    if puzzle.author:
        data["author"] = puzzle.author
    if answer is not None:
        data["bridges"] = [{"from": [*a], "to": [*b], "count": n} for a, b, n in answer.bridges]
        if answer.crosses:
            data["crosses"] = [{"from": [*a], "to": [*b]} for a, b in answer.crosses]
    return data


def from_json(data: object) -> tuple[Puzzle, Answer | None]:
    if not isinstance(data, dict):
        raise PuzzleError("a puzzle in JSON is an object with version, width, height and islands.")
    if data.get("format") == "bridges-sat certificate":
        raise PuzzleError("this is a certificate, not a puzzle. Check it with `bridges-sat audit`.")
    if "islands" not in data and isinstance(data.get("puzzle"), dict):  # as `fix --json` prints
        data = data["puzzle"]
    if "islands" not in data and "status" in data:
        raise PuzzleError("this is a result, which holds no board. Write it with --to json.")
    version = _field(data, "version", int, "the puzzle")
    if version != VERSION:
        way_out = "Upgrade bridges-sat." if version > VERSION else "Mend the version."
        raise PuzzleError(f"the JSON has version {version}, but only {VERSION} is known. {way_out}")
    _refuse_misspelt(data)
    width, height = (_field(data, side, int, "the puzzle") for side in ("width", "height"))
    check_size(height, width)
    listed = _field(data, "islands", list, "the puzzle")
    check_count(len(listed))
    islands = [_island(island, number) for number, island in enumerate(listed)]
    name = "" if data.get("name") is None else _field(data, "name", str, "the puzzle")
    author = data["author"] if isinstance(data.get("author"), str) else ""
    # JSON allows half a surrogate pair.
    name, author = (text.encode(errors="replace").decode() for text in (name, author))
    puzzle = Puzzle(height, width, islands, _rules(data.get("rules")), name, author)
    if data.get("bridges") is None and data.get("crosses") is None:
        return puzzle, None
    crosses = [(a, b) for a, b, _ in _lanes(puzzle, data, "crosses")]
    return puzzle, Answer(_lanes(puzzle, data, "bridges"), crosses)


def _field(data: object, key: str, kind: type, where: str) -> Any:
    if not isinstance(data, dict) or key not in data:
        raise PuzzleError(f'{where} lacks the field "{key}", which must be {_KINDS[kind]}.')
    if type(data[key]) is not kind:
        raise PuzzleError(f'the field "{key}" of {where} must be {_KINDS[kind]}.')
    return data[key]


def _refuse_misspelt(data: dict[Any, Any]) -> None:
    """Other fields are ignored, so a misspelt "rules" would give another puzzle."""
    for key in data:
        if key not in _FIELDS:
            for field in _FIELDS:
                if field not in data and str(key).strip().lower() in (field, field[:-1]):
                    raise PuzzleError(f'the field {key!r} is unknown. Write "{field}".')


def _cell(data: object, key: str, where: str) -> Cell:
    cell = _field(data, key, list, where)
    if len(cell) != 2 or type(cell[0]) is not int or type(cell[1]) is not int:
        raise PuzzleError(f'the field "{key}" of {where} must be [row, column], counted from 0.')
    return cell[0], cell[1]


def _island(data: Any, number: int) -> tuple[int, int, int | None]:
    if type(data) is dict and type(cell := data.get("cell")) is list and len(cell) == 2:
        row, column, clue = *cell, data.get("clue")
        if type(row) is type(column) is type(clue) is int:
            return row, column, clue
    where = f"islands[{number}]"
    row, column = _cell(data, "cell", where)
    return row, column, None if data.get("clue", 0) is None else _field(data, "clue", int, where)


def _rules(data: object) -> Rules:
    if data is None:
        return CLASSIC
    if not isinstance(data, dict) or not data.keys() <= _RULES.keys():
        raise PuzzleError(f'the field "rules" is an object with only {", ".join(_RULES)}.')
    return Rules(**{rule: _field(data, rule, _RULES[rule], "the rules") for rule in data})


def _lanes(puzzle: Puzzle, data: dict[Any, Any], key: str) -> list[tuple[Cell, Cell, int]]:
    counts: dict[tuple[Cell, Cell], int] = {}
    listed = [] if data.get(key) is None else _field(data, key, list, "the puzzle")
    for i, item in enumerate(listed):
        where = f"{key}[{i}]"
        a, b = sorted([_cell(item, "from", where), _cell(item, "to", where)])
        count = _field(item, "count", int, where) if key == "bridges" else 0
        if (a, b) not in puzzle.geometry.lane_between:
            fault = "must run across or down between two neighbouring islands"
        elif (a, b) in counts:
            fault = "is listed twice"
        elif not 0 <= count <= 4:
            fault = "must have a count from 0 to 4"
        else:
            counts[a, b] = count
            continue
        raise PuzzleError(f"{where}, from {place(a)} to {place(b)}, {fault}.")
    return [(a, b, count) for (a, b), count in counts.items()]
