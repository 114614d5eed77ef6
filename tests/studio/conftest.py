import os

import pytest

from benchmarks.studio import BROWSERS, chromium, find_browser


@pytest.fixture(scope="package")
def browser():
    if not find_browser():
        reason = f"none of {', '.join(BROWSERS)} is on PATH"
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
    with chromium() as browser:
        yield browser
