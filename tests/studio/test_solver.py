"""Someone with a phone and a puzzle to solve: the first screen, Play, links and draft files."""

import pytest

from bridges_sat import generate, hint, puzzle_io
from bridges_sat.deduce.steps import after
from bridges_sat.model.solution import Answer
from tests.studio.tab import PHONE, SQUARE, URL_ROWS

TITLE = "<img src=x onerror='window.ran=1'> & é#1"


@pytest.fixture
def phone(new_tab):
    tab = new_tab(device=PHONE)
    tab.page.tap("#home")
    return tab


@pytest.fixture(scope="module")
def large():
    return generate(15, 15, difficulty="hard", seed=1)


def exported(tab, format):
    tab.press("Export")
    tab.page.select_option("#export-dialog [name=format]", format)
    with tab.page.expect_download() as download:
        tab.press("Download")
    tab.keys("Escape")
    return download.value.path().read_text(encoding="utf-8")


def test_from_a_photo_to_the_wrong_bridge_and_why(phone, tmp_path):
    game = Answer([((0, 0), (0, 2), 2), ((2, 0), (4, 0), 2)])
    (photo := tmp_path / "photo.png").write_bytes(
        puzzle_io.write(puzzle_io.parse(URL_ROWS), "png", game)
    )
    assert phone.covered("#start button:not([hidden])") == []
    with phone.page.expect_file_chooser() as camera:
        phone.press("Take a photo")
    camera.value.set_files(photo)
    phone.says("A mistake")
    phone("#advice").to_contain_text("from row 3, column 1 to row 5, column 1")
    phone.press("Why?")
    phone("#advice").to_contain_text("Why it is wrong")
    assert phone.covered("#advice p, .island") == []
    phone.press("Take back")
    phone.says("Your game")
    phone.has("#underlay-layer image", 0)


def test_a_typed_puzzle_opens_in_play_and_a_bad_one_is_answered_in_place(phone):
    phone.press("Type or paste a puzzle")
    phone.page.fill("textarea", "2.2\n..\n2.2")
    phone.page.click("#open-dialog .primary")
    phone("#open-dialog .message").to_contain_text("cells")
    phone.page.fill("textarea", "2.2\n...\n2.2")
    phone.page.click("#open-dialog .primary")
    phone.shows(SQUARE)
    phone.says("Your game")
    phone("dialog[open]").to_have_count(0)


def test_play_a_new_one_carry_on_and_reach_the_authors_tools(phone):
    phone.page.tap("#start-play [value=easy]")
    phone.says("Your game")
    islands = phone.page.locator(".island").all_text_contents()
    phone.page.tap("#home")
    phone.keys("m 3")
    phone.page.tap("#start-editor")
    phone("#grade").to_contain_text("Easy")
    phone.page.tap("#home")
    phone.page.tap("#start-resume")
    phone.says("Your game")
    phone(".island").to_have_text(islands)


def test_in_play_the_headline_is_about_the_game(tab):
    tab.open("2=2/.../2.2")
    tab.judged()
    tab.says("A mistake")
    tab.click(0, 1)
    tab("#verdict").to_contain_text("0 of 4 islands finished")
    tab.open("2-2/.../2.1")
    tab.says("No solution")
    tab.open("2-2/|.|/2-2")
    tab.says("Solved")
    tab.press("Another puzzle")
    tab("#start").to_be_visible()


def test_a_large_board_has_the_screens_width_and_no_reason_is_cut_off(new_tab, large):
    tab = new_tab(device=PHONE)
    tab.paste(puzzle_io.write(large, "tatham"))
    tab.mode("Play")
    assert tab.box("#board")["width"] > 360
    for _ in range(12):
        tab.keys("h")
        tab.reads("#advice", "Where to look")
        tab.keys("h h")
        tab.reads("#advice", "The move")
        assert tab.covered("#advice p, #act, .island.about") == []
        tab.keys("d")
    tab.run("""() => (document.querySelector("#advice").innerHTML = `<p>${"word ".repeat(100)}`)""")
    assert tab.covered("#advice p, #hint, .island") == []


def test_the_move_has_the_level_of_the_hardest_step_that_it_rests_on(tab):
    puzzle, game = puzzle_io.parse("3.3.3/...../2...3/...../2.2.2/...../3...3"), Answer()
    while all(step.level == "easy" for step in hint(puzzle, game).steps):
        game = after(game, hint(puzzle, game).steps)
    hardest = max((step.level for step in hint(puzzle, game).steps), key=lambda level: level.rank)
    tab.paste(puzzle_io.write(puzzle, "json", game))
    tab.press("Hint")
    for _ in range(3):
        tab("#advice .standing small").to_have_text(hardest)
        tab.keys("h")


@pytest.mark.parametrize("start", [(7.7, 7), (7, 7.8), (6.4, 6.5), (7, 6.3), (7, 9)])
def test_a_stroke_that_starts_near_an_island_or_on_its_lane_draws_the_bridge(new_tab, start):
    tab, water = new_tab(device=PHONE), ["." * 15] * 7
    tab.open("/".join([*water, "...1...2...1...", *water]))
    tab.mode("Play")
    tab.drag(start, (start[0], start[1] + 2))
    tab.has(".island.finished[data-cell='7,11']", 1)
    if start[1] < 8:  # further out, a finger scrolls
        tab.swipe(start, (start[0], start[1] + 2))
        tab.has(".bridge.solid[data-count='2']", 1)


@pytest.mark.parametrize("with_game", [False, True])
def test_a_link_carries_the_puzzle_and_keeps_its_text_as_text(tab, with_game):
    tab.open("2-2/.../2.?")
    tab.page.fill("#title", TITLE)
    tab.click(1, 2, "right")
    if not with_game:
        tab.press("Restart")
    link = exported(tab, "link")
    assert "token" not in link
    tab.press("New")
    tab.idle()
    tab.page.goto("about:blank")
    tab.page.goto(link)
    tab.shows("2.2/.../2.?")
    tab("#title").to_have_value(TITLE)
    tab.reads("#modes [aria-pressed=true]", "Play")  # the site also checks the game at once
    tab.has(".bridge.solid, .cross", 2 * with_game)
    assert not tab.run("() => window.ran || location.hash")


def test_a_link_that_is_cut_short_is_said_to_be(tab):
    tab.open(SQUARE)
    tab.run('() => (location.hash = "puzzle=3x3m2:3a3c2a2&game=10")')
    tab("#toast").to_contain_text("cut short")
    tab.shows(SQUARE)
    tab.reload()
    tab(":is(#toast, .message):visible").to_contain_text("cut short")
    tab.to_editor()
    tab.shows(SQUARE)


def test_a_draft_file_opens_whole(tab):
    tab.mode("Draw")
    tab.drag((0, 0), (0, 2))
    tab.drag((4, 0), (4, 2))
    drawing = tab.bridges()
    tab.page.fill("#author", "Ada")
    tab.mode("Play")
    tab.drag((0, 0), (4, 0))
    game, file = tab.bridges(), exported(tab, "draft")
    tab.press("New")
    tab.says("An empty board")
    tab.drop("kept.draft.json", file)
    assert tab.bridges() == game
    tab.mode("Draw")
    assert tab.bridges() == drawing
    tab("#author").to_have_value("Ada")
