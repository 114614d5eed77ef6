// The page: it ties the board, the game and the advice together.

import { cellInWords, finishedBy, laneName } from "../board/cells.js";
import { Controls } from "../board/controls.js";
import { html, setChildren } from "../board/elements.js";
import { isForBoard } from "../board/focus.js";
import { BoardView } from "../board/view.js";
import { checked, clock, hinted, nextDegree, said, standing } from "./advice.js";
import { Game, keep, recall } from "./game.js";
import { hintFor } from "./hints.js";
import { CROSS, Position } from "./position.js";
import { unpacked } from "./puzzle.js";

const TICK_MS = 250;
const byId = (id) => document.getElementById(id);
const packed = JSON.parse(byId("puzzles").textContent);
const games = new Map(packed.map((each) => [each.key, new Game(each)]));
const pageKey = `page:${packed[0].key}:${packed.length}`;

let chosen, puzzle, game, laneNumbers;
/** The hint on show, and how much of it: {hint, degree}. */
let asked = null;
/** The clock starts with the first move, since a reader may have other things on the page. */
let isTiming = false;

const view = new BoardView(byId("viewport"), () => {
  byId("zoom-out").disabled = !view.isZoomed;
  byId("zoom-in").disabled = !view.canZoomIn;
});
const controls = new Controls(view, { join, pointAt: speak });

function speak(cell) {
  byId("spoken").textContent = cellInWords(cell, view.scene);
}

function labelOf(index) {
  const { key, name, grade, width, height } = packed[index];
  const details = `${grade}, ${width}×${height}`;
  const tick = games.get(key).isSolved ? "✓ " : "";
  return `${tick}${index + 1}. ${name ? `${name.slice(0, 80)} (${details})` : details}`;
}

function choose(index) {
  [chosen, puzzle, isTiming] = [index, unpacked(packed[index]), false];
  game = games.get(puzzle.key);
  laneNumbers = new Map(puzzle.lanes.map((lane, number) => [laneName(lane), number]));
  byId("choice").selectedIndex = index;
  byId("about").textContent = `${puzzle.grade}, ${puzzle.width}×${puzzle.height}`;
  byId("own-rules").textContent = puzzle.ownRules && `In this puzzle: ${puzzle.ownRules}`;
  keep(pageKey, index);
  show();
  view.zoomToFit();
  controls.pointAt(puzzle.islands[0].cell);
}

/** The next puzzle that is not solved, or -1. */
function following() {
  const open = [...packed.keys()].filter((index) => !games.get(packed[index].key).isSolved);
  return open.find((index) => index > chosen) ?? open[0] ?? -1;
}

function draw(extras) {
  const { width, height, islands, lanes } = puzzle;
  const marked = lanes.map(({ from, to }, lane) => ({ from, to, count: game.marks[lane] }));
  const bridges = marked.filter(({ count }) => count > 0);
  const { takes } = Position.of(puzzle, game.marks);
  view.draw({
    ...{ width, height, islands, lanes, bridges },
    crosses: lanes.filter((_, lane) => game.marks[lane] === CROSS),
    finished: finishedBy(bridges, islands),
    wrong: islands.filter((_, island) => takes[island] < 0).map(({ cell }) => cell),
    solved: game.isSolved,
    locked: game.isSolved,
    ...extras,
  });
  view.reveal(extras.about ?? extras.wrongLanes?.map(({ from }) => from) ?? []);
}

function show({ tone, parts, scene } = standing(puzzle, game), hint = null) {
  const { isSolved } = game;
  asked = hint;
  draw(scene);
  const text = parts.map((part) => part.textContent ?? "").join("");
  if (text !== byId("advice").textContent) {
    setChildren(byId("advice"), parts);
    byId("advice").scrollTop = 0;
  }
  byId("advice").className = tone;
  byId("timer").textContent = clock(game.seconds);
  byId("undo").disabled = !game.past.length;
  byId("redo").disabled = !game.future.length;
  byId("restart").disabled = !game.marks.some(Boolean);
  byId("check").disabled = isSolved;
  byId("hint").disabled = isSolved && following() < 0;
  byId("hint").textContent = asked ? nextDegree(asked.hint, asked.degree) : "Hint";
  if (isSolved && following() >= 0) byId("hint").textContent = "Next";
  byId("choice").options[chosen].textContent = labelOf(chosen);
}

function play(change) {
  change();
  isTiming = true;
  show();
  speak(controls.cursor);
}

function join(ends, isCross) {
  const lane = laneNumbers.get(laneName(ends));
  const mark = game.marks[lane];
  if (isCross) return play(() => game.make([[lane, mark === CROSS ? 0 : CROSS]]));
  const inTheWay = puzzle.lanes[lane].crossedBy.filter((other) => game.marks[other] > 0);
  if (inTheWay.length && mark <= 0) {
    const lit = inTheWay.map((other) => puzzle.lanes[other]);
    return show(
      said("Bridges can't cross. Clear the one that is in the way first.", "bad", { lit }),
    );
  }
  play(() => game.make([[lane, (Math.max(0, mark) + 1) % (puzzle.maxBridges + 1)]]));
}

/** Each press gives more away, and the last makes the move. A double click is one press. */
function pressHint({ detail: clicks }) {
  if (clicks > 1) return;
  if (game.isSolved) return following() >= 0 && choose(following());
  if (asked && asked.degree === asked.hint.nudges.length)
    return play(() => game.make(asked.hint.marks));
  if (!asked) game.hints++;
  const hint = asked?.hint ?? hintFor(puzzle, game.marks, controls.cursor);
  const degree = asked ? asked.degree + 1 : 0;
  isTiming = true;
  show(hinted(puzzle, hint, degree, draw), { hint, degree });
}

const ACTIONS = {
  undo: () => play(() => game.undo()),
  redo: () => play(() => game.redo()),
  restart: () => play(() => game.restart()),
  check: () => show(checked(puzzle, game)),
  hint: pressHint,
  cross: () => {
    controls.crossing = !controls.crossing;
    byId("cross").setAttribute("aria-pressed", controls.crossing);
  },
  "zoom-in": () => view.zoomIn(),
  "zoom-out": () => view.zoomOut(),
  help: () => {
    byId("rules").showModal();
    byId("rules-title").focus();
  },
  "close-rules": () => byId("rules").close(),
};
for (const [id, action] of Object.entries(ACTIONS)) byId(id).addEventListener("click", action);

const LETTERS = { x: "cross", c: "check", h: "hint" };
document.addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  const isCommand = (event.ctrlKey || event.metaKey) && !byId("rules").open;
  let id = isForBoard(event) && LETTERS[key];
  if (isCommand && key === "z") id = event.shiftKey ? "redo" : "undo";
  if (isCommand && key === "y") id = "redo";
  if (key === "escape" && isForBoard(event)) show();
  if (!id || (event.repeat && id === "hint")) return;
  event.preventDefault();
  byId(id).click();
});

let lastTick = performance.now();
setInterval(() => {
  const passed = Math.min((performance.now() - lastTick) / 1000, 3); // more is a machine asleep
  lastTick = performance.now();
  if (!isTiming || document.hidden || game.isSolved) return;
  game.seconds += passed;
  if (byId("timer").textContent === clock(game.seconds)) return;
  byId("timer").textContent = clock(game.seconds);
  game.save();
}, TICK_MS);

// The same puzzle may be open in another tab. The one that was played last has the game.
addEventListener("storage", ({ key }) => {
  const changed = packed.find((each) => key?.endsWith(`:${each.key}`));
  if (!changed) return;
  games.set(changed.key, new Game(changed));
  if (changed.key !== puzzle.key) return;
  [game, isTiming] = [games.get(changed.key), false];
  show();
});

setChildren(
  byId("choice"),
  packed.map((_, index) => html("option", {}, labelOf(index))),
);
byId("choice").addEventListener("change", () => choose(byId("choice").selectedIndex));
byId("choice").hidden = packed.length === 1;
byId("about").hidden = packed.length > 1;
const last = recall(pageKey);
choose(Number.isInteger(last) && last in packed ? last : 0);
