"""Files of many puzzles, the limits, and the functions round the readers."""

import io
import pickle
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest

from bridges_sat import puzzle_io as formats
from bridges_sat.cli.inline import looks_inline
from bridges_sat.formats import answer_for
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Rules
from bridges_sat.model.solution import Answer
from tests.boards import SHARED, board, needs_shared
from tests.formats.samples import TEXT_FORMATS, drawn, entry, error, items

ROOT = Path(__file__).parents[2]


def test_each_puzzle_has_its_line_and_a_bad_one_costs_only_itself():
    text = "1.1\n...\n...\n\nSecond\n2.2\n..\n\n3x3:1a1f\njunk\nhashi/3/1/1g1\n\nLast\n22\n22\n"
    read = items(text)
    assert [getattr(item, "label", None) or item.line for item in read] == [
        *("p.txt:1", 7, "p.txt:9", 10, "p.txt:11", "p.txt:14")
    ]
    assert [read[0].puzzle.name, read[-1].puzzle.name] == ["p.txt:1", "Last"]
    assert [str(item) for item in pickle.loads(pickle.dumps(read))] == list(map(str, read))


def test_a_rules_line_below_its_puzzle_is_not_lost_in_silence():
    assert "no puzzle follows" in items("1.1\n# rules: no-loops")[1].message


def test_parse_and_load(tmp_path):
    assert formats.parse("1.1", rules=Rules(3)) == board("1.1", Rules(3))
    with pytest.raises(PuzzleError, match="more than one puzzle"):
        formats.parse("1.1\n\n2.2")
    path = tmp_path / "two.txt"
    path.write_text("1.1\n\n2.2")
    assert [puzzle.name for puzzle in formats.load(path)] == [f"{path}:1", f"{path}:3"]
    path.write_text("1..1\n\n2.2\n2.z")
    with pytest.raises(PuzzleError) as raised:
        formats.load(path)
    assert (raised.value.source, raised.value.line, raised.value.column) == (str(path), 4, 3)
    (missing,) = formats.read_file(tmp_path / "none")
    assert "can't read this file" in missing.message


def test_an_answer_must_be_on_the_same_board():
    puzzle = board("1.1", Rules(3))
    assert answer_for(puzzle, entry("1=1")) == Answer([((0, 0), (0, 2), 2)])
    assert answer_for(puzzle, entry("1.1")) == Answer()
    with pytest.raises(PuzzleError, match="at row 1, column 3 the answer has the clue 2"):
        answer_for(puzzle, entry("1=2"))
    with pytest.raises(PuzzleError, match="the answer is 4 wide"):
        answer_for(puzzle, entry("1==1"))


def test_what_a_format_cannot_hold_is_refused():
    puzzle = board(".1./1.1/.1.")
    crossing = Answer([((0, 1), (2, 1), 1), ((1, 0), (1, 2), 1)])
    assert entry(formats.write(puzzle, "pzprv3", crossing)).answer == crossing
    for format, answer, message in [
        ("grid", crossing, "it crosses another"),
        ("has", crossing, "holds no bridges"),
        ("json", Answer([((0, 1), (1, 0), 1)]), "no lane runs"),
        ("grid", Answer([((1, 0), (1, 2), 5)]), "1 to 4 bridges"),
        ("pzprv3", Answer([((1, 0), (1, 2), 3)]), "at most 2"),
    ]:
        with pytest.raises(PuzzleError, match=message):
            formats.write(puzzle, format, answer)
    with pytest.raises(PuzzleError, match="can't hold the clue 17"):
        formats.write(formats.parse("17,0,1"))


def test_an_inline_puzzle_differs_from_a_mistyped_path():
    inline = "1.1 ?.? 22/22 2.2/.z./2.2 .1./1.1/.1. 3x3:1a1f 3x3#1 hashi/3/1/1g1 b2c3b4a3 a://b"
    paths = "a.txt 12.txt 1.has 7x7 7x7.txt data/1 puzzle1 p1 ./x ../1 /tmp/1.1 dir/ run/n10"
    assert [word for word in (inline + " " + paths).split() if looks_inline(word)] == (
        inline.split()
    )


@pytest.mark.parametrize("data", [b"\x00\x01\x02\x03\x04", b"PK\x03\x04", b"1.1\n\x00"])
def test_a_binary_file(data):
    (item,) = formats.read_stream(io.BytesIO(data), "p.bin")
    assert "binary file" in item.message


PAST_A_LIMIT = {
    "99999x99999:a": "each side must be 1 to 2,000",
    "hashi/99999/99999/1": "each side must be 1 to 2,000",
    "99999 99999 1\n1 0 1 0": "each side must be 1 to 2,000",
    "begin\nsize 99999\nproblem\n1 - 1\nend": "each side must be 1 to 2,000",
    "pzprv3\nhashikake\n99999\n99999\n1 . 1": "each side must be 1 to 2,000",
    '{"version": 1, "width": 99999, "height": 99999}': "each side must be 1 to 2,000",
    "1" + "." * 2000: "each side must be 1 to 2,000",
    "1.\n" * 2001: "each side must be 1 to 2,000",
    "1.\n" * 200_000: "over 2,000 cells high",
    "1,0," * 2000: "each side must be 1 to 2,000",
    "1." * 3_000_000: "longer than any board",
    ("1" * 500 + "\n") * 501: "more than 250,000 islands",
    "500x501:" + "1" * 250_500: "more than 250,000 islands",
    "hashi/500/501/" + "1" * 250_500: "more than 250,000 islands",
    "[" * 100_000 + "]" * 100_000: "nested too deeply",
    '{"a":' * 100_000 + "1" + "}" * 100_000: "nested too deeply",
    '{"a": [' + "[]," * 3_000_000 + "[]]}": "more than the largest board needs",
}


@pytest.mark.slow
@pytest.mark.parametrize("text", PAST_A_LIMIT, ids=range(len(PAST_A_LIMIT)))
def test_limits(text):
    assert PAST_A_LIMIT[text] in error(text)


def test_a_board_at_the_limit_is_read():
    assert entry("1" + "." * 1999).puzzle.width == 2000
    assert entry("# wide\n1" + "." * 3998).puzzle.width == 2000
    assert entry("# wide\n1\n" + ".\n" * 3998).puzzle.height == 2000


def test_input_over_64_mib(tmp_path):
    path = tmp_path / "large.txt"
    with path.open("wb") as file:
        file.truncate((64 << 20) + 1)
    (item,) = formats.read_file(path)
    assert "over the limit of 64 MiB" in item.message

    class EndlessPipe:
        def read(self, size):
            return b"# " + b"." * size + b"\n"

    (item,) = formats.read_stream(EndlessPipe(), "-")
    assert "over the limit of 64 MiB" in item.message


@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_reading_does_not_run_ahead(format):
    text = formats.write(board("2.2/.../2.2"), format) + formats.format_named(format).gap
    stream = io.BytesIO(text.encode() * 50_000)
    read = formats.read_stream(stream, "-")
    assert [drawn(next(read)) for _ in range(10)] == ["2.2/.../2.2"] * 10
    assert stream.tell() < 100_000


@pytest.mark.slow
def test_what_has_been_read_is_let_go():
    stream = io.BytesIO((b"# " + b"." * 5000 + b"\n3x3:1a1f\n") * 2000)
    formats.parse("3x3:1a1f")
    tracemalloc.start()
    count = sum(isinstance(item, formats.Entry) for item in formats.read_stream(stream, "-"))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 2000
    assert peak < stream.tell() / 10


def test_a_clean_grid_loads_no_solver_and_no_drawing():
    code = "import sys, bridges_sat.puzzle_io as f; f.parse('1.1'); print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    loaded = {name.rpartition(".")[2] for name in run.stdout.split()}
    assert "grid" in loaded
    assert not loaded & {"pysat", "sat", "api", "networkx", "drawing", "PIL", "numpy"}


@needs_shared
def test_every_shared_sample_is_the_same_puzzle():
    folder = SHARED / "formats"
    solved = entry((folder / "sample.solved.txt").read_text())
    for path in folder.iterdir():
        (read,) = formats.read_file(path)
        carries = "solved" in path.name or path.suffix == ".janko"
        assert (read.puzzle, read.notes) == (solved.puzzle, ()), path
        assert read.answer == (solved.answer if carries else None), path


@needs_shared
def test_we_write_what_the_real_programs_wrote():
    solved = entry((SHARED / "formats" / "sample.solved.txt").read_text())
    for name, format, answer in [
        ("sample.tatham-id", "tatham", None),
        ("sample.url", "puzzlink", None),
        ("sample.solved.pzprv3", "pzprv3", solved.answer),
        ("sample.janko", "janko", solved.answer),
    ]:
        expected = (SHARED / "formats" / name).read_text()
        assert formats.write(solved.puzzle, format, answer) == expected
