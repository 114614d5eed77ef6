"""Each format is declared once, and each regular expression has a name and an example."""

import ast
from importlib import import_module

import pytest

from bridges_sat import formats
from bridges_sat.cli.app import run_app
from bridges_sat.formats import catalog
from bridges_sat.formats.format import Format
from bridges_sat.support.patterns import LazyPattern
from tests.programs import ROOT

SOURCES = [
    path
    for path in (ROOT / "bridges_sat").rglob("*.py")
    if path.parent.name in ("formats", "text") or "support.patterns" in path.read_text("utf-8")
]


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_every_pattern_is_named_and_finds_its_examples(path):
    name = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    values = list(vars(import_module(name)).values())
    values += [inner for value in values if isinstance(value, dict) for inner in value.values()]
    for found in values:
        if isinstance(found, LazyPattern):
            assert found.examples, found.pattern
            assert all(map(found.search, found.examples)), found.pattern
    calls = [n for n in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(n, ast.Call)]
    assert [call.lineno for call in calls if ast.unparse(call.func).startswith("re.")] == []


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.JSON", b"{"), ("a.txt", b"1.1"), ("a.has", b"3 1 2"), ("a.cnf", b"c "), ("a.svg", b"<")],
)
def test_the_suffix_chooses_the_format(tmp_path, name, start):
    assert run_app(["convert", "1.1", "-o", str(tmp_path / name)]) == 0
    assert (tmp_path / name).read_bytes().startswith(start)


def test_a_format_may_join_many_puzzles_into_one_file(tmp_path, monkeypatch):
    joined = Format("svg", "", write=lambda puzzle: str(puzzle.width), join="+".join)
    monkeypatch.setattr(catalog, "FORMATS", (joined, *catalog.FORMATS))
    assert formats.write(formats.parse("1.1"), "svg") == "3"
    assert run_app(["convert", "1.1", "1..1", "--to", "svg", "-o", str(tmp_path / "all")]) == 0
    assert (tmp_path / "all").read_text() == "3+4"
    assert run_app(["convert", "1.1", "1..1", "--to", "svg", "-o", f"{tmp_path}/each/"]) == 0
    assert [path.read_text() for path in sorted(tmp_path.glob("each/*"))] == ["3", "4"]


def test_an_option_of_another_format_is_refused():
    with pytest.raises(TypeError, match="no option 'width'"):
        formats.write(formats.parse("1.1"), "csv", width=3)
