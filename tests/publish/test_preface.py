import re
import textwrap
from pathlib import Path

import pytest

from bridges_sat.publish.book import book
from bridges_sat.publish.preface import read_preface
from tests.boards import board
from tests.publish.printed import texts

WORDS = "Zoë’s café has “puzzles” on every table, and a pencil by each. " * 3 + "Enjoy."  # noqa: RUF001
SIGNATURE = ["Ann Editor", "Oslo"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("columns", [72, 1000])
def test_a_file_as_people_save_it(tmp_path, encoding, newline, columns):
    body = textwrap.fill(WORDS, columns)
    text = "\n".join(["", body, "", " ", body, "", *SIGNATURE, ""])
    (tmp_path / "preface.txt").write_text(text, encoding, newline=newline)
    assert read_preface(tmp_path / "preface.txt") == [[WORDS], [WORDS], SIGNATURE]


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["a4", "6x9in"])
def test_a_long_preface_is_printed_whole_before_the_puzzles(tmp_path, paper):
    words = [f"w{n}w" for n in range(1200)]
    (tmp_path / "preface.txt").write_text(" ".join(words))
    every = texts(book([board("1.1")], paper=paper, preface=tmp_path / "preface.txt"))
    assert re.findall(r"w\d+w", " ".join(every).split("easy, 3×1")[0]) == words
    if paper == "6x9in":
        assert re.search(r"Preface[ .]+5 ", every[2])
        assert "w0w" in every[4]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b" \n", "is empty"),
        (b"PK\x03\x04\x14\x00\x06\x00\x08\x00\x00\x00!", "must be plain text"),
        (b"{\\rtf1\\ansi Hello}", "must be plain text"),
        ("é ".encode() * 60_000, "at most 100,000 characters"),
        ("Hello \U0010fffd".encode(), "the preface has U+10FFFD"),
    ],
    ids=["empty", "docx", "rtf", "long", "no font"],
)
def test_a_bad_preface(run, data, message):
    Path("preface.txt").write_bytes(data)
    code, _, error = run("book", "1.1", "--preface", "preface.txt", "-o", "book.pdf")
    assert (code, Path("book.pdf").exists()) == (2, False)
    assert message in error


def test_the_book_is_not_written_over_its_preface(run):
    Path("preface.txt").write_text("Hello")
    assert run("book", "1.1", "--preface", "preface.txt", "-o", "preface.txt")[0] == 2
    assert Path("preface.txt").read_text() == "Hello"
