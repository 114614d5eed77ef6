"""Imports point down the layout in docs/design.md, never up."""

import ast
import re
from functools import cache

import pytest

from tests.programs import ROOT

PACKAGE = ROOT / "bridges_sat"
TABLE = (ROOT / "docs" / "design.md").read_text(encoding="utf-8").split("## Layout")[1]
LAYERS = [re.findall(r"`(\w+)/?`", row) for row in re.findall(r"^\| (`.*?) \|", TABLE, re.M)]
DEPTH = {part: depth for depth, parts in enumerate(LAYERS) for part in parts}
SOURCES = {path.relative_to(PACKAGE).as_posix(): path for path in PACKAGE.rglob("*.py")}


@cache
def nodes(name):
    return list(ast.walk(ast.parse(SOURCES[name].read_text(encoding="utf-8"))))


def imports(name):
    return imports_among(nodes(name))


def imports_among(found):
    """By statement, and by any string that names a module of ours."""
    for node in found:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Constant) and re.match(r"bridges_sat\.\w", str(node.value)):
            yield node.value


def part_of(name):
    return name.split("/")[0].removesuffix(".py")


def parts_used(name):
    return {i.split(".")[1] for i in imports(name) if i.startswith("bridges_sat.")} - {
        part_of(name)
    }


def test_the_table_names_every_part():
    assert set(DEPTH) == set(map(part_of, SOURCES))


@pytest.mark.slow
def test_imports_point_down():
    upward = [
        (name, used)
        for name in SOURCES
        for used in parts_used(name)
        if DEPTH[used] <= DEPTH[part_of(name)]
    ]
    assert upward == []


def test_an_import_by_string_is_seen():
    source = 'import_module("bridges_sat.display"), import_module(f"bridges_sat.cli.{name}")'
    found = imports_among(ast.walk(ast.parse(source)))
    assert sorted(found) == ["bridges_sat.cli.", "bridges_sat.display"]


def test_no_other_file_imports_by_a_computed_name():
    """The first loads a command's module, and the second a library, off the clock."""
    loaders = {"import_module", "__import__"}
    users = {
        name
        for name in SOURCES
        for node in nodes(name)
        if {getattr(node, "id", None), getattr(node, "attr", None)} & loaders
    }
    assert users == {"cli/app.py", "support/deadline.py"}


def test_only_their_commands_import_the_companions():
    users = {name for name in SOURCES if "companions" in parts_used(name)}
    assert users <= {"cli/commands/logic.py", "cli/commands/trails.py", "cli/companions.py"}


def test_only_the_safe_wrappers_make_solvers():
    solvers = ("pysat.solvers", "pysolvers")
    users = {name for name in SOURCES for i in imports(name) if i.startswith(solvers)}
    assert users == {"sat/solver.py", "sat/child.py"}


def test_the_checkers_work_out_lanes_for_themselves():
    for name in SOURCES:
        if name.startswith(("audit/", "model/checker")):
            assert "geometry" not in {getattr(node, "attr", None) for node in nodes(name)}, name


def test_the_library_never_prints():
    for name in SOURCES:
        if part_of(name) not in ("cli", "studio"):
            assert "print" not in {getattr(node, "id", None) for node in nodes(name)}, name
