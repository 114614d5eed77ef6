"""The examples in the README and the docs run, and print what they show.

A `console` block is commands after `$ ` with their output, where `…` stands for anything, since
dots are water. A `pycon` block is a doctest. Each page runs in order, in a folder with a copy of
examples/.
"""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys

import click
import pytest

from bridges_sat.cli.app import app
from tests.programs import ENVIRONMENT, ROOT, posix_only, program

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def shell(command, folder):
    if "cadical" in command:
        program("cadical")
    python = shlex.quote(sys.executable)
    aliases = f'python() {{ {python} "$@"; }}; bridges-sat() {{ python -m bridges_sat "$@"; }}\n'
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    line = ["bash", "-c", aliases + command]
    return subprocess.run(line, cwd=folder, env=ENVIRONMENT, timeout=120, **pipes).stdout.decode()


def shows(expected, printed):
    lines = [line.rstrip() for line in expected.rstrip().splitlines()]
    parts = [
        r"(?:.*\n)*?" if line == "…" else ".*".join(map(re.escape, line.split("…"))) + r"\n"
        for line in lines
    ]
    return re.fullmatch(
        "".join(parts), "".join(f"{x.rstrip()}\n" for x in printed.rstrip().splitlines())
    )


class _Checker(doctest.OutputChecker):
    def check_output(self, want, got, optionflags):
        return bool(shows(want.replace("<BLANKLINE>", ""), got))


@pytest.mark.slow
@posix_only
@each_page
def test_examples(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text(encoding="utf-8"), {}
    for kind, block in re.findall(r"^```(console|pycon)\n(.*?)^```", text, re.M | re.S):
        if kind == "pycon":
            test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            runner = doctest.DocTestRunner(checker=_Checker())
            assert not runner.run(test, clear_globs=False).failed
            names = test.globs
            continue
        for example in re.split(r"^\$ ", block, flags=re.M)[1:]:
            command, expected = re.match(r"((?:.*[\\|]\n)*.*)\n((?s:.*))", example).groups()
            printed = shell(command, tmp_path)
            assert shows(expected, printed), f"$ {command}\n{printed}"


@each_page
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text(encoding="utf-8")):
        name, _, anchor = target.partition("#")
        path = page.parent / name if name else page
        assert os.path.exists(path), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_every_flag_is_documented_and_the_reference_names_no_other():
    context = click.Context(app)
    commands = [app, *(app.get_command(context, name) for name in app.list_commands(context))]
    flags = {
        spelling
        for command in commands
        for parameter in command.get_params(context)
        for spelling in (*parameter.opts, *parameter.secondary_opts)
        if spelling.startswith("--")
    }
    named = {
        page.name: set(re.findall(r"--[a-z][a-z-]*", page.read_text(encoding="utf-8")))
        for page in (ROOT / "docs").glob("*.md")
    }
    assert flags - set().union(*named.values()) == set()
    assert named["reference.md"] - flags == set()


def test_an_example_with_other_output_fails():
    assert shows("a\n…\nd … f", "a\nb\nc\nd e f\n")
    assert not shows("a\nb", "a\nb\nc\n")
    assert not shows("H...|.2", "HWRONG|.2\n")
    assert not shows("2.2\n...\n2.2", "2.2\n|.|\n2.2\n")
