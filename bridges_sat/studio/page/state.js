// All that the page shows. Values are replaced, never changed in place, so `watch` can compare
// them.

import { islandIn } from "../board/cells.js";

export const state = {
  /** The server's last description of the board. */
  view: null,
  /** The picture that the board was read from, if any: {underlay, doubts}. */
  reading: null,
  /** The parts of this board's verdict that have arrived. */
  verdict: {},
  /** "clues", "draw" or "play". */
  mode: "clues",
  /** Whether the first screen lies over the board. */
  atStart: false,
  cursor: [0, 0],
  /** The cells that the last edit, undo or redo changed. */
  changed: [],
  /** The cells whose clues were changed last. */
  edited: [],
  /** Whether the reading's picture lies under the board, and whether the user chose that. */
  overlaid: true,
  overlayChosen: false,
  /** In Play, whether a move puts a cross and not a bridge. */
  crossing: false,
  /** In Draw, whether the user has agreed that drawing may replace typed clues. */
  overwriting: false,
  /** The solution on show, counted from 1; 0 is none. */
  showing: 0,
  /** The fix whose Preview is pressed, and the one under the pointer. */
  pinned: null,
  hovered: null,
  /** The answer to Check, Hint or Explain, and the frame of it on show. */
  advice: null,
  frame: 0,

  /** The board's draft: see `drafts.js`. */
  draft: null,
  /** How many jobs wait in line or are running, and how many of them hold a typed title or
   * author. */
  queued: 0,
  labelling: 0,
  /** Why the board is not stored, if it is not. */
  unsaved: null,
  /** "changed" or "deleted", where that has happened to the draft outside this tab. */
  elsewhere: null,
  /** "copy" or "anew", where the last save had to start another draft for that reason. */
  forked: null,
  /** Whether the server has stopped answering. */
  gone: false,
};

const watchers = [];

/** Call `react` whenever one of the values that `read` lists has changed. */
export function watch(read, react) {
  watchers.push({ read, react, last: null });
}

export function update(changes) {
  Object.assign(state, changes);
  if (!state.view) return;
  for (const watcher of watchers) {
    const values = watcher.read(state);
    if (watcher.last?.every((value, i) => value === values[i])) continue;
    watcher.last = values;
    watcher.react(...values);
  }
}

export const puzzle = () => state.view.board.puzzle;
export const islandAt = (cell) => islandIn(puzzle(), cell);
export const isBlank = ({ puzzle: { islands, name, author } }) =>
  !islands.length && !name && !author;

/** Whether the board shows an explanation, and hides the game. */
export const isExplaining = ({ advice } = state) =>
  advice?.question === "explain" && advice.frames?.length > 0;

/** The solution that is on the board in place of the author's own bridges, if any. */
export const shownSolution = ({ showing, verdict } = state) =>
  showing ? verdict.solutions?.slice(0, showing).at(-1) : undefined;

/** The rules that the game visibly breaks. While the picture is in doubt, the fault may be the
 * reader's, so only Check says what is wrong. */
export const visibleMistakes = ({ view, reading } = state) =>
  reading?.doubts.length ? [] : view.broken;
