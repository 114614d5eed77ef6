// Edits, undo, and opening. The server makes each edit and saves it; only then is it shown.
// All but `label` are jobs for `inTurn`.

import { cellNear } from "../board/cells.js";
import { isPuzzleInDoubt } from "./doubts.js";
import { draftOf, fetchDraft, mayLeave, recall, save, saveAgain } from "./drafts.js";
import { judge } from "./judging.js";
import { clearMessages, tell } from "./messages.js";
import { inTurn } from "./queue.js";
import { ask } from "./server.js";
import { isBlank, isExplaining, puzzle, state, update } from "./state.js";

const MOST_UNDO = 500;
const MODES = ["clues", "draw", "play"];
const SKETCHING = ["draw", "erase", "follow"];
let lastGroup = null;

export function refuseIfHidden() {
  if (isExplaining()) throw new Error("This is the explanation. Go back to your game to play on.");
}

/** Make an edit, or with none, only change the `reading`. Edits in a row with the same `group` are
 * undone together. */
export async function apply(edit, options = {}) {
  const { group = null, board = state.view.board, reading = state.reading, changes } = options;
  refuseIfHidden();
  const before = now();
  const trace = state.mode === "draw" && !SKETCHING.includes(edit?.type);
  const { view, facts } = await save(state.draft, { board, edit, trace, reading });
  if (view.changed || board !== before.board || facts.reading !== before.reading)
    remember(before, group);
  clearMessages();
  show(view, { ...facts, ...changes });
}

/** Set the puzzle's `name` or `author`. Text needs no server to be on the board, so it waits there
 * until it can be saved. It goes to the draft that it was typed for, even if that has left the
 * board. */
export function label(field, text) {
  const { draft } = state;
  const count = (more) => update({ labelling: state.labelling + more });
  const labelled = (board) => ({
    ...board,
    puzzle: { ...board.puzzle, [field]: text.toWellFormed() },
  });
  count(1);
  inTurn(() => {
    if (draft && draft !== state.draft) {
      draft.left.board = labelled(draft.left.board);
      return save(draft, { board: draft.left.board, reading: draft.left.reading });
    }
    remember(now(), field);
    update({ view: { ...state.view, board: labelled(state.view.board) } });
    return saveAgain();
  }).then(() => count(-1));
}

/** Show a puzzle as a new draft, and give whether the user let it be. The one before stays
 * stored. */
export async function open(board, { notes = [], reading = null, play = false } = {}) {
  if (!(await mayLeave())) return false;
  const draft = draftOf();
  const { view, facts } = await save(draft, { board, reading });
  arrive(view, { draft, ...facts, ...(play && { mode: "play" }) }, notes);
  return true;
}

/** An empty board of this one's size and rules. */
export function openBlank() {
  const { board } = state.view;
  if (isBlank(board)) return setMode("clues");
  const blank = { ...puzzle(), name: "", author: "", islands: [], bridges: [], crosses: [] };
  return open({ ...board, puzzle: blank, sketch: [] });
}

/** Show a stored draft as it is now, and give whether the user let it be. */
export async function openDraft({ id, identity }) {
  if (id === state.draft.id && !state.elsewhere) {
    update({ atStart: false });
    return true;
  }
  if (!(await mayLeave())) return false;
  const found = await fetchDraft(id);
  if (found.identity !== identity) throw new Error(found.notes[0]);
  await showStored(found, {});
  return true;
}

/** Make sure that there is a board: the one that this tab had, in its mode, or else the newest. */
export async function openLastDraft() {
  if (state.view) return;
  const [id, mode] = [recall("draft"), recall("mode")];
  const found = await fetchDraft(id || "newest");
  const isAsLeft = id && !found.notes.length && MODES.includes(mode);
  await showStored(found, { atStart: state.atStart, ...(isAsLeft && { mode }) });
}

async function showStored(found, changes) {
  const view = await ask("edit", { body: { board: found.board, trace: changes.mode === "draw" } });
  const reading = found.reading ?? null;
  arrive(view, { draft: draftOf(found), reading, unsaved: null, ...changes }, found.notes);
}

function arrive(view, changes, notes) {
  if (state.view) state.draft.left = now();
  lastGroup = null;
  const { bridges, crosses, islands } = view.board.puzzle;
  const playing = bridges.length || crosses?.length || (state.mode === "play" && islands.length);
  show(view, {
    mode: playing ? "play" : "clues",
    cursor: [0, 0],
    showing: 0,
    overlaid: true,
    overlayChosen: false,
    overwriting: false,
    crossing: false,
    atStart: false,
    elsewhere: null,
    forked: null,
    ...changes,
  });
  // A dialog that led here closes first, or the notes would go with it.
  if (notes.length) setTimeout(() => tell(notes.join("\n"), { stays: true }));
  else if (!state.atStart) clearMessages();
}

export const undo = () => travel(state.draft.past, state.draft.future);
export const redo = () => travel(state.draft.future, state.draft.past);

export async function setMode(mode) {
  const changes = { mode, showing: 0, advice: null, pinned: null, hovered: null };
  clearMessages();
  if (mode !== "draw") return update(changes);
  const view = await ask("edit", { body: { board: state.view.board, trace: true } });
  show(view, { ...changes, overwriting: false, changed: [] });
}

const now = () => ({ board: state.view.board, reading: state.reading, cursor: state.cursor });

function remember(moment, group = null) {
  const { past, future } = state.draft;
  if (!group || group !== lastGroup) past.push(moment);
  if (past.length > MOST_UNDO) past.shift();
  future.length = 0;
  lastGroup = group;
}

async function travel(from, to) {
  refuseIfHidden();
  if (!from.length) return;
  const { board, reading, cursor } = from.at(-1);
  const { view, facts } = await save(state.draft, { board, reading, trace: state.mode === "draw" });
  from.pop();
  to.push(now());
  lastGroup = null;
  clearMessages();
  show(view, { ...facts, cursor, overwriting: false });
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
  const inDoubt = isPuzzleInDoubt({ ...state, ...changes }.reading);
  const stale =
    view.key !== state.view?.key ||
    inDoubt !== isPuzzleInDoubt(state.reading) ||
    state.verdict.error;
  const judging = stale && { verdict: judge(view.board, inDoubt), pinned: null, hovered: null };
  const sameDraft = (changes.draft ?? state.draft) === state.draft;
  const things = sameDraft ? differences(state.view.board, view.board) : [];
  const edited = things.filter(({ cell }) => cell).map(({ cell }) => cell);
  update({
    changed: things.flatMap(({ cell, from, to }) => (cell ? [cell] : [from, to])),
    ...changes,
    ...(stale && { ...judging, edited }),
    view,
    cursor: cellNear(changes.cursor ?? state.cursor, view.board.puzzle),
    advice: null,
  });
}
