// Edits, undo, and opening. The server makes each edit and saves it; only then is it shown.
// All but `rename` are jobs for `inTurn`.

import { cellNear } from "../board/cells.js";
import { toast } from "./dom.js";
import { draftOf, fetchDraft, lastDraftId, mayLeave, save, saveAgain } from "./drafts.js";
import { judge } from "./judging.js";
import { inTurn } from "./queue.js";
import { ask } from "./server.js";
import { isExplaining, puzzle, state, update } from "./state.js";

const MOST_UNDO = 500;
const SKETCHING = ["draw", "erase", "follow"];
export const past = [];
export const future = [];
let lastGroup = null;

export function refuseIfHidden() {
  if (isExplaining()) throw new Error("This is the explanation. Go back to your game to play on.");
}

/** Edits in a row with the same `group` are undone together. */
export function apply(edit, { group = null, board = state.view.board, changes = {} } = {}) {
  refuseIfHidden();
  const before = now();
  const trace = state.mode === "draw" && !SKETCHING.includes(edit.type);
  return save({ board, edit, trace }, state.draft, (view, facts) => {
    if (view.changed) remember(before, group);
    toast("");
    show(view, { ...facts, ...changes });
  });
}

/** A title needs no server to be on the board, so it waits there until it can be saved. */
export function rename(name) {
  const { draft } = state;
  const count = (more) => update({ renaming: state.renaming + more });
  count(1);
  inTurn(() => {
    if (draft !== state.draft) return;
    const board = { ...state.view.board, puzzle: { ...puzzle(), name: name.toWellFormed() } };
    remember(now(), "name");
    update({ view: { ...state.view, board } });
    return saveAgain();
  }).then(() => count(-1));
}

/** Show a puzzle as a new draft. The one before stays on disk. */
export async function open(board, { notes = [], reading } = {}) {
  if (!(await mayLeave())) return;
  await save({ board }, draftOf({ reading }), (view, facts) => arrive(view, facts, notes));
}

/** Show a stored draft as it is now. */
export async function openDraft({ id, identity }) {
  if (!(await mayLeave())) return;
  const found = await fetchDraft(id);
  if (found.identity !== identity) throw new Error(found.notes[0]);
  await showStored(found);
}

export const openLastDraft = async () => showStored(await fetchDraft(lastDraftId()));

async function showStored(found) {
  const view = await ask("edit", { body: { board: found.board } });
  const facts = { draft: draftOf(found), unsaved: null, elsewhere: null, forked: null };
  arrive(view, facts, found.notes);
}

function arrive(view, facts, notes) {
  if (state.view) remember(now());
  const { bridges, crosses, islands } = view.board.puzzle;
  const playing = bridges.length || crosses?.length || (state.mode === "play" && islands.length);
  show(view, {
    ...facts,
    mode: playing ? "play" : "clues",
    cursor: [0, 0],
    showing: 0,
    overlaid: true,
  });
  toast(notes.join("\n"), { stays: true });
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

export async function setMode(mode) {
  const changes = { mode, showing: 0, advice: null, pinned: null, hovered: null };
  if (mode !== "draw") return update(changes);
  const view = await ask("edit", { body: { board: state.view.board, trace: true } });
  show(view, { ...changes, overwriting: false, changed: [] });
}

const now = () => ({ board: state.view.board, cursor: state.cursor, draft: state.draft });

function remember(moment, group = null) {
  if (!group || group !== lastGroup) past.push(moment);
  if (past.length > MOST_UNDO) past.shift();
  future.length = 0;
  lastGroup = group;
}

async function travel(from, to) {
  refuseIfHidden();
  if (!from.length) return;
  const { board, cursor, draft } = from.at(-1);
  if (draft !== state.draft && !(await mayLeave())) return;
  await save({ board, trace: state.mode === "draw" }, draft, (view, facts) => {
    from.pop();
    to.push(now());
    lastGroup = null;
    toast("");
    show(view, { ...facts, cursor, overwriting: false });
  });
}

/** The islands, bridges and crosses that only one of two boards has. */
function differences(one, other) {
  const [these, those] = [one, other].map(({ puzzle: { islands, bridges, crosses }, sketch }) => {
    const things = [...islands, ...bridges, ...(crosses ?? []), ...sketch];
    return new Map(things.map((thing) => [JSON.stringify(thing), thing]));
  });
  const changed = [...these, ...those].filter(([key]) => these.has(key) !== those.has(key));
  return changed.map(([, thing]) => thing);
}

/** The old verdict leaves in the same update in which the new board arrives. */
function show(view, changes) {
  const stale = view.key !== state.view?.key || state.verdict.error;
  if (stale) judge(view.board);
  const sameDraft = (changes.draft ?? state.draft) === state.draft;
  const things = sameDraft ? differences(state.view.board, view.board) : [];
  const edited = things.filter(({ cell }) => cell).map(({ cell }) => cell);
  update({
    changed: things.flatMap(({ cell, from, to }) => (cell ? [cell] : [from, to])),
    ...changes,
    ...(stale && { verdict: {}, edited, pinned: null, hovered: null }),
    view,
    cursor: cellNear(changes.cursor ?? state.cursor, view.board.puzzle),
    advice: null,
  });
}
