// The studio's own keys. The shared board has the arrows, Space and the zoom.

import { same } from "../board/cells.js";
import { isForBoard } from "../board/focus.js";
import { boardView } from "./board.js";
import { consult, drawProposal, step } from "./coach.js";
import { erase, setClue } from "./moves.js";
import { inTurn } from "./queue.js";
import { redo, setMode, undo } from "./session.js";
import { state, update } from "./state.js";

const NEXT_MODE = { clues: "draw", draw: "play", play: "clues" };
const CLUE_KEY = /^[0-9a-g]$/; // "b" is 11
const SECOND_DIGIT_MS = 900;
let typed = null;

const ALWAYS = {
  m: () => setMode(NEXT_MODE[state.mode]),
  escape: () => update({ advice: null, pinned: null, showing: 0 }),
};
const PLAYING = {
  c: () => consult("check"),
  h: () => consult("hint"),
  d: drawProposal,
  n: () => step(1),
  p: () => step(-1),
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
  boardView.reveal([state.cursor]);
  if (follows && value < 10 && 10 + value <= state.view.largest_clue) {
    const group = typed;
    typed = null;
    return setClue(10 + value, group);
  }
  typed = { value, time, cell: state.cursor };
  return value ? setClue(value, typed) : erase();
}

function press(key, time) {
  if (key in ALWAYS) return ALWAYS[key]();
  if (state.mode === "play") return PLAYING[key]?.();
  if (key in EDITING) return EDITING[key]();
  const value = parseInt(key, 17);
  if (value <= Math.max(9, state.view.largest_clue)) return typeClue(value, time);
}

document.addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  if ((event.ctrlKey || event.metaKey) && ["z", "y"].includes(key)) {
    if (event.target.closest("input:not([type=checkbox], [type=range]), dialog")) return;
    event.preventDefault();
    return inTurn(key === "y" || event.shiftKey ? redo : undo);
  }
  const isOurs = CLUE_KEY.test(key) || [ALWAYS, PLAYING, EDITING].some((keys) => key in keys);
  if (!isOurs || !isForBoard(event)) return;
  event.preventDefault();
  inTurn(() => press(key, event.timeStamp));
});
