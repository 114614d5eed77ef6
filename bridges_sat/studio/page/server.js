// Calls to the back end, whichever it is. A failure is an Error whose message is a sentence for
// the user. `backend.js` carries them: over HTTP, or in the static site, to a worker.

import { backend, prepare, send } from "./backend.js";
import { update } from "./state.js";

/**
 * `backend.kind` is "server", with the drafts' `folder` and the `command` that starts it again, or
 * "browser". `prepare("pictures")` says that one is about to be read, so its reader can load.
 */
export { backend, prepare };

export const GONE = backend.gone;
const TOO_LARGE = Number(document.body.dataset.maxRequest);

export class Gone extends Error {
  message = GONE;
}

function lost(error) {
  if (error.name === "AbortError") throw error;
  update({ gone: true });
  throw new Gone();
}

export async function request(path, { method = "POST", body, signal } = {}) {
  if (body && !(body instanceof Blob)) body = JSON.stringify(body);
  if ((body?.size ?? body?.length) >= TOO_LARGE) {
    throw new Error(`This is too large: the studio takes less than ${TOO_LARGE / 2 ** 20} MiB.`);
  }
  const response = await send(path, { method, body, signal }).catch(lost);
  update({ gone: false });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({ error: response.statusText }));
  throw new Error(error);
}

export const ask = async (path, options) => (await request(path, options)).json().catch(lost);

/** Each object of an answer that comes one JSON object a line. */
export async function* stream(path, options) {
  const reader = (await request(path, options)).body
    .pipeThrough(new TextDecoderStream())
    .getReader();
  for (let rest = ""; ;) {
    const { value, done } = await reader.read().catch(() => {
      throw new Error("The answer broke off.");
    });
    if (done) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop();
    for (const line of lines) yield JSON.parse(line);
  }
}

/** Work of which only the latest matters. Aborting a request stops its solve. */
export class Latest {
  #controller;

  cancel() {
    this.#controller?.abort();
  }

  start() {
    this.cancel();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}
