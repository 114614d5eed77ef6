// The shared board, fed from the studio's state.

import { cellInWords, same } from "../board/cells.js";
import { Controls } from "../board/controls.js";
import { BoardView } from "../board/view.js";
import { $ } from "./dom.js";
import { join, moveIsland } from "./moves.js";
import { inTurn } from "./queue.js";
import { sceneOf } from "./scene.js";
import { refuseIfHidden } from "./session.js";
import { shownSolution, state, update, watch } from "./state.js";

export const boardView = new BoardView($("#viewport"), () => {
  $("#zoom-out").disabled = !boardView.isZoomed;
  $("#zoom-in").disabled = !boardView.canZoomIn;
});
boardView.element.setAttribute("aria-describedby", "how");

const controls = new Controls(boardView, {
  join,
  move: moveIsland,
  pointAt: (cursor) => same(cursor, state.cursor) || update({ cursor }),
  refused: refuseIfHidden,
  inTurn: (job) => inTurn(() => state.view && job()),
});

/** A change that is partly in sight was made there, and the board stays still. */
function revealChange(cells) {
  if (!cells.some((cell) => boardView.isInSight(cell))) boardView.reveal(cells);
}

watch(
  ({ view, verdict, mode, pinned, hovered, advice, frame, reading, overlaid }) => [
    view,
    reading,
    overlaid,
    shownSolution(),
    verdict.fixes,
    mode,
    hovered ?? pinned,
    advice,
    frame,
  ],
  () => boardView.draw(sceneOf(state)),
);
watch(
  ({ draft }) => [draft],
  () => boardView.zoomToFit(),
);
watch(
  ({ view, mode }) => [view, mode],
  () => controls.pointAt(state.cursor),
);
watch(
  ({ cursor }) => [cursor],
  (cursor) => same(cursor, controls.cursor) || controls.pointAt(cursor),
);
watch(
  ({ crossing }) => [crossing],
  (crossing) => (controls.crossing = crossing),
);
watch(
  ({ cursor }) => [cursor, boardView.scene],
  (cursor, scene) => ($("#where").textContent = cellInWords(cursor, scene)),
);
watch(({ changed }) => [changed], revealChange);
