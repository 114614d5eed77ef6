import pytest

from benchmarks.studio import BROWSERS, chromium, find_browser
from tests.programs import missing


@pytest.fixture(scope="package")
def browser():
    if not find_browser():
        missing(f"none of {', '.join(BROWSERS)} is on PATH")
    with chromium() as browser:
        yield browser
