// Mouse, pen and touch on a board, as clicks and drags between places.

import { PITCH } from "./shapes.js";

const DRAG_CELLS = 0.55;
const DRAG_PIXELS = 6; // on small cells, a hand that shakes is still a click

/**
 * `on` has `hover(place)`, `dragging(start, place)`, `cancel()`, `click(place, right)` and
 * `drag(start, place, right)`, where `right` is the right button. `on.holds(start)` says whether a
 * finger that came down there drags; if not, it scrolls.
 *
 * A drag is a movement of the pointer, never of the board. If the board is rescaled under a press,
 * a click still means the place that was pressed, and a drag means nothing.
 */
export function followPointer(view, on) {
  const board = view.element;
  let press = null;

  function isFar({ clientX, clientY }) {
    const pixels = Math.hypot(clientX - press.clientX, clientY - press.clientY);
    return pixels > Math.max(DRAG_PIXELS, DRAG_CELLS * PITCH * press.scale);
  }
  const isDrag = (event) => isFar(event) && press.scale === view.scale;

  function release() {
    press = null;
    on.cancel();
  }

  board.addEventListener("pointerdown", (event) => {
    const { clientX, clientY, button } = event;
    if (!event.isPrimary) return release(); // a pinch
    if (button !== 0 && button !== 2) return;
    const right = button === 2 || event.ctrlKey;
    press = { start: view.placeOf(event), clientX, clientY, scale: view.scale, right };
    board.setPointerCapture(event.pointerId);
    board.classList.remove("by-keys");
    view.focus();
  });

  board.addEventListener("pointermove", (event) => {
    if (!press) {
      if (event.pointerType === "mouse" && !event.buttons) on.hover(view.placeOf(event));
      return;
    }
    press.moved ||= isFar(event);
    if (isDrag(event)) on.dragging(press.start, view.placeOf(event));
    else if (press.moved) on.cancel();
  });

  board.addEventListener("pointerup", (event) => {
    if (!press) return;
    if (isDrag(event)) on.drag(press.start, view.placeOf(event), press.right);
    else if (!press.moved && !isFar(event)) on.click(press.start, press.right);
    release();
  });

  for (const end of ["pointercancel", "lostpointercapture"]) board.addEventListener(end, release);

  // Firefox says this during a press too.
  board.addEventListener("pointerleave", () => press || on.cancel());

  function escape(event) {
    if (!press || event.key !== "Escape") return;
    event.stopPropagation();
    release();
  }
  addEventListener("keydown", escape, { capture: true });

  function hold(event) {
    if (press && event.cancelable && on.holds(press.start)) event.preventDefault();
  }
  board.addEventListener("touchmove", hold, { passive: false });
}
