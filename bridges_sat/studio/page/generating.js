// The Generate dialog. Closing it stops the search.

import { $, focusBoard, sentence } from "./dom.js";
import { Latest, ask } from "./server.js";
import { inTurn, open } from "./session.js";
import { puzzle, state } from "./state.js";

const dialog = $("#generate-dialog");
const form = $("form", dialog);
const { width, height, difficulty, islands, seed, symmetry } = form.elements;
const generating = new Latest();

function say(text, busy = false) {
  $(".message", form).textContent = sentence(text);
  $(".message", form).classList.toggle("busy", busy);
}

$("#generate").addEventListener("click", () => {
  width.value ||= Math.max(7, puzzle().width);
  height.value ||= Math.max(7, puzzle().height);
  say("");
  dialog.showModal();
});
dialog.addEventListener("close", () => generating.cancel());

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const signal = generating.start();
  const body = {
    board: state.view.board,
    width: width.valueAsNumber,
    height: height.valueAsNumber,
    difficulty: difficulty.value,
    symmetry: symmetry.value,
    islands: islands.value ? islands.valueAsNumber : null,
    seed: seed.value || null,
  };
  say("Generating…", true);
  try {
    const { board } = await ask("generate", { body, signal });
    await inTurn(() => open(board));
    dialog.close();
    focusBoard();
  } catch (error) {
    if (!signal.aborted) say(error.message);
  }
});
