// Keys. Letters act only while the board has the focus; undo and redo, outside any text field.

import { reveal, zoomBy } from "./board.js";
import { consult } from "./coach.js";
import { $ } from "./dom.js";
import { erase, join, laneFrom, moveIsland, pick, setClue } from "./moves.js";
import { inTurn, redo, setMode, undo } from "./session.js";
import { clamped, islandAt, same, state, update } from "./state.js";

const ARROWS = { arrowleft: [0, -1], arrowup: [-1, 0], arrowright: [0, 1], arrowdown: [1, 0] };
const NEXT_MODE = { clues: "draw", draw: "play", play: "clues" };
const SECOND_DIGIT_MS = 900;
let typed = null;

const ALWAYS = {
  "+": () => zoomBy(1.4),
  "=": () => zoomBy(1.4),
  "-": () => zoomBy(1 / 1.4),
  m: () => setMode(NEXT_MODE[state.mode]),
  " ": () => state.mode !== "clues" && pick(state.cursor),
  enter: () => state.mode !== "clues" && pick(state.cursor),
  escape: () => update({ anchor: null, advice: null, pinned: null, showing: 0 }),
};
const PLAYING = {
  c: () => consult("check"),
  h: () => consult("hint"),
  x: () => update({ crossing: !state.crossing }),
};
const EDITING = {
  "?": () => setClue(null),
  ".": erase,
  delete: erase,
  backspace: erase,
  s: () => {
    const count = state.verdict.solutions?.length ?? 0;
    update({
      showing: count === 2 ? (state.showing % 2) + 1 : Number(!state.showing),
      pinned: null,
    });
  },
};

/** Where the rules allow such clues, a 1 followed at once by a digit is 10 or more. */
function typeClue(value, time) {
  const follows =
    typed?.value === 1 && same(typed.cell, state.cursor) && time - typed.time < SECOND_DIGIT_MS;
  if (follows && value < 10 && 10 + value <= state.view.largest_clue) {
    const group = typed;
    typed = null;
    return setClue(10 + value, group);
  }
  typed = { value, time, cell: state.cursor };
  return value ? setClue(value, typed) : erase();
}

async function arrow(direction, shifted) {
  const { cursor, mode } = state;
  const next = clamped([cursor[0] + direction[0], cursor[1] + direction[1]]);
  if (!shifted) update({ cursor: next });
  else if (mode === "clues") await (islandAt(cursor) && moveIsland(cursor, next));
  else if (laneFrom(cursor, direction)) await join(laneFrom(cursor, direction));
  reveal(state.cursor);
}

function press(key, { shiftKey, timeStamp }) {
  if (key in ARROWS) return arrow(ARROWS[key], shiftKey);
  if (key in ALWAYS) return ALWAYS[key]();
  if (state.mode === "play") return PLAYING[key]?.();
  if (key in EDITING) return EDITING[key]();
  const value = parseInt(key, 17);
  if (value <= Math.max(9, state.view.largest_clue)) return typeClue(value, timeStamp);
}

$("#board").addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const isOurs =
    /^[0-9a-g]$/.test(key) || [ARROWS, ALWAYS, PLAYING, EDITING].some((keys) => key in keys);
  if (!isOurs || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  inTurn(() => press(key, event));
});

// In Play, only the keyboard needs the cursor.
$("#board").addEventListener("keyup", () => $("#board").classList.add("by-keys"));
$("#board").addEventListener("pointerdown", () => $("#board").classList.remove("by-keys"));

document.addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
  if (event.target.closest("#title, dialog")) return;
  event.preventDefault();
  inTurn(key === "y" || event.shiftKey ? redo : undo);
});
