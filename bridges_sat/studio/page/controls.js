// The title, the toolbar, the keypad and the settings.

import { zoomBy } from "./board.js";
import { $, fill, focusBoard, html, icon, plural, toast } from "./dom.js";
import { erase, setClue } from "./moves.js";
import { apply, future, inTurn, open, past, redo, setMode, undo } from "./session.js";
import { islandAt, puzzle, same, state, update, watch } from "./state.js";

const HOW = {
  clues: "Pick a cell and give it a clue. Drag an island to move it.",
  draw: "Drag between cells, or pick both ends. The clues follow.",
  play: "Drag from an island or pick a lane, once for each bridge.",
};

/** After a click by pointer the keys go to the board. A keyboard user's focus stays put. */
const onClick = (job) => (event) => {
  if (event.detail) focusBoard();
  inTurn(job);
};

function keypad(mode, largest, crossing) {
  const key = (id, text, job, attributes = {}) =>
    html("button", { id: `key-${id}`, click: onClick(job), ...attributes }, text);
  const tool = (id, text, value) =>
    key(id, text, () => update({ crossing: value }), { "aria-pressed": crossing === value });
  const clues = Array.from({ length: largest }, (_, i) =>
    key(i + 1, String(i + 1), () => setClue(i + 1)),
  );
  const pads = {
    clues: [
      ...clues,
      key("unknown", "?", () => setClue(null), {
        "aria-label": "Unknown clue",
        title: "Unknown clue",
      }),
      key("erase", icon("erase"), erase, {
        "aria-label": "Remove the island",
        title: "Remove the island",
      }),
    ],
    draw: [key("erase", [icon("erase"), "Remove the island"], erase, { class: "wide" })],
    play: [
      html(
        "div",
        { class: "segments" },
        tool("bridge", "Bridges", false),
        tool("cross", "Crosses", true),
      ),
    ],
  };
  fill($("#pad"), pads[mode]);
  $("#settings").hidden = mode === "play";
  $("#how").textContent = HOW[mode];
  for (const button of $("#modes").children)
    button.setAttribute("aria-pressed", button.value === mode);
}

/** The cell under the cursor in words, which is also what a screen reader says. */
function where(view, cursor, mode) {
  const island = islandAt(cursor);
  const parts = [
    `Row ${cursor[0] + 1}, column ${cursor[1] + 1}: ${island ? (island.clue ?? "?") : "water"}`,
  ];
  for (const { from, to, count } of { play: puzzle().bridges, draw: view.board.sketch }[mode] ??
    []) {
    const [back, on] = from[0] === to[0] ? ["left", "right"] : ["up", "down"];
    if (same(from, cursor) || same(to, cursor))
      parts.push(`${count} ${same(from, cursor) ? on : back}`);
  }
  $("#where").textContent = parts.join(", ");
}

function settings() {
  const { name, rules } = puzzle();
  document.title = name ? `${name} – Bridges studio` : "Bridges studio";
  if (document.activeElement !== $("#title")) $("#title").value = name;
  $("#max-bridges").value = rules.max_bridges;
  $("#allow-loops").checked = rules.allow_loops;
  $("#connected").checked = rules.connected;
  $("#undo").disabled = !past.length;
  $("#redo").disabled = !future.length;
  $("#export").disabled = !puzzle().islands.length;
}

function saved(stored, unsaved) {
  $("#saved").textContent = unsaved ? "Not saved" : stored ? "Saved" : "";
  $("#unsaved").hidden = !unsaved;
  $("#unsaved").textContent =
    `The draft is not saved. ${unsaved} Export the puzzle before you leave.`;
}

async function resize(input, value) {
  const { width, height, islands } = puzzle();
  try {
    if (Number.isSafeInteger(value))
      await apply({ type: "resize", width, height, [input.id]: value });
  } finally {
    if (Object.is(input.valueAsNumber, value)) input.value = puzzle()[input.id];
  }
  const lost = islands.length - puzzle().islands.length;
  if (lost)
    toast(`${plural(lost, "island")} fell off the board. Undo goes back to the size before.`);
}

for (const input of [$("#width"), $("#height")]) {
  input.addEventListener("change", () => {
    const value = input.valueAsNumber;
    inTurn(() => resize(input, value));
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
    inTurn(() => apply({ type: "rules", ...puzzle().rules, ...rule }).finally(settings));
  });
}

$("#title").addEventListener("input", ({ target: { value } }) =>
  inTurn(() => apply({ type: "name", name: value }, "name")),
);
$("#title").addEventListener("keydown", ({ key }) => key === "Enter" && focusBoard());
for (const button of $("#modes").children)
  button.addEventListener(
    "click",
    onClick(() => setMode(button.value)),
  );
$("#undo").addEventListener("click", onClick(undo));
$("#redo").addEventListener("click", onClick(redo));
$("#zoom-in").addEventListener(
  "click",
  onClick(() => zoomBy(1.4)),
);
$("#zoom-out").addEventListener(
  "click",
  onClick(() => zoomBy(1 / 1.4)),
);
$("#toast button").addEventListener("click", () => toast(""));
$("#new").addEventListener(
  "click",
  onClick(() => {
    const { board } = state.view;
    if (!puzzle().islands.length) return setMode("clues");
    return open({
      ...board,
      puzzle: { ...board.puzzle, name: "", islands: [], bridges: [], crosses: [] },
      sketch: [],
    });
  }),
);
addEventListener("beforeunload", (event) => state.unsaved && event.preventDefault());

watch(({ mode, view, crossing }) => [mode, view.largest_clue, crossing], keypad);
watch(({ view, cursor, mode }) => [view, cursor, mode], where);
watch(({ view }) => [view], settings);
watch(({ stored, unsaved }) => [stored, unsaved], saved);
