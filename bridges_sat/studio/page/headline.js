// The headline: the verdict on the puzzle, or in Play, how the game stands.

import { html } from "../board/elements.js";
import { $, fill, icon } from "./dom.js";
import { doubtsOf, isPuzzleInDoubt } from "./doubts.js";
import { isExplaining, state, visibleMistakes, watch } from "./state.js";

/** The tone, the icon, the title, and what follows it. */
const HEADLINES = {
  checking: ["", "wait", "Checking…", ""],
  empty: ["", "pencil", "An empty board", "The verdict follows every edit."],
  doubted: ["warn", "picture", "No verdict yet", "It waits for the doubts."],
  unique: ["good", "tick", "Unique", "It has exactly one solution."],
  misdrawn: ["good", "tick", "Unique", "But your drawing is not its solution."],
  multiple: ["warn", "fork", "Multiple", "It has more than one solution."],
  impossible: ["bad", "close", "Impossible", "It has no solution."],
  solved: ["", "clock", "Undecided", "It has a solution, and perhaps more."],
  unknown: ["", "clock", "Undecided", "Time ran out before a verdict."],
  failed: ["", "clock", "No verdict", "The solver did not give one."],

  nothing: ["", "pencil", "Nothing to play", "Open or generate a puzzle."],
  playing: ["", "play", "Your game"],
  right: ["good", "tick", "Right so far"],
  mistake: ["bad", "close", "A mistake", "Something must be taken back."],
  won: ["good", "tick", "Solved", "Every rule is met."],
  wonAsRead: ["warn", "tick", "Solved, as read", "The picture is still in doubt."],
  unwinnable: ["bad", "close", "No solution", "The clues are at fault: see Clues."],
  explaining: ["", "play", "The explanation", "Your game is hidden meanwhile."],
};

function ofThePuzzle({ verdict: { status, error }, mode, view }) {
  if (status === "unique" && mode === "draw" && view.sketch_broken.length) return "misdrawn";
  return status ?? (error ? "failed" : "checking");
}

/** It gives away no more than the player can see, or has asked for. */
function ofTheGame({ view, verdict, advice, reading }) {
  if (!view.board.puzzle.islands.length) return "nothing";
  if (isExplaining()) return "explaining";
  if (view.solved) return doubtsOf(reading).length ? "wonAsRead" : "won";
  if (verdict.status === "impossible") return "unwinnable";
  if (isPuzzleInDoubt(reading)) return "playing";
  if (visibleMistakes().length || advice?.check?.status === "wrong") return "mistake";
  return advice?.check?.status === "incomplete" ? "right" : "playing";
}

function progress({ view, verdict }) {
  const finished = `${view.finished.length} of ${view.board.puzzle.islands.length} islands finished.`;
  return verdict.status === "multiple" ? `${finished} It has several solutions.` : finished;
}

function render(status, text) {
  const [tone, name, title] = HEADLINES[status];
  Object.assign($("#verdict").dataset, { status, tone });
  fill(
    $("#verdict"),
    html("span", { class: "badge" }, icon(name)),
    html("div", {}, html("strong", {}, title), html("p", {}, text)),
  );
}

watch(({ mode }) => {
  const status = mode === "play" ? ofTheGame(state) : ofThePuzzle(state);
  return [status, HEADLINES[status][3] ?? progress(state)];
}, render);
