"""Keeping the drafts, and the token that opens them, from other users of the machine."""

from __future__ import annotations

import html
import os
import re
import secrets
import stat
import tempfile
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bridges_sat.model.errors import PuzzleError
from bridges_sat.support.files import write_atomically

_OTHERS = stat.S_IRWXG | stat.S_IRWXO
_LAUNCH_SECONDS = 120


def make_private(folder: Path) -> bool:
    """Create the folder, or close it to other users. Says whether it was open to them.

    Windows has no such modes, and there the user's own folders are private already."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError:
        return False  # the page will say that nothing can be saved
    if os.name != "posix":
        return False
    found = folder.stat()
    if found.st_uid != os.getuid() or found.st_mode & stat.S_ISVTX:
        raise PuzzleError(
            f"{folder} is shared with other users, or belongs to one, so drafts would not be "
            "private there. Give --drafts a folder of your own."
        )
    if found.st_mode & _OTHERS:
        with suppress(OSError):  # a read-only disk, or one without modes
            folder.chmod(stat.S_IMODE(found.st_mode) & ~_OTHERS)
            return not folder.stat().st_mode & _OTHERS
    return False


def token_in(folder: Path) -> str:
    """The folder's token. It is kept there, so that an open page still fits after a restart."""
    path = folder / ".token"
    with suppress(OSError, ValueError):
        token = path.read_text(encoding="ascii").strip()
        if _is_private(path) and re.fullmatch(r"[0-9a-f]{48}", token):
            return token
    token = secrets.token_hex(24)
    with suppress(OSError):  # then it lasts for this run
        path.unlink(missing_ok=True)
        path.touch(mode=0o600, exist_ok=False)
        if _is_private(path):
            write_atomically(path, token + "\n")
    return token


def _is_private(path: Path) -> bool:
    found = path.lstat()
    return os.name != "posix" or (found.st_uid == os.getuid() and not found.st_mode & _OTHERS)


@contextmanager
def opened_in_browser(address: str) -> Iterator[None]:
    """Anyone can read a process's arguments, so the browser is given a private file that leads on
    to the address. The file goes with the block, or once the browser has had time to start."""
    home = Path.home()
    # A browser that is a snap, as on Ubuntu, sees neither /tmp nor hidden folders.
    parent = home if os.access(home / "snap", os.W_OK) else None
    scratch = tempfile.TemporaryDirectory(prefix="bridges-sat-", dir=parent)
    with scratch as folder:
        page, link = Path(folder, "studio.html"), html.escape(address)
        page.write_text(
            f'<!doctype html><meta http-equiv="refresh" content="0;url={link}">'
            f'<title>Bridges studio</title><a href="{link}">Open the studio</a>\n',
            encoding="utf-8",
        )
        # In a thread, since a browser in the terminal would block.
        threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
        expiry = threading.Timer(_LAUNCH_SECONDS, scratch.cleanup)
        expiry.daemon = True
        expiry.start()
        yield
