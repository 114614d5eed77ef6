"""Working the site in Chromium."""

from __future__ import annotations

import base64
import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

from benchmarks.studio import OFFLINE, find_browser

if TYPE_CHECKING:
    from playwright.sync_api import Browser, BrowserContext, Page

CALL = """async ([path, body]) => {
  const main = document.querySelector("script[type=module]").src;
  const { send } = await import(new URL("backend.js", main));
  const bytes = Uint8Array.from(atob(body), (character) => character.charCodeAt(0));
  const response = await send(path, { method: "POST", body: new Blob([bytes]) });
  const answer = new Uint8Array(await response.arrayBuffer());
  return btoa(Array.from(answer, (byte) => String.fromCharCode(byte)).join(""));
}"""


def call_arguments(path: str, body: bytes | dict[str, Any]) -> list[str]:
    data = body if isinstance(body, bytes) else json.dumps(body).encode()
    return [path, base64.b64encode(data).decode()]


def call(page: Page, path: str, body: bytes | dict[str, Any]) -> bytes:
    """Make one of the page's calls, past its controls."""
    return base64.b64decode(page.evaluate(CALL, call_arguments(path, body)))


def wait_for(page: Page, condition: str) -> Any:
    """Playwright's own wait needs `eval`, which the page forbids."""
    return page.evaluate(f"""async () => {{
      const $ = (selector) => document.querySelector(selector);
      for (const end = Date.now() + 120000; Date.now() < end; ) {{
        const value = await ({condition});
        if (value) return value;
        await new Promise((resolve) => setTimeout(resolve, 20));
      }}
      throw new Error({json.dumps(f"never: {condition}")});
    }}""")


def profile_on_disk(browser: Browser, folder: Path, **options: Any) -> BrowserContext:
    """Another Chromium, whose profile is not incognito."""
    launch = browser.browser_type.launch_persistent_context
    return launch(folder, executable_path=find_browser(), args=OFFLINE, **options)


def until_kept(page: Page) -> None:
    """Wait until the site is on the device."""
    wait_for(page, "navigator.serviceWorker.controller !== null")


def _processes(profile: BrowserContext) -> list[dict[str, Any]]:
    assert profile.browser
    session = profile.browser.new_browser_cdp_session()
    return list(session.send("SystemInfo.getProcessInfo")["processInfo"])


def cpu_seconds(profile: BrowserContext) -> float:
    """Of all the browser's living processes."""
    return float(sum(process["cpuTime"] for process in _processes(profile)))


def peak_megabytes(profile: BrowserContext) -> tuple[float, float]:
    """The peak resident memory of the largest tab with its workers, and how much of that is the
    browser's own program, which all tabs share. Linux only."""

    def megabytes(id: int, field: str) -> float:
        status = Path(f"/proc/{id}/status").read_text()
        return int(status.split(f"{field}:")[1].split()[0]) * 1024 / 1e6

    tabs = [process["id"] for process in _processes(profile) if process["type"] == "renderer"]
    return max((megabytes(id, "VmHWM"), megabytes(id, "RssFile")) for id in tabs)
