// A board that was read from a picture: the picture lies under it, and each doubt is asked about.

import { html } from "../board/elements.js";
import { boardView } from "./board.js";
import { checkGame } from "./coach.js";
import { $, refill, sentence } from "./dom.js";
import { CROSS, doubtsOf, without } from "./doubts.js";
import { inTurn } from "./queue.js";
import { apply, setMode } from "./session.js";
import { state, update, watch } from "./state.js";

const COMPARE = "Read from a picture. The small numbers are the clues as read.";
const HIDDEN = "Read from a picture, which is hidden.";
const AT_FAULT = "As read, it has no solution. The reading may be at fault: compare it closely.";

function choiceWords({ cells }, value) {
  if (value === CROSS) return "A cross";
  if (cells.length === 2) return value === 1 ? "1 bridge" : `${value || "No"} bridges`;
  return value === 0 ? "No island" : `It is ${value ?? "?"}`;
}

const keep = (doubt) =>
  apply(null, { reading: without(state.reading, ({ words }) => words === doubt.words) });

function correct({ cells: [from, to], taken, other }) {
  if (!to) return apply({ type: "clues", clues: [{ cell: from, clue: other }] });
  if (other === CROSS) return apply({ type: "cross", from, to });
  if (other > taken) return apply({ type: "hint", lanes: [{ from, to, min: other }] });
  return apply({ type: "take-back", bridges: [{ from, to, count: taken - other }], crosses: [] });
}

/** Offer the keypad for the cell. The clue that is typed there settles the doubt. */
async function typeIn({ cells: [cursor] }) {
  await setMode("clues");
  update({ cursor });
}

function answers(doubt) {
  const isIt = ({ words }) => words === doubt.words;
  const button = (text, settle) => {
    const job = async () => {
      if (!doubtsOf(state.reading).some(isIt)) return; // a job ahead in line has settled it
      await settle(doubt);
      checkGame();
    };
    return html(
      "button",
      { class: "small", "data-about": doubt.words, click: () => inTurn(job) },
      text,
    );
  };
  if (!doubt.cells.length) return [button("The board is right", keep)];
  return [
    button(choiceWords(doubt, doubt.taken), keep),
    button(choiceWords(doubt, doubt.other), correct),
    doubt.cells.length === 1 && button("Neither", typeIn),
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
