// All that changes the board waits in one line, so that fast typing acts on the board it meant.

import { $, toast } from "./dom.js";

let last = Promise.resolve();
let waiting = 0;

export const isIdle = () => waiting === 0;

function count(more) {
  waiting += more;
  $("#stage").setAttribute("aria-busy", waiting > 0);
}

/** Run a job after those before it. If it fails, the user is told. */
export function inTurn(job) {
  count(1);
  last = last
    .then(job)
    .catch((error) => toast(error.message))
    .finally(() => count(-1));
  return last;
}
