"""The pages that `explain -o FILE.html` and `solve --trace` write, in real Chromium."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bridges_sat import explain, parse

pytestmark = pytest.mark.slow
WITH_A_CHAIN = "3.3.3/...../2...3/...../2.2.2/...../3...3"


@pytest.fixture
def opened(browser):
    def opened(name):
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("request", lambda request: request.url.endswith(name) or faults.append(request))
        page.goto(Path(name).resolve().as_uri())
        return page

    faults = []
    with browser.new_context() as context:
        yield opened
    assert faults == []


def test_each_caption_of_an_explanation_has_its_own_marks(opened, run):
    found = explain(parse(WITH_A_CHAIN))
    assert any(step.chain for step in found.steps)
    assert run("explain", WITH_A_CHAIN, "-o", "steps.html")[0] == 0
    page = opened("steps.html")
    current = page.locator("[aria-current] p")
    expect(page.locator("#step-back")).to_be_disabled()
    for step in found.steps:
        for part in (*step.chain, step):
            page.keyboard.press("ArrowRight")
            assert current.text_content() == part.reason
            assert page.locator(".band.lit").count() == len(part.lanes)
    page.click("#step-next")
    expect(current).to_have_text("That solves the puzzle.")
    expect(page.locator(".solved .bridge.solid")).to_have_count(len(found.solutions[0].bridges))
    page.get_by_text("Start").first.click()
    expect(page.locator(".bridge")).to_have_count(0)
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        paper, ink = (
            int(re.search("[0-9]+", page.evaluate(f"getComputedStyle(document.body).{part}"))[0])
            for part in ("backgroundColor", "color")
        )
        assert (paper < ink) == (scheme == "dark")


def test_the_trace_marks_a_cut_and_keeps_the_title_as_text(opened, run):
    Path("p.txt").write_text("# name: <script>$x\n2.2.2.2\n.......\n2.2.2.2\n")
    assert run("solve", "p.txt", "--trace", "rounds.html")[0] == 0
    page = opened("rounds.html")
    expect(page.locator("h1")).to_have_text("<script>$x")
    page.get_by_text("falls into 2 groups").click()
    expect(page.locator(".island.about")).to_have_count(4)
    expect(page.locator(".band.lit")).to_have_count(2)
    page.get_by_text("It is a solution.").first.click()
    expect(page.locator(".solved .bridge.solid")).to_have_count(8)
