"""`tatham-save`: a saved game of Simon Tatham's Bridges, in records `KEY:LENGTH:VALUE`."""

import re
from typing import NamedTuple

from bridges_sat.formats import tatham
from bridges_sat.formats.context import Context, Found
from bridges_sat.formats.lines import Lines
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.grid import Lane, open_crosses
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.solution import Answer

_RECORD = r"\s*([A-Z]+) *:([0-9]{1,9}):"
_STEP = r"([LN])([0-9]{1,4}),([0-9]{1,4}),([0-9]{1,4}),([0-9]{1,4})(?:,([0-4]))?"
_MOVES = ("MOVE", "SOLVE", "RESTART")
_MAX_RECORDS = 200_000
_DAMAGED = "The saved game is damaged; save it again."


class _Record(NamedTuple):
    key: str
    length: int
    value: str
    line: int
    offset: int


def starts_here(context: Context, text: str) -> bool:
    return text.startswith(("SAVEFILE:", "SAVEFILE :"))


def read(context: Context) -> Found:
    records = _take_records(context.lines)
    for record in records:
        if record.key not in ("SEED", "HEXSEED") and len(record.value) != record.length:
            message = f"this record has {len(record.value)} characters, not {record.length}."
            raise PuzzleError(f"{message} {_DAMAGED}", record.line, record.offset + 1)
    by_key = {record.key: record for record in records}
    game = by_key.get("GAME")
    if game and game.value != "Bridges":
        raise PuzzleError(f"this is a saved game of {game.value[:40]!r}, not Bridges.", game.line)
    params, description = by_key.get("CPARAMS") or by_key.get("PARAMS"), by_key.get("DESC")
    if not params or not description:
        raise PuzzleError(f"the record {'DESC' if params else 'CPARAMS'} is missing. {_DAMAGED}")
    height, width, rules = tatham.parameters(params.value, params.line, params.offset)
    islands = tatham.islands_in(
        description.value, height, width, description.line, description.offset
    )
    puzzle = context.puzzle(height, width, islands, rules)
    moves = [record for record in records if record.key in _MOVES]
    position = by_key.get("STATEPOS")
    if not position or not re.fullmatch("[1-9][0-9]{0,8}", position.value):
        raise PuzzleError(f"the record STATEPOS is missing or is no number. {_DAMAGED}")
    if int(position.value) > len(moves) + 1:
        raise PuzzleError(f"some moves are missing. {_DAMAGED}", position.line)
    return context.found("tatham-save", puzzle, _replay(puzzle, moves[: int(position.value) - 1]))


def _take_records(lines: Lines) -> list[_Record]:
    records: list[_Record] = []
    while (line := lines.peek()) and (match := re.match(_RECORD, line)):
        if match[1] == "SAVEFILE" and records:
            return records
        value = line[match.end() :].rstrip()
        records.append(_Record(match[1], int(match[2]), value, lines.number, match.end()))
        lines.drop()
        if len(records) > _MAX_RECORDS:
            raise lines.give_up(
                PuzzleError(f"the game has over {_MAX_RECORDS:,} moves, the limit.")
            )
    if not records or (line and line.strip()[:1].isalnum()):
        message = f"this line is not a record KEY:LENGTH:VALUE. {_DAMAGED}"
        raise lines.give_up(PuzzleError(message, lines.number, 1))
    return records


def _replay(puzzle: Puzzle, moves: list[_Record]) -> Answer | None:
    """A solve move lists only what changes, so it is replayed like any other."""
    counts: dict[Lane, int] = {}
    crosses: set[Lane] = set()
    for move in moves:
        if move.key == "RESTART":
            counts, crosses = {}, set()
            continue
        column = move.offset + 1
        for step in move.value.split(";"):
            if step not in ("", "S") and step[0] != "M":  # M marks an island as done
                lane, count = _step(puzzle, step, move.line, column)
                if count is None:
                    crosses ^= {lane}
                else:
                    counts[lane] = count
            column += len(step) + 1
    crosses = {lane for lane in crosses if not counts.get(lane)}
    answer = Answer([(a, b, count) for (a, b), count in counts.items()], crosses)
    return answer if answer.bridges or answer.crosses else None


def _step(puzzle: Puzzle, step: str, line: int, column: int) -> tuple[Lane, int | None]:
    """The lane, and its new number of bridges, or None where its cross is put on or taken off."""
    match = re.fullmatch(_STEP, step)
    if match and (match[1] == "L") == bool(match[6]):
        a, b = sorted([(int(match[3]), int(match[2])), (int(match[5]), int(match[4]))])
        if (a, b) in puzzle.geometry.lane_between:
            return (a, b), int(match[6]) if match[6] else None
    message = f"the step {step[:40]!r} is no move between two neighbouring islands. {_DAMAGED}"
    raise PuzzleError(message, line, column)


def write(puzzle: Puzzle, answer: Answer | None) -> str:
    params, description = tatham.encode(puzzle)
    answer = answer or Answer()
    if any(count > puzzle.rules.max_bridges for _, _, count in answer.bridges):
        raise PuzzleError("a saved game can't hold more bridges on a lane than its rules allow.")
    steps = [f"L{a[1]},{a[0]},{b[1]},{b[0]},{count}" for a, b, count in answer.bridges]
    steps += [f"N{a[1]},{a[0]},{b[1]},{b[0]}" for a, b in open_crosses(answer)]
    states = "2" if steps else "1"
    records = [
        ("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"),
        ("VERSION", "1"),
        ("GAME", "Bridges"),
        ("PARAMS", params),
        ("CPARAMS", params),
        ("DESC", description),
        ("NSTATES", states),
        ("STATEPOS", states),
    ]
    if steps:
        records.append(("MOVE", ";".join(steps)))
    return "".join(f"{key:<8}:{len(value)}:{value}\n" for key, value in records)
