// Keeping the site and the drafts on the device. None of this exists on plain http.

import { showBanner } from "./banner.js";
import { BUILD } from "./build.js";
import { CACHE } from "./packs.js";

// While this page is open, `service-worker.js` leaves its build's cache alone.
navigator.locks?.request(CACHE, { mode: "shared" }, () => new Promise(() => {})).catch(() => {});

/** Call this once the solver's packs are in the cache, or they would be downloaded twice. */
export async function keepOffline() {
  try {
    const workers = navigator.serviceWorker;
    workers.addEventListener("message", ({ data }) => data.build !== BUILD.id && offerReload());
    const registration = await workers.register(new URL("../../sw.js", import.meta.url), {
      updateViaCache: "none",
    });
    const isInstalled = matchMedia("(display-mode: standalone)").matches;
    (await workers.ready).active.postMessage({ everything: isInstalled });
    addEventListener("appinstalled", () => registration.active.postMessage({ everything: true }));
    const update = () => document.hidden || registration.update().catch(() => {});
    document.addEventListener("visibilitychange", update);
    update();
  } catch {
    // The site still works, but not offline.
  }
}

function offerReload() {
  const buttons = { Reload: () => location.reload(), Later: () => showBanner(null) };
  showBanner("A new version is ready.", buttons, { isNews: true });
}

let hasAsked = false;

/** Ask the browser not to clear the drafts when it is short of room. */
export function keepDrafts() {
  if (!hasAsked) navigator.storage?.persist?.().catch(() => {});
  hasAsked = true;
}
