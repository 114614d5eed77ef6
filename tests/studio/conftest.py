"""Browser tests run on both back ends: `bridges-sat studio`, and the static site."""

import inspect
import re
import shutil
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest

from benchmarks.site.hosting import hosted
from benchmarks.studio import BROWSERS, chromium, find_browser, studio
from tests.programs import missing
from tests.site.building import built_site  # noqa: F401
from tests.site.warm import WarmProfiles
from tests.studio.firefox import FirefoxTab, firefox
from tests.studio.tab import LAPTOP, ChromiumTab


def pytest_generate_tests(metafunc):
    """A test is about the server if it uses its folder or its process, or steps into its HTTP."""
    if "back_end" in metafunc.fixturenames:
        test = metafunc.function
        uses_server = {"folder", "server"} & set(inspect.signature(test).parameters)
        scripts = [v for v in inspect.getclosurevars(test).globals.values() if isinstance(v, str)]
        source = "".join([inspect.getsource(test), *scripts])
        is_about_server = uses_server or re.search(r"/api/|window\.fetch|\bstudio\(", source)
        metafunc.parametrize("back_end", ["server"] if is_about_server else ["server", "site"])


@pytest.fixture(scope="package")
def browser():
    if not find_browser():
        missing(f"none of {', '.join(BROWSERS)} is on PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def firefox_session(tmp_path_factory):
    with firefox(tmp_path_factory.mktemp("firefox")) as session:
        yield session


@pytest.fixture(scope="package")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("studio") / "drafts"
    with studio(folder) as (address, _):
        yield address, folder


@pytest.fixture
def folder(served):
    """The drafts of the studio that most tests share, of which there are none yet."""
    folder = served[1]
    if folder.is_file():
        folder.unlink()
    shutil.rmtree(folder, ignore_errors=True)
    return folder


@pytest.fixture(scope="package")
def site(built_site):  # noqa: F811
    with hosted(built_site) as host:
        # Keeping the site offline would cost each test a second. tests/site/ is about that.
        host.interfere = lambda path, request: path == "sw.js" and not request.send_error(404)
        yield host.address


@pytest.fixture
def studio_address(request, back_end):
    """Of a studio that has no drafts yet."""
    if back_end == "site":
        return request.getfixturevalue("site")
    request.getfixturevalue("folder")
    return request.getfixturevalue("served")[0]


@pytest.fixture(scope="package")
def warm_profiles(browser, site):
    with WarmProfiles(browser, site) as profiles:
        yield profiles


@pytest.fixture
def new_tab(request, browser, back_end, studio_address):
    tabs = []
    with ExitStack() as stack:

        def new_page(**options):
            if back_end == "site":
                return stack.enter_context(request.getfixturevalue("warm_profiles").page(**options))
            return stack.enter_context(browser.new_context(**options)).new_page()

        def new_tab(address=studio_address, device=LAPTOP, **options):
            page = new_page(permissions=["clipboard-read", "clipboard-write"], **device, **options)
            tabs.append(ChromiumTab(page, address))
            return tabs[-1]

        yield new_tab
    assert [fault for tab in tabs for fault in tab.faults] == []


@pytest.fixture
def tab(new_tab):
    return new_tab()


@pytest.fixture(params=["chromium", "firefox"])
def any_tab(request, studio_address):
    if request.param == "chromium":
        yield request.getfixturevalue("tab")
        return
    with closing(FirefoxTab(request.getfixturevalue("firefox_session"), studio_address)) as tab:
        tab.to_editor()
        yield tab
    assert tab.faults == []


class OwnServer:
    """A studio that a test can stop, and start again at the same address."""

    def __init__(self, folder):
        self.folder, self.port, self.running = folder, 0, ExitStack()

    def start(self):
        self.address, self.process = self.running.enter_context(
            studio(self.folder, "--port", str(self.port))
        )
        self.port = urlsplit(self.address).port

    def stop(self):
        self.process.kill()
        self.running.close()


@pytest.fixture
def server(tmp_path):
    server = OwnServer(tmp_path / "drafts")
    with server.running:
        server.start()
        yield server
