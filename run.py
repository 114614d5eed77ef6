"""Try the project from a clone, with nothing but Python 3.11 and pip.

    python run.py demo           solve a puzzle and prove it unique
    python run.py test [ARGS]    run all the tests, on every core; ARGS go to pytest
    python run.py quick [ARGS]   the same without the slow ones, in about a minute
    python run.py site [FOLDER]  build the studio as static files, in site/; needs Node.js and npm
    python run.py setup EXTRAS   only set up, with extras such as test,lint,bench

Each sets up .venv beside this file, if that is not yet done.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
DEMO = "examples/harbour.txt"


def call(*command: object) -> None:
    if code := subprocess.call([str(part) for part in command], cwd=ROOT):
        sys.exit(code)


def set_up(extras: str = "") -> None:
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamps = [HOME / f"installed-{name}" for name in {"base", *filter(None, extras.split(","))}]
    if PYTHON.exists() and all(s.exists() and s.read_text() == digest for s in stamps):
        return
    print(f"Setting up {HOME}. This happens once.", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(HOME, symlinks=os.name != "nt")
    if subprocess.run([PYTHON, "-m", "pip", "--version"], capture_output=True).returncode:
        bundled = subprocess.run([PYTHON, "-m", "ensurepip", "--default-pip"], capture_output=True)
        if bundled.returncode:  # Debian ships ensurepip apart, but the outer pip can stand in
            call(sys.executable, "-m", "pip", "--python", PYTHON, "install", "--quiet", "pip")
    target = f".[{extras}]" if extras else "."
    call(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", target)
    for stamp in stamps:
        stamp.write_text(digest)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file runs before pip has checked)
        sys.exit("bridges-sat needs Python 3.11 or later.")
    if arguments == ["demo"]:
        set_up()
        for command in ("solve", "verify"):
            print(f"$ bridges-sat {command} {DEMO}", flush=True)
            call(PYTHON, "-m", "bridges_sat", command, DEMO)
    elif arguments[:1] in (["test"], ["quick"]):
        set_up("test")
        tier = ["-m", "not slow"] if arguments[0] == "quick" else []
        call(PYTHON, "-m", "pytest", "-n", "auto", "--dist", "worksteal", *tier, *arguments[1:])
    elif arguments[:1] == ["site"]:
        set_up("site")
        folder = [word if word.startswith("-") else Path(word).resolve() for word in arguments[1:]]
        call(PYTHON, "-m", "sitebuild", *folder)
    elif arguments[:1] == ["setup"]:
        set_up(",".join(arguments[1:]))
    else:
        print(__doc__, file=sys.stderr)
        sys.exit(0 if arguments in (["-h"], ["--help"]) else 2)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
