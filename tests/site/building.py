"""One build of the site for the whole run, however many processes that has."""

import os
import shutil
import subprocess
import time

import pytest

from benchmarks.site.hosting import build
from tests.programs import missing


@pytest.fixture(scope="session")
def built_site(tmp_path_factory):
    if not (shutil.which("node") and shutil.which("npm")):
        missing("Node.js and npm are not installed")
    base = tmp_path_factory.getbasetemp()
    shared = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "built"
    outcome = shared / "outcome"
    try:
        shared.mkdir()
    except FileExistsError:
        end = time.monotonic() + 900
        while not outcome.exists() and time.monotonic() < end:
            time.sleep(0.2)
    else:
        fault = "the build was cut short"
        try:
            build(shared / "site")
            fault = ""
        except subprocess.CalledProcessError as error:
            fault = error.stderr
        finally:
            (shared / "outcome.new").write_text(fault, encoding="utf-8")
            (shared / "outcome.new").rename(outcome)
    if fault := outcome.read_text(encoding="utf-8"):
        (missing if "could not be fetched" in fault else pytest.fail)(fault)
    return shared / "site"
