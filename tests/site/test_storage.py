"""Drafts in the browser."""

import json
from urllib.parse import urlsplit

import pytest

from benchmarks.site.driving import profile_on_disk
from bridges_sat.studio.board import Board
from tests.programs import ROOT
from tests.studio.tab import PHONE, SQUARE, ChromiumTab

pytestmark = pytest.mark.slow

IN_STORE = """async (put) => {
  const done = (request) => new Promise((ok) => (request.onsuccess = () => ok(request.result)));
  const database = await done(indexedDB.open("bridges-sat", 1));
  const files = database.transaction("files", "readwrite").objectStore("files");
  for (const [path, text] of put) files.put(new TextEncoder().encode(text), [path, Date.now()]);
  const [keys, values] = await Promise.all([done(files.getAllKeys()), done(files.getAll())]);
  database.close();
  return Object.fromEntries(keys.map(([path], i) => [path, new TextDecoder().decode(values[i])]));
}"""


def stored(tab, put=()):
    tab.idle()
    return tab.run(IN_STORE, list(put))


def clues(tab):
    """Of each stored draft."""
    boards = (Board.from_json(json.loads(text)) for text in stored(tab).values())
    return sorted(list(board.clues.values()) for board in boards)


def set_clue(tab, cell, clue):
    tab.click(*cell)
    tab.keys(str(clue))
    tab.idle()


@pytest.fixture
def tab(phone, host):
    tab = ChromiumTab(phone.new_page(), host.address)
    yield tab
    assert tab.faults == []


def test_a_draft_is_one_file_in_the_draft_format_and_outlasts_its_tab(tab, phone, host):
    tab.open(SQUARE)
    set_clue(tab, (0, 0), 3)
    tab.reads("#saved", "Saved")
    assert clues(tab) == [[3, 2, 2, 2]]
    tab.page.close()
    ChromiumTab(phone.new_page(), host.address).shows("3.2/.../2.2")


def test_a_released_draft_opens_and_one_of_a_later_version_is_left_alone(tab):
    released = (ROOT / "tests/fixtures/draft-v1.json").read_text(encoding="utf-8")
    files = {"draft-a.json": released, "draft-b.json": '{"version": 2}'}
    stored(tab, files.items())
    tab.click_on("#open")
    tab.reads("#open-dialog", "it has version 2")
    assert "/drafts" not in tab.page.inner_text("#open-dialog")
    tab.page.get_by_text("Four corners").click()
    tab.has(".island", 4)
    assert stored(tab) == files


def test_two_tabs_do_not_overwrite_each_other(tab, phone, host):
    tab.open(SQUARE)
    other = ChromiumTab(phone.new_page(), host.address)
    set_clue(other, (0, 0), 3)
    tab.page.bring_to_front()
    tab.reads("#notice", "changed in another tab")
    set_clue(tab, (0, 0), 4)
    tab.reads("#notice", "saved as a copy")
    assert clues(tab) == [[3, 2, 2, 2], [4, 2, 2, 2]]


def test_full_storage_is_not_saved_keeps_the_last_save_and_recovers(tab, phone, host):
    tab.open(SQUARE)
    session = phone.new_cdp_session(tab.page)
    origin = f"http://{urlsplit(host.address).netloc}"
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    tab.until(  # the browser looks at the quota only now and then
        """await new Promise((resolve) => {
          const request = indexedDB.open("bridges-sat", 1);
          request.onsuccess = () => {
            const probe = request.result.transaction("files", "readwrite");
            probe.objectStore("files").put(new Uint8Array(1), "probe");
            probe.objectStore("files").delete("probe");
            probe.oncomplete = probe.onabort = (event) => resolve(event.type === "abort");
          };
        })"""
    )
    set_clue(tab, (0, 0), 3)
    tab.reads("#saved", "Not saved")
    tab.reads("#unsaved", "it is full")
    tab.shows("3.2/.../2.2")
    assert clues(tab) == [[2, 2, 2, 2]]
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    tab.until('$("#saved").textContent === "Saved"')
    assert clues(tab) == [[3, 2, 2, 2]]


def test_with_site_data_blocked_it_works_and_says_not_saved(browser, host, tmp_path):
    (tmp_path / "Default").mkdir()
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "Default" / "Preferences").write_text(json.dumps(blocked))
    with profile_on_disk(browser, tmp_path, **PHONE) as profile:
        tab = ChromiumTab(profile.new_page(), host.address)
        tab.drop("a.txt", SQUARE)
        tab.says("Unique")
        tab.reads("#saved", "Not saved")
        tab.reads("#unsaved", "blocked")
        assert tab.faults == []
