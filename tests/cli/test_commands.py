"""solve, count and convert, and what all commands share."""

import json
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from bridges_sat import PuzzleError, parse, puzzle_io
from bridges_sat.cli.app import SECTIONS, app
from bridges_sat.formats import Entry
from tests.formats.samples import TEXT_FORMATS
from tests.programs import COMMAND, finished

UNIQUE, MULTIPLE, IMPOSSIBLE = "2.2/.../2.2", "3.3/.../3.3", "1.1/.../1.1"
SEVEN = "7x7m2:2a6a2a1g4a6c4i1a1h23c2b"
INSTANT = ("--timeout", "1e-9")


def test_solve_prints_the_grid_and_nothing_else(run):
    assert run("solve", UNIQUE) == (0, "2-2\n|.|\n2-2\n", "")
    assert run("solve", "1.1", "22/22")[1] == "1-1\n\n# wide\n2-2\n|.|\n2-2\n"


def test_a_second_solution_is_a_note_unless_first(run):
    assert "more than one" in run("solve", MULTIPLE)[2]
    assert run("solve", MULTIPLE, "--first")[::2] == (0, "")


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["solve", MULTIPLE, "--engine", "backtrack"], 0),
        (["solve", IMPOSSIBLE], 1),
        (["solve", IMPOSSIBLE, "--allow-disconnected"], 0),
        (["solve", UNIQUE, "--no-loops"], 1),
        (["solve", "3.3", "--max-bridges", "3"], 0),
        (["solve", UNIQUE, *INSTANT], 3),
        (["count", UNIQUE, *INSTANT], 3),
        (["count", IMPOSSIBLE], 0),
        (["solve", UNIQUE, IMPOSSIBLE], 1),
        (["solve", "1.@/1.1", UNIQUE, *INSTANT], 2),
        (["solve", "missing.txt"], 2),
        (["solve", UNIQUE, "--timeout", "nan"], 2),
        (["solve", UNIQUE, "--to", "tatham"], 2),
        (["solve", UNIQUE, "-o", "no/such/folder.txt"], 2),
        (["nonsense"], 2),
    ],
)
def test_exit_codes(run, arguments, code):
    assert run(*arguments)[0] == code


def test_json_has_one_object_for_each_puzzle_in_order(run):
    Path("tiny.txt").write_text("1.1\n")
    code, out, _ = run("solve", "--json", "tiny.txt", "1.@/1.1", MULTIPLE, IMPOSSIBLE)
    tiny, *rest = map(json.loads, out.splitlines())
    assert set(tiny.pop("stats")) >= {"seconds", "rounds", "cuts"}
    solutions = [[{"from": [0, 0], "to": [0, 2], "count": 1}]]
    assert tiny == {
        "name": "tiny.txt",
        "status": "unique",
        "solutions": solutions,
        "notes": [],
        "doubts": [],
    }
    seen = [(line["status"], len(line["solutions"])) for line in rest]
    assert seen == [("error", 0), ("multiple", 2), ("impossible", 0)]
    assert (code, "'@'" in rest[0]["error"]) == (2, True)


@pytest.mark.parametrize(
    "name", ["solve", "count", "verify", "fix", "check", "hint", "explain", "grade"]
)
def test_json_has_the_notes_that_stderr_has(run, monkeypatch, name):
    entry = Entry(parse(UNIQUE), None, "p.txt", "grid", ("It was read so.",))
    monkeypatch.setattr("bridges_sat.cli.inputs._read", lambda *_: iter([entry]))
    _, out, err = run(name, "p.txt", "--json")
    assert (json.loads(out)["notes"], err) == (["It was read so."], "p.txt: It was read so.\n")


def test_a_result_that_failed_keeps_its_notes(run, monkeypatch):
    entry = Entry(parse(UNIQUE), None, "p.txt", "grid", ("It was read so.",))
    monkeypatch.setattr("bridges_sat.cli.inputs._read", lambda *_: iter([entry]))
    monkeypatch.setattr("bridges_sat.cli.commands.grade.grade", Mock(side_effect=PuzzleError("no")))
    line = json.loads(run("grade", "p.txt", "--json")[1])
    assert (line["status"], line["notes"]) == ("error", ["It was read so."])


@pytest.mark.parametrize(
    "line",
    [["solve", "missing.txt"], ["audit", "missing.json"], ["generate"], ["trails", "0123456789"]],
)
def test_json_has_empty_notes_where_no_puzzle_was_read(run, line):
    assert json.loads(run(*line, "--json")[1])["notes"] == []


def test_count(run):
    assert run("count", MULTIPLE) == (0, "2\n", "")
    assert run("count", MULTIPLE, "--limit", "1")[:2] == (0, "at least 1\n")
    line = json.loads(run("count", UNIQUE, "--allow-disconnected", "--json")[1])
    assert (line["count"], line["exact"]) == (3, True)


def test_a_flag_overrides_only_its_own_rule(run):
    out = run("convert", "3x3m3L:1a2e1", "--max-bridges", "4")[1]
    rules = parse(out).rules
    assert (rules.max_bridges, rules.allow_loops) == (4, False)


@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_convert_writes_a_batch_that_reads_back(run, format):
    assert run("convert", "2.2/.../2.2", "1.2/.../..1", "--to", format, "-o", "out")[0] == 0
    assert puzzle_io.load("out") == [parse("2.2/.../2.2"), parse("1.2/.../..1")]


def test_the_suffix_chooses_the_format(run):
    starts = {"a.svg": b"<", "a.png": b"\x89PNG", "a.cnf": b"c ", "a.json": b"{", "a.txt": b"2.6"}
    for name, start in starts.items():
        assert run("convert", SEVEN, "-o", name) == (0, "", "")
        assert Path(name).read_bytes().startswith(start)


def test_a_batch_of_pictures_needs_a_folder(run):
    assert "FOLDER/" in run("solve", UNIQUE, SEVEN, "-o", "both.svg")[2]
    assert run("solve", UNIQUE, SEVEN, "--to", "svg", "-o", "out/")[0] == 0
    assert [path.name[:4] for path in sorted(Path("out").glob("*.svg"))] == ["0001", "0002"]


def titled(*titles):
    lines = [json.dumps(puzzle_io.to_json(parse("1.1")) | {"name": title}) for title in titles]
    Path("in.jsonl").write_text("\n".join(lines))
    return "in.jsonl"


@pytest.mark.parametrize("jobs", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_files_in_a_folder_are_named_by_title_safely_and_apart(run, jobs):
    names = {
        "Monday": "Monday",
        "monday!": "monday-2",
        "Monday 2": "Monday-2-2",
        "../../up: a/b": "up-a-b",
        "NUL": "NUL-puzzle",
        "***": "0006-in-6",
        "पहेली 橋": "पहेली-橋",
        "x" * 300: "x" * 60,
    }
    line = ["convert", titled(*names), UNIQUE, "--to", "svg", "-o", "out/", "--jobs", jobs]
    for _ in range(2):
        assert run(*line) == (0, "", "")
        assert {path.stem for path in Path("out").iterdir()} == {*names.values(), "0009-2"}


def test_a_title_replaces_another_file_only_if_forced(run):
    Path("notes.txt").write_text("mine")
    assert "notes-2.txt" in run("solve", titled("notes"), "-o", ".")[2]
    assert (Path("notes.txt").read_text(), Path("notes-2.txt").read_text()) == ("mine", "1-1\n")
    assert run("solve", "in.jsonl", "-o", ".", "--force")[0] == 0
    assert Path("notes.txt").read_text() == "1-1\n"


def test_an_input_is_not_written_over_unless_forced(run):
    Path("in").mkdir()
    Path("in/p.txt").write_text("1.1\n")
    for source in ("in/p.txt", "in"):
        assert run("solve", source, "-o", "in/../in/p.txt")[0] == 2
    assert Path("in/p.txt").read_text() == "1.1\n"
    assert run("solve", "in/p.txt", "-o", "in/p.txt", "--force")[0] == 0
    assert Path("in/p.txt").read_text() == "1-1\n"


def test_a_failure_leaves_the_output_as_it_was(run):
    Path("p.txt").write_text(before := "1.1\n\n1.2\n")
    assert run("solve", IMPOSSIBLE, "-o", "p.txt")[0] == 1
    assert run("solve", "p.txt", "-o", "p.txt", "--force")[0] == 2
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("p.txt", before)]


def test_a_folder_is_read_by_name_and_each_puzzle_is_named(run):
    Path("in/deep").mkdir(parents=True)
    files = {"b.txt": "1.1\n\n2.2\n", "deep/c": "1.2\n", "a": SEVEN, ".x": "?!", "LICENSE": "MIT"}
    for name, text in files.items():
        Path("in", name).write_text(text)
    out = run("count", "in")[1].replace("\\", "/")
    assert out == "in/a: 1\nin/b.txt:1: 1\nin/b.txt:3: 1\nin/deep/c: 0\n"


def test_standard_input_is_the_default():
    assert finished(*COMMAND, "solve", text="1.1\n").stdout == "1-1\n"


@pytest.mark.parametrize("name", [name for section in SECTIONS.values() for name in section])
def test_every_help_has_examples(run, name):
    code, out, _ = run(name, "--help")
    assert code == 0
    assert f"bridges-sat {name}" in out.partition("Example")[2]


@pytest.mark.parametrize("name", [name for section in SECTIONS.values() for name in section])
def test_no_flag_of_a_command_clashes_with_a_shared_one(name):
    flags = [flag for parameter in app.get_command(None, name).params for flag in parameter.opts]
    assert sorted(flags) == sorted(set(flags))


def test_help_and_convert_load_no_solver():
    lines = [["--help"], ["solve", "--help"], ["verify", "--help"]]
    lines += [["convert", SEVEN, "--to", to] for to in (*TEXT_FORMATS, "svg")]
    script = (
        "import sys; from bridges_sat.cli.app import run_app\n"
        f"for line in {lines!r}: run_app(line)\n"
        "print('loaded:', sorted({'networkx', 'pysat', 'PIL', 'tqdm'} & set(sys.modules)))"
    )
    assert finished(sys.executable, "-c", script).stdout.endswith("loaded: []\n")


def test_a_missing_extra_gives_the_command_that_installs_it(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL", None)
    code, _, err = run("solve", UNIQUE, "-o", "a.png")
    assert (code, "pip install" in err, "[print]" in err) == (2, True, True)


def test_a_suffix_that_promises_something_else_is_refused(run):
    assert run("solve", UNIQUE, "-o", "a.jpg")[0] == 2
    assert not list(Path().iterdir())


def test_convert_keeps_a_title(run):
    Path("p.txt").write_text("Monday\n1.1\n")
    assert run("convert", "p.txt")[1] == "# name: Monday\n1.1\n"


@pytest.mark.parametrize("flags", [("--certificate", "in/made/"), ("-o", "in/made/")])
def test_what_is_written_inside_an_input_folder_is_not_read_back(run, flags):
    Path("in").mkdir()
    Path("in/p.txt").write_text("1.1\n")
    assert [run("verify", "in", *flags)[0] for _ in range(2)] == [0, 0]
    assert len(list(Path("in/made").iterdir())) == 1


def test_running_out_of_memory_is_unknown(run, monkeypatch):
    monkeypatch.setattr("bridges_sat.cli.commands.verify.verify", Mock(side_effect=MemoryError))
    code, out, _ = run("verify", UNIQUE, "--json")
    assert (code, json.loads(out)["status"]) == (3, "unknown")


def test_a_fault_does_not_exit_with_a_verdicts_code():
    script = "from bridges_sat.cli import main; from bridges_sat.cli.commands import solve\n"
    script += "solve.Run = None; main()"
    assert finished(sys.executable, "-c", script, "solve", UNIQUE).returncode == 70
