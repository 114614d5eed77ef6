// The things on a board, as SVG. A cell is PITCH units wide, and [0, 0] is centred on the origin.

import { isAcross, laneLength, laneUnder } from "./cells.js";
import { svg } from "./elements.js";

export const PITCH = 40;

const pointOf = ([row, column]) => `${column * PITCH} ${row * PITCH}`;
export const lineOf = ({ from, to }) => `M${pointOf(from)}L${pointOf(to)}`;
const placed = (place, attributes, ...children) =>
  svg("g", { transform: `translate(${pointOf(place)})`, ...attributes }, ...children);
export const textShape = (text, attributes = {}) =>
  svg("text", { dy: "0.35em", ...attributes }, String(text));
const haloShape = (radius) => svg("circle", { class: "halo", r: radius + 4.5 });

export const ringShape = (kind, cell, r) => placed(cell, { class: kind }, svg("circle", { r }));
export const cursorShape = (cell) =>
  placed(cell, { class: "cursor" }, svg("rect", { x: -21, y: -21, width: 42, height: 42, rx: 9 }));

/** A band along a lane, which stops `inset` short of the middles of its islands. */
export function bandShape(kind, { from, to }, inset = 0) {
  const towards = (a, b) => a.map((at, axis) => at + (Math.sign(b[axis] - at) * inset) / PITCH);
  return svg("path", {
    class: `band ${kind}`,
    d: lineOf({ from: towards(from, to), to: towards(to, from) }),
  });
}

export function gridShape(width, height) {
  const across = (_, row) => lineOf({ from: [row, 0], to: [row, width - 1] });
  const down = (_, column) => lineOf({ from: [0, column], to: [height - 1, column] });
  const lines = [...Array.from({ length: height }, across), ...Array.from({ length: width }, down)];
  return svg("path", { d: lines.join("") });
}

function octagon(r) {
  const s = r * 0.42;
  return `M${-s} ${-r}H${s}L${r} ${-s}V${s}L${s} ${r}H${-s}L${-r} ${s}V${-s}z`;
}

export function islandShape({ cell, clue }, kinds, radius, bold) {
  const digit = bold ? 1.55 : 1.2;
  return placed(
    cell,
    { class: ["island", ...kinds].join(" "), "data-cell": String(cell) },
    kinds.includes("about") && haloShape(radius),
    kinds.includes("wrong")
      ? svg("path", { class: "disc", d: octagon(radius + 2) })
      : svg("circle", { class: "disc", r: radius }),
    textShape(clue ?? "?", { "font-size": radius * (clue > 9 ? 1 : digit) }),
  );
}

/** Of the `total` bridges side by side on a lane, those after the first `skip`, up to `count`.
 * They stop `inset` short of the middles of their islands. */
export function bridgeShape(kind, lane, { bold, inset = 0, skip = 0, total = lane.count }) {
  const gap = ((bold ? 1.5 : 1) * (total > 2 ? 5.5 : 7)) / PITCH;
  let d = "";
  for (let i = skip; i < lane.count; i++) {
    const aside = (i - (total - 1) / 2) * gap;
    const shifted = ([row, column], along) =>
      isAcross(lane) ? [row + aside, column + along] : [row + along, column + aside];
    d += lineOf({ from: shifted(lane.from, inset / PITCH), to: shifted(lane.to, -inset / PITCH) });
  }
  return svg("path", { class: `bridge ${kind}`, d, "data-count": lane.count });
}

/** The middle of a lane, moved off any grid point, where it might be taken for a crossing
 * lane's. */
function spotOf(lane) {
  const [row, column] = [0, 1].map((axis) => (lane.from[axis] + lane.to[axis]) / 2);
  const length = laneLength(lane);
  if (length % 2 || length === 2) return [row, column];
  return isAcross(lane) ? [row, column - 0.5] : [row - 0.5, column];
}

/** Where one of the `bridges` runs through its spot, the cross stands beside that bridge, by the
 * lane's first island. On the bridge it would seem to strike it out. */
export function crossShape(kind, lane, bridges) {
  const [spot, across] = [spotOf(lane), isAcross(lane)];
  const isBlocked =
    laneLength(lane) === 2 &&
    laneUnder(
      spot,
      bridges.filter((other) => isAcross(other) !== across),
    );
  const dashes = across ? "M-13 0h4M9 0h4" : "M0-13v4M0 9v4";
  const d = isBlocked ? "M-3.5-3.5l7 7m0-7l-7 7" : `M-4.5-4.5l9 9m0-9l-9 9${dashes}`;
  if (isBlocked) spot[across ? 1 : 0] -= 0.37;
  return placed(spot, { class: `cross ${kind}` }, svg("path", { d }));
}

/** The counts that a lane can take. Between islands that touch, they line up along the gap. */
export function countsShape(lane) {
  const { counts } = lane;
  const pill = (width, height, texts) =>
    placed(
      spotOf(lane),
      { class: "counts" },
      svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: 6.5 }),
      texts,
    );
  if (laneLength(lane) > 1) {
    const text = counts.join(counts.length === 2 ? " or " : ",");
    return pill(text.length * 4.6 + 8, 15, textShape(text));
  }
  if (!isAcross(lane)) return pill(counts.length * 9 + 4, 12, textShape(counts.join(",")));
  const stacked = counts.map((n, i) => textShape(n, { y: (i - (counts.length - 1) / 2) * 10 }));
  return pill(12, counts.length * 10 + 4, stacked);
}

/** An island as a change would leave it, with the `old` one's clue struck out beside it. */
export function ghostShape({ cell, clue }, old, radius) {
  const struck = () =>
    placed(
      [-0.42, 0.42],
      { class: "old" },
      svg("circle", { r: 8 }),
      textShape(old.clue ?? "?"),
      svg("path", { d: "M-5 5L5-5" }),
    );
  return placed(
    cell,
    { class: "ghost" },
    haloShape(radius),
    svg("circle", { class: "disc", r: radius + 1 }),
    textShape(clue === 0 ? "×" : (clue ?? "?"), { "font-size": radius * 1.2 }),
    old && struck(),
  );
}
