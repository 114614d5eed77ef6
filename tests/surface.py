"""The public surface, as one line for each thing that a program may rely on.

`python -m tests.surface > tests/fixtures/surface-VERSION.txt` records it for a release.
"""

import contextlib
import dataclasses
import enum
import inspect
import io
import json
import os
import tempfile
from pathlib import Path

import click

import bridges_sat
from bridges_sat.cli.app import app, run_app
from bridges_sat.deduce import moves, techniques
from bridges_sat.formats.catalog import FORMATS
from bridges_sat.studio.app import create_app
from bridges_sat.studio.drafts import Drafts

UNIQUE, MULTIPLE, IMPOSSIBLE = "2.2/.../2.2", "3.3/.../3.3", "2.2/.../2.4"
WRONG = "2=2/.../2.2"
PRIVATE_BASES = ("ReprEnum", "Generic", "Shown")
RUNS = [
    *(
        f"{command} {board} --json"
        for command in ("solve", "verify", "count", "fix", "grade", "hint", "explain", "check")
        for board in (UNIQUE, MULTIPLE, IMPOSSIBLE, "2.2/.@./2.2", f"{UNIQUE} --timeout 1e-9")
    ),
    *(f"verify {board} --why --json" for board in (MULTIPLE, IMPOSSIBLE)),
    *(f"{command} {WRONG} --json" for command in ("check", "hint")),
    "check 2-2/|.|/2-2 --json",
    "verify 2.2./..../2..2 --json",
    f"hint {WRONG} --why --json",
    f"solve {MULTIPLE} --all --json",
    f"solve {MULTIPLE} --all --timeout 1e-9 --json",
    f"solve {UNIQUE} --solver kissat404",
    f"convert {UNIQUE} -o board.png",
    "verify board.png --json",
    "generate --size 4 --difficulty expert --seed 1",
    f"verify {UNIQUE} --certificate proof.json --json",
    "audit proof.json --json",
    f"convert {WRONG} --to json",
    f"book {UNIQUE} -o book.pdf",
    f"book {MULTIPLE} -o refused.pdf",
    "generate --seed 1 --json",
    "trails 0123/1234/2345/3456/4567/5678/6789 --json",
    "logic Ann_is_the_baker._Who_is_the_baker? --json",
    "solve --no-such-flag",
]


def surface():
    return sorted({*_names(), *_results(), *_flags(), *_runs(), *_rules(), *_routes()})


def _names():
    for name in bridges_sat.__all__:
        yield f"name {name}"
        value = getattr(bridges_sat, name)
        if isinstance(value, type):
            yield from _class(value)
        else:
            yield from _parameters(name, value)
    yield from _parameters("Bridges.solve", bridges_sat.Bridges().solve)
    yield from (f"call write takes {o} for {f.name}" for f in FORMATS for o in f.options)


def _class(cls):
    name = cls.__name__
    bases = [base.__name__ for base in cls.__mro__[1:-1]]
    yield from (f"class {name} is a {b}" for b in bases if b not in PRIVATE_BASES)
    if issubclass(cls, enum.Enum):
        yield from (f"class {name} has {member.name} = {member.value}" for member in cls)
    elif issubclass(cls, tuple):  # a program may unpack it, so it can't even grow
        yield f"class {name} is ({', '.join(cls._fields)})"
    elif dataclasses.is_dataclass(cls):
        fields = [field.name for field in dataclasses.fields(cls)]
        yield from (f"class {name} has {field}" for field in fields if field[0] != "_")
        if name in ("Puzzle", "Rules", "Answer", "Result", "Stats"):
            yield from _parameters(name, cls)
    own = vars(cls).items()
    kinds = property | type(_class)
    yield from (f"class {name} has {k}" for k, v in own if k[0] != "_" and isinstance(v, kinds))


def _parameters(name, function):
    declared = inspect.signature(function).parameters.values()
    parameters = [p for p in declared if p.kind is not p.VAR_KEYWORD]
    yield f"call {name} needs ({', '.join(p.name for p in parameters if p.default is p.empty)})"
    for place, p in enumerate(parameters):
        yield f"call {name} takes {p.name}"
        if p.kind is p.POSITIONAL_OR_KEYWORD:
            yield f"call {name} takes {p.name} in place {place}"
        if isinstance(p.default, bool | int | str):
            yield f"call {name} takes {p.name}, by default {p.default}"


def _results():
    """The classes of all that the calls return, whether or not they are exported."""
    b = bridges_sat
    calls = (b.diagnose, b.fix, b.certify, b.explain, b.grade)
    found = [call(b.parse(board)) for call in calls for board in (UNIQUE, MULTIPLE, IMPOSSIBLE)]
    found += [b.check(b.parse(UNIQUE), b.parse_answer(WRONG))]
    found += [b.audit_certificate(b.certify(b.parse(UNIQUE)).text)]
    for value in found:
        if type(value).__module__.startswith("bridges_sat"):
            yield from _class(type(value))
        if dataclasses.is_dataclass(value):
            found += [getattr(value, field.name) for field in dataclasses.fields(value)]
        elif isinstance(value, tuple):
            found += value


def _flags():
    context = click.Context(app)
    for name in app.list_commands(context):
        for parameter in app.get_command(context, name).params:
            if isinstance(parameter, click.Option):
                for flag in parameter.opts + parameter.secondary_opts:
                    yield f"flag {name} {flag}" + ("" if parameter.is_flag else " VALUE")
                choices = getattr(parameter.type, "choices", ())
                yield from (f"flag {name} {parameter.opts[-1]} {choice}" for choice in choices)


def _runs():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for line in RUNS:
            out = io.StringIO()
            with contextlib.redirect_stdout(out), contextlib.redirect_stderr(io.StringIO()):
                code = run_app([word.replace("_", " ") for word in line.split()])
            yield f"run {line}: exit {code}"
            for text in out.getvalue().splitlines():
                yield from (f"run {line}: {path}" for path in _paths(json.loads(text)))


def _paths(value, path=""):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _paths(inner, f"{path}.{key}")
    elif isinstance(value, list):
        yield f"{path} is a list"
        for inner in value:
            yield from _paths(inner, f"{path}[]")
    else:
        yield f"{path} is " + (value if path == ".status" else type(value).__name__)


def _rules():
    yield from (f"rule {name} is {each.level}" for name, each in techniques.TECHNIQUES.items())
    yield from (f"rule {name}" for name in (moves.ASSUMPTION, moves.CONTRADICTION, moves.SAT))


def _routes():
    studio = create_app(Drafts(Path(os.devnull)), 1, lambda: False)
    for route in studio.url_map.iter_rules():
        yield from (f"route {verb} {route}" for verb in route.methods - {"HEAD", "OPTIONS"})


if __name__ == "__main__":
    print(*surface(), sep="\n")
