"""A picture that is pasted, dropped or given as INPUT."""

import io

from PIL import Image

from benchmarks.studio import studio
from bridges_sat import book, puzzle_io
from bridges_sat.model.solution import Answer
from bridges_sat.studio.app import MAX_REQUEST
from tests.studio.tab import SQUARE, URL_ROWS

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


def test_doubts_are_marked_corrected_and_kept_over_a_reload(tab, folder):
    def with_doubts(route):
        found = route.fetch().json()
        found["puzzles"][0]["reading"]["doubts"] = [
            {"cells": [[0, 0]], "taken": 3, "other": 4, "words": "unsure of the first."},
            {"cells": [[2, 2]], "taken": 0, "other": 1, "words": "unsure of the water."},
            {"cells": [[0, 0], [0, 2]], "taken": 0, "other": 2, "words": "unsure of the lane."},
        ]
        route.fulfill(json=found)

    tab.page.route("**/api/read?*", with_doubts)
    tab.drop("photo.png", png("3" + URL_ROWS[1:]))
    tab("#title").to_have_value("photo")
    tab(".island.unsure, .unsure-water, .band.unsure").to_have_count(3)
    tab("#reading").to_contain_text("The reading may be at fault")
    tab.press("It is 4")
    tab.shows(URL_ROWS)
    tab.keys("Control+z")
    tab("#reading").to_contain_text("Unsure of the first")
    tab.keys("4")
    tab.page.get_by_role("button", name="No island").press("Enter")
    tab.idle()
    tab.reload()
    tab(".island.unsure, .unsure-water, .band.unsure").to_have_count(1)
    tab.page.get_by_role("button", name="2 bridges").press("Enter")
    tab.page.get_by_role("button", name="Remove the picture").press("Enter")
    tab.has("#underlay-layer image", 0)
    tab.mode("Play")
    tab(".bridge.solid").to_have_attribute("data-count", "2")
    assert list((folder / ".pictures").iterdir()) == []


def test_choose_a_board_from_a_pdf(tab, tmp_path):
    (path := tmp_path / "proofs.pdf").write_bytes(book([puzzle_io.parse(URL_ROWS)]))
    tab.press("Open")
    tab.page.set_input_files("[type=file]", path)
    tab.page.locator(".choice", has_text="page").first.click()
    tab.shows(URL_ROWS)
    tab.has("#underlay-layer image", 1)


def test_a_large_picture_with_no_board_is_read_and_keeps_the_board(tab, tmp_path):
    stream = io.BytesIO()
    Image.new("RGB", (400, 300), "white").save(stream, "JPEG")
    (path := tmp_path / "wall.jpg").write_bytes(stream.getvalue().ljust(20 << 20, b"\0"))
    tab.open(SQUARE)
    tab.page.set_input_files("[type=file]", path)
    tab("#toast").to_contain_text("wall.jpg: no ")
    tab.shows(SQUARE)
    with path.open("ab") as file:
        file.truncate(MAX_REQUEST)
    tab.page.set_input_files("[type=file]", path)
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
