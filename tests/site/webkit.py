"""WebKitGTK's MiniBrowser, driven over WebDriver. It has Safari's engine, but no touch."""

import json
import os
import socket
import subprocess
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

from benchmarks.pictures.tatham import screen
from tests.programs import missing, program
from tests.studio.firefox import KEYS
from tests.studio.tab import Tab

RUN = """const [argument, done] = arguments;
(async () => (%s)(argument))().then(
  (value) => done({ value: JSON.stringify(value ?? null) }),
  (error) => done({ failure: String(error) }),
);"""


@contextmanager
def webkit_tab(address, home):
    driver = program("WebKitWebDriver")
    program("Xvfb")
    browsers = sorted(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    folders = {f"XDG_{kind}_HOME": str(home) for kind in ("DATA", "CACHE", "CONFIG")}
    with screen() as display:
        environment = os.environ | folders | {"DISPLAY": display, "NO_AT_BRIDGE": "1"}
        with subprocess.Popen([driver, f"--port={port}"], env=environment) as process:
            try:
                browser = browsers[-1] if browsers else missing("no MiniBrowser")
                with closing(WebKitTab(port, browser)) as tab:
                    tab.go(address)
                    yield tab
            finally:
                process.terminate()


class WebKitTab(Tab):
    def __init__(self, port, browser):
        self.port, self.session = port, "/session"
        for _ in range(600):
            with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.1)
        wanted = {
            "webkitgtk:browserOptions": {"binary": str(browser), "args": ["--automation"]},
            "timeouts": {"script": 180_000},
        }
        self.session += "/" + self._send("", capabilities={"alwaysMatch": wanted})["sessionId"]
        self._send("/window/rect", width=390, height=760)

    def close(self):
        self._send("", method="DELETE")

    def go(self, address):
        self._send("/url", url=address)

    def run(self, function, argument=None):
        done = self._send("/execute/async", script=RUN % function, args=[argument])
        assert "value" in done, done
        return json.loads(done["value"])

    def move(self, x, y):
        self._act("pointer", [{"type": "pointerMove", "x": round(x), "y": round(y)}])

    def down(self, button="left"):
        self._act("pointer", [{"type": "pointerDown", "button": 0}])

    def up(self, button="left"):
        self._act("pointer", [{"type": "pointerUp", "button": 0}])

    def chord(self, keys):
        values = [KEYS.get(key, key) for key in keys]
        presses = [{"type": "keyDown", "value": value} for value in values]
        self._act("key", presses + [{"type": "keyUp", "value": value} for value in values[::-1]])

    def _act(self, kind, actions):
        self._send("/actions", actions=[{"type": kind, "id": kind, "actions": actions}])

    def _send(self, path, method="POST", **body):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=240)) as connection:
            connection.request(method, self.session + path, json.dumps(body))
            response = connection.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value
