"""`bridges-sat studio`."""

from __future__ import annotations

import os
import shlex
import subprocess
import sys
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

import click

from bridges_sat.cli.inputs import one_entry
from bridges_sat.cli.options import Settings, shared
from bridges_sat.model.errors import PuzzleError
from bridges_sat.puzzle_io.picture import readings
from bridges_sat.studio import tokens
from bridges_sat.studio.board import Board
from bridges_sat.studio.calls import TIMEOUT
from bridges_sat.studio.drafts import Drafts
from bridges_sat.studio.fields import Json
from bridges_sat.studio.pictures import reading_json
from bridges_sat.support.extras import require

PORT = 8642


@click.command()
@click.argument("source", required=False, metavar="[INPUT]")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=PORT,
    metavar="N",
    show_default=True,
    help="Listen on this port; 0 is any free one.",
)
@click.option("--no-browser", is_flag=True, help="Print the address, but don't open it.")
@click.option(
    "--drafts",
    "folder",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    metavar="FOLDER",
    help="Keep drafts here, not in your user data folder.",
)
@shared("timeout", "from", "rules")
def command(
    source: str | None, port: int, no_browser: bool, folder: Path | None, settings: Settings
) -> int:
    """Draw and play puzzles in the browser, with the verdict following every edit.

    It opens INPUT as a new draft, or else the draft last changed. INPUT itself is never written
    to. Each solve has 20 seconds, unless --timeout says otherwise. The address has a token, which
    keeps other users of the machine out.

    \b
    Examples:
      bridges-sat studio
      bridges-sat studio puzzle.txt
      bridges-sat studio --port 0 --no-browser
    """
    if source is None and replace(settings, timeout=None) != Settings():
        raise click.UsageError("--from and the rules apply to INPUT. Give one, or use the page.")
    for module in ("flask", "waitress", "platformdirs"):
        require(module, "studio", "The studio")
    from platformdirs import user_data_path

    from bridges_sat.studio import server  # only once its extra is known to be there

    board, reading = (None, None) if source is None else _opened(source, settings)
    drafts = Drafts(folder or user_data_path("bridges-sat", appauthor=False) / "drafts")
    with server.listen(port) as listener:
        if tokens.make_private(drafts.folder):
            print(f"{drafts.folder} is now closed to other users.", file=sys.stderr)
        token = tokens.token_in(drafts.folder)
        if board:
            drafts.keep_reading(drafts.add(board), reading)
        server.warm_up()
        port = listener.getsockname()[1]
        address = f"http://{server.HOST}:{port}/?token={token}"
        print(address, flush=True)
        print("The studio is running at that address. Ctrl-C stops it.", file=sys.stderr)
        again = _restart_command(port, folder, settings.timeout)
        with nullcontext() if no_browser else tokens.opened_in_browser(address):
            server.serve(listener, drafts, settings.timeout or TIMEOUT, token, again)
    return 130


def _restart_command(port: int, folder: Path | None, timeout: float | None) -> str:
    words = ["bridges-sat", "studio"]
    words += ["--port", str(port)] if port != PORT else []
    words += ["--drafts", str(folder)] if folder else []
    words += ["--timeout", f"{timeout:g}"] if timeout else []
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _opened(source: str, settings: Settings) -> tuple[Board, Json | None]:
    """The board, and the picture that it was read from, if any."""
    entry = one_entry(source, settings)
    for note in entry.notes:
        print(f"{entry.label}: {note}", file=sys.stderr)
    board, is_file = Board.of(entry.puzzle, entry.answer), os.path.isfile(source)
    if board.name == entry.label:
        # It has no title of its own. A file's name will do for one, but an ID or a URL won't.
        board = replace(board, name=Path(source).stem if is_file else "")
    if entry.format != "picture" or not is_file:
        return board, None
    reading = next(readings(Path(source).read_bytes(), board.rules))
    return board, None if isinstance(reading, PuzzleError) else reading_json(reading)
