// The board's size and rules.

import { $, focusBoard } from "./dom.js";
import { reshape } from "./moves.js";
import { inTurn } from "./queue.js";
import { puzzle, watch } from "./state.js";

function showRules() {
  const { rules } = puzzle();
  $("#max-bridges").value = rules.max_bridges;
  $("#allow-loops").checked = rules.allow_loops;
  $("#connected").checked = rules.connected;
}

async function resize(input, value) {
  const { width, height } = puzzle();
  try {
    if (!Number.isSafeInteger(value))
      throw new Error(`The ${input.id} must be a whole number, from ${input.min} to ${input.max}.`);
    await reshape({ type: "resize", width, height, [input.id]: value });
  } finally {
    if (Object.is(input.valueAsNumber, value)) input.value = puzzle()[input.id];
  }
}

for (const input of [$("#width"), $("#height")]) {
  input.addEventListener("change", () => {
    const value = input.valueAsNumber;
    inTurn(() => resize(input, value));
  });
  input.addEventListener("keyup", ({ key }) => {
    if (key === "Escape") input.value = puzzle()[input.id];
    if (key === "Escape" || key === "Enter") focusBoard();
  });
  watch(
    () => [puzzle()[input.id]],
    (value) => (input.value = value),
  );
}

for (const input of [$("#max-bridges"), $("#allow-loops"), $("#connected")]) {
  input.addEventListener("change", () => {
    const rule = {
      [input.id.replace("-", "_")]: input.type === "checkbox" ? input.checked : Number(input.value),
    };
    inTurn(() => reshape({ type: "rules", ...puzzle().rules, ...rule }).finally(showRules));
  });
}

// A choice that was picked from the open list is final, so the keys can go back to the board.
let picking = false;
$("#max-bridges").addEventListener("pointerdown", () => (picking = true));
$("#max-bridges").addEventListener("blur", () => (picking = false));
$("#max-bridges").addEventListener("change", () => picking && focusBoard());

watch(({ view }) => [view], showRules);
watch(
  ({ mode }) => [mode],
  (mode) => ($("#settings").hidden = mode === "play"),
);
