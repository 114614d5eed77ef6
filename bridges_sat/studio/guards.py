"""Keeping others out. Any web site in the browser, and any user of the machine, can send requests
to a loopback port."""

from __future__ import annotations

import hmac
import re
import secrets

from flask import Response, abort, request

from bridges_sat.studio import calls

_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:\d{1,5})?")  # localhost:8642
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; "
        "form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Door:
    """Lets in the calls that have the token, or this run's key.

    The token outlasts the server, and while that is down, anyone may listen on its port. So the
    page never sends the token. It sends the key, HMAC-SHA256(token, run), which dies with the run.
    """

    def __init__(self, token: str) -> None:
        self.run = secrets.token_hex(16)
        key = hmac.new(token.encode(), self.run.encode(), "sha256").hexdigest()
        self._accepted = token.encode(), key.encode()

    def refusal(self) -> calls.Reply | None:
        scheme, _, given = request.headers.get("Authorization", "").partition(" ")
        offered = given.strip() if scheme.lower() == "bearer" else request.args.get("token", "")
        if any(hmac.compare_digest(offered.encode(), secret) for secret in self._accepted):
            return None
        reply = calls.refusal(
            401,
            "the studio needs its token. Open the address that it printed, or send the token in "
            "the header 'Authorization: Bearer TOKEN'.",
        )
        reply.headers.update({"WWW-Authenticate": "Bearer", "Studio-Run": self.run})
        return reply


def refuse_other_sites() -> None:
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
