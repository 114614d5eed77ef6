import csv
import io
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from bridges_sat import generate, review, review_report
from bridges_sat.drawing.scene import MARK, OPEN
from bridges_sat.editorial.tables import line
from bridges_sat.model.puzzle import Puzzle
from tests.boards import board
from tests.programs import program
from tests.publish.printed import texts

RING = board("2.2/.../2.2")


def titled(text):
    (found,) = review(replace(RING, author=text))
    return replace(found, name=text, title=text, repeats=text, notes=(text,))


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.names, self.text = [], ""
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.names.append((tag, [name for name, _ in attributes]))

    def handle_data(self, data):
        self.text += data


def test_markup_stays_text():
    text = '</title><i class="x">Tom & Jerry</i> &amp;'
    page = Tags(review_report([titled(text)]))
    assert page.names == Tags(review_report([titled("plain")])).names
    assert f"by {text}" in page.text


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", " =1+1", "\t=1", "a;=1+1"])
def test_a_formula_stays_text(text):
    report = review_report([titled(text)], "csv").removeprefix("\ufeff")
    for delimiter in ",;":
        cells = [
            cell for row in csv.reader([*report.splitlines()], delimiter=delimiter) for cell in row
        ]
        assert not any(cell.strip().startswith(tuple("=+-@")) for cell in cells)
    assert text.strip()[-2:] in report


def test_the_csv_has_a_row_for_each():
    reviews = [titled('Zoë, "the best"'), *review(board("3.3/.../3.3"))]
    data = review_report(reviews, "csv").encode()
    first, second = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    assert data.startswith(b"\xef\xbb\xbfname,")
    assert (first["title"], first["advice"], first["grade"]) == (
        reviews[0].title,
        "accept",
        "medium",
    )
    assert second["fixes"].startswith(reviews[1].fixes[0].words)


def test_a_line_is_one_line_whatever_the_name():
    assert line(titled("a\nb\x1b[2J\udcff")) == "a b [2J : accept (unique, medium)"


def test_the_trouble_is_marked_in_the_first_picture():
    def first_picture(rows):
        return review_report(review(board(rows))).split("<svg")[1].split("</svg>")[0]

    assert OPEN in first_picture("3.3/.../3.3")
    assert MARK in first_picture("5.2/.../2.1")
    assert MARK in first_picture("2.3/.../2.2")
    assert MARK not in first_picture("2.2/.../2.2")


def test_an_author_is_told_of_other_rules_without_our_flags():
    (found,) = review(board("3.6/.../..3"))
    assert "if a lane may hold 3 bridges." in review_report([found])
    assert ("--max-bridges" in review_report([found]), "--max-bridges" in line(found)) == (
        False,
        True,
    )


def test_a_huge_board_is_not_drawn():
    report = review_report(review(Puzzle(500, 500, [(0, 0, 1), (0, 499, 1)])))
    assert ("too large to draw" in report, "<svg" in report) == (True, False)


@pytest.mark.slow
def test_each_submission_prints_on_a_page_of_its_own(tmp_path):
    from playwright.sync_api import sync_playwright

    sound = generate(17, 17, seed=1)
    broken = sound.with_clues([sound.clues[0] + 1, *sound.clues[1:]])
    puzzles = [RING, board("3.3/.../3.3"), sound, broken]
    reviews = review([replace(puzzle, author=f"Author{n}") for n, puzzle in enumerate(puzzles)])
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program("chromium"))
        page, requests = browser.new_page(viewport={"width": 360, "height": 800}), []
        page.on("request", requests.append)
        page.set_content(review_report(reviews))
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        _, *printed = texts(page.pdf(format="A4"))
    assert requests == []
    assert [f"Author{n}" in text for n, text in enumerate(printed)] == [True] * 4
