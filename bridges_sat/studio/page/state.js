// All that the page shows. Values are replaced, never changed in place, so `watch` can compare them.

import { islandIn, same } from "../board/cells.js";

export const state = {
  /** The server's last description of the board. */
  view: null,
  /** The parts of this board's verdict that have arrived. */
  verdict: {},
  /** "clues", "draw" or "play". */
  mode: "clues",
  cursor: [0, 0],
  /** The cells that the last edit, undo or redo changed. */
  changed: [],
  /** The cells whose clues were changed last. */
  edited: [],
  /** Whether the picture that the board was read from, if any, lies under it. */
  overlaid: true,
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
  /** How many saves are under way, and how many of them hold a newly typed title. */
  saving: 0,
  renaming: 0,
  /** Why the board is not on disk, if it is not. */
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
export const isBlank = ({ puzzle: { islands, name } }) => !islands.length && !name;

/** Whether the board shows an explanation, and hides the game. */
export const isExplaining = ({ advice } = state) =>
  advice?.question === "explain" && advice.frames?.length > 0;

/** The solution that is on the board in place of the author's own bridges, if any. */
export const shownSolution = ({ showing, verdict } = state) =>
  showing ? verdict.solutions?.slice(0, showing).at(-1) : undefined;

/** The doubts of a reading, as long as the board still holds what was read. */
export function openDoubts({ draft } = state) {
  const held = ([from, to]) => {
    if (!to) return islandAt(from) ? islandAt(from).clue : 0;
    if (!state.view.lanes.some((lane) => same(lane.from, from) && same(lane.to, to))) return;
    return puzzle().bridges.find((lane) => same(lane.from, from) && same(lane.to, to))?.count ?? 0;
  };
  return (draft.reading?.doubts ?? []).filter(({ cells, taken }) => held(cells) === taken);
}
