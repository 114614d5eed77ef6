"""A solver's way through the site, at a phone's size, in each browser."""

import base64
import json
import random
from contextlib import closing

import pytest

from benchmarks.pictures.camera import photo
from benchmarks.pictures.games import Sample
from benchmarks.site.driving import CALL, call_arguments
from bridges_sat import Answer, puzzle_io, solve
from bridges_sat.studio.board import Board
from tests.site.test_worker import BOARD, EXPECTED, INTERRUPT
from tests.site.webkit import webkit_tab
from tests.studio.firefox import FirefoxTab, firefox
from tests.studio.tab import PHONE, ChromiumTab

pytestmark = pytest.mark.slow

PUZZLE = puzzle_io.parse("2.....2/.2..3../..1...2/......./2.2.5.4/.1...../2.1.3.4")
PICK = """([name, text]) => {
  const transfer = new DataTransfer();
  transfer.items.add(new File([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], name));
  const input = document.querySelector("#start-camera + input");
  input.files = transfer.files;
  input.dispatchEvent(new Event("change"));
}"""
# On a busy machine, starting and reading take longer than a tab's usual patience.
WAIT_LONG = """async (selector) => {
  for (const end = Date.now() + 110000; !document.querySelector(selector) && Date.now() < end; )
    await new Promise((resolve) => setTimeout(resolve, 100));
}"""
COUNT_WORKERS = """() => {
  window.stopped = 0;
  const { terminate } = Worker.prototype;
  Worker.prototype.terminate = function () { window.stopped++; terminate.call(this); };
}"""


class FingerTab(ChromiumTab):
    def click_at(self, x, y, button="left"):
        self.page.touchscreen.tap(x, y)

    def to_editor(self):
        """This one stays on the first screen."""

    def go(self, address):
        self.page.goto(address)


@pytest.fixture(params=["chromium", "firefox", "webkit"])
def tab(request, host, tmp_path):
    if request.param == "webkit":
        with webkit_tab(host.address, tmp_path) as tab:
            yield tab
        return
    if request.param == "chromium":
        yield (tab := FingerTab(request.getfixturevalue("phone").new_page(), host.address))
    else:
        with firefox(tmp_path) as session, closing(FirefoxTab(session, host.address, PHONE)) as tab:
            yield tab
    assert tab.faults == []


def photo_of_a_mistake():
    """Half of the solution, and one double bridge where a single belongs."""
    bridges = solve(PUZZLE).solutions[0].bridges
    clue = {(row, column): clue for row, column, clue in PUZZLE.islands}
    a, b, _ = next(one for one in bridges if one[2] == 1 and min(map(clue.get, one[:2])) > 2)
    rest = [one for one in bridges if not {a, b} & set(one[:2])]
    page = puzzle_io.write(PUZZLE, "png", Answer([*rest[::2], (a, b, 2)]))
    return photo(Sample(page, ".png", []), random.Random(1), (4032, 3024)).data


def test_from_a_photo_to_the_mistake_and_a_hint_then_offline(tab, host):
    tab.until('$("#start").open')
    tab.run(PICK, call_arguments("photo.jpg", photo_of_a_mistake()))
    tab.run(WAIT_LONG, "#take-back")
    tab.reads("#advice", "Take back 1 of the 2 bridges")
    tab.has(".island", len(PUZZLE.islands))
    tab.click_on("#why-wrong")
    tab.until('!$("#stepper").hidden')
    tab.click_on("#take-back")
    tab.until('!$("#take-back")')
    tab.keys("h")  # a tap so soon where Take back was would count as its echo
    tab.reads("#advice", "Look at")

    tab.run(COUNT_WORKERS)
    assert tab.run(INTERRUPT, BOARD) == EXPECTED
    assert tab.run("() => window.stopped") == 0

    for format in ("png", "pdf"):
        wish = {"board": Board.of(PUZZLE).to_json(), "format": format, "bridges": "none"}
        file = tab.run(CALL, call_arguments("export", wish))
        found = json.loads(base64.b64decode(tab.run(CALL, ["read?name=a", file])))["puzzles"][0]
        assert Board.from_json(found["board"]).clues == Board.of(PUZZLE).clues

    tab.until("navigator.serviceWorker.controller !== null")
    host.interfere = lambda *_: True
    tab.go(f"{host.address}?again")
    tab.run(WAIT_LONG, ".island")
    assert tab.run('() => document.querySelector("#start .loading").textContent') == ""
    tab.until('$$(".island").length === argument', len(PUZZLE.islands))
