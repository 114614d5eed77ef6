// All that changes the board waits in one line, so that fast typing acts on the board it meant.
// Slow work stays out of that line, behind a dialog that takes the keys and can call it off.

import { $ } from "./dom.js";
import { showDialog, tell } from "./messages.js";
import { Latest } from "./server.js";
import { state, update } from "./state.js";

const waitDialog = $("#wait");
const slowWork = new Latest();
let last = Promise.resolve();

function count(more) {
  update({ queued: state.queued + more });
  $("#stage").setAttribute("aria-busy", state.queued > 0);
}

/** Run a job after those before it. The caller hears of its failure. */
export function afterTheRest(job) {
  count(1);
  const result = last.then(job).finally(() => count(-1));
  last = result.catch(() => {});
  return result;
}

/** Run a job after those before it. If it fails, the user is told. */
export const inTurn = (job) => afterTheRest(job).catch((error) => tell(error.message));

/** Run `job(signal)` while the user waits. It gives the job's value, or nothing if it failed. The
 * signal aborts when the dialog closes. */
export async function whileWaiting(text, job) {
  const signal = slowWork.start();
  $("h2", waitDialog).textContent = text;
  showDialog(waitDialog);
  try {
    const value = await job(signal);
    if (!signal.aborted) waitDialog.close();
    return value;
  } catch (error) {
    if (signal.aborted) return;
    waitDialog.close();
    tell(error.message, { stays: true });
  }
}

// The event comes late, and by then the dialog may be open for other work.
waitDialog.addEventListener("close", () => waitDialog.open || slowWork.cancel());
