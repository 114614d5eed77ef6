"""Where Windows differs: its shells leave wildcards alone, and its console has other habits."""

import errno
import os
import sys
from glob import glob

_BOARD_SIGNS = frozenset("0123456789ABCDEFG?*./")


def on_windows() -> bool:
    return os.name == "nt" or sys.platform == "win32"


def expanded(argument: str) -> list[str]:
    """The files that a wildcard matches. A puzzle with `?` for a clue stays as it is, and so does
    what matches nothing. Brackets are plain signs, as in Windows' own programs."""
    if not set(argument) & set("*?") or os.path.lexists(argument):
        return [argument]
    if "*" not in argument and _BOARD_SIGNS.issuperset(argument):
        return [argument]
    try:
        return sorted(glob(argument.replace("[", "[[]"))) or [argument]
    except (OSError, ValueError):
        return [argument]


def is_closed_pipe(error: OSError) -> bool:
    if isinstance(error, BrokenPipeError):
        return True
    return on_windows() and error.errno == errno.EINVAL and not error.filename


def ask_for_input() -> None:
    if sys.stdin.isatty():
        keys = "Ctrl-Z and Enter" if on_windows() else "Ctrl-D"
        print(f"Paste a puzzle, then press {keys} on a new line.", file=sys.stderr)


def shows_colour() -> bool:
    """Whether the terminal behind stdout obeys escape codes. Windows' console must be asked to."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()
    return True
