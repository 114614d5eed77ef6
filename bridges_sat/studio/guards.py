"""Keeping other web sites out. Any page in the browser can send requests to a loopback port."""

from __future__ import annotations

import re

from flask import Response, abort, request

_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:\d{1,5})?")  # localhost:8642
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; "
        "form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def refuse_strangers() -> None:
    """A foreign Host is a name that was pointed at this machine; a foreign Origin, another page."""
    host = request.headers.get("Host", "").lower()
    if not _LOOPBACK.fullmatch(host):
        abort(403, "the studio answers only at 127.0.0.1 and localhost.")
    own = f"http://{host}"
    if request.headers.get("Origin", own) != own:
        abort(403, "the studio answers only its own page.")


def add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
