// What the keyboard, the keypad and the pointer all do to the board. Each is a job for `inTurn`.

import { apply, setMode } from "./session.js";
import { islandAt, same, state, update } from "./state.js";

const WATER = 0;

export async function setClue(clue, group) {
  if (state.mode !== "clues") await setMode("clues");
  await apply({ type: "clues", clues: [{ cell: state.cursor, clue }] }, group);
}

export async function erase() {
  if (!islandAt(state.cursor)) return;
  await (state.mode === "draw" ? apply({ type: "erase", cell: state.cursor }) : setClue(WATER));
}

export async function moveIsland(from, to) {
  await apply({ type: "move", from, to });
  update({ cursor: to });
}

/** One more bridge between two cells; in Play with `cross`, a cross. */
export function join({ from, to }, cross = state.crossing) {
  return apply({ type: state.mode === "draw" ? "draw" : cross ? "cross" : "bridge", from, to });
}

/** Pick one end of a bridge, and then the other. */
export async function pick(cell) {
  const { anchor, mode, view } = state;
  update({ cursor: cell, anchor: null });
  if (same(anchor, cell)) return;
  const ends = ({ from, to }) => [from, to].every((end) => same(end, anchor) || same(end, cell));
  const inLine = anchor && (anchor[0] === cell[0] || anchor[1] === cell[1]);
  if (mode === "draw" ? inLine : anchor && view.lanes.some(ends))
    await join({ from: anchor, to: cell });
  else if (mode === "draw" || islandAt(cell)) update({ anchor: cell });
}

/** Of the server's lanes, the one that leaves a cell in a direction such as [0, 1]. */
export function laneFrom(cell, [down, right]) {
  const near = down + right > 0 ? "from" : "to";
  return state.view.lanes.find(
    (lane) => same(lane[near], cell) && (lane.from[0] === lane.to[0]) === !down,
  );
}
