// The doubts of a reading. A doubt is {cells, taken, other, words}, about an island (one cell), a
// lane (two), or the board as a whole (none).

import { islandIn, laneName } from "../board/cells.js";

/** A lane may be read as this, or as a number of bridges. */
export const CROSS = "a cross";

export const doubtsOf = (reading) => reading?.doubts ?? [];

/** Whether the puzzle itself is in doubt, and not just the player's bridges. */
export const isPuzzleInDoubt = (reading) =>
  doubtsOf(reading).some(({ cells }) => cells.length !== 2);

/** The reading without the doubts that `isSettled` picks. With none, it is the same object. */
export function without(reading, isSettled) {
  const doubts = doubtsOf(reading).filter((doubt) => !isSettled(doubt));
  return doubts.length === doubtsOf(reading).length ? reading : { ...reading, doubts };
}

/** Whether the board no longer holds what was read, so that the user has had the last word. */
export function isOverruled({ cells: [from, to], taken }, { board: { puzzle }, lanes }) {
  if (!from) return false;
  if (from[0] >= puzzle.height || from[1] >= puzzle.width) return true;
  if (!to) return (islandIn(puzzle, from) ?? { clue: 0 }).clue !== taken;
  const isIt = (lane) => laneName(lane) === laneName({ from, to });
  const held = puzzle.crosses?.some(isIt) ? CROSS : (puzzle.bridges.find(isIt)?.count ?? 0);
  return !lanes.some(isIt) || held !== taken;
}
