"""The one list of formats."""

from functools import partial

from bridges_sat.formats import has, janko, json, puzzlink, pzprv3, tatham, tatham_save, writers
from bridges_sat.model.errors import PuzzleError
from bridges_sat.puzzle_io.exports import EXPORTS
from bridges_sat.puzzle_io.format import Format
from bridges_sat.puzzle_io.picture import PICTURE

_GRID = Format(
    "grid", "Text grid", write=writers.write_grid, options=("named",), bridges=True, rules=True
)
FORMATS = (
    _GRID._replace(suffixes=(".txt", ".grid")),
    _GRID._replace(
        name="wide", title="Wide text grid", write=partial(writers.write_grid, wide=True)
    ),
    _GRID._replace(
        name="unicode", title="Box drawing", write=partial(writers.write_grid, unicode=True)
    ),
    Format("has", "Benchmark file (has)", (".has",), ".has", write=has.write),
    Format("csv", "CSV", (".csv",), ".csv", write=writers.write_csv),
    Format("janko", "Janko", (".janko",), write=janko.write, bridges=True),
    Format(
        "tatham",
        "Tatham game ID",
        (".tatham", ".tatham-id"),
        write=tatham.write,
        gap="",
        rules=True,
    ),
    Format(
        "tatham-save",
        "Tatham saved game",
        (".sav", ".tatham-save"),
        write=tatham_save.write,
        bridges=True,
        rules=True,
    ),
    Format("puzzlink", "puzz.link URL", (".url",), write=puzzlink.write, gap=""),
    Format(
        "pzprv3",
        "puzz.link file (pzprv3)",
        (".pzprv3",),
        ".pzprv3",
        write=pzprv3.write,
        bridges=True,
    ),
    Format("matrix", "Rows in code or data"),
    Format(
        "json",
        "JSON",
        (".json", ".jsonl"),
        ".json",
        write=json.write,
        gap="",
        bridges=True,
        rules=True,
    ),
    Format("islands", "A list of islands"),
    Format("page", "A web page", (".html", ".htm", ".xml")),
    PICTURE,
    *EXPORTS,
)
READABLE = tuple(format.name for format in FORMATS if format.readable)
WRITABLE = tuple(format.name for format in FORMATS if format.write)
_BY_NAME = {format.name: format for format in FORMATS}


def format_named(name: str, among: tuple[str, ...] = WRITABLE) -> Format:
    if name not in among:
        raise PuzzleError(f"there is no format {name!r}. Choose from {', '.join(among)}.")
    return _BY_NAME[name]
