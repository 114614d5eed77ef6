// All that the page shows. Values are replaced, never changed in place, so `watch` can compare them.

export const state = {
  /** The server's last description of the board. */
  view: null,
  /** The parts of this board's verdict that have arrived. */
  verdict: {},
  /** "clues", "draw" or "play". */
  mode: "clues",
  cursor: [0, 0],
  /** The end of a bridge that was picked first. */
  anchor: null,
  /** What releasing the pointer would do: {from, to}. */
  gesture: null,
  /** In Play, whether a move puts a cross and not a bridge. */
  crossing: false,
  /** The solution on show, counted from 1; 0 is none. */
  showing: 0,
  /** The fix whose Preview is pressed, and the one under the pointer. */
  pinned: null,
  hovered: null,
  /** The answer to Check, Hint or Explain, and the frame of it on show. */
  advice: null,
  frame: 0,
  zoom: 1,
  /** Whether the cells are so small on the screen that they are drawn more boldly. */
  tiny: false,
  /** Whether the board has a draft, and why the last save failed, if it did. */
  stored: false,
  unsaved: null,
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
export const same = (a, b) => Boolean(a && b) && a[0] === b[0] && a[1] === b[1];
export const islandAt = (cell) => puzzle().islands.find((island) => same(island.cell, cell));
export const clamped = ([row, column], { height, width } = puzzle()) => [
  Math.max(0, Math.min(height - 1, row)),
  Math.max(0, Math.min(width - 1, column)),
];
