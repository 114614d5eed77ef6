import io
import re
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest
from pypdf import PdfReader

from bridges_sat import Answer, generate, verify
from bridges_sat.drawing import fonts
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle, Rules
from bridges_sat.publish import how_to_play
from bridges_sat.publish.book import book, printable
from bridges_sat.publish.paper import Paper
from bridges_sat.publish.words import ENGLISH
from tests.boards import board
from tests.programs import missing
from tests.publish.printed import margins, pages, texts
from tests.publish.test_press import broken_rules

PIXEL = 1 / 144
EASY = board("2.6.2.1/......./4.6...4/......./..1.1../......2/3...2..")
MEDIUM = board("2.2/.../2.2")


def pair(side):
    return Puzzle(side, side, [(0, 0, 1), (0, side - 1, 1)])


def numbers(text):
    return [int(n) for n in re.findall(r"(\d+) (?:easy|medium|hard|expert), \d+×", text)]


@pytest.fixture(scope="module")
def hundred():
    kinds = [(11, "hard"), (7, "easy"), (9, "medium"), (7, "easy")]
    puzzles = [generate(n, n, difficulty=d, seed=seed) for seed in range(25) for n, d in kinds]
    return book(puzzles, title="Winter", author="Harbour Press", paper="6x9in", sort=True)


@pytest.mark.slow
def test_a_hundred_puzzles_meet_the_printers_rules_in_black_ink(hundred):
    assert broken_rules(hundred, 6, 9) == []
    for page in pages(hundred):
        assert not re.search(rb" (rg|RG)\s", page.get_contents().get_data())


@pytest.mark.slow
def test_a_hundred_puzzles_have_mirrored_margins(hundred):
    full = 0
    for number, sides in enumerate(margins(hundred), 1):
        if sides:
            left, top, right, bottom = sides
            inside, outside = (left, right) if number % 2 else (right, left)
            assert inside >= 0.625 - PIXEL
            assert min(outside, top, bottom) >= 0.5 - PIXEL
            full += (inside, outside) == pytest.approx((0.625, 0.5), abs=1.5 * PIXEL)
    assert full > 0.7 * len(pages(hundred))


@pytest.mark.slow
def test_the_front_matter_and_the_sections(hundred):
    title, rights, contents, rules, *_ = every = texts(hundred)
    assert title == "Winter 100 puzzles: 50 easy, 25 medium, 25 hard Harbour Press"
    assert "Copyright © Harbour Press. All" in rights
    assert "An example" in rules
    listed = re.findall(r"(Easy|Medium|Hard|Answers) ([\d–]*)[ .]+(\d+)", contents)
    assert [each[1] for each in listed] == ["1–50", "51–75", "76–100", ""]
    for name, span, page in listed:
        assert int(page) % 2
        assert every[int(page) - 1] == f"{name} {span}".strip()
    assert numbers(" ".join(every)) == list(range(1, 101))
    assert [len(numbers(every[int(page)])) for _, _, page in listed[:3]] == [4, 2, 2]
    assert PdfReader(io.BytesIO(hundred)).metadata.author == "Harbour Press"


@pytest.mark.parametrize(
    ("count", "least"), [(150, 0.375), (151, 0.5), (301, 0.625), (501, 0.75), (701, 0.875)]
)
def test_the_gutter_suits_the_page_count(count, least):
    assert Paper("6x9in", None, None, False).frame(count).inside == 72 * (least + 0.25)


@pytest.mark.slow
def test_a_thick_book_is_set_with_its_wider_gutter():
    data = book([pair(3)] * 140, paper="6x9in", per_page=1)
    assert len(pages(data)) > 150
    assert list(margins(data))[6][0] == pytest.approx(0.75, abs=PIXEL)


@pytest.mark.parametrize("paper", ["90x110mm", "9x6in", "4.25x6.87in", "10cm x 30cm", "a4"])
@pytest.mark.slow
def test_no_ink_leaves_the_margins(paper, tmp_path):
    long = "Donaudampfschifffahrtsgesellschaft ÅÉ " * 4
    words = tmp_path / "long.toml"
    english = tomllib.loads(ENGLISH.read_text("utf-8"))
    lines = [
        f"{k} = {[long] * len(v) if isinstance(v, list) else long!r}" for k, v in english.items()
    ]
    words.write_text("\n".join(lines), "utf-8")
    puzzles = [replace(EASY, name=long, author=long), MEDIUM, board("3.?", Rules(3)), pair(15)]
    data = book(
        puzzles, paper=paper, margin="10mm", gutter="15mm", words=words, names=True, sort=True
    )
    for number, sides in enumerate(margins(data), 1):
        if sides:
            assert min(sides) >= 10 / 25.4 - 1.5 * PIXEL, number
            assert sides[0 if number % 2 else 2] >= 15 / 25.4 - 1.5 * PIXEL, number


def test_a_large_puzzle_costs_only_its_own_page():
    every = texts(book([EASY] * 6 + [pair(25)] + [EASY] * 7))
    assert [len(numbers(text)) for text in every if numbers(text)] == [6, 1, 6, 1]


def test_each_grade_can_have_its_own_number_a_page():
    every = texts(book([MEDIUM, EASY] * 4, per_page={"easy": 2, "medium": 4}, sort=True))
    heads = [(text.split()[1], numbers(text)) for text in every[1:4]]
    assert heads == [("Easy", [1, 2]), ("Easy", [3, 4]), ("Medium", [5, 6, 7, 8])]


def test_the_order_is_kept_unless_it_is_sorted():
    contents = texts(book([MEDIUM, EASY, MEDIUM], paper="6x9in"))[2]
    assert "Puzzles 1–3" in contents
    assert re.search("Medium 1 .* Easy 2–3", texts(book([MEDIUM, EASY, EASY], paper="6x9in"))[2])


def test_the_worked_example_is_its_only_solution():
    result = verify(how_to_play.EXAMPLE)
    drawn = Answer(bridge for _, bridges in how_to_play.STEPS for bridge in bridges)
    assert result.status == "unique"
    assert result.solutions[0].bridges == drawn.bridges


@pytest.mark.parametrize("paper", ["a4", "6x9in"])
def test_every_word_can_be_replaced(paper, tmp_path):
    english = tomllib.loads(ENGLISH.read_text("utf-8"))
    lines = [
        f"{k} = {['ÿ'] * len(v) if isinstance(v, list) else 'ÿ'!r}" for k, v in english.items()
    ]
    (tmp_path / "words.toml").write_text("\n".join(x for x in lines if x[:6] != "author"), "utf-8")
    puzzles = [EASY, MEDIUM, board("3.?", Rules(3, False, False)), board("1.1", Rules(1, False))]
    text = " ".join(texts(book(puzzles, paper=paper, words=tmp_path / "words.toml", sort=True)))
    assert "ÿ" in text
    assert not re.findall("[A-Za-z]+", text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b'answer = "x"', "Did you mean 'answers'"),
        (b"answers = 3", "answers must be text"),
        (b"[answers]\nx = 1", "answers must be text"),
        (b'steps = ["a"]', "one for each of the 4"),
        (b'copyright = "{year}"', r"has \{year\}, but takes \{title\} and \{author\}"),
        (b"answers = Hi", "not TOML.*line 1"),
        (b'answers = "L\xf6sungen"', "not UTF-8"),
    ],
)
def test_bad_words(text, message, tmp_path):
    (tmp_path / "words.toml").write_bytes(text)
    with pytest.raises(PuzzleError, match=f"words.toml: .*{message}"):
        book([EASY], words=tmp_path / "words.toml")


def test_margins_that_a_printer_would_refuse_are_noted():
    notes = []
    book([EASY], paper="6x9in", gutter="5mm", margin="5mm", note=notes.append)
    assert re.search("gutter of 0.375in.*margins of 0.25in", " ".join(notes))
    notes.clear()
    book([EASY], margin="5mm", note=notes.append)
    assert notes == []


def test_one_title_may_need_several_fonts():
    if not {"DejaVuSans.ttf", "ipag.ttf"} <= {path.name for path in fonts.installed()}:
        missing("DejaVu Sans or IPAGothic is not installed")
    title = "橋をかけろ ☕\ufe0f 😀"
    assert printable(title) == ("橋をかけろ ☕ 😀", None)
    assert texts(book([EASY], title=title))[0].replace(" ", "").startswith("橋をかけろ☕")


def test_a_title_can_go_on_without_what_no_font_has(monkeypatch):
    monkeypatch.setattr(fonts, "installed", list)
    title, note = printable("Golden 🌉 Gate")
    assert title == "Golden Gate"
    assert "U+1F309" in note


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--paper 6x9", "such as 6x9in"),
        ("--paper 6x9mm", "larger paper"),
        ("--paper 0x0in", "larger paper"),
        ("--margin 1", "margin must be a length"),
        ("--gutter -1in", "gutter must be a length"),
        ("--margin 5in", "smaller margins"),
        ("--per-page easy=3", "'3' is not one of"),
        ("--per-page soft=2", "a grade must be"),
        ("--words none.toml", "none.toml"),
        ("--font NoSuchFont", "no installed font"),
    ],
)
def test_bad_flags(run, flags, message):
    code, _, error = run("book", "1.1", "-o", "book.pdf", *flags.split())
    assert (code, Path("book.pdf").exists()) == (2, False)
    assert message in error


def test_the_command_makes_a_paperback(run):
    flags = ["--paper", "148X210MM", "--per-page", "easy=1, medium=2", "--author", "Acme Ltd."]
    code, _, error = run("book", "1.2/.../..1", "2.1/.../1..", "-o", "book.pdf", *flags)
    assert code == 0
    assert "2.1/.../1..: puzzle 2 repeats puzzle 1 (1.2/.../..1), turned or mirrored." in error
    assert "© Acme Ltd. All" in texts(Path("book.pdf").read_bytes())[1]
