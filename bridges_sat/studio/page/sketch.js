// In Draw, the verdict is on the clues. This says where the drawing is not a solution of them.

import { html } from "../board/elements.js";
import { $, fill, firstFew, plural } from "./dom.js";
import { inTurn } from "./queue.js";
import { apply } from "./session.js";
import { shownSolution, watch } from "./state.js";

const FEW_MISTAKES = 2;

function faults({ sketch_unmet: unmet, sketch_broken: broken, board }) {
  const drawn = new Set(board.sketch.flatMap(({ from, to }) => [String(from), String(to)]));
  const click = () => inTurn(() => apply({ type: "follow" }));
  if (unmet.length)
    return [
      html("b", {}, `The drawing does not give ${plural(unmet.length, "clue")}, shown dashed.`),
      unmet.some((cell) => drawn.has(String(cell))) &&
        html("button", { class: "small", click }, "Take the clues from the drawing"),
    ];
  if (!broken.length) return [];
  return [
    html("b", {}, "Your drawing is not a solution."),
    ...firstFew(broken, FEW_MISTAKES, ({ reason }) => html("p", {}, reason)),
  ];
}

watch(
  ({ view, mode }) => [view, mode === "draw" && !shownSolution()],
  (view, onShow) => fill($("#sketch"), onShow ? faults(view) : []),
);
