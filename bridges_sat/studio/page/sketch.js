// In Draw, the verdict is on the clues. This says where the drawing is not a solution of them.

import { html } from "../board/elements.js";
import { $, fill, firstFew, plural } from "./dom.js";
import { inTurn } from "./queue.js";
import { apply } from "./session.js";
import { shownSolution, state, watch } from "./state.js";

const FEW_MISTAKES = 2;

/** The drawing and the clues are each the author's work, so neither gives way unasked. */
function faults({ sketch_unmet: unmet, sketch_broken: broken, board }, solution) {
  const drawn = new Set(board.sketch.flatMap(({ from, to }) => [String(from), String(to)]));
  const button = (text, job) => html("button", { class: "small", click: () => inTurn(job) }, text);
  const redraw = () =>
    board === state.view.board && apply(null, { board: { ...board, sketch: solution } });
  if (unmet.length)
    return [
      html("b", {}, `The drawing does not give ${plural(unmet.length, "clue")}, shown dashed.`),
      unmet.some((cell) => drawn.has(String(cell))) &&
        button("Take the clues from the drawing", () => apply({ type: "follow" })),
      solution && button("Redraw it from a solution", redraw),
    ];
  if (!broken.length) return [];
  return [
    html("b", {}, "Your drawing is not a solution."),
    ...firstFew(broken, FEW_MISTAKES, ({ reason }) => html("p", {}, reason)),
  ];
}

watch(
  ({ view, verdict, mode }) => [view, verdict.solutions?.[0], mode === "draw" && !shownSolution()],
  (view, solution, onShow) => fill($("#sketch"), onShow ? faults(view, solution) : []),
);
