// The Generate dialog, which also fills the board's `?`. Closing it stops the search.

import { $, focusBoard, plural, sentence } from "./dom.js";
import { inTurn } from "./queue.js";
import { Latest, ask } from "./server.js";
import { apply, open } from "./session.js";
import { puzzle, state, watch } from "./state.js";

const dialog = $("#generate-dialog");
const form = $("form", dialog);
const { width, height, difficulty, islands, seed, symmetry, fill } = form.elements;
const generating = new Latest();

const unknowns = () => puzzle().islands.filter(({ clue }) => clue === null).length;

function say(text, busy = false) {
  $(".message", form).textContent = sentence(text);
  $(".message", form).classList.toggle("busy", busy);
}

/** To fill a board, its size and its islands are given, and any difficulty may do. */
function setFilling(filling) {
  fill.checked = filling;
  for (const field of [width, height, islands, symmetry])
    field.disabled = field.parentElement.hidden = filling;
  $("h2", dialog).textContent = filling ? "Fill the ?" : "Generate a puzzle";
  const any = $('[value=""]', difficulty);
  if (any.disabled === filling) difficulty.value = filling ? "" : difficulty.value || "medium";
  any.hidden = any.disabled = !filling;
  $(".aside", form).textContent = filling
    ? "It keeps this board’s islands, clues and rules."
    : "It keeps this board’s rules, and opens as a new draft.";
}

function show(filling) {
  width.value ||= Math.max(7, puzzle().width);
  height.value ||= Math.max(7, puzzle().height);
  setFilling(filling);
  say("");
  dialog.showModal();
  if (filling) $(".primary", form).focus(); // or Enter would press Close
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const signal = generating.start();
  const body = {
    board: state.view.board,
    fill: fill.checked,
    width: width.valueAsNumber,
    height: height.valueAsNumber,
    difficulty: difficulty.value || null,
    symmetry: symmetry.value,
    islands: islands.value ? islands.valueAsNumber : null,
    seed: seed.value || null,
  };
  say("Generating…", true);
  try {
    const { board } = await ask("generate", { body, signal });
    const filled = { type: "clues", clues: board.puzzle.islands };
    await inTurn(() => (body.fill ? apply(filled) : open(board)));
    dialog.close();
    focusBoard();
  } catch (error) {
    if (!signal.aborted) say(error.message);
  }
});

$("#generate").addEventListener("click", () => inTurn(() => show(false)));
$("#unknowns button").addEventListener("click", () => inTurn(() => show(true)));
fill.addEventListener("change", () => setFilling(fill.checked));
dialog.addEventListener("close", () => generating.cancel());

watch(
  () => [unknowns()],
  (count) => {
    $("#unknowns").hidden = fill.parentElement.hidden = !count;
    $("#unknowns p").textContent = `${plural(count, "clue")} left open`;
  },
);
