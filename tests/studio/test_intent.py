"""Only what the user meant changes the board."""

import json
import time

import pytest

from bridges_sat.studio.drafts import Drafts
from tests.studio.tab import PHONE, SQUARE, URL_ROWS

# The verdict comes from the test, part by part, through `window.send`.
SCRIPTED_VERDICT = """() => {
  const fetch = window.fetch;
  const start = (stream) => {
    window.send = (part) => stream.enqueue(new TextEncoder().encode(part + "\\n"));
  };
  window.fetch = async (path, options) =>
    path.endsWith("verdict") ? new Response(new ReadableStream({ start })) : fetch(path, options);
}"""


def offer(unique, *changes):
    clues = [{"cell": cell, "clue": clue, "words": f"{cell} to {clue}"} for cell, clue in changes]
    return {"unique": unique, "clues": clues}


def double_click(tab, locator, between):
    """The second click comes once the page has answered the first."""
    locator.wait_for()
    box = locator.bounding_box()
    tab.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    for clicks in (1, 2):
        tab.page.mouse.down(click_count=clicks)
        tab.page.mouse.up(click_count=clicks)
        tab.until(between)
        tab.idle()


def draw(tab, *lanes):
    tab.mode("Draw")
    for start, end in lanes:
        tab.drag(start, end)


def test_a_late_fix_does_not_take_the_place_of_the_one_in_preview(tab):
    tab.run(SCRIPTED_VERDICT)
    tab.open("2.2/.../2.1")
    small, large = offer(False, ([2, 2], 2)), offer(True, ([0, 0], 4), ([0, 2], 4))
    tab.run("(part) => send(part)", json.dumps({"status": "impossible", "reason": "Odd."}))
    tab.run("(part) => send(part)", json.dumps({"fixes": [small]}))
    tab.press("Preview")
    apply = tab.middle(".fixes button:last-child")
    tab.run("(part) => send(part)", json.dumps({"fixes": [large, small]}))
    tab(".fixes li").to_have_count(2)
    tab(".ghost").to_have_count(1)
    tab("#searching").to_contain_text("see below")
    assert tab.middle(".fixes button:last-child") == apply
    tab.click_at(*apply)
    tab.shows(SQUARE)


def test_nothing_changes_the_game_that_explain_hides(new_tab, folder):
    tab = new_tab(device=PHONE)
    tab.open("2-2/.../2.2")
    tab.keys("Shift+Down")
    game, files = tab.bridges(), list(folder.iterdir())
    tab.press("Explain")
    tab("#advice").to_contain_text("Step 1")
    tab("#restart").to_be_disabled()
    tab("#undo").to_be_disabled()
    tab.click(2, 1)
    tab.click(1, 2, "right")
    tab.swipe((2, 0), (2, 2))
    tab.keys("Shift+Right Space Right Right Space d Control+z")
    tab("#toast").to_contain_text("Go back to your game")
    tab.press("Back to my game")
    assert tab.bridges() == game
    assert list(folder.iterdir()) == files


@pytest.mark.parametrize("solution", ["Solution 1", "Solution 2"])
def test_in_draw_a_click_acts_on_the_solution_on_show(tab, solution):
    tab.open("3.3/.../3.3")
    tab.mode("Draw")
    tab.press(solution)
    top_is_double = tab.page.locator(".bridge.solid").first.get_attribute("data-count") == "2"
    tab.click(0, 1)
    tab.shows("1.1/.../3.3" if top_is_double else "4.4/.../3.3")


def test_a_double_click_on_delete_deletes_nothing(tab, folder):
    tab.open(SQUARE)
    tab.open("1.1/...")
    tab.press("Open")
    double_click(tab, tab.page.get_by_role("button", name="Delete"), '$("#choices .bad")')
    assert len(list(Drafts(folder))) == 2


def test_a_double_click_on_a_drafts_name_plays_no_move(tab):
    tab.open("/".join(["2-2" + "." * 6, *[".." + "2" * 7] * 6]))
    tab.open("1.1/...")
    tab.press("Open")
    double_click(tab, tab.page.locator(".choice").last, '!$("dialog[open]")')
    tab("#board:hover").to_have_count(1)
    tab.reads("#where", "Row 1, column 1")
    assert len(tab.bridges()) == 1


def test_a_double_tap_takes_nothing_back(new_tab):
    tab = new_tab(device=PHONE)
    tab.open("2=2/.../2.2")
    now = time.time()
    for at, selector in enumerate(["#check", "#why-wrong"]):
        point = tab.middle(selector)
        for tap in (0, 0.2):
            tab.touch([point], timestamp=now + at + tap)
            tab.until('$("#take-back")')
    tab("#advice").to_contain_text("Why it is wrong")
    assert len(tab.bridges()) == 1


def test_drawing_on_typed_clues_asks_first(tab):
    tab.open("5.2/.../2.2")
    draw(tab, ((0, 0), (0, 2)))
    tab.press("Keep the clues")
    tab.shows("5.2/.../2.2")
    tab("#sketch").to_contain_text("does not give 4 clues")
    tab(".island.unsure").to_have_count(4)
    tab.drag((0, 0), (0, 2))
    tab.press("Draw anyway")
    tab.drag((0, 0), (2, 0))
    tab.shows("2.1/.../1.2")


def test_in_draw_the_clues_follow_a_lower_limit_and_a_smaller_board(tab):
    draw(tab, ((0, 0), (0, 2)), ((0, 0), (0, 2)), ((0, 2), (0, 5)), ((0, 0), (2, 0)))
    tab.shows("3.3..1/....../1")
    tab.page.select_option("#max-bridges", "1")
    tab.shows("2.2..1/....../1")
    tab("#toast").to_contain_text("lost 1 bridge, and the clues have followed")
    tab.page.fill("#width", "4")
    tab.keys("Enter")
    tab.shows("2.1/.../1")
    tab("#toast").to_contain_text("1 island fell off")
    tab("#sketch").to_be_empty()


def test_a_moved_island_takes_its_drawn_bridges_or_the_user_is_told(tab):
    draw(tab, ((0, 0), (0, 2)), ((0, 0), (2, 0)), ((4, 4), (4, 6)))
    tab.mode("Clues")
    tab.drag((0, 2), (0, 3))
    tab.mode("Draw")
    assert len(tab.bridges()) == 3
    tab.mode("Clues")
    tab.drag((0, 3), (1, 3))
    tab("#toast").to_contain_text("The drawing lost 1 bridge")
    tab.mode("Draw")
    tab(".island.unsure").to_have_count(2)
    tab.press("Take the clues from the drawing")
    tab('[data-cell="0,0"]').to_have_text("1")


def test_a_drawing_that_is_not_the_solution_is_said_to_be_so(tab):
    draw(tab, *2 * [((0, 0), (0, 2)), ((2, 0), (2, 2))])
    tab.shows(SQUARE)
    tab.says("Unique")
    tab("#verdict").to_contain_text("your drawing is not its solution")
    tab("#sketch").to_contain_text("cut off")
    tab(".island.wrong").to_have_count(2)


@pytest.mark.parametrize("size", ["2.5", ""])
def test_a_size_that_is_no_whole_number_gets_a_word(tab, size):
    tab.open(URL_ROWS)
    tab.page.fill("#width", size)
    tab.keys("Enter")
    tab("#toast").to_contain_text("must be a whole number")
    tab("#width").to_have_value("5")


def test_escape_takes_back_a_size_that_is_being_typed(tab):
    tab.open(URL_ROWS)
    tab.page.fill("#width", "")
    tab.keys("2 Escape 1")
    tab.shows("1" + URL_ROWS[1:])
    tab("#width").to_have_value("5")


@pytest.mark.parametrize(("column", "key"), [(0, "Delete"), (1, "2")])
def test_a_clue_that_costs_the_game_its_bridges_says_so(tab, column, key):
    tab.open("4=4/.../4.4")
    tab.mode("Clues")
    tab.click(0, column)
    tab.keys(key)
    tab("#toast p").to_have_text("Your game lost 2 bridges. Undo goes back.")


def test_a_dropped_folder_is_called_one(tab, tmp_path):
    session = tab.page.context.new_cdp_session(tab.page)
    data = {"items": [], "files": [str(tmp_path)], "dragOperationsMask": 1}
    for type in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": type, "x": 300, "y": 300, "data": data})
    tab("#toast").to_contain_text("is a folder")
    tab("#unsaved").to_be_hidden()


def test_a_title_that_no_font_can_set_does_not_block_the_pdf(tab):
    tab.open(SQUARE)
    tab.page.fill("#title", "月曜 🧩 \U0010fffd")
    tab.press("Export")
    tab.page.locator("#export-dialog").get_by_label("Format").select_option("pdf")
    tab("#export-dialog .note").to_contain_text("leaves out")
    tab("#download").to_be_enabled()


def test_two_quick_clicks_on_a_puzzle_of_a_file_open_it_once(tab, folder):
    tab.drop("book.txt", "1.1\n...\n\n2.2\n...\n2.2\n")
    tab.page.locator(".choice").last.evaluate("(button) => (button.click(), button.click())")
    tab.shows(SQUARE)
    assert len(list(Drafts(folder))) == 1


@pytest.mark.parametrize("text", ["#verdict strong", "#grade b", "#details h2"])
def test_after_a_click_on_text_all_the_keys_go_to_the_board(tab, text):
    tab.open(SQUARE)
    tab.judged()
    tab.click_on(text)
    tab.keys("Right Right 3")
    tab.shows("2.3/.../2.2")


def test_while_the_arrows_scroll_a_text_no_digit_edits(tab):
    tab.open(SQUARE)
    tab.page.focus("#why")
    tab.keys("Down Down 3")
    tab.shows(SQUARE)


def test_undo_in_a_field_is_the_fields_own(tab):
    tab.open(SQUARE)
    tab.keys("3")
    tab.click_on("#width")
    tab.keys("End 0 Control+z")
    tab("#width").to_have_value("3")
    tab.shows("3.2/.../2.2")


@pytest.mark.parametrize("part", ["#connected", "label:has(#connected)"])
def test_a_tick_box_that_was_clicked_gives_space_back(tab, part):
    tab.mode("Draw")
    tab.click_on(part)
    tab.idle()
    tab.keys("Space Right Right Space")
    tab.shows("1.1")
    tab("#connected").not_to_be_checked()


def test_a_digit_in_draw_changes_nothing_and_says_why(tab):
    draw(tab, ((0, 0), (0, 2)))
    tab.keys("3")
    tab("#toast").to_contain_text("Choose Clues")
    tab("#modes [aria-pressed=true]").to_have_text("Draw")
    tab.shows("1.1")
    tab.mode("Clues")
    tab("#toast").to_be_hidden()


def test_a_drag_past_a_double_bridge_keeps_it(tab):
    draw(tab, ((0, 0), (0, 2)), ((0, 0), (0, 2)), ((0, 0), (0, 4)))
    tab.shows("2.3.1")


def test_the_drawing_outlasts_an_edit_of_the_clues_until_the_author_gives_it_up(tab):
    draw(tab, ((0, 0), (0, 2)), ((0, 0), (2, 0)))
    drawing = tab.bridges()
    tab.mode("Clues")
    tab.click(0, 0)
    tab.keys("3 Right Right 2")
    tab.says("Unique")
    tab.mode("Draw")
    assert tab.bridges() == drawing
    tab.press("Redraw it from a solution")
    tab.has(".bridge.solid[data-count='2']", 1)
    tab.keys("Control+z")
    assert tab.bridges() == drawing


def test_a_slow_read_takes_no_key_and_can_be_called_off(tab, folder):
    tab.open(SQUARE)
    held = []
    tab.page.route("**/api/read?*", lambda route: held.append(route))
    tab.press("Open")
    with tab.page.expect_request("**/api/read?*"):
        tab.drop("slow.txt", "1.1\n...")
    tab("#wait").to_contain_text("Reading slow.txt")
    tab.keys("3 Delete")
    with tab.page.expect_event("requestfailed"):
        tab.keys("Escape")
    tab.keys("Escape Right Right 4")
    tab.shows("2.4/.../2.2")
    assert len(list(Drafts(folder))) == 1


def test_a_dialogs_message_goes_when_its_cause_is_mended(tab):
    tab.press("Open")
    tab.page.fill("textarea", "2.2\n..\n2.2")
    tab.page.click("#open-dialog .primary")
    tab("#open-dialog .message").not_to_be_empty()
    tab.page.fill("textarea", "2.2\n...\n2.2")
    tab("#open-dialog .message").to_be_empty()
