// What the keyboard, the keypad and the pointer all do to the board. Each is a job for `inTurn`.

import { same } from "../board/cells.js";
import { plural, question } from "./dom.js";
import { doubtsOf, without } from "./doubts.js";
import { tell } from "./messages.js";
import { apply } from "./session.js";
import { islandAt, puzzle, shownSolution, state, update } from "./state.js";

const WATER = 0;
/** The edits after which one would expect the drawing to be whole. */
const SPARE_THE_DRAWING = ["resize", "rules", "move"];

/** A clue that is typed is not in doubt, even if it is the one that was read. */
export function setClue(clue, group) {
  if (state.mode === "draw")
    throw new Error("In Draw the clues follow your bridges. Choose Clues to type one.");
  const cell = state.cursor;
  const reading = without(state.reading, ({ cells }) => cells.length === 1 && same(cells[0], cell));
  return reshape({ type: "clues", clues: [{ cell, clue }] }, { group, reading });
}

export async function erase() {
  const cell = state.cursor;
  if (!islandAt(cell)) return;
  await (state.mode === "draw" ? sketch({ type: "erase", cell }) : setClue(WATER));
}

export const moveIsland = (from, to) =>
  reshape({ type: "move", from, to }, { changes: { cursor: to } });

/** One more bridge between two cells; in Play with `cross`, a cross. */
export function join({ from, to }, cross) {
  if (state.mode === "draw") return sketch({ type: "draw", from, to });
  return play({ type: cross ? "cross" : "bridge", from, to });
}

/** A move in the game. A picture would go on showing the game as it was, so it steps aside. */
export function play(edit) {
  const isNeeded = state.overlayChosen || doubtsOf(state.reading).length > 0;
  return apply(edit, { changes: isNeeded ? {} : { overlaid: false } });
}

/** An edit of the author's bridges. A solution that is on show becomes those bridges. */
async function sketch(edit) {
  const solution = shownSolution();
  const typed = state.view.sketch_unmet.length;
  if (typed && !solution && !state.overwriting) {
    const overwriting = await question({
      title: "Drawing replaces typed clues",
      text:
        `The drawing does not give ${plural(typed, "clue")} of this board. An island that you ` +
        "draw to will take its clue from its bridges, and lose the one that it has.",
      no: "Keep the clues",
      yes: "Draw anyway",
    });
    if (!overwriting) return;
    update({ overwriting });
  }
  const { board } = state.view;
  await reshape(edit, {
    board: solution ? { ...board, sketch: solution } : board,
    changes: { showing: 0 },
  });
}

function holdings() {
  const bridges = state.mode === "play" ? [] : state.view.board.sketch;
  const total = (list) => list.reduce((sum, { count }) => sum + count, 0);
  return [puzzle().islands.length, total(bridges), total(puzzle().bridges)];
}

/** An edit that may cost islands or bridges as a side effect, which the user is then told. */
export async function reshape(edit, options) {
  const before = holdings();
  await apply(edit, options);
  const [islands, drawn, played] = holdings().map((count, i) => before[i] - count);
  const follow = state.mode === "draw" ? ", and the clues have followed" : "";
  const losses = [
    islands > 0 && edit.type === "resize" && `${plural(islands, "island")} fell off the board.`,
    drawn > 0 &&
      SPARE_THE_DRAWING.includes(edit.type) &&
      `The drawing lost ${plural(drawn, "bridge")}${follow}.`,
    played > 0 && `Your game lost ${plural(played, "bridge")}.`,
  ].filter(Boolean);
  if (losses.length) tell(`${losses.join(" ")} Undo goes back.`);
}
