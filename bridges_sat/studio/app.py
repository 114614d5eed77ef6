"""The routes. The page sends its board with each request, so tabs don't disturb each other."""

from __future__ import annotations

import json
import mimetypes
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from hashlib import sha256
from urllib.parse import quote

from flask import Flask, Response, abort, render_template, request, send_from_directory
from werkzeug.exceptions import HTTPException

from bridges_sat import puzzle_io
from bridges_sat.generator.request import DIFFICULTIES, Symmetry
from bridges_sat.model.errors import MissingExtra, PuzzleError
from bridges_sat.studio import exporting, generating, guards, importing, play
from bridges_sat.studio.board import MAX_SIDE, Board
from bridges_sat.studio.drafts import Draft, Drafts, Id
from bridges_sat.studio.edits import edited, traced
from bridges_sat.studio.fields import Json, choice, field, optional
from bridges_sat.studio.verdict import verdict_parts
from bridges_sat.support.deadline import cancel_when
from bridges_sat.web import board as shared_board

MAX_REQUEST = 64 << 20
"""More than a phone's largest photo."""
FIRST_BOARD = Board(7, 7, {})
DELETED = "The draft that was open here has been deleted."
TRACE_SECONDS = 2.0
"""Edits wait in line behind this solve, so it is kept short."""


def create_app(drafts: Drafts, timeout: float, stopping: Callable[[], bool]) -> Flask:
    """`timeout` is for each solve. All solves end once `stopping()` is true."""
    mimetypes.add_type("text/javascript", ".js")  # Windows may have it as text/plain
    app = Flask(__name__, static_folder="page", template_folder="page")
    app.before_request(guards.refuse_strangers)
    app.after_request(guards.add_headers)

    def while_wanted() -> AbstractContextManager[None]:
        """The page cancels a request by closing its connection."""
        gone = request.environ["waitress.client_disconnected"]
        return cancel_when(lambda: gone() or stopping())

    def opened(id: str, board: Board) -> Json:
        return {"board": board.to_json(), "reading": drafts.reading(id), **_named(id)}

    @app.get("/")
    def page() -> str:
        return render_template(
            "index.html",
            readable=puzzle_io.READABLE,
            exports=exporting.EXPORTS,
            difficulties=DIFFICULTIES,
            symmetries=Symmetry,
            max_side=MAX_SIDE,
            max_request=MAX_REQUEST,
            folder=drafts.folder,
        )

    @app.get("/board/<name>.<any(js, css):suffix>")
    def board_file(name: str, suffix: str) -> Response:
        return send_from_directory(shared_board.FOLDER, f"{name}.{suffix}")

    @app.get("/api/drafts")
    def list_drafts() -> Json:
        return {"drafts": [_summary(draft) for draft in drafts]}

    @app.get("/api/drafts/<id>")
    def open_draft(id: str) -> Json:
        """That draft, or where it is gone or unreadable, the newest that can be read."""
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

    @app.get("/api/drafts/<id>/present")
    def present_id(id: str) -> Json:
        return {"draft": drafts.present_id(id)}

    @app.put("/api/drafts/<id>/reading")
    def keep_reading(id: str) -> Json:
        with _on_disk("the picture can't be kept"):
            drafts.keep_reading(id, optional(_body(), "reading", dict))
        return {}

    @app.delete("/api/drafts/<id>")
    def delete_draft(id: str) -> Json:
        with _on_disk("it can't be deleted"):
            drafts.remove(id)
        return {}

    @app.post("/api/edit")
    def edit() -> Json:
        """Change the board, if an edit is given, and save it before the page can show it."""
        body, old = _request()
        change = optional(body, "edit", dict)
        drawing = bool(optional(body, "trace", bool))
        board = edited(old, change, drawing=drawing) if change else old
        if drawing:
            with while_wanted():
                board = traced(board, min(timeout, TRACE_SECONDS))
        view = _view(board) | {"changed": board != old}
        if optional(body, "save", bool):
            replaces, writer = optional(body, "replaces", str), optional(body, "writer", str)
            view |= _saved(drafts, board, replaces, writer)
        return view

    @app.post("/api/verdict")
    def verdict() -> Response:
        _, board = _request()
        wanted = while_wanted()

        def lines() -> Iterator[str]:
            with wanted:
                for part in verdict_parts(board, timeout):
                    yield json.dumps(part) + "\n"

        return Response(lines(), mimetype="application/x-ndjson")

    @app.post("/api/coach")
    def coach() -> Json:
        body, board = _request()
        with while_wanted():
            return play.QUESTIONS[choice(body, "question", play.QUESTIONS)](board, timeout)

    @app.post("/api/read")
    def read() -> Json:
        source, format = request.args.get("name", ""), request.args.get("format") or None
        with while_wanted():
            return importing.read(request.get_data(), source, format, timeout)

    @app.post("/api/generate")
    def generate() -> Json:
        body, board = _request()
        with while_wanted():
            return {"board": generating.generated(board, body, timeout).to_json()}

    @app.post("/api/export")
    def export() -> Response:
        body, board = _request()
        with while_wanted():
            file = exporting.exported(board, body, timeout)
        headers = {
            "Content-Disposition": f"attachment; filename*=UTF-8''{quote(file.name)}",
            "Studio-Note": quote(file.note or ""),
        }
        return Response(file.content, mimetype=file.media_type, headers=headers)

    @app.errorhandler(PuzzleError)
    @app.errorhandler(MissingExtra)
    def bad_input(error: Exception) -> tuple[Json, int]:
        return {"error": str(error)}, 400

    @app.errorhandler(HTTPException)
    def refused(error: HTTPException) -> tuple[Json, int]:
        if error.code == 500:
            return {"error": "a fault in bridges-sat. The studio's terminal has the details."}, 500
        return {"error": error.description}, error.code or 400

    return app


def _body() -> Json:
    try:
        body = request.get_json()
    except RecursionError:
        abort(400, "the request is nested too deeply.")
    if not isinstance(body, dict):
        abort(400, "the request must be an object.")
    return body


def _request() -> tuple[Json, Board]:
    body = _body()
    return body, Board.from_json(field(body, "board", dict))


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


def _saved(drafts: Drafts, board: Board, replaces: str | None, writer: str | None) -> Json:
    """A full or read-only disk does not stop the work: the page says that it is not saved."""
    try:
        id = drafts.save(board, replaces, writer)
    except OSError as error:
        return {"unsaved": f"{drafts.folder}: {error.strerror or error}."}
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
