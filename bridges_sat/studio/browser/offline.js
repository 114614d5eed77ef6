// Keeping the site and the drafts on the device. None of this exists on plain http.

import { tell } from "../page/messages.js";
import { state } from "../page/state.js";
import { BUILD } from "./build.js";
import { CACHE } from "./packs.js";

const NEW_BUILD = "A new version is ready. You get it the next time you open this page.";

// While this page is open, `service-worker.js` leaves its build's cache alone.
navigator.locks?.request(CACHE, { mode: "shared" }, () => new Promise(() => {})).catch(() => {});

/** Call this once the solver's packs are in the cache, or they would be downloaded twice. */
export async function keepOffline() {
  try {
    const workers = navigator.serviceWorker;
    workers.onmessage = ({ data }) => {
      // After a forced reload there is no controller, and this page may be the newer one.
      if (workers.controller && data.build !== BUILD.id) announce();
    };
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

/** The page clears its messages as it opens a board, so this waits until that is over. */
function announce() {
  if (!state.view || state.queued || document.querySelector("#wait").open) setTimeout(announce, 500);
  else tell(NEW_BUILD, { stays: true });
}

let hasAsked = false;

/** Ask the browser not to clear the drafts when it is short of room. */
export function keepDrafts() {
  if (!hasAsked) navigator.storage?.persist?.().catch(() => {});
  hasAsked = true;
}
