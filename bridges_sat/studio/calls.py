"""The calls that the page makes, as plain functions. `app` answers them over HTTP, and `browser`
in a web worker. The page sends its board with each, so tabs don't disturb each other."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, unquote

from bridges_sat.model.errors import MissingExtra, PuzzleError
from bridges_sat.studio import exporting, generating, importing, play
from bridges_sat.studio.board import Board
from bridges_sat.studio.drafts import Draft, Drafts, Id
from bridges_sat.studio.edits import edited, traced
from bridges_sat.studio.fields import Json, field, optional
from bridges_sat.studio.verdict import verdict_parts

MAX_REQUEST = 64 << 20
"""More than a phone's largest photo."""
TIMEOUT = 20.0
TRACE_SECONDS = 2.0
"""Edits wait in line behind this solve, so it is kept short."""
FIRST_BOARD = Board(7, 7, {})
DELETED = "The draft that was open here has been deleted."


@dataclass(frozen=True)
class Call:
    drafts: Drafts
    timeout: float
    """For each solve."""
    query: Mapping[str, str]
    """The fields of the query string, and the `id` in the path."""
    data: bytes

    @cached_property
    def body(self) -> Json:
        try:
            body = json.loads(self.data)
        except (ValueError, RecursionError):
            body = None
        if not isinstance(body, dict):
            raise PuzzleError("the request must be a JSON object.")
        return body

    @cached_property
    def board(self) -> Board:
        return Board.from_json(field(self.body, "board", dict))


def list_drafts(call: Call) -> Json:
    return {"drafts": [_summary(draft) for draft in call.drafts]}


def open_draft(call: Call) -> Json:
    """That draft, or where it is gone or unreadable, the newest that can be read."""
    drafts, id = call.drafts, call.query["id"]

    def opened(id: str, board: Board) -> Json:
        return {"board": board.to_json(), "reading": drafts.reading(id), **_named(id)}

    own = drafts.get(id)
    if own and own.board:
        return opened(own.id, own.board) | {"notes": []}
    notes = [] if id == "newest" else [own.problem if own else DELETED]
    for draft in drafts:
        if draft.board:
            return opened(draft.id, draft.board) | {"notes": notes}
        if draft != own:
            notes.append(draft.problem)
    return {"board": FIRST_BOARD.to_json(), "draft": None, "notes": notes}


def present_id(call: Call) -> Json:
    return {"draft": call.drafts.present_id(call.query["id"])}


def keep_reading(call: Call) -> Json:
    with _on_disk("the picture can't be kept"):
        call.drafts.keep_reading(call.query["id"], optional(call.body, "reading", dict))
    return {}


def delete_draft(call: Call) -> Json:
    with _on_disk("it can't be deleted"):
        call.drafts.remove(call.query["id"])
    return {}


def edit(call: Call) -> Json:
    """Change the board, if an edit is given, and save it before the page can show it."""
    change = optional(call.body, "edit", dict)
    drawing = bool(optional(call.body, "trace", bool))
    board = edited(call.board, change, drawing=drawing) if change else call.board
    if drawing:
        board = traced(board, min(call.timeout, TRACE_SECONDS))
    view = _view(board) | {"changed": board != call.board}
    return view | _saved(call, board) if optional(call.body, "save", bool) else view


def verdict(call: Call) -> Iterator[Json]:
    return verdict_parts(call.board, call.timeout)


def coach(call: Call) -> Json:
    return play.advice(call.board, call.body, call.timeout)


def read(call: Call) -> Json:
    return importing.read(call.data, call.query, call.timeout)


def generate(call: Call) -> Json:
    return {"board": generating.generated(call.board, call.body, call.timeout).to_json()}


def export(call: Call) -> exporting.File:
    return exporting.exported(call.board, call.body, call.timeout)


CALLS: dict[str, Callable[[Call], Json | Iterator[Json] | exporting.File]] = {
    "GET drafts": list_drafts,
    "GET drafts/ID": open_draft,
    "DELETE drafts/ID": delete_draft,
    "GET drafts/ID/present": present_id,
    "PUT drafts/ID/reading": keep_reading,
    "POST edit": edit,
    "POST verdict": verdict,
    "POST coach": coach,
    "POST read": read,
    "POST generate": generate,
    "POST export": export,
}
"""Only `edit` and the calls under `drafts` may touch the drafts. The browser interrupts the others
and starts them again, so they must have no side effects."""


class Reply(NamedTuple):
    status: int
    headers: dict[str, str]
    chunks: Iterable[bytes]
    """Where the call gives its answer in parts, each is worked out when it is reached."""


def answer(method: str, target: str, data: bytes, drafts: Drafts, timeout: float) -> Reply:
    """`target` is what follows `/api/` in the URL, such as `read?name=a.txt`."""
    path, _, query = target.partition("?")
    for route, function in CALLS.items():
        if match := re.fullmatch(route.replace("ID", "(?P<id>[^/]+)"), f"{method} {unquote(path)}"):
            call = Call(drafts, timeout, dict(parse_qsl(query)) | match.groupdict(), data)
            try:
                return _reply(function(call))
            except (PuzzleError, MissingExtra) as error:
                return refusal(400, str(error))
    return refusal(404, "the studio has no such call.")


def refusal(status: int, sentence: str) -> Reply:
    return _reply({"error": sentence})._replace(status=status)


def _reply(result: Json | Iterator[Json] | exporting.File) -> Reply:
    if isinstance(result, dict):
        return Reply(200, {"Content-Type": "application/json"}, [_line(result)])
    if not isinstance(result, exporting.File):
        return Reply(200, {"Content-Type": "application/x-ndjson"}, map(_line, result))
    is_text = result.media_type.startswith(("text/", "image/svg"))
    headers = {
        "Content-Type": result.media_type + ("; charset=utf-8" if is_text else ""),
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(result.name)}",
        "Studio-Note": quote(result.note or ""),
    }
    content = result.content
    return Reply(200, headers, [content.encode() if isinstance(content, str) else content])


def _line(part: Json) -> bytes:
    return json.dumps(part).encode() + b"\n"


@contextmanager
def _on_disk(failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise PuzzleError(f"{failure}: {error.strerror or error}.") from None


def _view(board: Board) -> Json:
    """All that the page needs to draw a board. Boards with equal keys have the same verdict."""
    geometry = board.geometry
    key = board.height, board.width, board.rules, sorted(board.clues.items())
    return {
        "board": board.to_json(),
        "key": sha256(repr(key).encode()).hexdigest(),
        "lanes": [{"from": a, "to": b} for a, b in geometry.lane_between],
        "largest_clue": 4 * board.rules.max_bridges,
        **play.progress(board),
        **play.sketch_faults(board),
    }


def _saved(call: Call, board: Board) -> Json:
    """A full or read-only disk does not stop the work: the page says that it is not saved."""
    replaces, writer = optional(call.body, "replaces", str), optional(call.body, "writer", str)
    try:
        id = call.drafts.save(board, replaces, writer)
    except OSError as error:
        return {"unsaved": f"{call.drafts.place}: {error.strerror or error}."}
    forked = replaces is not None and Id.of(replaces).identity != Id.of(id).identity
    return {"forked": forked, **_named(id)}


def _named(id: str) -> Json:
    return {"draft": id, "identity": Id.of(id).identity, "copy": Id.of(id).is_copy}


def _summary(draft: Draft) -> Json:
    listed = {"id": draft.id, "saved": draft.saved, **_named(draft.id)}
    board = draft.board
    if not board:
        return listed | {"error": draft.problem}
    size = {"width": board.width, "height": board.height}
    return listed | size | {"name": board.name, "islands": len(board.clues)}
