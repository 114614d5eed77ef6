"""A stock Firefox, driven over WebDriver BiDi. Playwright drives only its own build."""

import json
import shutil
import subprocess
import threading
from contextlib import closing, contextmanager
from itertools import count

from tests.programs import missing
from tests.studio.tab import LAPTOP, Tab

PREFERENCES = {
    "dom.events.testing.asyncClipboard": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
}
KEYS = {
    "Enter": "\ue007",
    "Shift": "\ue008",
    "Control": "\ue009",
    "Escape": "\ue00c",
    "Space": " ",
    "ArrowLeft": "\ue012",
    "ArrowUp": "\ue013",
    "ArrowRight": "\ue014",
    "ArrowDown": "\ue015",
    "Delete": "\ue017",
}
LISTENING = "WebDriver BiDi listening on "


@contextmanager
def firefox(profile):
    program = shutil.which("firefox-esr") or shutil.which("firefox") or missing("no Firefox")
    try:
        from websocket import create_connection
    except ImportError:
        missing("websocket-client is not installed")
    lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items()]
    (profile / "user.js").write_text("".join(lines))
    flags = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen([program, *flags], text=True, **streams) as process:
        try:
            line = next(line for line in process.stderr if line.startswith(LISTENING))
            threading.Thread(target=process.stderr.read, daemon=True).start()
            address = f"{line.removeprefix(LISTENING).strip()}/session"
            with closing(create_connection(address, timeout=120, suppress_origin=True)) as socket:
                yield Session(socket)
        finally:
            process.terminate()


class Session:
    def __init__(self, socket):
        self.socket, self.ids, self.faults = socket, count(), []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])

    def send(self, method, **params):
        id = next(self.ids)
        self.socket.send(json.dumps({"id": id, "method": method, "params": params}))
        while (message := json.loads(self.socket.recv())).get("id") != id:
            entry = message.get("params", {})
            if entry.get("type") == "javascript" and entry["level"] == "error":
                self.faults.append(entry["text"])
        assert message["type"] == "success", message
        return message["result"]


class FirefoxTab(Tab):
    """Each has storage of its own. With `device["has_touch"]`, its pointer is a finger."""

    def __init__(self, session, address, device=LAPTOP):
        self.session, self.faults = session, session.faults
        self.faults.clear()
        self.pointer = "touch" if device.get("has_touch") else "mouse"
        self.user = {"userContext": session.send("browser.createUserContext")["userContext"]}
        self.context = session.send("browsingContext.create", type="tab", **self.user)["context"]
        self._send("browsingContext.setViewport", viewport=device["viewport"])
        self.go(address)

    def go(self, address):
        self._send("browsingContext.navigate", url=address, wait="complete")

    def close(self):
        self.session.send("browser.removeUserContext", **self.user)

    def run(self, function, argument=None):
        call = f"(async () => JSON.stringify(await ({function})({json.dumps(argument)}) ?? null))()"
        target = {"context": self.context}
        done = self.session.send(
            "script.evaluate", expression=call, target=target, awaitPromise=True
        )
        assert done["type"] == "success", done["exceptionDetails"]["text"]
        return json.loads(done["result"]["value"])

    def move(self, x, y):
        self._act("pointer", [{"type": "pointerMove", "x": round(x), "y": round(y)}])

    def down(self, button="left"):
        self._act("pointer", [{"type": "pointerDown", "button": 0 if button == "left" else 2}])

    def up(self, button="left"):
        self._act("pointer", [{"type": "pointerUp", "button": 0 if button == "left" else 2}])

    def chord(self, keys):
        values = [KEYS.get(key, key) for key in keys]
        presses = [{"type": "keyDown", "value": value} for value in values]
        self._act("key", presses + [{"type": "keyUp", "value": value} for value in values[::-1]])

    def _act(self, kind, actions):
        source = {"type": kind, "id": kind, "parameters": {"pointerType": self.pointer}}
        self._send("input.performActions", actions=[source | {"actions": actions}])

    def _send(self, method, **params):
        return self.session.send(method, context=self.context, **params)
