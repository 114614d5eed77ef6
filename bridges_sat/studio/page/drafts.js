// Storing the board and its reading, and knowing whether they are stored. `save` is the only way.

import { question } from "./dom.js";
import { afterEdit } from "./doubts.js";
import { inTurn } from "./queue.js";
import { Gone, ask } from "./server.js";
import { isBlank, state, update, watch } from "./state.js";

const LOOK_MS = 2000;
const known = [];

/** The draft that the server has named, or with no name, one that is still to be saved. */
export function draftOf({ draft: id = null, identity = null, copy = false, reading = null } = {}) {
  const draft = (id && known.find((other) => other.id === id)) || {
    /** The `id` changes with each save, and the `identity` lasts. */
    id,
    identity,
    copy,
    /** Tells the server whose save it is. */
    writer: String(crypto.getRandomValues(new Uint32Array(4))),
    /** What Undo and Redo lead to. */
    past: [],
    future: [],
  };
  if (!known.includes(draft)) known.push(draft);
  draft.storedReading = reading;
  return draft;
}

const pathOf = (id) => `drafts/${encodeURIComponent(id)}`;
export const fetchDraft = (id) => ask(pathOf(id), { method: "GET" });
export const deleteDraft = (id) => ask(pathOf(id), { method: "DELETE" });

/** Have the server make an edit, and store the result with its reading. It gives the server's
 * `view` of the board, and the `facts` that go into the state with it. */
export async function save(draft, { reading, ...request }) {
  const { id: replaces, writer } = draft;
  const body = { ...request, save: true, replaces, writer };
  const view = await ask("edit", { body }).catch((error) => {
    // The server may have saved an edit that the page never got.
    if (error instanceof Gone && draft === state.draft) update({ unsaved: error.message });
    throw error;
  });
  const facts = {
    reading: afterEdit(reading, request.board, view.board),
    unsaved: view.unsaved ?? null,
  };
  if (view.forked && view.copy) facts.forked = "copy";
  else if (view.forked && !isBlank(request.board)) facts.forked = "anew";
  if (view.draft) {
    if (view.identity !== draft.identity) draft.storedReading = null;
    Object.assign(draft, { id: view.draft, identity: view.identity, copy: view.copy });
    facts.elsewhere = null;
    await storeReading(draft, facts.reading).catch((error) => (facts.unsaved = error.message));
  }
  return { view, facts };
}

/** A reading holds a picture, so it is sent only when it has changed. */
async function storeReading(draft, reading) {
  if (reading === draft.storedReading) return;
  draft.storedReading = undefined; // until the answer comes, it may be either
  await ask(`${pathOf(draft.id)}/reading`, { method: "PUT", body: { reading } });
  draft.storedReading = reading;
}

/** Save the board as it is. What fails is shown as not saved, and is tried again later. */
export async function saveAgain() {
  try {
    const { facts } = await save(state.draft, { board: state.view.board, reading: state.reading });
    update(facts);
  } catch (error) {
    update({ unsaved: error.message });
  }
}

/** Before another puzzle takes the board: retry a save that failed, and if that fails too, ask. */
export async function mayLeave() {
  if (!state.unsaved) return true;
  await saveAgain();
  if (state.gone) throw new Gone();
  if (!state.unsaved || isBlank(state.view.board)) return true;
  return question({
    title: "This draft is not saved",
    text: `${state.unsaved} Stay to export it as a draft file. If you leave, it is lost.`,
    no: "Stay",
    yes: "Leave it unsaved",
  });
}

/** Notice what no edit would tell: a server that has gone or come back, or another tab's save. */
async function look() {
  if (!state.view || state.queued) return;
  if (state.unsaved) return inTurn(saveAgain);
  if (document.hidden) return;
  const { id } = state.draft;
  const found = await ask(`${pathOf(id ?? "none")}/present`, { method: "GET" }).catch(() => null);
  if (!found || !id || id !== state.draft.id || state.queued) return;
  if (found.draft === id) update({ elsewhere: null });
  else update({ elsewhere: found.draft ? "changed" : "deleted" });
}

/** What this tab had open before a reload: its `draft`, and the `mode`. A browser that blocks
 * storage throws, and then a reload starts afresh. */
export function recall(key) {
  try {
    return sessionStorage.getItem(key);
  } catch {
    return null;
  }
}

function note(id, mode, atStart) {
  try {
    sessionStorage.setItem("draft", (!atStart && id) || "");
    sessionStorage.setItem("mode", mode);
  } catch {
    // See `recall`.
  }
}

const lookLater = () => setTimeout(() => look().finally(lookLater), LOOK_MS);
lookLater();
addEventListener("focus", look);
document.addEventListener("visibilitychange", look);
addEventListener("beforeunload", (event) => {
  const { view, queued, unsaved } = state;
  if (view && (queued || (unsaved && !isBlank(view.board)))) event.preventDefault();
});
watch(({ draft, mode, atStart }) => [draft.id, mode, atStart], note);
