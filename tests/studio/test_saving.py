"""When the page says "Saved", the disk holds what the page shows."""

import random

import pytest

from bridges_sat.studio.board import Board
from bridges_sat.studio.drafts import Drafts
from tests.programs import ROOT
from tests.studio.tab import SQUARE

ON_THE_PAGE = """$("#saved").textContent === "Saved" && !$("#wait").open && {
  id: sessionStorage.getItem("draft"),
  name: $("#title").value,
  width: Number($("#width").value),
  clues: Object.fromEntries($$(".island").map((e) => [e.dataset.cell, e.textContent])),
  bridges: document.body.dataset.mode === "play" && $$(".bridge.solid").length,
}"""


def stored(folder):
    return [draft.board for draft in Drafts(folder)]


def assert_saved(tab, folder):
    page = tab.until(ON_THE_PAGE)
    board = Drafts(folder).get(page["id"]).board
    assert (board.name, board.width) == (page["name"], page["width"])
    assert {f"{r},{c}": str(clue or "?") for (r, c), clue in board.clues.items()} == page["clues"]
    if page["bridges"] is not False:
        assert len(board.position.bridges) == page["bridges"]


def row(tab, text):
    return tab.page.locator("#choices li", has_text=text)


def test_a_title_typed_while_the_server_is_gone_is_saved_when_it_is_back(new_tab, server):
    tab = new_tab(server.address)
    tab.open(SQUARE)
    server.stop()
    tab("#unsaved").to_contain_text("not answering")  # with no edit to find that out
    tab.page.fill("#title", "Monday")
    tab("#saved").to_have_text("Not saved")
    tab.press("New")
    tab("#toast").to_contain_text("not answering")
    tab.shows(SQUARE)
    tab("#unsaved").to_be_visible()
    server.start()
    tab.keys("3")
    tab.shows("3.2/.../2.2")
    tab("#title").to_have_value("Monday")
    tab("#unsaved").to_be_hidden()
    assert_saved(tab, server.folder)
    assert len(stored(server.folder)) == 1


def test_no_word_of_a_lost_server_outlasts_its_return(new_tab, server):
    tab = new_tab(server.address)
    server.stop()
    tab.drop("square.txt", SQUARE)
    tab("#toast").to_contain_text("not answering")
    server.start()
    tab("#unsaved").to_be_hidden()
    tab("#toast").to_be_hidden()


def test_a_save_whose_answer_is_lost_makes_no_copy(tab, folder):
    tab.open(SQUARE)
    tab.page.route("**/api/edit", lambda route: (route.fetch(), route.abort()), times=1)
    tab.keys("3")
    tab("#toast").to_contain_text("not answering")
    assert_saved(tab, folder)
    tab.shows(SQUARE)
    assert len(stored(folder)) == 1
    tab("#notice").to_be_hidden()


def test_a_title_is_not_called_saved_before_it_is(tab, folder):
    tab.open(SQUARE)
    held = []
    tab.page.route("**/api/edit", lambda route: held.append(route), times=1)
    tab.page.fill("#title", "Monday")
    tab("#saved").to_have_text("Saving…")
    while not held:
        tab.reads("#saved", "Saving")
    held[0].continue_()
    assert_saved(tab, folder)


def test_the_second_of_two_tabs_is_told_and_gets_a_marked_copy(tab, new_tab, folder):
    tab.open(SQUARE)
    other = new_tab()
    tab.keys("3")
    tab.shows("3.2/.../2.2")
    other.page.locator("#title").press_sequentially("Mine")
    assert_saved(other, folder)
    other("#notice").to_contain_text("saved as a copy")
    other("#is-copy").to_be_visible()
    other.press("Open")
    other("#choices b").to_have_text(["Mine (copy)", "Untitled puzzle"])
    tab.reload()
    tab.shows("3.2/.../2.2")


def test_a_tab_learns_that_its_draft_was_changed_elsewhere(tab, new_tab):
    tab.open(SQUARE)
    new_tab().keys("3")
    tab("#notice").to_contain_text("changed in another tab")
    tab("#saved").to_have_text("Not saved")
    tab.press("Show it")
    tab.shows("3.2/.../2.2")
    tab("#saved").to_have_text("Saved")
    tab("#notice").to_be_hidden()


@pytest.mark.parametrize("how", ["reload", "pick", "delete"])
def test_a_draft_is_still_itself_after_another_tab_has_saved_it(tab, new_tab, folder, how):
    tab.paste("# name: First\n2.2\n...\n2.2")
    tab.shows(SQUARE)
    other = new_tab()
    if how != "reload":
        tab.open("1.1/...")
        tab.press("Open")
        expected = row(tab, "First")
        expected.wait_for()
    other.keys("3")
    other.shows("3.2/.../2.2")
    other.open("2.2/...")
    if how == "delete":
        expected.get_by_text("Delete").click()
        tab.press("Delete for good")
        tab("#choices").not_to_contain_text("First")
        assert [board.name for board in stored(folder)] == ["", ""]
    else:
        tab.reload() if how == "reload" else expected.locator(".choice").click()
        tab.shows("3.2/.../2.2")


def test_a_deleted_draft_is_not_swapped_for_another_in_silence(tab, folder):
    tab.open("1.1/...")
    tab.open(SQUARE)
    tab.press("Open")
    row(tab, "2 islands").wait_for()
    drafts = Drafts(folder)
    for draft in list(drafts):
        drafts.remove(draft.id)
    drafts.save(Board(3, 3, {(0, 0): 5}))
    row(tab, "2 islands").locator(".choice").click()
    tab("#open-dialog .message").to_contain_text("has been deleted")
    tab.shows(SQUARE)
    tab("#notice").to_contain_text("has been deleted")
    tab.reload()
    tab("#toast").to_contain_text("has been deleted")


def test_leaving_a_draft_that_cannot_be_saved_is_asked_about(tab, folder):
    folder.write_text("a file is in the folder's place")
    tab.keys("1")
    tab("#unsaved").to_contain_text("not saved")
    tab("#saved").to_have_text("Not saved")
    tab.press("New")
    tab.press("Stay")
    tab.shows("1")
    tab.paste(SQUARE)
    tab.press("Leave it unsaved")
    tab.shows(SQUARE)
    tab("#saved").to_have_text("Not saved")
    folder.unlink()
    tab.press("New")
    tab.says("An empty board")
    assert [len(board.clues) for board in stored(folder)] == [0, 4]


def test_undo_belongs_to_one_draft(tab):
    tab.open(SQUARE)
    tab.keys("3")
    tab.open("1.1/...")
    tab("#undo").to_be_disabled()
    tab.keys("2 Control+z Control+z Control+z")
    tab.shows("1.1")
    tab.press("Open")
    row(tab, "4 islands").locator(".choice").click()
    tab.shows("3.2/.../2.2")
    tab.keys("Control+z Control+z")
    tab.shows(SQUARE)
    tab("#saved").to_have_text("Saved")
    tab("#notice").to_be_hidden()


def test_a_dropped_files_title_wins_over_the_caret(tab, folder):
    tab.page.fill("#title", "Old")
    tab.drop("new.txt", "# name: New\n2.2\n...\n2.2")
    tab("#title").to_have_value("New")
    tab.page.locator("#title").press_sequentially("!")
    assert_saved(tab, folder)
    assert [board.name.strip("!") for board in stored(folder)] == ["New", "Old"]


def test_blank_drafts_do_not_pile_up(tab, folder):
    for rows in (SQUARE, "1.1/...", "2.2/..."):
        tab.open(rows)
        tab.press("New")
        tab.says("An empty board")
    assert [len(board.clues) for board in stored(folder)] == [0, 2, 2, 4]


def test_a_draft_that_cannot_be_read_is_named_and_left_until_it_is_deleted(new_tab, folder):
    folder.mkdir()
    (path := folder / "draft-later.json").write_text('{"version": 2}')
    tab = new_tab()
    tab("#toast").to_contain_text("Upgrade bridges-sat")
    tab.keys("1")
    assert_saved(tab, folder)
    assert path.read_text() == '{"version": 2}'
    tab.press("Open")
    tab.press("Delete")
    tab.press("Delete for good")
    tab("#choices li").to_have_count(1)
    assert not path.exists()


def test_a_released_draft_opens_whole_and_stays_one_draft(new_tab, folder):
    folder.mkdir()
    released = ROOT / "tests" / "fixtures" / "draft-v1.json"
    (folder / "draft-20250101-120000-000000-abcdef.json").write_bytes(released.read_bytes())
    tab = new_tab()
    tab.shows("2.2/.../2.?")
    tab.keys("Shift+Down")
    tab.has(".bridge.solid", 2)
    assert_saved(tab, folder)
    assert [board.name for board in stored(folder)] == ["Four corners"]


@pytest.mark.parametrize("mode", ["Clues", "Draw", "Play"])
@pytest.mark.parametrize("rows", [SQUARE, "2-2/.../2.2"])
def test_a_reload_keeps_the_mode(tab, rows, mode):
    tab.open(rows)
    tab.mode(mode)
    bridges = tab.bridges()
    tab.reload()
    tab("#modes [aria-pressed=true]").to_have_text(mode)
    assert tab.bridges() == bridges


def test_a_title_goes_to_the_draft_that_it_was_typed_for(tab):
    tab.open(SQUARE)
    tab.run("""() => {
      document.querySelector("#new").click();
      const title = Object.assign(document.querySelector("#title"), { value: "Monday" });
      title.dispatchEvent(new Event("input"));
    }""")
    tab.says("An empty board")
    tab("#title").to_have_value("")
    tab.press("Open")
    row(tab, "Monday").get_by_text("4 islands").wait_for()


def test_keys_that_wait_in_line_are_not_saved_and_hold_back_a_reload(tab):
    leaving = '() => !dispatchEvent(new Event("beforeunload", { cancelable: true }))'
    tab.open(SQUARE)
    assert not tab.run(leaving)
    held = []
    tab.page.route("**/api/edit", lambda route: held.append(route), times=1)
    tab.keys("3 Right Right 3")
    while not held:
        tab.reads("#saved", "Saving")
    assert tab.run(leaving)
    held[0].continue_()
    tab.shows("3.3/.../2.2")
    assert not tab.run(leaving)


def test_the_author_is_kept_as_the_title_is(tab):
    tab.paste("# name: Monday\n# author: Ada\n2.2\n...\n2.2")
    tab("#author").to_have_value("Ada")
    tab.keys("3")
    tab.page.fill("#author", "Ada L.")
    tab.idle()
    tab.reload()
    tab("#author").to_have_value("Ada L.")
    tab.press("Export")
    tab("#exported").to_contain_text("# author: Ada L.")


@pytest.mark.parametrize("seed", range(2))
def test_random_edits_reloads_and_restarts(new_tab, server, seed):
    rng, tab = random.Random(seed), new_tab(server.address)
    keys = [
        "1",
        "2",
        "3",
        "?",
        "Delete",
        "Right",
        "Down",
        "Left",
        "Up",
        "Shift+Right",
        "Shift+Down",
        "Control+z",
        "Control+y",
    ]

    def type_keys():
        tab.page.focus("#board")
        tab.keys(" ".join(rng.choices(keys, k=rng.randint(1, 6))))

    def type_title():
        tab.page.locator("#title").press_sequentially(rng.choice(["a", "bc", " é"]))

    def resize():
        tab.run(
            """(width) => Object.assign(document.querySelector("#width"), { value: width })
                 .dispatchEvent(new Event("change"))""",
            rng.randint(2, 8),
        )

    def paste():
        tab.drop("drop.txt", rng.choice(["2.2\n...\n2.2", "3-3\n|..\n3.3"]))
        tab.idle()

    def restart():
        type_keys()  # some of which are in flight
        server.stop()
        type_title()
        title = tab.page.input_value("#title")
        tab("#saved").to_have_text("Not saved")
        tab.idle()
        server.start()
        assert_saved(tab, server.folder)
        assert tab.page.input_value("#title") == title

    def reload():
        before = tab.until(ON_THE_PAGE) | {"bridges": None}
        tab.reload()
        assert tab.until(ON_THE_PAGE) | {"bridges": None} == before

    def switch_mode():
        tab.mode(rng.choice(["Clues", "Play"]))

    actions = 3 * [type_keys] + [type_title, resize, paste, reload, switch_mode]
    script = [*rng.choices(actions, k=40), restart, restart, lambda: tab.press("New")]
    rng.shuffle(script)
    tab.open(SQUARE)
    for action in script:
        action()
        assert_saved(tab, server.folder)
    assert not any("copy" in draft.id for draft in Drafts(server.folder))
