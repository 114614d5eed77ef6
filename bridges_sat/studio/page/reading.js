// A board that was read from a picture: the picture lies under it, and each doubt is asked about.

import { html } from "../board/elements.js";
import { boardView } from "./board.js";
import { checkGame } from "./coach.js";
import { $, refill, sentence } from "./dom.js";
import { CROSS, doubtsOf, heldAt, without } from "./doubts.js";
import { inTurn } from "./queue.js";
import { apply, setMode } from "./session.js";
import { puzzle, state, update, watch } from "./state.js";

const COMPARE = "Read from a picture. The small numbers are the clues as read.";
const HIDDEN = "Read from a picture, which is hidden.";
const AT_FAULT = "As read, it has no solution. The reading may be at fault: compare it closely.";

function choiceWords({ cells }, value) {
  if (value === CROSS) return "A cross";
  if (cells.length === 2) return value === 1 ? "1 bridge" : `${value || "No"} bridges`;
  return value === 0 ? "No island" : `It is ${value ?? "?"}`;
}

/** The edit that puts a value where a doubt is, if one is needed. */
function editTo(value, doubt) {
  const [[from, to], held] = [doubt.cells, heldAt(doubt, puzzle())];
  if (held === undefined || held === value) return null;
  if (!to) return { type: "clues", clues: [{ cell: from, clue: value }] };
  if (value === CROSS || held === CROSS) return { type: "cross", from, to };
  if (value > held) return { type: "hint", lanes: [{ from, to, min: value }] };
  return { type: "take-back", bridges: [{ from, to, count: held - value }], crosses: [] };
}

/** Offer the keypad for the cell. The clue that is typed there settles the doubt. */
async function typeIn({ cells: [cursor] }) {
  await setMode("clues");
  update({ cursor });
}

function answers(doubt) {
  const isIt = ({ words }) => words === doubt.words;
  const button = (text, job) => {
    // A job ahead in line may have settled it.
    const click = () => inTurn(() => doubtsOf(state.reading).some(isIt) && job());
    return html("button", { class: "small", "data-about": doubt.words, click }, text);
  };
  const settle = async (value) => {
    await apply(editTo(value, doubt), { reading: without(state.reading, isIt) });
    checkGame();
  };
  if (!doubt.cells.length) return [button("The board is right", settle)];
  return [
    ...[doubt.taken, doubt.other].map((value) =>
      button(choiceWords(doubt, value), () => settle(value)),
    ),
    doubt.cells.length === 1 && button("Neither", () => typeIn(doubt)),
  ];
}

function render(reading, status, overlaid) {
  $("#reading").hidden = $("#picture").hidden = !reading;
  if (!reading) return;
  const [doubt, ...rest] = reading.doubts;
  const more = rest.length ? ` (${rest.length} more to check.)` : "";
  const warning = doubt ? sentence(doubt.words) + more : status === "impossible" && AT_FAULT;
  const click = () => inTurn(() => apply(null, { reading: null }));
  $("#reading").dataset.holds = doubt ? "doubt" : warning ? "warning" : "key";
  refill(
    $("#reading"),
    html("p", {}, warning || (overlaid ? COMPARE : HIDDEN)),
    doubt ? answers(doubt) : html("button", { class: "small", click }, "Remove the picture"),
  );
}

$("#picture").addEventListener("click", () =>
  update({ overlaid: !state.overlaid, overlayChosen: true }),
);

watch(({ reading, verdict, overlaid }) => [reading, verdict.status, overlaid], render);
watch(
  ({ overlaid }) => [overlaid],
  (overlaid) => $("#picture").setAttribute("aria-pressed", overlaid),
);
watch(
  ({ reading }) => [doubtsOf(reading)[0]],
  (doubt) => doubt && boardView.reveal(doubt.cells),
);
