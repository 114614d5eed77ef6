"""The built site on a plain file server, under a sub-path. The tests use this too."""

from __future__ import annotations

import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SUB_PATH = "/some/where/"


def build(folder: Path) -> Path:
    command = [sys.executable, "-m", "sitebuild", str(folder)]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True, text=True)
    return folder


class Host:
    """It sends no special header, and compresses nothing."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.address = ""
        self.asked: list[str] = []
        """The path of each request, below the sub-path."""
        self.interfere: Callable[[str, SimpleHTTPRequestHandler], bool] = lambda *_: False
        """May answer a request itself, and then says so."""


@contextmanager
def hosted(folder: Path) -> Iterator[Host]:
    host = Host(folder)

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self) -> None:
            if not self.path.startswith(SUB_PATH):
                return self.send_error(404)
            path = self.path.removeprefix(SUB_PATH)
            host.asked.append(path)
            self.directory, self.path = str(host.folder), f"/{path}"
            with suppress(ConnectionError):  # the browser has dropped the request
                if not host.interfere(path, self):
                    super().do_GET()

        def log_message(self, *_: object) -> None:
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 128

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        host.address = f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        try:
            yield host
        finally:
            server.shutdown()
