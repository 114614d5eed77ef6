// The title, the buttons round the board, and the keypad.

import { html } from "../board/elements.js";
import { boardView } from "./board.js";
import { $, fill, focusBoard, icon } from "./dom.js";
import { showDialog } from "./messages.js";
import { erase, setClue } from "./moves.js";
import { inTurn } from "./queue.js";
import { label, openBlank, redo, setMode, undo } from "./session.js";
import { isBlank, isExplaining, puzzle, state, watch } from "./state.js";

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
  };
  fill($("#pad"), pads[mode]);
  document.body.dataset.mode = mode;
  $("#how").textContent = HOW[mode];
  for (const button of $("#modes").children)
    button.setAttribute("aria-pressed", button.value === mode);
}

/** A field shows the board's text, unless what was typed there is still on its way. */
function labels(name, author, labelling) {
  document.title = name ? `${name} – Bridges studio` : "Bridges studio";
  for (const [input, text] of [
    [$("#title"), name],
    [$("#author"), author],
  ])
    if (!labelling && input.value !== text) input.value = text;
}

function enable(_, explaining) {
  $("#undo").disabled = explaining || !state.draft.past.length;
  $("#redo").disabled = explaining || !state.draft.future.length;
  $("#export").disabled = isBlank(state.view.board);
}

const JOBS = {
  new: openBlank,
  undo,
  redo,
  "zoom-in": () => boardView.zoomIn(),
  "zoom-out": () => boardView.zoomOut(),
};
for (const [id, job] of Object.entries(JOBS))
  $(`#${id}`).addEventListener("click", () => inTurn(job));
for (const button of $("#modes").children)
  button.addEventListener("click", () => inTurn(() => setMode(button.value)));
$("#keys").addEventListener("click", () => showDialog($("#keys-dialog")));
for (const input of [$("#title"), $("#author")]) {
  input.addEventListener("input", () => label(input.name, input.value));
  input.addEventListener("keydown", ({ key }) => key === "Enter" && focusBoard());
}

watch(({ mode, view }) => [mode, view.largest_clue], keypad);
watch(({ labelling }) => [puzzle().name, puzzle().author ?? "", labelling], labels);
watch(({ view }) => [view, isExplaining()], enable);
