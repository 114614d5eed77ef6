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

/** What a puzzle and its game hold where a doubt is: a clue, 0 for water, or a lane's mark. */
export function heldAt({ cells: [from, to] }, puzzle) {
  if (!from || from[0] >= puzzle.height || from[1] >= puzzle.width) return undefined;
  if (!to) return (islandIn(puzzle, from) ?? { clue: 0 }).clue;
  if (!islandIn(puzzle, from) || !islandIn(puzzle, to)) return undefined;
  const isIt = (lane) => laneName(lane) === laneName({ from, to });
  return puzzle.crosses?.some(isIt) ? CROSS : (puzzle.bridges.find(isIt)?.count ?? 0);
}

/** The reading without the doubts on which an edit has had the last word. */
export const afterEdit = (reading, before, after) =>
  without(reading, (doubt) => heldAt(doubt, before.puzzle) !== heldAt(doubt, after.puzzle));
