// The title, the buttons round the board, and the keypad.

import { html } from "../board/elements.js";
import { boardView } from "./board.js";
import { $, fill, focusBoard, icon, toast } from "./dom.js";
import { erase, setClue } from "./moves.js";
import { inTurn } from "./queue.js";
import { future, open, past, redo, rename, setMode, undo } from "./session.js";
import { isBlank, isExplaining, puzzle, state, update, watch } from "./state.js";

const HOW = {
  clues: "Pick a cell and give it a clue. Drag an island to move it.",
  draw: "Drag between cells, or pick both ends. The clues follow.",
  play: "Drag from an island or pick a lane, once for each bridge.",
};

function keypad(mode, largest) {
  const key = (id, text, job, attributes = {}) =>
    html("button", { id: `key-${id}`, click: () => inTurn(job), ...attributes }, text);
  const named = (name) => ({ "aria-label": name, title: name });
  const clues = Array.from({ length: largest }, (_, i) =>
    key(i + 1, String(i + 1), () => setClue(i + 1)),
  );
  const pads = {
    clues: [
      ...clues,
      key("unknown", "?", () => setClue(null), named("Unknown clue")),
      key("erase", icon("erase"), erase, named("Remove the island")),
    ],
    draw: [key("erase", [icon("erase"), "Remove the island"], erase, { class: "wide" })],
    play: html(
      "div",
      { class: "segments" },
      key("bridge", "Bridges", () => update({ crossing: false })),
      key("cross", "Crosses", () => update({ crossing: true })),
    ),
  };
  fill($("#pad"), pads[mode]);
  document.body.dataset.mode = mode;
  $("#how").textContent = HOW[mode];
  for (const button of $("#modes").children)
    button.setAttribute("aria-pressed", button.value === mode);
}

function tool(crossing) {
  $("#key-bridge")?.setAttribute("aria-pressed", !crossing);
  $("#key-cross")?.setAttribute("aria-pressed", crossing);
}

/** The field shows the board's title, unless what was typed there is still on its way. */
function title(name, renaming) {
  document.title = name ? `${name} – Bridges studio` : "Bridges studio";
  if (!renaming && $("#title").value !== name) $("#title").value = name;
}

function enable(_, explaining) {
  $("#undo").disabled = explaining || !past.length;
  $("#redo").disabled = explaining || !future.length;
  $("#export").disabled = !puzzle().islands.length;
}

function newBoard() {
  const { board } = state.view;
  if (isBlank(board)) return setMode("clues");
  const blank = { ...board.puzzle, name: "", islands: [], bridges: [], crosses: [] };
  return open({ ...board, puzzle: blank, sketch: [] });
}

const JOBS = {
  new: newBoard,
  undo,
  redo,
  "zoom-in": () => boardView.zoomIn(),
  "zoom-out": () => boardView.zoomOut(),
};
for (const [id, job] of Object.entries(JOBS))
  $(`#${id}`).addEventListener("click", () => inTurn(job));
for (const button of $("#modes").children)
  button.addEventListener("click", () => inTurn(() => setMode(button.value)));
$("#keys").addEventListener("click", () => $("#keys-dialog").showModal());
$("#title").addEventListener("input", ({ target }) => rename(target.value));
$("#title").addEventListener("keydown", ({ key }) => key === "Enter" && focusBoard());
$("#toast button").addEventListener("click", () => toast(""));

watch(({ mode, view }) => [mode, view.largest_clue], keypad);
watch(({ crossing, mode, view }) => [crossing, mode, view.largest_clue], tool);
watch(({ renaming }) => [puzzle().name, renaming], title);
watch(({ view }) => [view, isExplaining()], enable);
