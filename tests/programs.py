"""Running this project, and others' programs, as processes."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = {**os.environ, "PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"}
COMMAND = [sys.executable, "-m", "bridges_sat"]

posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs POSIX signals or a shell")


def finished(*command, text="", **options):
    options = {"env": ENVIRONMENT, "timeout": 120, **options}
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8", **options)


def missing(reason):
    """CI installs every outside program, so there a missing one is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def program(name):
    path = os.pathsep.join([os.environ.get("PATH", ""), "/usr/games"])
    return shutil.which(name, path=path) or missing(f"{name} is not installed")
