// The row and column numbers. They are measured in pixels, so they can be read at any zoom.

import { setChildren, svg } from "./elements.js";
import { textShape } from "./shapes.js";

export const RULER = { columns: 16, rows: 20 }; // how thick each is
const NUMBER_STEPS = [1, 2, 5, 10, 20, 50, 100];

export const newRuler = (kind) => svg("svg", { class: `ruler ${kind}`, "aria-hidden": true });

/** `count` cells that are `pitch` apart, in the middle of `length`. Crowded numbers are thinned. */
export function drawRuler(ruler, count, pitch, length) {
  const isTop = ruler.classList.contains("columns");
  const room = isTop ? String(count).length * 6.5 + 3 : 13;
  const step = NUMBER_STEPS.find((n) => n * pitch >= room) ?? count;
  const first = (length - (count - 1) * pitch) / 2;
  const numbers = [];
  for (let number = step; number <= count; number += step) {
    const along = first + (number - 1) * pitch;
    const [x, y] = isTop ? [along, RULER.columns / 2] : [RULER.rows / 2, along];
    numbers.push(textShape(number, { x, y }));
  }
  ruler.setAttribute("width", isTop ? length : RULER.rows);
  ruler.setAttribute("height", isTop ? RULER.columns : length);
  setChildren(ruler, numbers);
}
