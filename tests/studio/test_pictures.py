"""A picture that is pasted, dropped or given as INPUT."""

import base64
import io
import json
import re

import pytest
from PIL import Image

from benchmarks.studio import studio
from bridges_sat import book, generate, puzzle_io
from bridges_sat.model.doubt import CROSS
from bridges_sat.model.solution import Answer
from bridges_sat.studio.board import Board
from bridges_sat.studio.calls import MAX_REQUEST
from tests.studio.tab import PHONE, SQUARE, URL_ROWS

COPY = """(bytes) => {
  const blob = new Blob([new Uint8Array(bytes)], { type: "image/png" });
  return navigator.clipboard.write([new ClipboardItem({ "image/png": blob })]);
}"""
# Whether the picture has ink at each place.
INK = """async (places) => {
  const element = document.querySelector("#underlay-layer image");
  const image = Object.assign(new Image(), { src: element.getAttribute("href") });
  await image.decode();
  const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
  canvas.drawImage(image, 0, 0);
  const scale = image.width / element.width.baseVal.value;
  return places.map(([row, column]) => {
    const x = (column * 40 - 6 - element.x.baseVal.value) * scale;
    const y = (row * 40 - 6 - element.y.baseVal.value) * scale;
    return Math.min(...canvas.getImageData(x, y, 12 * scale, 12 * scale).data) < 100;
  });
}"""


def blank_jpeg():
    stream = io.BytesIO()
    Image.new("RGB", (400, 300), "white").save(stream, "JPEG")
    return stream.getvalue()


def png(rows, *bridges):
    return puzzle_io.write(puzzle_io.parse(rows), "png", Answer(bridges))


def test_a_pasted_picture_lies_under_its_board(tab):
    tab.run(COPY, list(png(URL_ROWS, ((0, 0), (0, 2), 2))))
    tab.keys("Control+v")
    tab.shows(URL_ROWS)
    tab.has(".bridge.solid[data-count='2']", 1)
    tab.has("#underlay-layer image", 1)
    digits, water = [(0, 0), (4, 4), (3, 1)], [(0, 4), (2, 2), (4, 1)]
    assert tab.run(INK, digits + water) == [True] * 3 + [False] * 3
    tab.click_on("#picture")
    tab.has("#underlay-layer image", 0)


def doubt(cells, taken, other):
    return {"cells": cells, "taken": taken, "other": other}


def drop_in_doubt(tab, rows, *doubts):
    """A draft file holds its reading, so the test need not find a picture that is doubted."""
    url = "data:image/jpeg;base64," + base64.b64encode(blank_jpeg()).decode()
    underlay = {"url": url, "top": -1, "left": -1, "height": 6, "width": 6}
    board = Board.of(puzzle_io.parse(rows), puzzle_io.parse_answer(rows))
    reading = {"underlay": underlay, "doubts": doubts}
    tab.drop("photo.json", json.dumps(board.to_json() | {"reading": reading}))
    tab.has("#underlay-layer image", 1)


def test_doubts_are_marked_corrected_and_kept_over_a_reload(tab):
    doubts = doubt([[0, 0]], 3, 4), doubt([[2, 2]], 0, 1), doubt([[0, 0], [0, 2]], 0, 2)
    drop_in_doubt(tab, "3" + URL_ROWS[1:], *doubts)
    tab(".island.unsure, .unsure-water, .band.unsure").to_have_count(3)
    tab.press("It is 4")
    tab.shows(URL_ROWS)
    tab.keys("Control+z")
    tab("#reading").to_contain_text("Unsure at row 1, column 1")
    tab.keys("4")
    tab.page.get_by_role("button", name="No island").press("Enter")
    tab.idle()
    tab.reload()
    tab(".island.unsure, .unsure-water, .band.unsure").to_have_count(1)
    tab.page.get_by_role("button", name="2 bridges").press("Enter")
    tab.page.get_by_role("button", name="Remove the picture").press("Enter")
    tab.has("#underlay-layer image", 0)
    tab.keys("Control+z")
    tab.idle()
    tab.reload()
    tab.has("#underlay-layer image", 1)
    tab.mode("Play")
    tab(".bridge.solid").to_have_attribute("data-count", "2")


@pytest.mark.parametrize(
    ("unsure", "answer"),
    [(doubt([[0, 0]], 4, 1), "It is 4"), (doubt([], "5 rows", "6 rows"), "The board is right")],
)
def test_the_verdict_waits_for_the_doubts(tab, unsure, answer):
    drop_in_doubt(tab, URL_ROWS, unsure)
    tab.judged()
    tab("#verdict").to_contain_text("waits for the doubts")
    tab("#grade, .fixes").to_have_count(0)
    tab.press("Export")
    for format in ("certificate", "pdf", "html"):
        tab.page.select_option("#export-dialog [name=format]", format)
        tab("#export-dialog .message").to_contain_text("waits for the doubts")
    tab.keys("Escape")
    tab.press(answer)
    tab.says("Unique")
    tab.keys("Control+z")
    tab.says("No verdict yet")


@pytest.mark.parametrize("rows", ["2=2/.../2.2", "1=3/.../2.4"], ids=["dead end", "too many"])
def test_a_bridge_in_doubt_is_not_blamed_until_the_player_owns_it(tab, rows):
    drop_in_doubt(tab, rows, doubt([[0, 0], [0, 2]], 2, 0))
    tab.says("Your game")
    tab.press("Check")
    tab("#advice").to_contain_text("leaves out the bridges that are in doubt")
    tab(".wrong").to_have_count(0)
    tab.press("2 bridges")
    tab.says("A mistake")
    tab(".band.wrong").to_have_count(1)


@pytest.mark.parametrize("button", ["It is 4", "Remove the picture"])
def test_a_reading_does_not_change_while_it_cannot_be_saved(new_tab, server, button):
    tab = new_tab(server.address)
    drop_in_doubt(tab, URL_ROWS, *[doubt([[0, 0]], 4, 1)] * (button == "It is 4"))
    server.stop()
    tab.press(button)
    tab("#saved").to_have_text("Not saved")
    server.start()
    tab("#saved").to_have_text("Saved")
    tab.press(button)
    tab.idle()
    tab.reload()
    tab(f"#reading button:visible:text('{button}')").to_have_count(0)


def test_a_picture_that_is_not_stored_yet_is_not_called_saved(tab):
    tab.page.route("**/api/drafts/*/reading", lambda route: route.abort())
    drop_in_doubt(tab, URL_ROWS)
    tab("#saved").to_have_text("Not saved")
    tab.page.unroute("**/api/drafts/*/reading")
    tab("#saved").to_have_text("Saved")
    tab.reload()
    tab.has("#underlay-layer image", 1)


def test_a_bridge_in_doubt_may_be_a_cross(tab):
    drop_in_doubt(tab, "2-2/.../2.2", doubt([[0, 0], [0, 2]], 1, CROSS))
    tab.press("A cross")
    tab.has(".cross", 1)
    tab(".band.unsure, .bridge.solid").to_have_count(0)


def test_the_readers_warning_covers_nothing_on_a_phone(new_tab):
    tab = new_tab(device=PHONE)
    drop_in_doubt(tab, "2-2/.../2.2", doubt([], "a board drawn by hand, " * 4, "another"))
    tab("#reading").to_contain_text("drawn by hand")
    assert tab.covered("#top button, #modes, #undo, #asks button, #reading, .island") == []


def test_choose_a_board_from_a_pdf(tab, tmp_path):
    (path := tmp_path / "proofs.pdf").write_bytes(
        book([generate(7, 7, seed=0), puzzle_io.parse(URL_ROWS)])
    )
    tab.press("Open")
    tab.page.set_input_files("[name=file]", path)
    tab(".answer").to_have_text([re.compile(rf"Answer to no. {n}.*page \d") for n in (1, 2)])
    tab(".choice img").to_have_count(4)
    tab.page.locator(".choice", has_text=re.compile("No. 2.*page")).click()
    tab.shows(URL_ROWS)
    tab.has("#underlay-layer image", 1)


def test_a_large_picture_with_no_board_is_read_and_keeps_the_board(tab, tmp_path):
    (path := tmp_path / "wall.jpg").write_bytes(blank_jpeg().ljust(20 << 20, b"\0"))
    tab.open(SQUARE)
    tab.page.set_input_files("[name=file]", path)
    tab("#toast").to_contain_text("wall.jpg: no ")
    tab.shows(SQUARE)
    with path.open("ab") as file:
        file.truncate(MAX_REQUEST)
    tab.page.set_input_files("[name=file]", path)
    tab("#toast").to_contain_text("less than 64 MiB")


def test_a_picture_given_as_input_lies_under_its_board(new_tab, tmp_path):
    (path := tmp_path / "shot.png").write_bytes(png(URL_ROWS))
    with studio(tmp_path / "drafts", str(path)) as (address, _):
        tab = new_tab(address)
        tab.shows(URL_ROWS)
        tab.has("#underlay-layer image", 1)


def test_a_dropped_picture_is_read_in_either_browser(any_tab):
    any_tab.drop("shot.png", png(URL_ROWS))
    any_tab.shows(URL_ROWS)
    any_tab.has("#underlay-layer image", 1)
