"""The page that `explain -o FILE.html` writes, in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

PUZZLE = "2.2/.../2.2"


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_page_steps_to_the_solution_in_either_colour_scheme(browser, run, tmp_path, scheme):
    assert run("explain", PUZZLE, "-o", "steps.html")[0] == 0
    with browser.new_context(color_scheme=scheme) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", faults.append)
        page.goto((tmp_path / "steps.html").as_uri())
        where = page.locator("#where")
        expect(page.locator("#back")).to_be_disabled()
        page.click("#next")
        expect(where).to_contain_text("Step 1 of")
        page.keyboard.press("ArrowLeft")
        expect(where).to_have_text("Start")
        for _ in range(page.locator("#words p").count() - 1):
            page.click("#next")
        expect(where).to_have_text("End")
        expect(page.locator("#board .sure")).to_have_count(4)
        paper, ink = (
            int(re.search("[0-9]+", page.evaluate(f"getComputedStyle(document.body).{part}"))[0])
            for part in ("backgroundColor", "color")
        )
        assert (paper < ink) == (scheme == "dark")
        assert faults == []
