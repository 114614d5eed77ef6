"""The socket, and the web server behind it."""

from __future__ import annotations

import errno
import gc
import logging
import os
import signal
import socket
import sys
import threading

from flask import Flask
from waitress.server import BaseWSGIServer, MultiSocketServer, create_server

from bridges_sat.model.errors import PuzzleError
from bridges_sat.puzzle_io import parse
from bridges_sat.studio.app import create_app
from bridges_sat.studio.board import Board
from bridges_sat.studio.calls import MAX_REQUEST
from bridges_sat.studio.drafts import Drafts
from bridges_sat.studio.verdict import verdict_parts

HOST = "127.0.0.1"


def listen(port: int) -> socket.socket:
    """Port 0 is any free one."""
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = f"is in use, perhaps by a studio at http://{HOST}:{port}/"
        else:
            cause = f"can't be used: {os.strerror(error.errno or 0).lower()}"
        raise PuzzleError(
            f"port {port} {cause}. Choose another with --port N, or any free one with --port 0."
        ) from None


def warm_up() -> None:
    """Load the solvers now, or the first edit would wait for them."""
    for rows in ("2.2/.../2.2", "3.3/.../3.3", "2.2/.../2.3"):
        list(verdict_parts(Board.of(parse(rows)), 1))
    gc.freeze()


def serve(
    listener: socket.socket, drafts: Drafts, timeout: float, token: str, command: str
) -> None:
    """Answer requests until Ctrl-C."""
    stopping = threading.Event()

    def stop(*_: object) -> None:
        stopping.set()  # before the server waits for its threads
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, stop)
    # An edit needs the GIL many times, and by default waits 5 ms each time for a running solve.
    sys.setswitchinterval(0.0005)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    web_server(listener, create_app(drafts, timeout, stopping.is_set, token, command)).run()


def web_server(listener: socket.socket, app: Flask) -> BaseWSGIServer | MultiSocketServer:
    return create_server(
        app,
        sockets=[listener],
        threads=8,
        max_request_body_size=MAX_REQUEST,
        channel_request_lookahead=1,  # keep reading, so as to notice a closed connection
        log_socket_errors=False,
    )
