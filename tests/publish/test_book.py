import io
import pickle
import re
from dataclasses import replace
from pathlib import Path

import pytest
import reportlab
from pypdf import PdfReader

from bridges_sat.cli.app import run_app
from bridges_sat.drawing import fonts
from bridges_sat.model.errors import MissingExtra, PuzzleError
from bridges_sat.model.puzzle import Puzzle, Rules
from bridges_sat.publish.book import BookRefused, book
from bridges_sat.support.deadline import cancel_when
from tests.boards import board
from tests.programs import missing
from tests.publish.printed import page_fonts, pages, texts

RING = board("2.2/.../2.2")
SEVEN = board("2.6.2.1/......./4.6...4/......./..1.1../......2/3...2..")
ITALIC = Path(reportlab.__file__).with_name("fonts") / "VeraIt.ttf"


def pair(height, width):
    return Puzzle(height, width, [(0, 0, 1), (0, width - 1, 1)])


@pytest.mark.slow
@pytest.mark.parametrize(("per_page", "puzzle_pages"), [(1, 13), (2, 7), (4, 4), (6, 3), (None, 3)])
def test_a_title_page_then_numbered_puzzles_then_answers(per_page, puzzle_pages):
    title, *rest = texts(book([SEVEN] * 13, title="Winter", per_page=per_page))
    assert title.startswith("Winter 13 puzzles: easy How to play")
    assert [text.split()[1] for text in rest] == ["Puzzles"] * puzzle_pages + ["Answers"] * 2
    assert re.findall(r"(\d+) easy", " ".join(rest)) == [str(n) for n in range(1, 14)] * 2


def test_only_the_answers_have_bridges():
    def bridges(page):
        operations = page.get_contents().get_data().decode()
        strands = re.search(r"\n2\.4 w\n(.*?)\nQ", operations, re.DOTALL)
        return strands[1].count(" l") if strands else 0

    assert [bridges(page) for page in pages(book([SEVEN]))] == [0, 0, sum(SEVEN.clues) // 2]


@pytest.mark.parametrize(("paper", "size"), [("a4", [595, 842]), ("letter", [612, 792])])
def test_pages_are_vector_with_embedded_fonts(paper, size):
    for page in pages(book([RING], paper=paper)):
        assert [round(side) for side in page.mediabox[2:]] == size
        assert not page.images
        assert all("/FontFile2" in font["/FontDescriptor"] for font in page_fonts(page))


def test_the_same_input_gives_the_same_bytes():
    first = book([RING, SEVEN], title="Été")
    assert book([SEVEN], title="Über", font=ITALIC) != first
    assert book([RING, SEVEN], title="Été") == first


def test_every_puzzle_that_is_not_unique_is_named():
    puzzles = [RING, replace(board("3.3/.../3.3"), name="twins"), RING, board("1.1/.../1.1")]
    with pytest.raises(BookRefused) as caught:
        book(puzzles)
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.refused == ((2, puzzles[1], "multiple"), (4, puzzles[3], "impossible"))
    assert str(error) == "Puzzle 2 (twins) has more than one solution. Puzzle 4 has no solution."


def test_an_undecided_puzzle_is_not_printed():
    with cancel_when(lambda: True), pytest.raises(BookRefused, match="not proved unique"):
        book([SEVEN])


@pytest.mark.parametrize(
    ("puzzle", "stated"),
    [
        (board("3.3", Rules(3)), "Up to 3 bridges may join two islands."),
        (board("1.1", Rules(1, allow_loops=False)), "No double bridges. No loops."),
        (board("1.1/.../2.2", Rules(1, connected=False)), "need not all be connected."),
        (board("2.?"), "A ? takes one bridge or more."),
    ],
)
def test_other_rules_are_stated_with_the_puzzle(puzzle, stated):
    _, classic, variant, _ = texts(book([RING, puzzle], per_page=1))
    assert stated in variant
    assert stated not in classic


def test_titles_and_names_stay_text():
    text = "<b>(a)\\ &amp; ) Tj Cafe\u0301"
    data = book([replace(RING, name=text)], title=text + "\n2", names=True)
    composed = "<b>(a)\\ &amp; ) Tj Café"
    assert PdfReader(io.BytesIO(data)).metadata.title == composed + " 2"
    assert texts(data)[1].count(composed) == 2
    assert "Tj" not in texts(book([replace(RING, name=text)]))[1]


@pytest.mark.parametrize("title", ["", "word " * 100, "x" * 500])
def test_any_length_of_title_stays_on_the_page(title):
    places = []
    for page in pages(book([RING], title=title)):
        page.extract_text(visitor_text=lambda text, _, at, *font: places.append((text, at[4:])))
    assert all(0 < x < 595 and 0 < y < 842 for text, (x, y) in places if re.search("word|xx", text))
    assert len(texts(book([RING], title=title))[1]) < 200


def test_a_letter_that_no_font_has_is_an_error(monkeypatch):
    monkeypatch.setattr(fonts, "installed", list)
    with pytest.raises(PuzzleError, match=r"the title has '橋' \(U\+6A4B\).*--font"):
        book([RING], title="Hashi 橋")
    with pytest.raises(PuzzleError, match="the name of puzzle 2 has 'Ж'"):
        book([RING, replace(RING, name="Ж")], names=True)
    with pytest.raises(PuzzleError, match="right to left"):
        book([RING], title="גשרים")


def test_an_installed_font_sets_what_the_bundled_one_cannot():
    if not any(path.name == "DejaVuSans.ttf" for path in fonts.installed()):
        missing("DejaVu Sans is not installed")
    assert texts(book([RING], title="Мосты Γέφυρες"))[0].startswith("Мосты Γέφυρες")


def test_a_font_of_ones_own(tmp_path):
    title_page = pages(book([RING], font=ITALIC))[0]
    assert any("Oblique" in font["/BaseFont"] for font in page_fonts(title_page))
    for length in 0, 11, 500, 30_000:
        (tmp_path / "cut.ttf").write_bytes(ITALIC.read_bytes()[:length])
        with pytest.raises(PuzzleError, match="not a TrueType font"):
            book([RING], font=tmp_path / "cut.ttf")


def test_large_boards_get_more_room_or_an_error():
    assert len(pages(book([pair(25, 25)] * 2))) == 1 + 2 + 1
    with pytest.raises(PuzzleError, match=r"puzzle 2 is 60x40, too large.*fewer on a page"):
        book([RING, pair(40, 60)], per_page=6)
    with pytest.raises(PuzzleError, match="SVG"):
        book([pair(300, 300)])


def test_bad_arguments(monkeypatch):
    for arguments in {"per_page": 3}, {"paper": "a3"}:
        with pytest.raises(ValueError, match="must be"):
            book([RING], **arguments)
    with pytest.raises(PuzzleError, match="at least one"):
        book([])
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    with pytest.raises(MissingExtra, match="'print' extra"):
        book([RING])


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.txt").write_text("# name: Ring\n2.2\n...\n2.2\n\n1.1\n")
    Path("book.pdf").write_text("the old book")


def test_the_command_reads_a_pipe_and_prints_titles_but_not_file_names(folder, monkeypatch, capsys):
    data = Path("in.txt").read_bytes() + b"\n1.1\n"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert run_app(["book", "-o", "book.pdf", "--per-page", "4", "--paper", "Letter"]) == 0
    page = texts(Path("book.pdf").read_bytes())[1]
    assert "Ring" in page
    assert "stdin" not in page
    assert "puzzle 3 repeats puzzle 2" in capsys.readouterr().err
    assert run_app(["book", "in.txt", "-o", "book.pdf", "--no-names"]) == 0
    assert "Ring" not in texts(Path("book.pdf").read_bytes())[1]


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["3.3/.../3.3"], 1, "3.3/.../3.3: puzzle 3 has more than one solution."),
        (["--allow-disconnected"], 1, "in.txt:2: puzzle 1 (Ring) has more than one solution."),
        (["--timeout", "1e-9"], 3, "not proved unique"),
        (["3.3/.../3.3", "missing.txt"], 2, "missing.txt: "),
        (["--title", "\U0010fffd"], 2, "U+10FFFD"),
        (["-o", "in.txt"], 2, "this file is an input"),
        (["-o", "."], 2, "not a folder"),
    ],
)
def test_a_refused_book_changes_no_file(folder, capsys, arguments, code, message):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert run_app(["book", "in.txt", "-o", "book.pdf", *arguments]) == code
    assert message in capsys.readouterr().err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize("paper", ["a4", "6x9in"])
def test_a_byline_stands_with_its_puzzle(paper):
    puzzles = [replace(SEVEN, author="Zoë <b>"), RING]
    assert " ".join(texts(book(puzzles, paper=paper))).count("by Zoë <b>") == 1
    assert "Zoë" not in " ".join(texts(book(puzzles, paper=paper, bylines=False)))


def test_no_grid(run):
    def has_grid(*flags):
        assert run("book", "2.2/.../2.2", "-o", "book.pdf", *flags)[0] == 0
        page = pages(Path("book.pdf").read_bytes())[1]
        return b".85098 G" in page.get_contents().get_data()

    assert (has_grid(), has_grid("--no-grid")) == (True, False)


def test_a_book_for_the_screen_has_bookmarks():
    assert [mark.title for mark in PdfReader(io.BytesIO(book([RING]))).outline] == [
        "Puzzles",
        "Answers",
    ]
