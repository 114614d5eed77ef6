// Edits, undo and drafts. The server makes each edit and saves it; only then is it shown.

import { toast } from "./dom.js";
import { Latest, ask, stream } from "./server.js";
import { clamped, state, update } from "./state.js";

const MOST_UNDO = 500;
const FORKED =
  "This draft was deleted, or changed in another tab. Yours is kept as a draft of its own: see Open.";
export const past = [];
export const future = [];

/** Each puzzle that is opened has its own, so that undo can go back to the draft before. */
let draft = { id: null };
let lastGroup = null;
let queue = Promise.resolve();
const judging = new Latest();

/** Run a job after those before it, so that fast typing acts on the board that it meant. */
export function inTurn(job) {
  queue = queue.then(job).catch((error) => toast(error.message));
  return queue;
}

// The functions below are for jobs to call.

/** Edits in a row with the same `group` are undone together. */
export async function apply(edit, group = null) {
  const before = now();
  const trace = state.mode === "draw" && !["draw", "erase", "name"].includes(edit.type);
  const view = await send({ board: before.board, edit, trace }, draft);
  if (view.changed) {
    if (!group || group !== lastGroup) remember(before);
    lastGroup = group;
  }
  show(view);
}

/** Show another puzzle as a new draft, or the stored draft `id`. The one before stays on disk. */
export async function open(board, { id, notes = [] } = {}) {
  const next = { id };
  const view = id === undefined ? await send({ board }, next) : await send({ board });
  if (state.view) remember(now());
  draft = next;
  const { bridges, islands } = view.board.puzzle;
  const mode = bridges.length || (state.mode === "play" && islands.length) ? "play" : "clues";
  show(view, { mode, cursor: [0, 0], zoom: 1, showing: 0 });
  toast(notes.join("\n"), { stays: true });
}

export async function openDraft(wanted = sessionStorage.getItem("draft") || "newest") {
  const { board, draft: id, notes } = await ask(`drafts/${wanted}`, { method: "GET" });
  await open(board, { id, notes });
}

export const isOpen = (id) => id === draft.id;
export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

export async function setMode(mode) {
  const changes = { mode, showing: 0, anchor: null, advice: null, pinned: null, hovered: null };
  if (mode !== "draw") update(changes);
  else show(await send({ board: state.view.board, trace: true }), changes);
}

export function judgeAgain() {
  update({ verdict: {} });
  judge(state.view.board);
}

async function judge(board) {
  const signal = judging.start();
  try {
    for await (const part of stream("verdict", { body: { board }, signal })) {
      if (signal.aborted) return;
      update({ verdict: { ...state.verdict, ...part } });
    }
    if (!signal.aborted) update({ verdict: { ...state.verdict, done: true } });
  } catch (error) {
    if (!signal.aborted)
      update({ verdict: { ...state.verdict, done: true, error: error.message } });
  }
}

const now = () => ({ board: state.view.board, cursor: state.cursor, draft });

function remember(moment) {
  past.push(moment);
  if (past.length > MOST_UNDO) past.shift();
  future.length = 0;
  lastGroup = null;
}

async function travel(from, to) {
  const moment = from.at(-1);
  if (!moment) return;
  const view = await send({ board: moment.board, trace: state.mode === "draw" }, moment.draft);
  from.pop();
  to.push(now());
  draft = moment.draft;
  lastGroup = null;
  show(view, { cursor: moment.cursor });
}

async function send(body, saveTo) {
  const view = await ask("edit", {
    body: { ...body, save: Boolean(saveTo), replaces: saveTo?.id },
  });
  if (saveTo) {
    saveTo.id = view.draft ?? saveTo.id;
    update({ unsaved: view.unsaved });
    toast(view.forked ? FORKED : "");
  }
  return view;
}

/** The old verdict leaves in the same update in which the new board arrives. */
function show(view, changes = {}) {
  const stale = view.key !== state.view?.key || state.verdict.error;
  if (stale) judge(view.board);
  const cursor = clamped(changes.cursor ?? state.cursor, view.board.puzzle);
  const forgotten = stale ? { verdict: {}, pinned: null, hovered: null } : {};
  sessionStorage.setItem("draft", draft.id ?? "");
  update({
    ...changes,
    ...forgotten,
    view,
    cursor,
    anchor: null,
    advice: null,
    stored: Boolean(draft.id),
  });
}
