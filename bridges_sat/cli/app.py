"""The list of commands, and the one place where an exception becomes a message."""

import importlib
import io
import sys

import click

from bridges_sat.cli import console
from bridges_sat.model.errors import MissingExtra, PuzzleError

SECTIONS = {
    "Solving": {
        "solve": "Print a solution, and say if there is another.",
        "check": "Judge an answer, whole or partial.",
        "hint": "Give the next step, with its reason.",
        "explain": "Give every step, with reasons.",
        "count": "Count the solutions.",
        "convert": "Write a puzzle in another format, or as a picture.",
    },
    "Authoring": {
        "verify": "Say whether a puzzle is unique, and if not, why.",
        "fix": "Print a nearby puzzle that has exactly one solution.",
        "audit": "Check a certificate.",
        "grade": "Rate how hard a puzzle is.",
        "generate": "Make new puzzles.",
        "review": "Sort submissions: accept, mend, repeat, look or reject.",
        "book": "Make a printable book with answers.",
        "studio": "Draw and play puzzles in the browser.",
    },
    "Research": {"bench": "Time our solvers and others on the same puzzles."},
    "Companion puzzles": {
        "logic": "Answer a logic-grid puzzle written in English.",
        "trails": "Score the hiking trails of a height map.",
    },
}


class _Commands(click.Group):
    """Loads only the command that runs, to keep start-up short."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for section in SECTIONS.values() for name in section]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(
            f"bridges_sat.cli.commands.{cmd_name}"
        ).command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """On Windows, expand wildcards as a Unix shell would have, but in no flag's value."""
        name, command, rest = super().resolve_command(ctx, args)
        if command and console.on_windows():
            flags = [flag for flag in command.params if isinstance(flag, click.Option)]
            valued = {spelling for flag in flags if not flag.is_flag for spelling in flag.opts}
            words, rest = zip(["", *rest], rest, strict=False), []
            for before, word in words:
                rest += [word] if before in valued or word[:1] == "-" else console.expanded(word)
        return name, command, rest

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, section in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(f"{name:8}", text) for name, text in section.items()])


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="bridges-sat", message="bridges-sat %(version)s")
def app() -> None:
    """Solve, verify, mend and generate Bridges (Hashiwokakero) puzzles.

    An INPUT is a file, a folder, - for standard input (the default), or the puzzle itself as an
    ID, a URL or row/row/row. Its format is detected.

    \b
    Examples:
      bridges-sat solve 2.2/.../2.2
      bridges-sat verify 7x7m2:2a6a2a1g4a6c4i1a1h23c2b
      bridges-sat generate --count 24 | bridges-sat book -o book.pdf

    Exit codes: 0 yes, 1 no, 2 bad input or usage, 3 undecided, 130 interrupted.
    """


def run_app(arguments: list[str]) -> int:
    """Run a command line. A command returns its exit code."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        with app.make_context("bridges-sat", list(arguments)) as context:
            code = int(app.invoke(context) or 0)
        sys.stdout.flush()
        return code
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.ClickException as error:
        error.show()
    except (PuzzleError, MissingExtra) as error:
        print(error, file=sys.stderr)
    except OSError as error:
        if console.is_closed_pipe(error):
            raise BrokenPipeError from None
        print(f"{error.filename or 'bridges-sat'}: {error.strerror or error}.", file=sys.stderr)
    except MemoryError:
        print("bridges-sat: out of memory, so nothing is decided.", file=sys.stderr)
        return 3
    return 2
