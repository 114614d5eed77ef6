// Keeping the board on disk, and knowing whether it is.
//
// A draft is {writer, id, identity, copy, reading}. Its `id` changes with each save, in place, so that every
// step of the undo history has the present one. Its `writer` tells the server whose save that was.

import { question } from "./dom.js";
import { inTurn, isIdle } from "./queue.js";
import { Gone, ask } from "./server.js";
import { isBlank, state, update, watch } from "./state.js";

const LOOK_MS = 2000;
const known = [];

/** The draft that the server has named, or with no name, one that is still to be saved. */
export function draftOf({ draft: id = null, identity = null, copy = false, reading = null } = {}) {
  const same = id && known.find((draft) => draft.id === id);
  if (same) return same;
  known.push({ writer: crypto.randomUUID(), id, identity, copy, reading });
  return known.at(-1);
}

export const lastDraftId = () => sessionStorage.getItem("draft") || "newest";
export const fetchDraft = (id) => ask(`drafts/${encodeURIComponent(id)}`, { method: "GET" });

/** Have the server make an edit and save it, and `show` the result. Till then it is not saved. */
export async function save(body, draft, show) {
  update({ saving: state.saving + 1 });
  try {
    const { id: replaces, identity, writer } = draft;
    const view = await ask("edit", { body: { ...body, save: true, replaces, writer } });
    const facts = { unsaved: view.unsaved ?? null };
    if (draft !== state.draft) Object.assign(facts, { draft, forked: null, elsewhere: null });
    if (view.draft) {
      Object.assign(draft, { id: view.draft, identity: view.identity, copy: view.copy });
      facts.elsewhere = null;
    }
    if (view.forked && view.copy) facts.forked = "copy";
    else if (view.forked && !isBlank(body.board)) facts.forked = "anew";
    show(view, facts);
    if (draft.reading && draft.identity !== identity) await keepReading(draft.reading);
  } catch (error) {
    // The server may have saved an edit that the page never got.
    if (error instanceof Gone && draft === state.draft) update({ unsaved: error.message });
    throw error;
  } finally {
    update({ saving: state.saving - 1 });
  }
}

/** Save the board as it is. A server that is gone has its own sign, and is tried again later. */
export async function saveAgain() {
  try {
    await save({ board: state.view.board }, state.draft, (_, facts) => update(facts));
  } catch (error) {
    update({ unsaved: error.message });
  }
}

/** Keep the picture that the board was read from, and its doubts, with the draft. */
export async function keepReading(reading) {
  const { draft } = state;
  draft.reading = reading;
  update({});
  if (!draft.id) return;
  await ask(`drafts/${encodeURIComponent(draft.id)}/reading`, { method: "PUT", body: { reading } });
}

/** Before another puzzle takes the board: retry a save that failed, and if that fails too, ask. */
export async function mayLeave() {
  if (state.unsaved) await saveAgain();
  if (state.gone) throw new Gone();
  if (!state.unsaved || isBlank(state.view.board)) return true;
  return question({
    title: "This draft is not saved",
    text: `${state.unsaved} Stay to export it. If you leave, only Undo can bring it back.`,
    no: "Stay",
    yes: "Leave it unsaved",
  });
}

/** Notice what no edit would tell: a server that has gone or come back, or another tab's save. */
async function look() {
  if (!state.view || !isIdle()) return;
  if (state.unsaved) return inTurn(saveAgain);
  if (document.hidden) return;
  const { id } = state.draft;
  const path = `drafts/${encodeURIComponent(id ?? "none")}/present`;
  const found = await ask(path, { method: "GET" }).catch(() => null);
  if (!found || !id || id !== state.draft.id || state.saving) return;
  if (found.draft === id) update({ elsewhere: null });
  else update({ elsewhere: found.draft ? "changed" : "deleted" });
}

setInterval(look, LOOK_MS);
addEventListener("focus", look);
document.addEventListener("visibilitychange", look);
addEventListener("beforeunload", (event) => {
  if (state.renaming || (state.unsaved && !isBlank(state.view.board))) event.preventDefault();
});
watch(
  ({ draft }) => [draft.id],
  (id) => sessionStorage.setItem("draft", id ?? ""),
);
