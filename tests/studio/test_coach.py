"""Hints, Check and Explain on the page."""

import re

import pytest

from bridges_sat import explain, puzzle_io
from bridges_sat.deduce.steps import after
from bridges_sat.model.solution import Answer
from tests.studio.tab import URL_ROWS

HALF_DRAWN = "3.3-3/....H/.1..5/3==2H/..2.4"


def test_a_hint_comes_by_degrees(tab):
    tab.open(HALF_DRAWN)
    game = tab.bridges()
    tab.press("Hint")
    for title in ("Where to look", "What to try"):
        tab("#advice").to_contain_text(title)
        tab(".island.about").not_to_have_count(0)
        tab(".proposed, .band.lit, #act").to_have_count(0)
        tab.keys("d h")
    tab("#advice").to_contain_text("Draw a bridge")
    tab(".bridge.proposed").to_have_count(1)
    tab(".bridge.proposed").not_to_have_css("stroke-dasharray", "none")
    assert tab.bridges() == game


def test_draw_it_draws_what_is_on_show_from_the_first_hint_to_the_last(tab):
    def lines(*kinds):
        return sorted(line for k in kinds for d in tab.bridges(k) for line in d.split("M")[1:])

    tab.open(URL_ROWS)
    tab.mode("Play")
    while not tab.page.locator("#board.solved").count():
        tab.keys("h")
        tab.reads("#advice", "Where to look")
        tab.keys("h h")
        on_show = lines("solid", "proposed")
        assert on_show != lines("solid")
        tab.press("Draw it")
        assert lines("solid", "proposed") == lines("solid") == on_show


def test_why_a_bridge_is_wrong(tab):
    tab.open(URL_ROWS)
    tab.mode("Play")
    tab.click(3, 0)
    tab.click(3, 0)
    tab.press("Check")
    tab.press("Why?")
    tab("#advice").to_contain_text("Why it is wrong")
    tab(".band.wrong").to_have_count(1)
    named = re.findall(r"row (\d+), column (\d+)", tab.page.inner_text("#advice"))
    assert len(named) > 1
    for row, column in named:
        tab(f'.about[data-cell="{int(row) - 1},{int(column) - 1}"]').to_have_count(1)
    tab.press("Next step")
    tab("#advice").to_contain_text("under an assumption")
    tab(".bridge.supposed").to_have_count(1)
    tab.press("Take back")
    tab(".bridge.solid").to_have_attribute("data-count", "1")


def test_explain_keeps_what_it_has_proved_and_says_when_it_is_done(tab):
    steps = explain(puzzle_io.parse(URL_ROWS)).steps
    proved = after(Answer(), steps[:-1])
    assert proved.crosses
    tab.open(URL_ROWS)
    tab.mode("Play")
    tab.press("Explain")
    tab("#advice").to_contain_text("Step 1 of")
    tab.keys("n " * (len(steps) - 1))
    tab("#advice").to_contain_text(f"Step {len(steps)} of")
    tab(".cross.solid").to_have_count(len(proved.crosses))
    tab(".island.finished").not_to_have_count(0)
    tab.keys("n")
    tab("#advice").to_contain_text("That is the whole solution.")
    tab(".island:not(.finished)").to_have_count(0)


def test_every_mistake_of_a_check_can_be_read(tab):
    tab.open("/......./".join(["1=1.1=1"] * 4))
    tab.press("Check")
    tab.reads("#advice summary", "And 13 more")
    tab.page.locator("#advice summary").click()
    tab("#advice details p").to_have_count(13)


@pytest.mark.parametrize(("found", "words"), [(1, "less may do"), (0, "not found in time")])
def test_a_take_back_that_was_cut_short_is_said_to_be(tab, found, words):
    def cut_short(route):
        check = route.fetch().json()["check"]
        del check["take_back"]["bridges"][found:]
        route.fulfill(json={"check": check | {"complete": False}})

    tab.open("2=2/.../2.2")
    tab.page.route("**/api/coach", cut_short)
    tab.press("Check")
    tab("#advice").to_contain_text(words)
    tab("#take-back").to_have_count(found)
