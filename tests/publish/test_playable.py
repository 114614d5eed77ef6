"""The page to play, in a real browser, from file://."""

import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from benchmarks.studio import BROWSERS, chromium, find_browser
from bridges_sat import backtrack, generate, solve, write
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Rules
from bridges_sat.model.solution import Answer, counts_of
from bridges_sat.publish import playable
from bridges_sat.support.deadline import Deadline
from tests.boards import board
from tests.programs import missing

pytestmark = pytest.mark.slow

SEVEN = board("2.6.2.1/......./4.6...4/......./..1.1../......2/3...2..")
EXAMPLE = board("4.3.2/...../3...3/...../..1.2")
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
HOSTILE = "</script><!--<img src=x onerror=alert(1)> $title &amp; 橋 \u2028\"'"


@pytest.fixture(scope="module")
def browser():
    if not find_browser():
        missing(f"none of {', '.join(BROWSERS)} is on PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, tmp_path):
    """Open a page. No test may meet an error, or a request for anything but the files."""
    context = browser.new_context(**PHONE)
    context.set_default_timeout(20_000)
    tab, requests, errors = context.new_page(), set(), []
    tab.on("request", lambda request: requests.add(request.url))
    tab.on("pageerror", lambda error: errors.append(error))
    tab.on("console", lambda message: message.type == "error" and errors.append(message.text))

    def visit(*puzzles, frame=None, answer=None, title=None):
        text = playable.page([playable.part(puzzle, answer) for puzzle in puzzles], title)
        (tmp_path / "play.html").write_text(text, "ascii")
        (tmp_path / "site.html").write_text(f"<iframe src=play.html width=340 height=560 {frame}>")
        tab.goto((tmp_path / ("site.html" if frame else "play.html")).as_uri())
        page = tab.frames[-1]
        page.wait_for_selector(".island")
        return page

    yield visit
    context.close()
    assert errors == []
    assert requests <= {(tmp_path / name).as_uri() for name in ("play.html", "site.html")}


def spot(page, row, column):
    """On the screen."""
    box = page.locator("#board").bounding_box()
    left, top, width, _ = map(float, page.get_attribute("#board", "viewBox").split())
    scale = box["width"] / width
    return box["x"] + (column * 40 - left) * scale, box["y"] + (row * 40 - top) * scale


def tap(page, *cells):
    for cell in cells:
        page.page.touchscreen.tap(*spot(page, *cell))


def drawn(page):
    return page.locator(".bridge.solid").count(), page.locator(".cross.solid").count()


def advice(page):
    return page.inner_text("#advice")


@pytest.mark.parametrize("frame", [None, "title=puzzle", "sandbox=allow-scripts"])
def test_it_is_played_to_the_end_on_a_phone(visit, frame):
    page = visit(SEVEN, frame=frame)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    for a, b, count in solve(SEVEN).solutions[0].bridges:
        assert "Solved" not in advice(page)
        tap(page, *[a, b] * count)
    assert re.match(r"Solved in \d+:\d\d\. ", advice(page))


def test_mouse_keys_crosses_and_undo(visit):
    page = visit(EXAMPLE)
    mouse, keys = page.page.mouse, page.page.keyboard
    keys.press("Shift+ArrowRight")
    mouse.move(*spot(page, 2, 0))
    mouse.down()
    mouse.move(*spot(page, 2, 3), steps=3)
    mouse.up()
    mouse.click(*spot(page, 4, 3), button="right")
    assert drawn(page) == (2, 1)
    mouse.click(*spot(page, 3, 2))
    assert "can't cross" in advice(page)
    page.click("#cross")
    tap(page, (3, 2))
    assert drawn(page) == (2, 2)
    page.click("#restart")
    assert drawn(page) == (0, 0)
    for key, after in ("z", (2, 2)), ("z", (2, 1)), ("z", (2, 0)), ("y", (2, 1)):
        keys.press(f"Control+{key}")
        assert drawn(page) == after


def test_progress_and_time_are_kept_for_each_puzzle(visit):
    page = visit(EXAMPLE, SEVEN)
    page.select_option("#choice", index=1)
    tap(page, (0, 1))
    page.wait_for_selector("#timer:not(:text('0:00'))")
    page = visit(EXAMPLE, SEVEN)
    assert (drawn(page), page.locator(".island").count()) == ((1, 0), len(SEVEN.islands))
    assert page.inner_text("#timer") != "0:00"
    page.select_option("#choice", index=0)
    assert (drawn(page), page.inner_text("#timer")) == ((0, 0), "0:00")
    page.evaluate(
        """for (const key of Object.keys(localStorage)) localStorage[key] = '{"marks": 7'"""
    )
    assert drawn(visit(SEVEN)) == (0, 0)


def test_check_and_hints_by_degrees(visit):
    page = visit(EXAMPLE, SEVEN)
    tap(page, (3, 2), (0, 1))
    page.click("#check")
    assert advice(page).startswith("One mistake")
    assert page.locator(".band.wrong").count() == 1
    page.click("#hint")
    page.click("#hint")
    assert "the 3 at row 1, column 3 and the 1 below it are not joined" in advice(page)
    assert "But then" in advice(page)
    page.click("#hint")
    page.click("#check")
    assert advice(page) == "No mistakes so far. Eight bridges to go."
    page.click("#hint")
    assert advice(page) == "Look at the 4 at row 1, column 1."
    assert page.locator(".bridge.proposed").count() == 0
    page.click("#hint")
    page.click("#hint")
    assert advice(page) == (
        "The 4 at row 1, column 1 needs three more bridges. There is room for just that many: "
        "one more to the 3 on the right and two to the 3 below."
    )
    for _ in range(40):
        if "Solved" not in advice(page):
            page.page.keyboard.press("h")
    assert "hints" in advice(page)
    page.click("#hint")
    assert page.locator(".island").count() == len(SEVEN.islands)


def test_undoing_a_restart_brings_back_the_time_and_the_hints(visit):
    page = visit(board("1.1"))
    page.click("#hint")
    page.wait_for_selector("#timer:not(:text('0:00'))")
    tap(page, (0, 1))
    solved = advice(page)
    assert re.match(r"Solved in (?!0:00)\S+, with one hint", solved)
    page.click("#restart")
    page = visit(board("1.1"))
    assert drawn(page) == (0, 0)
    page.click("#undo")
    assert advice(page) == solved


def test_a_double_click_or_a_held_key_is_one_press_of_hint(visit):
    page = visit(EXAMPLE)
    page.dblclick("#hint")
    assert advice(page) == "Look at the 4 at row 1, column 1."
    for _ in range(5):
        page.page.keyboard.down("h")
    page.dblclick("#hint")
    assert ("needs four bridges" in advice(page), drawn(page)) == (True, (0, 0))


def test_the_game_starts_from_the_players_marks_even_wrong_ones(visit):
    tap(visit(EXAMPLE), (0, 3))  # a saved game of the bare puzzle
    crossing = [((2, 0), (2, 4), 1), ((0, 2), (4, 2), 2)]
    page = visit(EXAMPLE, answer=Answer(crossing, [((4, 2), (4, 4))]))
    assert drawn(page) == (2, 1)
    tap(page, (3, 2))
    assert drawn(page) == (1, 1)


def test_a_page_does_not_give_the_solution_away(run):
    assert "solution is left out" in run("convert", "2-2/|.|/2-2", "-o", "done.html")[2]
    assert run("convert", "2-2/.../2.2", "-o", "begun.html") == (0, "", "")
    assert '"drawn"' not in Path("done.html").read_text()
    assert '"drawn":"1000"' in Path("begun.html").read_text()
    assert run("solve", "2.2/.../2.2", "-o", "solved.html")[0] == 2


def test_a_page_takes_a_title(visit, run):
    page = visit(EXAMPLE, SEVEN, title="Week <1>")
    assert page.title() == page.inner_text("#title") == "Week <1>"
    assert page.is_visible("#title")
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert run("convert", "1.1", "2.2", "--title", "Week <1>", "-o", "week.html")[0] == 0
    assert "<title>Week &lt;1&gt;</title>" in Path("week.html").read_text()
    assert "--to html" in run("convert", "1.1", "--title", "Week")[2]


def test_full_islands_are_not_yet_a_solution(visit):
    page = visit(board("2.2/.../2.2"))
    tap(page, (0, 1), (0, 1), (2, 1), (2, 1))
    assert "not all connected" in advice(page)


def test_titles_stay_text(visit):
    named, text = replace(SEVEN, name=HOSTILE), " ".join(HOSTILE.split())
    page = visit(named)
    assert page.title() == page.text_content("#title") == text
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page = visit(named, EXAMPLE)
    assert text in page.text_content("option")
    assert page.locator("img").count() == 0


@pytest.fixture(scope="module")
def reasoner(browser):
    """Calls the page's own functions."""
    tab = browser.new_page()
    tab.add_script_tag(content=playable.scripts(playable.REASONING))
    return tab.evaluate


RULES = [Rules(), Rules(), Rules(3), Rules(2, allow_loops=False), Rules(2, connected=False)]
HINT = "([part, marks]) => hintFor(unpacked(JSON.parse(part)), marks, [0, 0], 60000)"


@pytest.mark.parametrize("seed", range(10))
def test_a_hint_holds_in_any_position(reasoner, seed):
    rng, rules = random.Random(seed), RULES[seed % len(RULES)]
    puzzle = generate(
        9, 9, difficulty="hard" if rules != Rules() else "expert", seed=seed, rules=rules
    )
    part, counts = playable.part(puzzle), counts_of(puzzle, solve(puzzle).solutions[0])
    lanes = reasoner("part => unpacked(JSON.parse(part)).lanes", part)
    assert [tuple(lane["ends"]) for lane in lanes] == list(puzzle.geometry.lanes)
    assert [lane["crossedBy"] for lane in lanes] == list(puzzle.geometry.crossed_by)
    marks = [rng.randint(0, n) or -(n == 0) if rng.random() < seed / 20 else 0 for n in counts]
    while [max(0, mark) for mark in marks] != counts:
        hint = reasoner(HINT, [part, marks])
        assert "No short line" not in hint["step"]["text"]
        for step in *hint["grounds"], hint["step"]:
            assert all(c["low"] <= counts[c["lane"]] <= c["high"] for c in step["changes"])
        assert not re.search(r"\b[Ii]t (has|can)", hint["step"]["text"])
        needs = re.match(r"The (\d+) at row (\d+), column (\d+) needs (\w+)", hint["step"]["text"])
        if needs:
            island = puzzle.geometry.island_at[int(needs[2]) - 1, int(needs[3]) - 1]
            has = sum(max(0, marks[lane]) for lane in puzzle.geometry.lanes_at[island])
            words = "no one two three four five six seven eight nine ten 11 12"
            assert words.split().index(needs[4]) == puzzle.clues[island] - has
        for lane, mark in hint["marks"]:
            assert mark != marks[lane]
            marks[lane] = mark


def test_reasons_hold_in_every_solution_of_an_ambiguous_puzzle(reasoner):
    """So they can't lean on the solution that the page holds."""
    rng, proved = random.Random(1), 0
    reasons = """([part, clues]) => {
      const puzzle = unpacked({ ...JSON.parse(part), clues });
      let at = Position.of(puzzle, puzzle.solution.map(() => 0));
      for (let moves; (moves = nextMoves(at, [0, 0], () => false)); ) {
        stepsOf(at, moves);
        at = at.after(moves.flatMap((move) => move.changes));
      }
      return [at.low, at.high];
    }"""
    for seed in range(15):
        unique = generate(7, 7, difficulty="medium", seed=seed, rules=RULES[seed % len(RULES)])
        puzzle = unique.with_clues([None if rng.random() < 0.2 else n for n in unique.clues])
        low, high = reasoner(reasons, [playable.part(unique), list(puzzle.clues)])
        proved += sum(low)
        for counts in backtrack.solutions(puzzle, Deadline(), backtrack.Effort()):
            assert all(a <= n <= b for a, n, b in zip(low, counts, high, strict=True))
    assert proved > 100


def test_out_of_patience_a_hint_says_where_it_comes_from(reasoner):
    marks = [0] * len(SEVEN.geometry.lanes)
    hint = reasoner(HINT.replace("60000", "-1"), [playable.part(SEVEN), marks])
    assert hint["step"]["text"].startswith(
        "No short line of reasoning was found here. The solution"
    )


def test_one_puzzle_is_under_100_kb():
    assert len(write(generate(50, 50, difficulty="easy", seed=1), "html")) < 100_000


def test_a_puzzle_must_be_proved_unique():
    for rows, fault in ("3.3/.../3.3", "more than one"), ("1.2", "no solution"):
        with pytest.raises(PuzzleError, match=fault):
            write(board(rows), "html")
    with pytest.raises(PuzzleError, match="not proved unique"):
        write(SEVEN, "html", timeout=1e-9)


def test_the_command_puts_many_in_one_file(run):
    Path("in.txt").write_text("# name: Ring\n2.2\n...\n2.2\n\n1.1\n")
    assert run("convert", "in.txt", "-o", "play.html")[0] == 0
    assert re.findall(r'"name":"(.*?)"', Path("play.html").read_text()) == ["Ring", ""]
