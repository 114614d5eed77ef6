"""The page and its calls, over HTTP."""

from __future__ import annotations

import json
import mimetypes
from collections.abc import Callable, Iterator
from pathlib import Path
from urllib.parse import quote

from flask import Flask, Response, request, send_from_directory
from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup
from werkzeug.exceptions import HTTPException

from bridges_sat import puzzle_io
from bridges_sat.generator.request import DIFFICULTIES, Symmetry
from bridges_sat.studio import calls, exporting, guards
from bridges_sat.studio.board import MAX_SIDE
from bridges_sat.studio.drafts import Drafts
from bridges_sat.studio.fields import Json
from bridges_sat.support.deadline import cancel_when
from bridges_sat.web import board as shared_board

PAGE = Path(__file__).parent / "page"


def index_html(backend: Json) -> str:
    """The page. Its scripts get `backend` from `server.js`."""
    templates = Environment(loader=FileSystemLoader(PAGE), autoescape=True)
    html = templates.get_template("index.html").render(
        readable=puzzle_io.READABLE,
        exports=exporting.EXPORTS,
        difficulties=DIFFICULTIES,
        symmetries=Symmetry,
        max_side=MAX_SIDE,
        max_request=calls.MAX_REQUEST,
        folder=backend.get("folder"),
        serverless=backend["kind"] == "browser",
    )
    meta = Markup('  <meta name="backend" content="{}">\n</head>').format(json.dumps(backend))
    return html.replace("</head>", meta, 1)


def create_app(
    drafts: Drafts, timeout: float, stopping: Callable[[], bool], token: str, command: str
) -> Flask:
    """`timeout` is for each solve, and all solves end once `stopping()` is true. `command` is what
    starts this studio again."""
    mimetypes.add_type("text/javascript", ".js")  # Windows may have it as text/plain
    app = Flask(__name__, static_folder=PAGE)
    door = guards.Door(token)
    app.before_request(guards.refuse_other_sites)
    app.after_request(guards.add_headers)

    @app.get("/")
    def page() -> str:
        folder = drafts.place
        return index_html({"kind": "server", "folder": folder, "command": command, "run": door.run})

    @app.get("/board/<name>.<any(js, css):suffix>")
    def board_file(name: str, suffix: str) -> Response:
        return send_from_directory(shared_board.FOLDER, f"{name}.{suffix}")

    @app.route("/api/<path:path>", methods=["GET", "POST", "PUT", "DELETE"])
    def call(path: str) -> Response:
        if refused := door.refusal():
            return _response(refused)
        gone = request.environ["waitress.client_disconnected"]

        def is_cancelled() -> bool:
            """The page cancels a call by closing its connection."""
            return gone() or stopping()

        target = f"{quote(path)}?{request.query_string.decode(errors='replace')}"
        with cancel_when(is_cancelled):
            reply = calls.answer(request.method, target, request.get_data(), drafts, timeout)

        def streamed() -> Iterator[bytes]:
            with cancel_when(is_cancelled):
                yield from reply.chunks

        is_whole = isinstance(reply.chunks, list)
        return _response(reply if is_whole else reply._replace(chunks=streamed()))

    @app.errorhandler(HTTPException)
    def refused(error: HTTPException) -> Response:
        fault = "a fault in bridges-sat. The studio's terminal has the details."
        sentence = fault if error.code == 500 else str(error.description)
        return _response(calls.refusal(error.code or 400, sentence))

    return app


def _response(reply: calls.Reply) -> Response:
    return Response(reply.chunks, reply.status, reply.headers)
