"""The flags that commands share, each declared once."""

import functools
import math
import os
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from typing import Any

import click

from bridges_sat import puzzle_io
from bridges_sat.api import ENGINES
from bridges_sat.cli import artwork, choices
from bridges_sat.model.puzzle import Rules
from bridges_sat.puzzle_io.picture import page_numbers
from bridges_sat.support.files import check_writable

PICTURES = tuple(f.name for f in puzzle_io.FORMATS if "width" in f.options)
_PICTURE_OPTIONS = puzzle_io.format_named("svg").options
_NOT_WRITTEN = ".bmp .docx .eps .gif .jpeg .jpg .ods .tif .tiff .webp .xls .xlsx"
"""Suffixes that promise something other than text, which any unknown one gets."""


@dataclass(frozen=True)
class Settings:
    """The shared flags' values. It travels to worker processes."""

    source_format: str | None = None
    source_size: tuple[int, int] | None = None
    pages: frozenset[int] | None = None
    max_bridges: int | None = None
    allow_loops: bool | None = None
    connected: bool | None = None
    json: bool = False
    stats: bool = False
    timeout: float | None = None
    engine: str = "sat"
    solver: str | None = None
    cardinality: str | None = None
    connectivity: str | None = None
    jobs: int = 1
    to: str | None = None
    output: str | None = None
    force: bool = False
    certificate: str | None = None
    title: str | None = None
    width: str | None = None
    font: str | None = None
    line_weight: str | None = None
    outline: bool | None = None
    grid: bool | None = None
    background: bool | None = None
    # The runner works these out.
    batch: bool = False
    """There is more than one puzzle."""
    terminal: bool = False
    """Results go to a terminal that can show box drawing."""
    colour: bool = False

    @property
    def outputs(self) -> list[str]:
        """What the command writes, which it must not read as part of a folder."""
        return [path for path in (self.output, self.certificate) if path]

    @property
    def choices(self) -> dict[str, Any]:
        """The keywords for the engine, as far as flags give them."""
        names = ("engine", "solver", "cardinality", "connectivity")
        return {name: getattr(self, name) for name in names if getattr(self, name) is not None}

    @property
    def passed_over(self) -> tuple[str, ...]:
        """The suffixes of the files in a folder that are not read."""
        return puzzle_io.passed_over(self.source_format)

    @property
    def write_options(self) -> dict[str, object]:
        """The flags that were given, of those that the output format takes."""
        names = puzzle_io.format_named(self.to or "grid").options
        return {
            name: value for name, value in vars(self).items() if name in names and value is not None
        }

    @property
    def rule_flags(self) -> dict[str, Any]:
        given = {name: getattr(self, name) for name in ("max_bridges", "allow_loops", "connected")}
        return {name: value for name, value in given.items() if value is not None}

    def rules_for(self, own: Rules) -> Rules:
        """Each flag overrides one of a puzzle's own rules."""
        changes = self.rule_flags
        return replace(own, **changes) if changes else own


def _seconds(_: click.Context, __: click.Parameter, value: float | None) -> float | None:
    if value is not None and (math.isnan(value) or value <= 0):
        raise click.BadParameter("give a number of seconds above 0.")
    return value


def _pages(_: click.Context, __: click.Parameter, value: str | None) -> frozenset[int] | None:
    try:
        return None if value is None else page_numbers(value)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


_FLAGS = {
    "from": [
        click.option(
            "--from",
            "source_format",
            type=click.Choice(puzzle_io.READABLE),
            metavar="FORMAT",
            help=f"Read as this format: {', '.join(puzzle_io.READABLE)}.",
        ),
        click.option(
            "--size",
            "source_size",
            type=puzzle_io.size_named,
            metavar="WxH",
            help="Where a text has two readings, take the one of this size.",
        ),
        click.option(
            "--pages", callback=_pages, metavar="3-5,9", help="Only these pages of a PDF."
        ),
    ],
    "rules": [
        click.option(
            "--max-bridges", type=click.IntRange(1, 4), metavar="N", help="Most bridges a lane."
        ),
        click.option(
            "--no-loops", "allow_loops", flag_value=False, default=None, help="Forbid loops."
        ),
        click.option(
            "--allow-disconnected",
            "connected",
            flag_value=False,
            default=None,
            help="The islands need not be connected.",
        ),
    ],
    "json": [click.option("--json", is_flag=True, help="Print one JSON object a line.")],
    "stats": [click.option("--stats", is_flag=True, help="Print the search's figures on stderr.")],
    "timeout": [
        click.option(
            "--timeout",
            type=float,
            callback=_seconds,
            metavar="SECONDS",
            help="Time limit for each puzzle.",
        )
    ],
    "engine": [
        click.option("--engine", type=click.Choice(ENGINES), default="sat", show_default=True),
        *choices.SOLVER,
        *choices.ENCODING,
    ],
    "encoding": choices.ENCODING,
    "jobs": [
        click.option(
            "-j",
            "--jobs",
            type=click.IntRange(1, 1024),
            default=1,
            metavar="N",
            help="Work in N processes.",
        )
    ],
    "to": [
        click.option(
            "--to",
            type=click.Choice(puzzle_io.WRITABLE),
            metavar="FORMAT",
            help=f"Write this format: {', '.join(puzzle_io.WRITABLE)}.",
        ),
        click.option("--title", metavar="TEXT", help="The heading of a page to play."),
        *artwork.FLAGS,
    ],
    "output": [
        click.option(
            "-o",
            "--output",
            metavar="FILE",
            help="Write to FILE, or to one file a puzzle in FOLDER/.",
        ),
        click.option(
            "--force", is_flag=True, help="Allow writing over an input, or over a file in FOLDER/."
        ),
    ],
}

inputs_argument = click.argument("inputs", nargs=-1, metavar="[INPUT]...")


def shared(*names: str) -> Callable[[Callable[..., int]], Callable[..., int]]:
    """Give a command the named groups of flags. It gets their values as `settings`."""

    def decorate(command: Callable[..., int]) -> Callable[..., int]:
        @functools.wraps(command)
        def gather(**given: Any) -> int:
            own = () if "to" in names else ("title", *_PICTURE_OPTIONS)  # such as book's --font
            taken = [f.name for f in fields(Settings) if f.name in given and f.name not in own]
            values = {name: given.pop(name) for name in taken}
            settings = Settings(**values)
            if settings.engine == "backtrack" and len(settings.choices) > 1:
                raise click.UsageError(
                    "the backtracker has no solver or encoding. Leave out --engine backtrack."
                )
            if "to" in names:
                settings = _with_format(settings)
                _refuse_unused_flags(settings)
            _check_outputs(settings)
            return command(settings=settings, **given)

        decorated: Callable[..., int] = gather
        for name in reversed(names):
            for flag in reversed(_FLAGS[name]):
                decorated = flag(decorated)
        return decorated

    return decorate


def _refuse_unused_flags(settings: Settings) -> None:
    if settings.title is not None and settings.to != "html":
        raise click.UsageError("--title is for a page to play. Add --to html.")
    for name in _PICTURE_OPTIONS:
        value = getattr(settings, name)
        if value is not None and name not in settings.write_options:
            flag = ("--no-" if value is False else "--") + name.replace("_", "-")
            raise click.UsageError(f"{flag} is for a picture. Add --to {' or '.join(PICTURES)}.")


def _check_outputs(settings: Settings) -> None:
    """A path that can't be written is refused before the search, and not after it."""
    for path in settings.outputs:
        if path != "-":
            check_writable(path)


def _with_format(settings: Settings) -> Settings:
    """Without `--to`, the suffix of `-o` chooses the format."""
    if settings.json and settings.to:
        raise click.UsageError("--json prints results and --to prints boards. Choose one.")
    if settings.to or settings.json or not settings.output:
        return settings
    suffix = os.path.splitext(settings.output)[1].lower()
    for format in puzzle_io.FORMATS:
        if format.write and suffix in format.suffixes and suffix != ".txt":
            return replace(settings, to=format.name)
    if suffix in _NOT_WRITTEN.split():
        raise click.UsageError(f"it can't write {suffix}. Use .svg, .png, .pdf, .csv or .txt.")
    return settings
