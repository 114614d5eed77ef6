"""The real server, on a loopback port of its own."""

import hmac
import html
import http.client
import json
import os
import re
import shlex
import signal
import socket
import stat
import subprocess
import threading
import time
from contextlib import closing
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from waitress import wasyncore

from benchmarks.studio import studio
from bridges_sat import puzzle_io
from bridges_sat.studio import app, calls, server
from bridges_sat.studio.board import Board
from bridges_sat.studio.drafts import Drafts
from bridges_sat.studio.exporting import EXPORTS
from bridges_sat.support.deadline import Deadline, OutOfTime
from tests.programs import COMMAND, ENVIRONMENT, finished, posix_only

pytestmark = pytest.mark.slow

MISPRINT = "9x9:4b4a5b3a2b3a1b2ha2a1a4c4a4a3a2a3c2a8a4ah2b2a1b2a3b2a4b2"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("studio") / "drafts"


@pytest.fixture(scope="module")
def address(folder):
    with studio(folder) as (address, _):
        yield address


def connect(address):
    return closing(http.client.HTTPConnection(urlsplit(address).netloc, timeout=60))


def call(address, path, body=None, method=None, **headers):
    if isinstance(body, dict):
        body = json.dumps(body)
    with connect(address) as connection:
        (token,) = parse_qs(urlsplit(address).query)["token"]
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"} | headers
        connection.request(method or ("GET" if body is None else "POST"), path, body, headers)
        response = connection.getresponse()
        return response.status, response.read()


def ask(address, path, body=None):
    return json.loads(call(address, f"/api/{path}", body)[1])


def board(text):
    return Board.of(puzzle_io.parse(text)).to_json()


def verdict(address, text):
    _, lines = call(address, "/api/verdict", {"board": board(text)})
    return {key: value for line in lines.splitlines() for key, value in json.loads(line).items()}


def command(*arguments):
    return finished(*COMMAND, *map(str, arguments))


def test_the_verdict_is_the_command_lines(address):
    found = verdict(address, MISPRINT)
    printed = json.loads(command("verify", "--json", MISPRINT).stdout)
    for field in ("status", "reason", "conflict", "changes"):
        assert found[field] == printed[field]
    assert [fix["unique"] for fix in found["fixes"]] == [True] * (7 + len(printed["slips"][:5]))


@pytest.mark.parametrize("rows", ["3.3/.../3.3", "1.1/.../1.1", ".1./1.1/.1.", "?.?"])
def test_the_first_fix_makes_the_puzzle_unique(address, rows):
    edit = {"type": "clues", "clues": verdict(address, rows)["fixes"][0]["clues"]}
    mended = ask(address, "edit", {"board": board(rows), "edit": edit})["board"]
    assert verdict(address, json.dumps(mended))["status"] == "unique"


def test_time_running_out_is_no_verdict(tmp_path):
    with studio(tmp_path, "--timeout", "1e-9") as (address, _):
        assert verdict(address, "3.3/.../3.3")["status"] == "unknown"
        wish = {"board": board("3.3/.../3.3"), "format": "certificate"}
        assert "time ran out" in ask(address, "export", wish)["error"]


def test_closing_the_connection_cancels_the_solve(tmp_path, monkeypatch):
    cancelled = threading.Event()

    def endless(board, timeout):
        deadline = Deadline()
        yield {"status": "begun"}
        try:
            while not cancelled.wait(0.01):
                deadline.check()
        except OutOfTime:
            cancelled.set()

    monkeypatch.setattr(calls, "verdict_parts", endless)
    with server.listen(0) as listener:
        flask = app.create_app(Drafts(tmp_path), 600, lambda: False, "token", "")
        web = server.web_server(listener, flask)
        thread = threading.Thread(target=web.run, daemon=True)
        thread.start()
        try:
            with connect(f"http://127.0.0.1:{listener.getsockname()[1]}") as connection:
                body = json.dumps({"board": board("1.1")})
                connection.request("POST", "/api/verdict", body, {"Authorization": "Bearer token"})
                with connection.getresponse() as response:
                    assert b"begun" in response.readline()
                    assert not cancelled.is_set()
            assert cancelled.wait(30)
        finally:
            cancelled.set()
            web.task_dispatcher.shutdown()
            web.trigger.pull_trigger(lambda: wasyncore.close_all(web._map))
            thread.join(30)


@pytest.mark.parametrize("format", EXPORTS)
def test_every_export_is_what_the_commands_take(address, format, tmp_path):
    wish = {"board": board("2.2/.../2.2"), "format": format, "bridges": "none"}
    status, content = call(address, "/api/export", wish)
    assert status == 200
    if format in (*puzzle_io.READABLE, "draft"):
        assert puzzle_io.parse(content.decode()) == puzzle_io.parse("2.2/.../2.2")
    elif format == "certificate":
        (tmp_path / "proof.json").write_bytes(content)
        assert command("audit", tmp_path / "proof.json").returncode == 0
    else:
        signs = {"svg": b"<svg", "png": b"PNG", "dimacs": b"p cnf", "html": b"<!doctype html>"}
        signs["link"] = b"#puzzle=3x3"
        assert (signs | {"pdf": b"%PDF", "artwork": b"%PDF"})[format] in content


def test_an_ambiguous_puzzle_is_not_set_for_print(address):
    wish = {"board": board("3.3/.../3.3"), "format": "pdf"}
    assert "more than one solution" in ask(address, "export", wish)["error"]


@pytest.mark.parametrize("content", [b"2.2\n..\n2.2", b"\x89PNG\r\n\x1a\n\0\0", b"7x7:2a"])
def test_bad_input_gets_the_command_lines_sentence(address, content, tmp_path):
    (path := tmp_path / "bad.txt").write_bytes(content)
    (found,) = ask(address, "read?name=bad.txt", content)["puzzles"]
    assert f"{tmp_path}{os.sep}{found['error']}\n" == command("solve", path).stderr


def test_a_board_too_large_for_the_page_is_refused(address):
    (found,) = ask(address, "read", "1" + "." * 300 + "1")["puzzles"]
    assert "each side is 1 to 200 cells" in found["error"]


@pytest.mark.parametrize(
    "body",
    [
        "{",
        "[]",
        pytest.param("[" * 100_000, id="deep"),
        {"board": {"version": 1}},
        {"board": board("1.1"), "edit": {"type": "paint"}},
        {"board": board("1.1"), "edit": {"type": "clues", "clues": [7]}},
        {"board": board("1.1"), "edit": {"type": "clues", "clues": [{"cell": [0, 1], "clue": -1}]}},
        {"board": board("1.1"), "edit": {"type": "move", "from": [0, 0], "to": [5, 5]}},
        {"board": board("1.1"), "edit": {"type": "bridge", "from": [0, 0], "to": [0, 1]}},
        {"board": board("1.1"), "edit": {"type": "resize", "width": 0, "height": 10**9}},
    ],
)
def test_a_bad_request_gets_a_sentence(address, body):
    status, content = call(address, "/api/edit", body)
    assert status == 400
    assert json.loads(content)["error"].endswith(".")


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "puzzles.example"},
        {"Host": "localhost.example"},
        {"Origin": "http://puzzles.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(address, headers):
    before = ask(address, "drafts")
    assert call(address, "/", **headers)[0] == 403
    assert call(address, "/api/drafts", **headers)[0] == 403
    assert call(address, "/api/edit", {"board": board("1.1"), "save": True}, **headers)[0] == 403
    assert ask(address, "drafts") == before


def test_it_listens_on_loopback_and_answers_to_localhost(address):
    with server.listen(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"
    host = f"localhost:{urlsplit(address).port}"
    assert call(address, "/", Host=host, Origin=f"http://{host}")[0] == 200


def test_a_large_request_is_refused_unread(address):
    length = {"Content-Length": str(calls.MAX_REQUEST + 1)}
    assert call(address, "/api/read", method="POST", **length)[0] == 413


def test_no_file_that_a_request_names_is_touched(address, folder):
    (path := folder.parent / "other.json").write_text(json.dumps(board("1.1")))
    (found,) = ask(address, f"read?name={path}", str(path))["puzzles"]
    assert "board" not in found
    ask(address, "edit", {"board": board("2.2"), "save": True, "replaces": "../other"})
    assert path.exists()
    assert call(address, "/page/../app.py")[0] == 404


def test_a_released_client_saves_forks_and_finds_its_draft(address):
    def save(rows, replaces):
        return ask(address, "edit", {"board": board(rows), "save": True, "replaces": replaces})

    first = save("1.1", None)["draft"]
    second, late = save("2.2", first), save("3.3", first)
    assert (second["forked"], late["forked"]) == (False, True)
    assert ask(address, f"drafts/{first}")["board"] == board("2.2")
    assert ask(address, f"drafts/{late['draft']}")["board"] == board("3.3")


@pytest.mark.parametrize("rows", ["?.?/...", "?../..?"])
def test_a_fill_that_fails_advises_only_what_a_board_can_hold(address, rows):
    wish = {"board": board(rows), "fill": True, "difficulty": "expert"}
    error = ask(address, "generate", wish)["error"]
    assert "'?'" in error
    assert "+" not in error


def test_a_busy_port_gets_a_sentence_and_stores_nothing(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = command(
            "studio", "1.1/.../...", "--port", port, "--no-browser", "--drafts", tmp_path
        )
    assert done.returncode == 2
    assert done.stderr.startswith(f"port {port} is in use")
    assert not list(tmp_path.iterdir())


def test_input_opens_beside_the_earlier_draft_and_ctrl_c_stops(tmp_path):
    Drafts(tmp_path).save(Board(5, 5, {}, name="Earlier"))
    (path := tmp_path / "corners.txt").write_text("2.2\n...\n2.2\n")
    with studio(tmp_path, str(path), "--no-loops") as (address, process):
        assert [d["name"] for d in ask(address, "drafts")["drafts"]] == ["corners", "Earlier"]
        assert not ask(address, "drafts/newest")["board"]["puzzle"]["rules"]["allow_loops"]
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130


@pytest.mark.parametrize("format", ["grid", "wide", "unicode"])
@pytest.mark.parametrize("title", ["Monday", ""])
def test_an_exported_grid_keeps_its_title(address, format, title):
    draft = board("2.2/.../2.2")
    draft["puzzle"]["name"] = title
    wish = {"board": draft, "format": format, "bridges": "none"}
    text = call(address, "/api/export", wish)[1].decode()
    assert (puzzle_io.parse(text).name, "# name" in text) == (title, bool(title))


@pytest.mark.parametrize("header", ["", "Bearer ", "Bearer wrong", "Bearer \xe9", "Basic {}"])
@pytest.mark.parametrize("route", calls.CALLS)
def test_no_call_is_answered_without_the_token(address, route, header):
    wish = {"board": board("1.1"), "save": True}
    method, path = route.replace("ID", ask(address, "edit", wish)["draft"]).split()
    before = ask(address, "drafts")
    header = header.format(address.partition("token=")[2])
    status, content = call(address, f"/api/{path}", wish, method, Authorization=header)
    assert (status, list(json.loads(content))) == (401, ["error"])
    assert ask(address, "drafts") == before


def test_the_page_holds_no_token(address):
    assert address.partition("token=")[2].encode() not in call(address, "/", Authorization="")[1]


def test_the_token_outlasts_a_restart_but_the_pages_key_does_not(tmp_path):
    with studio(tmp_path) as (address, _), connect(address) as connection:
        token = address.partition("token=")[2]
        connection.request("GET", "/api/drafts")
        run = connection.getresponse().headers["Studio-Run"]
        key = f"Bearer {hmac.new(token.encode(), run.encode(), 'sha256').hexdigest()}"
        assert call(address, "/api/drafts", Authorization=key)[0] == 200
    with studio(tmp_path) as (address, _):
        assert address.endswith(f"/?token={token}")
        assert call(address, "/api/drafts", Authorization=key)[0] == 401


@posix_only
def test_an_open_folder_is_closed_and_a_token_that_others_could_read_is_replaced(tmp_path):
    (tmp_path / ".token").write_text(known := "a" * 48)
    (tmp_path / ".token").chmod(0o644)
    tmp_path.chmod(0o777)
    with studio(tmp_path) as (address, _):
        assert known not in address
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (tmp_path, tmp_path / ".token")]
    assert modes == [0o700, 0o600]


@posix_only
def test_a_folder_for_all_users_is_refused_and_left_alone(tmp_path):
    tmp_path.chmod(0o1777)
    done = command("studio", "--port", 0, "--no-browser", "--drafts", tmp_path)
    assert (done.returncode, stat.S_IMODE(tmp_path.stat().st_mode)) == (2, 0o1777)
    assert "a folder of your own" in done.stderr


@posix_only
def test_the_browser_gets_the_token_in_a_private_file_and_not_as_an_argument(tmp_path):
    browser, record = tmp_path / "browser", tmp_path / "arguments"
    browser.write_text(f'#!/bin/sh\necho "$@" > "{record}.new" && mv "{record}.new" "{record}"\n')
    browser.chmod(0o700)
    arguments = [*COMMAND, "studio", "--port", "0", "--drafts", tmp_path / "drafts"]
    environment = ENVIRONMENT | {"BROWSER": str(browser)}
    with subprocess.Popen(arguments, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().strip()
            end = time.monotonic() + 60
            while not record.exists() and time.monotonic() < end:
                time.sleep(0.05)
            page = Path(unquote(record.read_text().strip().removeprefix("file://")))
            assert address.partition("token=")[2] not in record.read_text()
            assert f'content="0;url={address}"' in page.read_text()
            assert stat.S_IMODE(page.parent.stat().st_mode) == 0o700
            assert ask(address, "drafts") == {"drafts": []}
        finally:
            process.send_signal(signal.SIGINT)
    assert not page.exists()


def test_the_page_knows_the_command_that_starts_this_studio_again(tmp_path):
    with studio(tmp_path / "my drafts", "--timeout", "5") as (address, _):
        page = call(address, "/")[1].decode()
    meta = re.search(r'name="backend" content="(.*)"', page)[1]
    port, folder = str(urlsplit(address).port), str(tmp_path / "my drafts")
    flags = ["--port", port, "--drafts", folder, "--timeout", "5"]
    assert shlex.split(json.loads(html.unescape(meta))["command"])[2:] == flags
