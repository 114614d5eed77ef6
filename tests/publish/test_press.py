"""A paperback's PDF, measured against the rules of a print-on-demand service."""

import io
import random
import re
from dataclasses import replace
from pathlib import Path

import pytest
from pypdf import PdfReader

from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle, Rules
from bridges_sat.publish.book import book
from tests.publish.printed import finest, margins, page_fonts, pages, texts

PIXEL = 1 / 144
SIXTEEN = Puzzle(5, 5, [(0, 2, 4), (2, 0, 4), (2, 2, 16), (2, 4, 4), (4, 2, 4)], Rules(4))


def pair(height, width):
    return Puzzle(height, width, [(0, 0, 2), (0, width - 1, 2)])


def broken_rules(data, width, height):
    """The size is in inches."""
    reader = PdfReader(io.BytesIO(data))
    count, (line, type_size) = len(reader.pages), finest(data)
    gutter = 0.375 if count <= 150 else 0.5 if count <= 300 else 0.625 if count <= 500 else 0.75
    inked = [(number, sides) for number, sides in enumerate(margins(data), 1) if sides]
    fonts = [font for page in reader.pages for font in page_fonts(page)]
    trim = pytest.approx([0, 0, 72 * width, 72 * height], abs=0.01)
    rules = {
        "size": all(list(page.mediabox) == list(page.trimbox) == trim for page in reader.pages),
        "gutter": all(sides[0 if n % 2 else 2] >= gutter - PIXEL for n, sides in inked),
        "margins": all(min(sides) >= 0.25 - PIXEL for _, sides in inked),
        "pages": count >= 24 and count % 2 == 0,
        "fonts": all("/FontFile2" in font["/FontDescriptor"] for font in fonts),
        "lines": line >= 0.75,
        "type": type_size >= 7,
        "bookmarks": not reader.outline,
        "annotations": not any("/Annots" in page for page in reader.pages),
    }
    return [rule for rule, is_met in rules.items() if not is_met]


def test_a_book_for_a_home_printer_is_not_held_to_them():
    broken = broken_rules(book([pair(13, 13)], paper="letter"), 8.5, 11)
    assert {"pages", "lines", "type", "bookmarks"} <= set(broken)


@pytest.mark.slow
@pytest.mark.parametrize("per_page", [None, 1, 2, 4, 6])
@pytest.mark.parametrize(("width", "height"), [(6, 9), (8.5, 11)])
def test_boards_of_every_size_at_any_number_a_page(width, height, per_page):
    puzzles = [pair(side, side) for side in (3, 7, 9, 10, 13, 16, 17, 25, 30, 34)]
    puzzles += [pair(5, 50), pair(50, 5), Puzzle(20, 20, [(0, 0, 1), (0, 1, 1)])]
    puzzles += [replace(SIXTEEN, author="Ann"), Puzzle(20, 20, SIXTEEN.islands, Rules(4))]
    data = book(puzzles, paper=f"{width}x{height}in", per_page=per_page)
    assert broken_rules(data, width, height) == []


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_any_page_meets_the_rules_or_is_refused(seed):
    chance = random.Random(seed)
    width, height = (round(chance.uniform(3.1, 9), 1) for _ in range(2))
    most = int(min(width, height) * 4)
    puzzles = [pair(chance.randint(1, most), chance.randint(3, most)) for _ in range(12)]
    options = {"paper": f"{width}x{height}in", "per_page": chance.choice([None, 2, 6])}
    try:
        data = book(puzzles, **options)
    except PuzzleError as error:
        data, refusal = None, str(error)
    assert broken_rules(data, width, height) == [] if data else "larger paper" in refusal


@pytest.mark.slow
@pytest.mark.parametrize("count", [135, 270])
def test_thick_books(count):
    assert broken_rules(book([pair(9, 9)] * count, paper="6x9in", per_page=1), 6, 9) == []


def test_a_thin_book_is_spread_out_before_it_is_padded():
    notes = []
    assert "Notes" not in " ".join(texts(book([pair(5, 5)] * 30, paper="6x9in")))
    every = texts(book([pair(5, 5)], paper="6x9in", note=notes.append))
    assert ["Notes" in text for text in every] == [False] * 8 + [True] * 16
    assert "The last 16 pages are for notes" in notes[0]


def test_a_large_board_gets_more_room_than_was_asked_for():
    notes = []
    puzzles = [pair(5, 5), pair(20, 20)]
    book(puzzles, paper="6x9in", per_page=6, sources=["a.txt", "b.txt"], note=notes.append)
    assert notes[0].startswith("b.txt: puzzle 2 gets more room than 6 a page")


def test_a_board_too_large_for_the_page_is_refused(run):
    Path("big.txt").write_text("2" + "." * 38 + "2\n" + ("." * 40 + "\n") * 39)
    code, _, error = run("book", "1.1", "big.txt", "--paper", "6x9in", "-o", "book.pdf")
    assert (code, Path("book.pdf").exists()) == (2, False)
    assert re.search("big.txt: puzzle 2 is 40x40, too large.*under 7pt.*larger paper", error)
    assert run("book", "big.txt", "--paper", "8.5x11in", "-o", "book.pdf")[0] == 0


def test_the_page_count_and_the_spine_are_printed(run):
    error = run("book", "1.1", "--paper", "6x9in", "-o", "book.pdf")[2]
    assert len(pages(Path("book.pdf").read_bytes())) == 24
    assert "24 pages. Its spine is 0.054in (1.4mm) on white paper, or 0.060in (1.5mm) on" in error
