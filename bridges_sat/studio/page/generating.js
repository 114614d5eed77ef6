// The Generate dialog, which also fills the board's `?`.

import { $, focusBoard, plural } from "./dom.js";
import { isPuzzleInDoubt } from "./doubts.js";
import { showDialog } from "./messages.js";
import { afterTheRest, inTurn, whileWaiting } from "./queue.js";
import { ask } from "./server.js";
import { apply, open, openLastDraft } from "./session.js";
import { puzzle, state, watch } from "./state.js";

const dialog = $("#generate-dialog");
const form = $("form", dialog);
const { width, height, difficulty, islands, seed, symmetry, fill } = form.elements;

const unknowns = () => puzzle().islands.filter(({ clue }) => clue === null).length;

/** Make a puzzle and open it, or with `request.fill`, fill the board's own. With no `rules` it has
 * the board's. */
export function generateAndOpen(request, rules) {
  return whileWaiting("Making a puzzle…", async (signal) => {
    await afterTheRest(openLastDraft);
    const under = { ...state.view.board, puzzle: { ...puzzle(), ...(rules && { rules }) } };
    const { board } = await ask("generate", { body: { ...request, board: under }, signal });
    const filled = { type: "clues", clues: board.puzzle.islands };
    const job = () => (request.fill ? apply(filled) : open(board, { play: state.atStart }));
    await afterTheRest(() => signal.aborted || job());
    if (!signal.aborted) dialog.close();
  }).then(focusBoard);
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
  showDialog(dialog);
  if (filling) $(".primary", form).focus(); // or Enter would press Close
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  generateAndOpen({
    fill: fill.checked,
    width: width.valueAsNumber,
    height: height.valueAsNumber,
    difficulty: difficulty.value || null,
    symmetry: symmetry.value,
    islands: islands.value ? islands.valueAsNumber : null,
    seed: seed.value || null,
  });
});

$("#generate").addEventListener("click", () => inTurn(() => show(false)));
$("#unknowns button").addEventListener("click", () => inTurn(() => show(true)));
fill.addEventListener("change", () => setFilling(fill.checked));

watch(
  ({ reading }) => [isPuzzleInDoubt(reading) ? 0 : unknowns()],
  (count) => {
    $("#unknowns").hidden = fill.parentElement.hidden = !count;
    $("#unknowns p").textContent = `${plural(count, "clue")} left open`;
  },
);
