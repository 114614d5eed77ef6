// A board that was read from a picture: the picture lies under it, and each doubt is asked about.

import { html } from "../board/elements.js";
import { boardView } from "./board.js";
import { $, refill, sentence } from "./dom.js";
import { keepReading } from "./drafts.js";
import { inTurn } from "./queue.js";
import { apply } from "./session.js";
import { openDoubts, state, update, watch } from "./state.js";

const COMPARE = "Read from a picture. The small numbers are the clues as read.";
const AT_FAULT = "As read, it has no solution. The reading may be at fault: compare it closely.";

function choiceWords({ cells }, value) {
  if (cells.length === 2) return value === 1 ? "1 bridge" : `${value || "No"} bridges`;
  return value === 0 ? "No island" : `It is ${value ?? "?"}`;
}

function keep() {
  const [settled] = openDoubts();
  const doubts = state.draft.reading.doubts.filter((doubt) => doubt !== settled);
  return keepReading({ ...state.draft.reading, doubts });
}

/** A doubt ends when the board no longer holds what was read, so Undo brings it back. */
function correct() {
  const [{ cells, taken, other }] = openDoubts();
  const [from, to] = cells;
  if (!to) return apply({ type: "clues", clues: [{ cell: from, clue: other }] });
  if (other > taken) return apply({ type: "hint", lanes: [{ from, to, min: other }] });
  return apply({ type: "take-back", bridges: [{ from, to, count: taken - other }], crosses: [] });
}

function render(reading, _, status) {
  $("#reading").hidden = $("#picture").hidden = !reading;
  if (!reading) return;
  const [doubt, ...rest] = openDoubts();
  const button = (text, job) => {
    const click = () => {
      const [meant] = openDoubts();
      inTurn(() => openDoubts()[0] === meant && job());
    };
    return html("button", { class: "small", "data-about": doubt?.cells, click }, text);
  };
  const more = rest.length ? ` (${rest.length} more to check.)` : "";
  const words = [doubt && sentence(doubt.words) + more, status === "impossible" && AT_FAULT];
  refill(
    $("#reading"),
    html("p", {}, words.filter(Boolean).join(" ") || COMPARE),
    doubt && button(choiceWords(doubt, doubt.taken), keep),
    doubt && button(choiceWords(doubt, doubt.other), correct),
    !doubt && button("Remove the picture", () => keepReading(null)),
  );
}

$("#picture").addEventListener("click", () => update({ overlaid: !state.overlaid }));

watch(({ draft, view, verdict }) => [draft.reading, view, verdict.status], render);
watch(
  ({ overlaid }) => [overlaid],
  (overlaid) => $("#picture").setAttribute("aria-pressed", overlaid),
);
watch(
  () => [openDoubts()[0]],
  (doubt) => doubt && boardView.reveal(doubt.cells),
);
