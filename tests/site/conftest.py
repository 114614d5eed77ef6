import pytest

from benchmarks.site.hosting import hosted
from tests.site.building import built_site  # noqa: F401
from tests.studio.conftest import browser  # noqa: F401
from tests.studio.tab import PHONE


@pytest.fixture
def host(built_site):  # noqa: F811
    with hosted(built_site) as host:
        yield host


@pytest.fixture
def phone(browser):  # noqa: F811
    """A browser profile of its own, at a phone's size and with touch."""
    with browser.new_context(**PHONE, permissions=["clipboard-read", "clipboard-write"]) as context:
        yield context
