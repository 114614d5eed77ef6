// Mouse, pen and touch on the board.

import { fitsViewport, placeOf } from "./board.js";
import { $, focusBoard } from "./dom.js";
import { join, laneFrom, moveIsland, pick } from "./moves.js";
import { inTurn } from "./session.js";
import { clamped, islandAt, puzzle, same, state, update } from "./state.js";

const DRAG = 0.55; // in cells
const board = $("#board");
let press = null;

const cellOf = (place) => clamped(place.map(Math.round));

/** The lane under a place. Where two cross, one that has bridges wins, and then the nearer. */
function laneAt([row, column], lanes, bridges) {
  const off = ({ from, to }) => {
    if (from[0] === to[0])
      return column > from[1] && column < to[1] ? Math.abs(row - from[0]) : Infinity;
    return row > from[0] && row < to[0] ? Math.abs(column - from[1]) : Infinity;
  };
  const nearest = (list) =>
    list.filter((lane) => off(lane) < 0.42).sort((a, b) => off(a) - off(b))[0];
  return nearest(bridges) ?? nearest(lanes);
}

function onIsland(place) {
  const cell = cellOf(place);
  return islandAt(cell) && Math.hypot(place[0] - cell[0], place[1] - cell[1]) < 0.42;
}

function clicked(place) {
  if (state.mode === "clues" || onIsland(place)) return null;
  if (state.mode === "play") return laneAt(place, state.view.lanes, puzzle().bridges);
  return state.anchor ? null : laneAt(place, [], state.view.board.sketch);
}

function dragged(start, place) {
  const from = cellOf(start);
  const [down, right] = [place[0] - from[0], place[1] - from[1]];
  const isAcross = Math.abs(right) > Math.abs(down);
  if (state.mode === "play")
    return laneFrom(from, isAcross ? [0, Math.sign(right)] : [Math.sign(down), 0]);
  const [row, column] = cellOf(place);
  if (state.mode === "clues" && !islandAt(from)) return null;
  const to = state.mode === "clues" ? [row, column] : isAcross ? [from[0], column] : [row, from[1]];
  return same(from, to) ? null : { from, to };
}

function aim(gesture) {
  const old = state.gesture;
  if (same(gesture?.from, old?.from) && same(gesture.to, old.to)) return;
  update({ gesture: gesture ?? null });
}

board.addEventListener("pointerdown", (event) => {
  if (!state.view || !event.isPrimary || event.button === 1) return;
  if (event.button === 2 && state.mode !== "play") return;
  press = { start: placeOf(event), cross: event.button === 2 || undefined, moved: false };
  board.setPointerCapture(event.pointerId);
  focusBoard();
});

board.addEventListener("pointermove", (event) => {
  if (!state.view || !event.isPrimary) return;
  const place = placeOf(event);
  if (!press)
    return aim(state.mode === "play" && event.pointerType === "mouse" ? clicked(place) : null);
  const far = Math.hypot(place[0] - press.start[0], place[1] - press.start[1]) > DRAG;
  press.moved ||= far;
  if (press.moved) aim(far ? dragged(press.start, place) : null);
});

board.addEventListener("pointerup", (event) => {
  if (!press || !event.isPrimary) return;
  const { start, cross, moved } = press;
  const { gesture } = state;
  release();
  inTurn(() => {
    const cell = cellOf(start);
    if (moved && !gesture) return;
    if (state.mode === "clues")
      return moved ? moveIsland(gesture.from, gesture.to) : update({ cursor: cell });
    const lane = moved ? gesture : clicked(start);
    if (!lane) return pick(cell);
    update({ cursor: moved && state.mode === "draw" ? gesture.to : cell });
    return join(lane, cross);
  });
});

function release() {
  press = null;
  aim(null);
}

board.addEventListener("pointercancel", release);
board.addEventListener("pointerleave", release);
board.addEventListener("contextmenu", (event) => state.mode === "play" && event.preventDefault());

// A finger drags from an island, and scrolls from water. In Draw it drags from water too, unless
// the board is zoomed.
board.addEventListener(
  "touchmove",
  (event) => {
    if (!press || event.touches.length > 1 || !event.cancelable) return;
    if (islandAt(cellOf(press.start)) || (state.mode === "draw" && fitsViewport()))
      event.preventDefault();
  },
  { passive: false },
);
