"""Installing, working offline, upgrading, and downloads that fail."""

import gzip
import json
import threading

import pytest

from benchmarks.site.driving import profile_on_disk, until_kept, wait_for
from benchmarks.site.sizes import first_screen_bytes
from bridges_sat import generate, puzzle_io
from sitebuild import pages
from sitebuild.modules import write_all
from tests.studio.tab import SQUARE, ChromiumTab

pytestmark = pytest.mark.slow

PUZZLE = generate(7, 7, seed=1)
ROWS = "/".join(puzzle_io.write(PUZZLE, "grid").splitlines()[-7:])
PICTURE = puzzle_io.write(PUZZLE, "png")
CACHED = "caches.keys().then((names) => names.map((name) => name.split(' ').at(-1)))"


def unplug(host):
    """Every request is dropped, those of the service worker too."""
    host.interfere = lambda *_: True


def plug_in(host):
    host.interfere = lambda *_: False


def packs_asked(host):
    return sorted(path[6:].split("-")[0] for path in host.asked if path.startswith("packs/"))


@pytest.fixture
def tab(phone, host):
    """After a first visit."""
    tab = ChromiumTab(phone.new_page(), host.address)
    until_kept(tab.page)
    yield tab
    assert tab.faults == []


@pytest.fixture
def next_build(built_site, tmp_path, monkeypatch):
    """With another title, and another pack of our own Python."""
    packs = {path.name.split("-")[0]: path.read_bytes() for path in built_site.glob("packs/*")}
    packs["studio"] = gzip.compress(gzip.decompress(packs["studio"]), 1)
    html = pages.index_html({"kind": "browser"}).replace("<html", "<html data-next", 1)
    monkeypatch.setattr(pages, "index_html", lambda _: html)
    write_all(tmp_path / "next", pages.site_files(packs))
    return tmp_path / "next"


def is_next(tab):
    return tab.run('() => "next" in document.documentElement.dataset')


def test_a_first_visit_fetches_each_pack_once_and_then_works_offline(tab, host):
    assert packs_asked(host) == ["print", "python", "solver", "studio", "text"]
    unplug(host)
    tab.page.goto(f"{host.address}?from=elsewhere")
    tab.to_editor()
    tab.open(SQUARE)
    tab.says("Unique")
    tab.click_on("#export")
    tab.page.select_option("#export-dialog [name=format]", "pdf")
    tab.reads("#exported", ".pdf is ready")


def test_it_can_be_installed(browser, host, tmp_path):
    with profile_on_disk(browser, tmp_path) as profile:  # an incognito one can install nothing
        page = profile.new_page()
        page.goto(host.address)
        until_kept(page)
        session = profile.new_cdp_session(page)
        assert session.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
        assert json.loads(session.send("Page.getAppManifest")["data"])["start_url"] == "./"


def test_the_picture_reader_is_fetched_when_first_wanted_and_then_kept(tab, host):
    unplug(host)
    tab.drop("a.png", PICTURE)
    tab.reads("#toast", "The picture reader could not be downloaded")
    plug_in(host)
    tab.drop("a.png", PICTURE)
    tab.shows(ROWS)
    unplug(host)
    tab.reload()
    tab.to_editor()
    tab.open(SQUARE)
    tab.drop("a.png", PICTURE)
    tab.shows(ROWS)


def test_an_upgrade_is_whole_fetches_only_what_changed_and_keeps_the_drafts(tab, host, next_build):
    tab.open(SQUARE)
    (old,) = tab.run(f"() => {CACHED}")
    host.folder, host.asked = next_build, []
    tab.reload()
    tab.until('$$(".message, #toast").some((e) => e.textContent.includes("new version"))')
    assert not is_next(tab)
    assert packs_asked(host) == ["studio"]
    unplug(host)
    tab.drop("a.txt", "1.1")  # the page of the old build works on
    tab.shows("1.1")
    tab.reload()
    assert is_next(tab)
    tab.shows("1.1")
    tab.click_on("#open")
    tab.reads("#open-dialog", "4 islands")
    tab.until(f"await {CACHED}.then((ids) => ids.length === 1 && ids[0] !== argument)", old)


def cut_short(request, content):
    request.send_response(200)
    request.send_header("Content-Length", str(len(content)))
    request.end_headers()
    request.wfile.write(content[: len(content) // 2])


def damaged(request, content):
    request.send_response(200)
    request.send_header("Cache-Control", "max-age=3600")
    request.end_headers()
    request.wfile.write(content[:9999] + bytes(100) + content[10099:])


def refused(request, content):
    request.send_error(503)


def spoil(host, start, how):
    def interfere(path, request):
        if path.startswith(start):
            how(request, (host.folder / path).read_bytes())
        return path.startswith(start)

    host.interfere = interfere


def test_an_upgrade_that_fails_to_download_leaves_the_old_build(tab, host, next_build):
    tab.open(SQUARE)
    host.folder = next_build
    spoil(host, "packs/studio", damaged)
    tab.run("""async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      while (installing && installing.state !== "redundant")
        await new Promise((resolve) => (installing.onstatechange = resolve));
    }""")
    unplug(host)
    tab.reload()
    assert not is_next(tab)
    tab.says("Unique")
    plug_in(host)
    tab.reload()
    tab.until('$$(".message, #toast").some((e) => e.textContent.includes("new version"))')


@pytest.mark.parametrize("how", [cut_short, damaged, refused])
def test_a_failed_download_is_told_and_tried_again(phone, host, how):
    spoil(host, "packs/solver", how)
    page = phone.new_page()
    page.goto(host.address)
    page.locator("#start").get_by_text("could not be downloaded").wait_for(timeout=60_000)
    page.tap("#start-play [value=easy]")
    plug_in(host)
    page.locator(".island").first.wait_for(timeout=120_000)
    assert page.locator(".loading:visible").count() == 0


def test_the_first_screen_is_small_and_shows_the_progress_of_the_rest(phone, host):
    go_on = threading.Event()

    def halfway(request, content):
        cut_short(request, content)
        request.wfile.flush()
        go_on.wait(120)

    spoil(host, "packs/", halfway)
    page = phone.new_page()
    try:
        page.goto(host.address)
        wait_for(page, 'Math.abs($("#start progress").value - 0.5) < 0.01')
        assert page.locator("#start-camera").is_visible()
        assert first_screen_bytes(host) < 200_000
    finally:
        go_on.set()
