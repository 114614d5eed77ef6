"""Rules lines, authors and prose."""

import json

import pytest

from bridges_sat import ReadingWarning, load, parse, puzzle_io, write
from bridges_sat.cli.app import run_app
from bridges_sat.model.puzzle import Rules
from tests.formats.samples import drawn, entry, error, items

GRID = "2.2\n...\n2.2\n"
NO_LOOPS = Rules(allow_loops=False)


@pytest.mark.parametrize(
    "line",
    [
        *("# rules no-loops", "# rule: no-loops", "# rules = no-loops", "#RULES:no_loops"),
        *("// rules: no loops", "% rules: no-loops", "# no-loops", "# rulse: no-loops"),
        *("Rules: no-loops", "# rules: --no-loops", "# rules: no-loops,,"),
    ],
)
def test_a_rules_line_in_any_spelling(line):
    assert entry(f"{line}\n{GRID}").puzzle.rules == NO_LOOPS


@pytest.mark.parametrize(
    "line",
    [
        "# rules no-loop",
        "# rule: loops are not allowed here",
        "// rules: max-bridges",
        "# rules: x",
    ],
)
def test_a_comment_that_only_tries_to_set_rules_is_refused(line):
    assert "is not a rule" in error(f"{line}\n{GRID}")


@pytest.mark.parametrize(
    "line", ["% rules", "% rule: no crossing", "# a puzzle with no loops in it"]
)
def test_other_comments_set_no_rule(line):
    assert entry(f"{line}\n{GRID}").puzzle.rules == Rules()


def test_a_rules_line_that_stands_apart_at_the_head_holds_for_all():
    lines = ["# rules: no-loops\n\n", "# rules: max-bridges=3\n", "# rules: classic\n", ""]
    text = "\n".join(line + GRID for line in lines)
    expected = [NO_LOOPS, Rules(3, allow_loops=False), Rules(), NO_LOOPS]
    assert [read.puzzle.rules for read in items(text)] == expected
    assert {read.puzzle.rules for read in items(text, rules=Rules(1))} == {Rules(1)}


def test_the_only_rules_line_directly_on_the_first_of_several_is_refused():
    text = f"# rules: no-loops\n{GRID}\n{GRID}\n"
    refusal = items(text)[-1]
    assert (refusal.line, "blank line below it" in refusal.message) == (1, True)
    assert [read.puzzle.rules for read in items(text, format="grid")] == [NO_LOOPS, Rules()]
    later = items(f"{text}# rules: no-loops\n{GRID}")
    assert [read.puzzle.rules for read in later] == [NO_LOOPS, Rules(), NO_LOOPS]


def test_the_commands_never_write_that(capsys):
    assert run_app(["convert", "3x3m2L:2a2c2a2", "1.1", "2.2"]) == 0
    assert [read.puzzle.rules for read in items(capsys.readouterr().out)] == [
        *(NO_LOOPS, Rules(), Rules())
    ]


def test_an_author_goes_wherever_the_name_does(tmp_path, capsys):
    text = f"# name: Monday\n# author: Zoë Ray\n{GRID}"
    puzzle = parse(text)
    assert (puzzle.name, puzzle.author) == ("Monday", "Zoë Ray")
    assert write(puzzle, named=True) == text
    assert parse(write(puzzle, "json")).author == "Zoë Ray"
    assert "author" not in json.loads(write(parse(GRID), "json"))
    for other in (
        "# author: Ann\n3x3:1a1f",
        "begin\nauthor Ann\nproblem\n1 - 1\nend",
        '{"author": "Ann", "grid": [[1, 0, 1], [0, 0, 0]]}',
    ):
        assert parse(other).author == "Ann"
    (tmp_path / "p.txt").write_text(f"# author: Ann\n{GRID}\n{GRID}")
    assert run_app(["convert", str(tmp_path / "p.txt")]) == 0
    assert capsys.readouterr().out == f"# author: Ann\n{GRID}\n{GRID}"


def test_prose_is_passed_over_with_a_note():
    text = (
        f"Dear editor,\n\nNote: here is one (I hope\n\n{GRID}\nBest wishes\nhttps://example.org/me"
    )
    read = entry(text)
    assert (drawn(read), read.line, read.source) == ("2.2/.../2.2", 5, "p.txt")
    assert [note.split(" hold")[0] for note in read.notes] == ["lines 1 to 3", "lines 9 to 10"]


def test_parse_and_load_give_their_notes_as_warnings(tmp_path):
    with pytest.warns(ReadingWarning, match="spaces were read as water") as caught:
        parse("1 1")
    assert caught[0].filename == __file__
    (tmp_path / "below").mkdir()
    (tmp_path / "a.txt").write_text(GRID)
    (tmp_path / "below" / "b.txt").write_text("1 1")
    (tmp_path / "README.md").write_text("Two puzzles.")
    with pytest.warns(ReadingWarning, match=r"b\.txt: spaces"):
        assert [puzzle.width for puzzle in load(tmp_path)] == [3, 3]


@pytest.mark.parametrize(("format", "name"), [("dimacs", "DIMACS"), ("svg", "SVG")])
def test_what_we_only_write_is_refused_by_name(format, name):
    assert f"this is {name}" in error(puzzle_io.write(parse(GRID), format))
