"""PDFs: which pages are read, and what on them."""

import io
import json
import random

import pypdfium2
import pytest
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from benchmarks.pictures import boardless
from bridges_sat import Answer, PuzzleError, parse
from bridges_sat.puzzle_io.picture import NoBoard, page_numbers, readings, thumbnail
from bridges_sat.vision import pdf
from bridges_sat.vision.decoding import decoded
from tests.vision.drawn import UNIQUE, drawn, read, saved, seen

PUZZLE = parse(UNIQUE)


def document(*painters):
    stream = io.BytesIO()
    canvas = Canvas(stream, (600, 800))
    for paint in painters:
        paint(canvas)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


def at(row, column):
    return 100 + 30 * column, 500 - 30 * row


def board(canvas):
    for row, column, clue in PUZZLE.islands:
        x, y = at(row, column)
        canvas.circle(x, y, 11)
        canvas.drawCentredString(x, y - 4, str(clue))


def prose(canvas):
    text = canvas.beginText(60, 770)
    text.textLines([boardless.sentences(random.Random(line), 15) for line in range(14)])
    canvas.drawText(text)


def screenshot(canvas):
    canvas.drawImage(ImageReader(drawn(PUZZLE)), 100, 100, 180, 180)


def changed(data, change):
    opened, stream = pypdfium2.PdfDocument(data), io.BytesIO()
    change(opened[0])
    opened.save(stream)
    return stream.getvalue()


def test_a_page_of_prose_is_not_even_rendered():
    assert pdf.regions(document(prose), 1) == []
    assert isinstance(read(document(prose, prose))[0], NoBoard)


def test_pages_with_no_board_are_passed_over():
    data = document(prose, lambda canvas: (prose(canvas), board(canvas)), prose, screenshot)
    calls = []
    found = list(readings(data, progress=lambda *counts: calls.append(counts)))
    assert [(reading.page, reading.puzzle) for reading in found] == [(2, PUZZLE), (4, PUZZLE)]
    assert calls == [(1, 4), (2, 4), (3, 4), (4, 4)]


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
@pytest.mark.parametrize("paint", [board, screenshot])
def test_a_turned_and_cropped_page(paint, degrees):
    def change(page):
        page.set_cropbox(50, 60, 420, 640)
        page.set_rotation(degrees)

    assert seen(changed(document(paint), change)) == (PUZZLE, Answer())


def test_a_board_in_a_scaled_form():
    def paint(canvas):
        canvas.beginForm("board")
        screenshot(canvas)
        board(canvas)
        canvas.endForm()
        canvas.translate(200, 150)
        canvas.scale(0.8, 0.8)
        canvas.doForm("board")

    assert [reading.puzzle for reading in read(document(paint))] == [PUZZLE] * 2


def test_the_pixels_count_and_not_the_text_behind_them():
    def paint(canvas):
        board(canvas)
        x, y = at(0, 0)
        canvas.setFillGray(1)
        canvas.circle(x, y, 11, fill=True)
        canvas.setFillGray(0)
        canvas.drawCentredString(x, y - 4, "5")

    assert seen(document(paint))[0].islands[0].clue == 5


def test_a_crop_box_outside_the_page():
    data = changed(document(board), lambda page: page.set_cropbox(5000, 5000, 6000, 6000))
    assert seen(data) == (PUZZLE, Answer())


def test_bridges_drawn_as_annotations_with_no_appearance():
    def paint(canvas):
        board(canvas)
        canvas.linkURL("x" * 60, (90, 370, 170, 390))

    link = b"/Subtype /Link"
    data = document(paint).replace(link, b"/Subtype /Line /L [111 380 149 380]")
    assert seen(data) == (PUZZLE, Answer([((4, 0), (4, 2), 1)]))


@pytest.mark.parametrize("jobs", ["1", pytest.param("2", marks=pytest.mark.slow)])
def test_only_some_pages(run, tmp_path, jobs):
    (tmp_path / "b.pdf").write_bytes(document(*[board] * 5))
    code, out, _ = run("verify", "b.pdf", "--pages", "1,4-", "--jobs", jobs, "--json")
    names = [json.loads(line)["name"] for line in out.splitlines()]
    assert (code, names) == (0, ["b.pdf:1#1", "b.pdf:4#1", "b.pdf:5#1"])
    code, _, err = run("verify", "b.pdf", "--pages", "6")
    assert (code, "ends at page 5" in err) == (2, True)


@pytest.mark.parametrize("text", ["", "0", "5-3", "a", "1,,2", "-3", "1-2-3"])
def test_bad_page_numbers(text):
    with pytest.raises(ValueError, match="3-5,9"):
        page_numbers(text)


def test_a_damaged_page_costs_only_itself():
    data = document(prose, board).replace(b"/Type /Page\n", b"/Type /Font\n", 1)
    first, second = read(data)
    assert isinstance(first, PuzzleError)
    assert (first.message, second.puzzle) == ("on page 1, the page is damaged.", PUZZLE)


def test_a_thumbnail():
    assert decoded(thumbnail(saved(drawn(parse("1.1")), "PDF"), 1, 100)).shape == (60, 100, 3)
