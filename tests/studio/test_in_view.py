"""What is talked about is in view, on small screens too, and axe-core finds no fault."""

import pytest

from bridges_sat import generate, puzzle_io, solve
from bridges_sat.model.solution import Answer
from bridges_sat.studio.drafts import Drafts
from tests.programs import finished, missing, program
from tests.studio.tab import LANDSCAPE, LAPTOP, PHONE, SHORT, SQUARE

SMALL_SCREENS = pytest.mark.parametrize(
    "device", [PHONE, LANDSCAPE, SHORT], ids=["phone", "landscape", "short"]
)
MISPRINT = "9x9:4b4a5b3a2b3a1b2ha2a1a4c4a4a3a2a3c2a8a4ah2b2a1b2a3b2a4b2"


@pytest.fixture(scope="module")
def nearly_solved():
    puzzle = generate(15, 15, difficulty="easy", seed=1)
    return puzzle_io.write(puzzle, "grid", Answer(solve(puzzle).solutions[0].bridges[:-1]))


def assert_in_view(tab, *selectors):
    for selector in selectors:
        tab.until("$(argument)", selector)
        assert tab.covered(selector) == []


@SMALL_SCREENS
def test_the_board_the_sentence_and_the_buttons_are_in_view_together(
    new_tab, device, nearly_solved
):
    tab = new_tab(device=device)
    tab.paste(nearly_solved)
    tab.reads("#modes [aria-pressed=true]", "Play")
    board = tab.box("#board")
    assert board["height"] > 240
    assert tab.box(".ruler.rows text")["height"] >= 11
    tab.press("Explain")
    assert_in_view(tab, ".island.about", ".island", "#advice p", "#step-next", "#dismiss")
    tab.press("Back to my game")
    tab.press("Check")
    assert_in_view(tab, "#verdict[data-status=right] strong", ".island")
    tab.press("Hint")
    tab.press("Tell me more")
    tab.press("Tell me more")
    assert_in_view(tab, "#act", ".island", "#advice p", "#dismiss")
    tab.press("Draw it")
    tab.says("Solved")
    assert_in_view(tab, "#verdict strong", ".island")
    assert tab.box("#board") == board


def test_a_zoomed_board_scrolls_to_the_hint(new_tab, nearly_solved):
    tab = new_tab(device=PHONE)
    tab.paste(nearly_solved)
    tab.reads("#modes [aria-pressed=true]", "Play")
    tab.keys("+ + +")
    tab.idle()
    tab.run('() => document.querySelector("#viewport").scrollTo(0, 0)')
    tab.press("Hint")
    assert_in_view(tab, ".island.about")


@SMALL_SCREENS
@pytest.mark.parametrize("puzzle", [MISPRINT, "3.3/.../3.3"], ids=["impossible", "multiple"])
def test_the_first_fix_can_be_pressed_without_scrolling(new_tab, device, puzzle):
    tab = new_tab(device=device)
    tab.paste(puzzle)
    assert_in_view(tab, "#offers > :first-child > ul > :first-child button", "#reason", ".island")


@SMALL_SCREENS
def test_download_can_be_pressed_without_scrolling(new_tab, device):
    tab = new_tab(device=device)
    tab.open(SQUARE)
    tab.press("Export")
    tab.page.select_option("#export-dialog [name=format]", "svg")
    tab("#exported img").to_be_visible()
    assert_in_view(tab, "#download")


def test_more_fixes_and_more_edits_can_be_opened(tab):
    tab.paste(MISPRINT)
    tab.page.locator("#offers summary").click()
    tab(".fixes li >> nth=6").to_be_visible()
    tab.open("/......./".join(["?.?.?.?"] * 4))
    tab.page.locator(".fixes summary").click()
    assert int(tab.page.inner_text(".fixes summary").split()[1]) >= 3
    tab(".fixes details p").not_to_have_count(0)


@pytest.mark.parametrize("cell", [(0, 0), (2, 2)])
def test_the_clue_just_edited_is_offered_first(tab, cell):
    tab.open(SQUARE)
    tab.click(*cell)
    tab.keys("3")
    tab(".fixes li >> nth=0").to_contain_text(f"row {cell[0] + 1}, column {cell[1] + 1}")


def test_open_lanes_between_islands_that_touch_show_their_counts(tab):
    tab.open("33/33")
    tab(".counts").to_have_count(4)
    assert sorted(tab.page.locator(".counts").all_text_contents()) == ["1,2", "1,2", "12", "12"]


@pytest.fixture(scope="module")
def axe():
    found = finished(program("node"), "-p", "require('axe-core').source")
    return found.stdout or missing("axe-core is not on NODE_PATH")


@pytest.mark.parametrize(("device", "scheme"), [(LAPTOP, "light"), (PHONE, "dark")])
def test_axe_finds_no_fault(new_tab, folder, axe, device, scheme):
    def audit():
        tab.judged()
        violations = tab.run("async () => (await axe.run({ preload: false })).violations")
        assert [(v["id"], node["html"]) for v in violations for node in v["nodes"]] == []

    tab = new_tab(device=device, color_scheme=scheme)
    tab.run(f"() => {{ {axe} }}")
    audit()
    tab.click_on("#home")
    audit()
    tab.to_editor()
    tab.open("5.2/.../2.2")
    tab.mode("Draw")
    audit()
    tab.drag((0, 0), (0, 2))
    tab("#question").to_be_visible()
    assert tab.run("async () => (await axe.run({ preload: false })).violations") == []
    tab.keys("Escape")
    tab.open("3.3/.../3.3")
    audit()
    tab.open("2-2/.../2.2")
    tab.press("Explain")
    tab.reads("#advice", "Step")
    audit()
    for name, ready in [("open", "#choices li"), ("generate", "form"), ("export", "pre")]:
        tab.page.click(f"#{name}")
        tab.until("$(argument)", f"dialog[open] {ready}")
        audit()
        tab.keys("Escape")
    Drafts(folder).remove(next(iter(Drafts(folder))).id)
    tab("#notice").to_be_visible()
    audit()
