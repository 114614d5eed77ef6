"""The pointer, the zoom and pasting, in Chromium and in Firefox."""

import pytest

from tests.studio.tab import SQUARE, URL, URL_ROWS

LARGE = "/".join(["2" + "." * 28 + "2", *["." * 30] * 28, "2" + "." * 28 + "2"])


def zoom_in(tab, times=3):
    for _ in range(times):
        tab.click_on("#zoom-in")
    tab.idle()


def test_paste_a_url_and_drop_a_file(any_tab):
    any_tab.paste(URL)
    any_tab.shows(URL_ROWS)
    any_tab.says("Unique")
    any_tab.drop("No. 7.grid.txt", "2.2\n...\n2.2")
    any_tab.shows(SQUARE)
    any_tab.until('$("#title").value === "No. 7.grid"')


def test_move_draw_and_play(any_tab):
    any_tab.open("2.2/.../2../..2")
    any_tab.drag((3, 2), (2, 2))
    any_tab.shows(SQUARE)
    any_tab.mode("Draw")
    any_tab.click(0, 1)
    any_tab.shows("3.3/.../2.2")
    any_tab.keys("Control+z")
    any_tab.mode("Play")
    any_tab.drag((0, 0), (0, 2))
    for place in [(1, 0), (1, 2), (2, 0), (2, 2)]:
        any_tab.click(*place)
    any_tab.says("Solved")


@pytest.mark.parametrize("shake", [1, 120])
def test_a_board_that_rescales_under_a_press_moves_no_island(any_tab, shake):
    any_tab.open(SQUARE)
    any_tab.click_on("#width")
    any_tab.keys("Control+a 2 5")
    x, y = any_tab.point(2, 2)
    any_tab.move(x, y)
    any_tab.down()
    any_tab.until('$("#board").viewBox.baseVal.width > 900')
    any_tab.move(x + shake, y)
    any_tab.up()
    any_tab.shows(SQUARE)
    any_tab.reads("#where", "Row 3, column 3" if shake == 1 else "Row 1, column 1")


@pytest.mark.parametrize("mode", ["Clues", "Draw", "Play"])
def test_escape_cancels_a_drag(any_tab, mode):
    any_tab.open("2..2/..../2..2")
    any_tab.mode(mode)
    before = any_tab.bridges()
    any_tab.drag((0, 0), (0, 2), release=False)
    any_tab.has("#gesture-layer > *", 2 if mode == "Draw" else 1)
    any_tab.keys("Escape")
    any_tab.has("#gesture-layer > *", 0)
    any_tab.up()
    any_tab.shows("2..2/..../2..2")
    assert any_tab.bridges() == before


def test_the_right_button_lifts_a_cross_and_spares_the_bridge_over_it(any_tab):
    any_tab.open(".1./1-1/.1.")
    for crosses in (1, 0):
        any_tab.click(1, 1, "right")
        any_tab.has(".cross", crosses)
        any_tab.has(".bridge.solid", 1)


def test_the_right_button_on_two_islands_makes_a_cross(any_tab):
    any_tab.open(SQUARE)
    any_tab.mode("Play")
    any_tab.click(0, 0, "right")
    any_tab.click(0, 2, "right")
    any_tab.has(".cross", 1)
    assert any_tab.bridges() == []


def test_the_numbers_stay_in_view_and_in_line_when_zoomed(any_tab):
    any_tab.open(LARGE)
    zoom_in(any_tab)
    assert not any_tab.sees(0, 0)
    viewport, (x, y) = any_tab.box("#viewport"), any_tab.point(14, 14)
    column, row = (any_tab.box(f".ruler.{kind} :nth-child(15)") for kind in ("columns", "rows"))
    assert column["left"] < x < column["right"]
    assert 0 <= column["top"] - viewport["top"] < 10
    assert row["top"] < y < row["bottom"]
    assert 0 <= row["left"] - viewport["left"] < 10


def test_zoom_keeps_what_is_in_view(any_tab):
    any_tab.open(LARGE)
    zoom_in(any_tab)
    assert any_tab.sees(15, 15)
    any_tab.run('() => document.querySelector("#viewport").scrollBy(150, 250)')
    any_tab.click_on("#viewport")
    any_tab.idle()
    cursor = any_tab.middle(".cursor")
    any_tab.click_on("#zoom-in")
    any_tab.idle()
    assert any_tab.middle(".cursor") == pytest.approx(cursor, abs=20)


def test_typing_and_undo_scroll_to_their_cell_and_a_new_size_resets_the_zoom(any_tab):
    any_tab.open(LARGE)
    zoom_in(any_tab)
    for keys in ("3", "Control+z"):
        any_tab.run('() => document.querySelector("#viewport").scrollBy(9999, 9999)')
        assert not any_tab.sees(0, 0)
        any_tab.keys(keys)
        assert any_tab.sees(0, 0)
    any_tab.click_on("#height")
    any_tab.keys("Control+a 3 1 Enter")
    any_tab.until('$("#zoom-out").disabled')
    assert any_tab.sees(0, 0)
    assert any_tab.sees(30, 29)


@pytest.mark.parametrize("button", ["#zoom-in", "#show-1", "#connected", "#modes button"])
def test_keys_work_after_a_click_on_a_button(any_tab, button):
    any_tab.open(SQUARE)
    any_tab.judged()
    any_tab.click_on(button)
    any_tab.keys("Right Right 3")
    any_tab.shows("2.3/.../2.2")


@pytest.mark.parametrize("mode", ["Clues", "Draw"])
@pytest.mark.parametrize("end", [(0, 4), (-1.5, 2)])
def test_a_drag_released_off_the_board_does_nothing(any_tab, mode, end):
    any_tab.open(".../1.1/...")
    any_tab.mode(mode)
    any_tab.drag((1, 2), end)
    any_tab.shows(".../1.1/...")


@pytest.mark.parametrize("cell", [(0, 29), (27, 3)])
def test_zoom_keeps_the_picked_cell_in_sight(any_tab, cell):
    any_tab.open(LARGE)
    any_tab.click(*cell)
    zoom_in(any_tab, 4)
    assert any_tab.sees(*cell)


def test_a_cross_stands_clear_of_the_bridge_that_blocks_its_lane(tab):
    tab.open(".1./1-1/.1.")
    tab.click(1, 1, "right")
    tab.has(".cross", 1)
    assert tab.box(".cross")["bottom"] < tab.point(1, 1)[1] - 5
