"""The page's main paths, in real Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from benchmarks.studio import ISLANDS_EDITED, edit_times
from bridges_sat import generate, write
from bridges_sat.studio.importing import MOST_PUZZLES
from tests.studio.tab import PHONE, SQUARE, URL, URL_ROWS

NINE_BY_NINE = (
    "2.2.3.3.3/.1...3.1./........./.3.3.4..4/2...1..../.3.6.4.4./2......../...2...3./2....3..4"
)


def test_enter_a_puzzle_and_see_unique_then_break_it_and_see_the_conflict(tab):
    tab.says("An empty board")
    tab.click(1, 1)
    tab.keys("2 Right Right 2 Down Down 2 Left Left 2")
    tab.shows("..../.2.2/..../.2.2")
    tab.says("Unique")
    tab("#grade").to_contain_text("score")
    assert tab.bridges() == []
    tab.press("Show solution")
    tab(".bridge.solid").to_have_count(4)
    tab.click(1, 1)
    tab.keys("6")
    tab.says("Impossible")
    tab("#reason").to_contain_text("row 2, column 2")
    tab(".island.wrong").to_have_attribute("data-cell", "1,1")
    assert tab.bridges() == []


def test_make_it_ambiguous_apply_a_fix_and_see_unique(tab):
    tab.open("4.4/.../3.3")
    tab.says("Unique")
    tab.keys("3 Right Right 3")
    tab.shows("3.3/.../3.3")
    tab.says("Multiple")
    tab(".band.open").to_have_count(4)
    tab.press("Solution 1")
    first = tab.bridges()
    tab.press("Solution 2")
    assert len(first) == 4
    assert tab.bridges() != first
    tab.press("Preview")
    tab(".ghost").not_to_have_count(0)
    tab.shows("3.3/.../3.3")
    tab.press("Apply")
    tab.says("Unique")
    tab(".ghost, .band.open").to_have_count(0)


def test_a_late_verdict_is_never_shown_for_a_newer_board(tab):
    tab.open("2.2/.../2.1")
    tab.says("Impossible")
    held = []
    tab.page.route("**/api/verdict", lambda route: held.append(route))
    with tab.page.expect_request("**/api/verdict") as older:
        tab.keys("Down Down Right Right 2")
    tab.says("Checking…")
    tab("#reason").to_have_count(0)
    with tab.page.expect_event("requestfailed") as cancelled:
        tab.keys("1")
    assert cancelled.value is older.value
    while len(held) < 2:
        tab.idle()
    held[1].continue_()
    tab.says("Impossible")
    held[0].fulfill(body='{"status": "unique"}\n')
    tab("#why").to_have_attribute("aria-busy", "false")
    tab.says("Impossible")


def test_move_delete_resize_rules_undo_and_redo(tab):
    tab.open(SQUARE)
    tab.drag((0, 0), (1, 1))
    tab.shows("..2/.2./2.2")
    tab.keys("Shift+Left")
    tab.shows("..2/2../2.2")
    tab.keys("Delete")
    tab.shows("..2/.../2.2")
    tab.page.get_by_label("Width").first.fill("2")
    tab.keys("Enter")
    tab.shows("../../2.")
    tab("#toast").to_contain_text("2 islands fell off")
    tab.keys("Control+z")
    tab.shows("..2/.../2.2")
    tab("#width").to_have_value("3")
    tab.keys("Control+z Control+z Control+z Control+z")
    tab.shows(SQUARE)
    tab.keys("Control+Shift+z")
    tab.shows("..2/.2./2.2")
    tab.keys("Control+z")
    tab.shows(SQUARE)
    tab.page.get_by_label("All islands must be connected").uncheck()
    tab.says("Multiple")
    tab.page.get_by_label("Bridges a lane").select_option("3")
    tab("#key-12").to_be_visible()
    tab.click(1, 1)
    tab.keys("c")
    tab('[data-cell="1,1"]').to_have_text("12")


def test_draw_bridges_and_the_clues_follow(tab):
    tab.mode("Draw")
    tab.drag((0, 0), (0, 2))
    tab.shows("1.1")
    tab.click(0, 1)
    tab.shows("2.2")
    tab.click(0, 0)
    tab.keys("Down Down Space")
    tab.shows("3.2/.../1..")
    tab.says("Unique")


def test_play_to_the_end_with_a_hint(tab):
    tab.open(SQUARE)
    tab.mode("Play")
    tab.drag((0, 0), (0, 2))
    tab.click(1, 0)
    tab(".island.finished").to_have_attribute("data-cell", "0,0")
    tab.press("Check")
    tab.says("Right so far")
    tab.click(2, 1, button="right")
    tab(".cross").to_have_count(1)
    tab.press("Check")
    tab("#advice").to_contain_text("Take back the cross")
    tab.press("Take back")
    tab(".cross").to_have_count(0)
    for drawn in (2, 3):
        tab.has(".bridge.solid", drawn)
        tab.press("Hint")
        tab.press("Tell me more")
        tab.press("Tell me more")
        tab("#advice").to_contain_text("Draw a bridge")
        tab.press("Draw it")
    tab.says("Solved")
    tab(".island.finished").to_have_count(4)


def test_play_by_keyboard(tab):
    tab.open(SQUARE)
    tab.keys("m m Shift+Right Shift+Down Right Right Space Down Down Space Shift+Left")
    tab.says("Solved")


def test_edit_and_play_by_touch_on_a_phone(new_tab):
    tab = new_tab(device=PHONE)
    for cell in [(0, 0), (0, 2), (2, 0), (3, 3)]:
        tab.page.touchscreen.tap(*tab.point(*cell))
        tab.page.tap("#key-2")
    tab.shows("2.2./..../2.../...2")
    tab.swipe((3, 3), (2, 2))
    tab.says("Unique")
    tab.mode("Play")
    tab.swipe((2, 0), (0, 0))
    tab.swipe((0, 0), (0, 2))
    for place in [(1, 2), (2, 0), (2, 2)]:
        tab.page.touchscreen.tap(*tab.point(*place))
    tab.says("Solved")
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 390
    tab.press("Zoom in")
    tab.press("Zoom in")
    before = tab.point(3, 3)
    tab.swipe((3, 4), (3, 2))  # from water, a finger scrolls
    assert tab.point(3, 3) != before
    tab.says("Solved")


def test_step_through_the_explanation(tab):
    tab.open(URL_ROWS)
    tab.mode("Play")
    tab.press("Explain")
    tab("#advice").to_contain_text("Step 1 of")
    tab.press("Next step")
    tab("#advice").to_contain_text("Step 2 of")
    tab.page.locator("#step").press("End")
    explained = tab.bridges()
    tab.press("Back to my game")
    assert tab.bridges() == []
    tab.mode("Clues")
    tab.press("Show solution")
    assert tab.bridges() == explained


def test_paste_a_url_and_export_it(tab):
    tab.paste(URL)
    tab.shows(URL_ROWS)
    tab.says("Unique")
    tab.press("Export")
    tab.page.locator("#export-dialog").get_by_label("Format").select_option("puzzlink")
    tab("#exported").to_have_text(URL)
    tab.press("Copy")
    tab("#copy").to_have_text("Copied")
    assert tab.page.evaluate("navigator.clipboard.readText()").strip() == URL
    tab.page.locator("#export-dialog").get_by_label("Format").select_option("certificate")
    with tab.page.expect_download() as download:
        tab.press("Download")
    assert download.value.suggested_filename == "puzzle.certificate.json"
    assert json.loads(download.value.path().read_text())["verdict"] == "unique"


def test_bad_input_keeps_the_board(tab):
    tab.open(SQUARE)
    tab.paste("1.1\n..\n1.1")
    tab("#toast").to_contain_text("this row has 2 cells")
    tab.shows(SQUARE)
    tab.says("Unique")


def test_drop_a_file_of_several_puzzles(tab):
    tab.drop("book.txt", "1.1\n...\n\nSecond\n2.2\n...\n2.2\n")
    tab.page.get_by_role("button", name="Second").click()
    tab.shows(SQUARE)


def test_every_puzzle_of_a_long_file_can_be_reached(tab):
    tab.drop("long.txt", "1.1\n...\n\n" * MOST_PUZZLES + "# name: Last\n2.2\n...\n2.2\n")
    tab.press("Show more")
    tab.page.get_by_role("button", name="Last").click()
    tab.shows(SQUARE)


@pytest.mark.parametrize(
    ("rows", "start", "end", "verdict"),
    [
        (NINE_BY_NINE, (4, 4), (4, 3), "Impossible"),
        ("2.3..2/...1../4.2.../...5.4/2...../.1.4.2", (2, 0), (3, 0), "Multiple"),
    ],
    ids=["impossible", "multiple"],
)
def test_moving_an_island_back_is_offered(tab, rows, start, end, verdict):
    tab.open(rows)
    tab.drag(start, end)
    tab.says(verdict)
    tab.page.locator(".fixes li", has_text="Move the").first.get_by_text("Apply").click()
    tab.shows(rows)


def test_generate(tab):
    tab.page.click("#generate")
    tab.page.get_by_label("Islands", exact=True).fill("40")
    tab.keys("Enter")
    tab("#generate-dialog .message").to_contain_text("don't fit")
    tab.page.get_by_label("Islands", exact=True).fill("12")
    tab.page.get_by_label("Seed").fill("1")
    tab.keys("Enter")
    tab(".island").to_have_count(12)
    tab("#grade").to_contain_text("Medium")


def test_a_title_with_a_script_stays_text(tab):
    title = "<script>window.ran = 1</script><b id=bold>x</b>"
    tab.paste(f"# name: {title}\n1.1\n...")
    tab("#title").to_have_value(title)
    tab.page.reload()
    tab("#title").to_have_value(title)
    tab.press("Open")
    tab("#choices").to_contain_text(title)
    tab("#bold").to_have_count(0)
    assert tab.page.evaluate("window.ran") is None


@pytest.mark.parametrize("size", [(1366, 768), (1280, 720), (1024, 768)])
def test_a_message_covers_no_button_of_the_board(new_tab, size):
    tab = new_tab(device={"viewport": {"width": size[0], "height": size[1]}})
    tab.open(URL_ROWS)
    tab.page.fill("#width", "3")
    tab.keys("Enter")
    tab("#toast").to_contain_text("fell off")
    assert tab.covered("#top button, #stage button:not([hidden])") == []


@pytest.mark.parametrize("rows", [SQUARE, None])
def test_new_leaves_play_for_clues(tab, rows):
    if rows:
        tab.open(rows)
    tab.mode("Play")
    tab.press("New")
    tab("#modes [aria-pressed=true]").to_have_text("Clues")


def test_a_misplaced_island_is_offered_its_place(tab):
    tab.open("4.2../.3.2./3..../.3.1./3.4.3")
    slip = tab.page.locator(".fixes li", has_text="Move the 2 at row 2")
    slip.get_by_text("Preview").click()
    tab(".ghost").to_have_count(2)
    slip.get_by_text("Apply").click()
    tab.shows(URL_ROWS)


def test_a_puzzle_of_other_rules_is_offered_them(tab):
    tab.open("3.3/...")
    offer = tab.page.locator(".fixes li", has_text="one solution if a lane may hold 3 bridges.")
    offer.get_by_text("Apply").click()
    tab.says("Unique")
    tab("#max-bridges").to_have_value("3")


def test_fill_the_unknown_clues(tab):
    rows = "?.?.?/...../?.5.?/...../?.?.?"
    tab.open(rows)
    tab.press("Fill the ?")
    tab("#generate-dialog label:visible").to_have_count(3)  # no size, which would not be its own
    tab("#generate-dialog .primary").to_be_focused()
    tab.page.get_by_label("Seed").fill("1")
    tab.keys("Enter")
    tab.says("Unique")
    tab(".island").to_have_text([re.compile("[1-8]")] * 9)
    tab('[data-cell="2,2"]').to_have_text("5")
    tab.keys("Control+z")
    tab.shows(rows)


def test_export_artwork_and_a_page_to_play(tab):
    def download(format):
        dialog.get_by_label("Format").select_option(format)
        with tab.page.expect_download() as download:
            tab.press("Download")
        return download.value.suggested_filename, download.value.path()

    tab.open(URL_ROWS)
    tab.mode("Play")
    tab.click(0, 1)
    tab.press("Export")
    dialog = tab.page.locator("#export-dialog")
    dialog.get_by_label("Format").select_option("svg")
    dialog.get_by_label("Printed width").fill("wide")
    tab("#export-dialog .message").to_contain_text("wide")
    dialog.get_by_label("Printed width").fill("2in")
    name, path = download("artwork")
    assert (name, PdfReader(path).pages[0].mediabox.width) == ("puzzle.pdf", 144)
    name, path = download("html")
    page = tab.page.context.new_page()
    page.set_content(path.read_text(encoding="utf-8"))
    assert name == "puzzle.html"
    expect(page.locator(".island")).to_have_count(10)
    expect(page.locator(".bridge.solid")).to_have_count(1)


def test_the_benchmark_sees_every_edit_s_verdict(tab):
    puzzle = generate(9, 9, seed=0)
    tab.open(write(puzzle, "grid").strip().replace("\n", "/"))
    tab.says("Unique")
    times = edit_times(tab.page, puzzle)
    assert {status: len(rows) for status, rows in times.items()} == dict.fromkeys(
        ("impossible", "unique"), ISLANDS_EDITED
    )
