// Drawing the board. A cell is PITCH units wide, and cell [0, 0] is centred on the origin.

import { $, fill, svg } from "./dom.js";
import { picture } from "./picture.js";
import { islandAt, puzzle, state, update, watch } from "./state.js";

const PITCH = 40;
const BEFORE = 48; // room for the row and column numbers
const AFTER = 28;
const RADIUS = 16.5;
const TOUCHING_GAP = 3; // leaves room for a bridge between islands that touch
const TINY_SCALE = 0.5; // below this, islands fill their cells so that the clues can be read
const TINY_RADIUS = 20;
const LARGEST_FIT = 1.8;
const LARGEST_SCALE = 2.4;

const board = $("#board");
const viewport = $("#viewport");
const layers = Object.fromEntries(
  ["grid", "gaps", "cursor", "bands", "gesture", "bridges", "islands", "marks"].map((name) => [
    name,
    board.appendChild(svg("g", { id: `${name}-layer`, "aria-hidden": true })),
  ]),
);
const islands = new Map();
let radius = RADIUS;

const point = ([row, column]) => `${column * PITCH} ${row * PITCH}`;
const line = ({ from, to }) => `M${point(from)}L${point(to)}`;
const middle = ({ from, to }) => [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
const at = (cell, attributes, ...children) =>
  svg("g", { transform: `translate(${point(cell)})`, ...attributes }, ...children);
const extent = (cells) => (cells - 1) * PITCH + BEFORE + AFTER;
const band = (kind) => (lane) => svg("path", { class: `band ${kind}`, d: line(lane) });
const label = (text, attributes = {}) => svg("text", { dy: "0.35em", ...attributes }, String(text));

/** Where a pointer is, in rows and columns with their fractions. */
export function placeOf(event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
    board.getScreenCTM().inverse(),
  );
  return [y / PITCH, x / PITCH];
}

export const fitsViewport = () => state.zoom === 1;

export function zoomBy(factor) {
  update({ zoom: Math.max(1, Math.min(LARGEST_SCALE / fit(), state.zoom * factor)) });
  reveal(state.cursor);
}

/** Scroll a zoomed board so that a cell is in sight. */
export function reveal(cell) {
  if (!cell || fitsViewport()) return;
  const { x, y } = new DOMPoint(cell[1] * PITCH, cell[0] * PITCH).matrixTransform(
    board.getScreenCTM(),
  );
  const { left, right, top, bottom } = viewport.getBoundingClientRect();
  const beyond = (value, low, high) => value - Math.max(low + 70, Math.min(high - 70, value));
  viewport.scrollBy(beyond(x, left, right), beyond(y, top, bottom));
}

function fit() {
  const { width, height } = puzzle();
  const room = viewport.getBoundingClientRect();
  return Math.min(
    (room.width - 2) / extent(width),
    (room.height - 2) / extent(height),
    LARGEST_FIT,
  );
}

function resize() {
  if (!state.view) return;
  const scale = fit() * state.zoom;
  board.setAttribute("width", Math.max(0, Math.floor(extent(puzzle().width) * scale)));
  board.setAttribute("height", Math.max(0, Math.floor(extent(puzzle().height) * scale)));
  update({ tiny: scale < TINY_SCALE });
  $("#zoom-out").disabled = fitsViewport();
  $("#zoom-in").disabled = scale >= LARGEST_SCALE - 0.001;
}

function drawGrid(width, height) {
  const rows = Array.from({ length: height }, (_, row) => row);
  const columns = Array.from({ length: width }, (_, column) => column);
  const lines = [
    ...rows.map((row) => `M${point([row, 0])}H${(width - 1) * PITCH}`),
    ...columns.map((column) => `M${point([0, column])}V${(height - 1) * PITCH}`),
  ];
  const number = (index, x, y) =>
    label(index + 1, { x, y, class: (index + 1) % 5 && index ? "minor" : "" });
  board.setAttribute("viewBox", `${-BEFORE} ${-BEFORE} ${extent(width)} ${extent(height)}`);
  viewport.style.setProperty("--shape", `${extent(width)} / ${extent(height)}`);
  fill(
    layers.grid,
    svg("path", { d: lines.join("") }),
    rows.map((row) => number(row, -33, row * PITCH)),
    columns.map((column) => number(column, column * PITCH, -33)),
  );
}

/** Only the islands that have changed are made again, which keeps a large board quick. */
function drawIslands({ finished, wrong, about }) {
  const kinds = Object.entries({ finished, wrong, about }).map(([kind, cells]) => [
    kind,
    new Set(cells.map(String)),
  ]);
  const gone = new Set(islands.keys());
  for (const { cell, clue } of puzzle().islands) {
    const name = String(cell);
    const own = kinds.filter(([, cells]) => cells.has(name)).map(([kind]) => kind);
    const look = `${clue} ${own} ${radius}`;
    gone.delete(name);
    if (islands.get(name)?.look === look) continue;
    islands.get(name)?.element.remove();
    const element = at(
      cell,
      { class: ["island", ...own].join(" "), "data-cell": name },
      own.includes("about") && svg("circle", { class: "halo", r: radius + 4.5 }),
      own.includes("wrong")
        ? svg("path", { class: "disc", d: octagon(radius + 2) })
        : svg("circle", { class: "disc", r: radius }),
      label(clue ?? "?", { "font-size": radius * (clue > 9 ? 1 : state.tiny ? 1.55 : 1.2) }),
    );
    islands.set(name, { look, element: layers.islands.appendChild(element) });
  }
  for (const name of gone) {
    islands.get(name).element.remove();
    islands.delete(name);
  }
}

function octagon(r) {
  const s = r * 0.42;
  return `M${-s} ${-r}H${s}L${r} ${-s}V${s}L${s} ${r}H${-s}L${-r} ${s}V${-s}z`;
}

const bridge =
  (kind) =>
  ({ from, to, count }) => {
    const lines = Array.from({ length: count }, (_, i) => {
      const aside =
        ((i - (count - 1) / 2) * (state.tiny ? 1.5 : 1) * (count > 2 ? 5.5 : 7)) / PITCH;
      const shifted = ([row, column]) =>
        from[0] === to[0] ? [row + aside, column] : [row, column + aside];
      return line({ from: shifted(from), to: shifted(to) });
    });
    return svg("path", { class: `bridge ${kind}`, d: lines.join(""), "data-count": count });
  };

/** The middle of a lane, moved off any grid point, where it might be taken for a crossing lane's. */
function spot(lane) {
  const [row, column] = middle(lane);
  const length = lane.to[0] - lane.from[0] + lane.to[1] - lane.from[1];
  if (length % 2 || length === 2) return [row, column];
  return lane.from[0] === lane.to[0] ? [row, column - 0.5] : [row - 0.5, column];
}

function cross(lane) {
  const isAcross = lane.from[0] === lane.to[0];
  const d = `M-4.5-4.5l9 9m0-9l-9 9${isAcross ? "M-13 0h4M9 0h4" : "M0-13v4M0 9v4"}`;
  return at(spot(lane), { class: "cross" }, svg("path", { d }));
}

function counts(lane) {
  const width = lane.label.length * 4.6 + 8;
  return at(
    spot(lane),
    { class: "counts" },
    svg("rect", { x: -width / 2, y: -7.5, width, height: 15, rx: 7.5 }),
    label(lane.label),
  );
}

/** An island as a fix would leave it, with its old clue struck out beside it. */
function ghost({ cell, clue }) {
  const old = islandAt(cell);
  return at(
    cell,
    { class: "ghost" },
    svg("circle", { class: "halo", r: radius + 4.5 }),
    svg("circle", { class: "disc", r: radius + 1 }),
    label(clue || "×", { "font-size": radius * 1.2 }),
    old &&
      at(
        [-0.42, 0.42],
        { class: "old" },
        svg("circle", { r: 8 }),
        label(old.clue ?? "?"),
        svg("path", { d: "M-5 5L5-5" }),
      ),
  );
}

function draw() {
  const shown = picture(state);
  const touch = state.view.lanes.some(({ from, to }) => to[0] - from[0] + to[1] - from[1] === 1);
  radius = (state.tiny ? TINY_RADIUS : RADIUS) - (touch ? TOUCHING_GAP : 0);
  // A grid line between two bridges would look like a third.
  const gaps = [...shown.faint, ...shown.bridges, ...shown.supposed].map(line);
  fill(layers.gaps, gaps.length && svg("path", { d: gaps.join("") }));
  fill(
    layers.bands,
    shown.open.map(band("open")),
    shown.lit.map(band("lit")),
    shown.wrongLanes.map(band("wrong")),
  );
  fill(
    layers.bridges,
    shown.faint.map(bridge("faint")),
    shown.open
      .filter((lane) => lane.label)
      .map((lane) => bridge("undecided")({ ...lane, count: 1 })),
    shown.bridges.map(bridge("solid")),
    shown.supposed.map(bridge("supposed")),
    shown.crosses.map(cross),
  );
  drawIslands(shown);
  const roomy = ({ label: text, from, to }) => text && to[0] - from[0] + to[1] - from[1] > 1;
  fill(layers.marks, shown.open.filter(roomy).map(counts), shown.ghosts.map(ghost));
  board.dataset.mode = state.mode;
  board.classList.toggle("tiny", state.tiny);
  board.classList.toggle("solved", state.mode === "play" && state.view.solved);
}

function drawCursor(cursor, anchor) {
  fill(
    layers.cursor,
    at(cursor, { class: "cursor" }, svg("rect", { x: -21, y: -21, width: 42, height: 42, rx: 9 })),
    anchor && at(anchor, { class: "anchor" }, svg("circle", { r: 23 })),
  );
}

function drawGesture(gesture) {
  const target =
    gesture &&
    state.mode !== "play" &&
    at(gesture.to, { class: "anchor" }, svg("circle", { r: radius }));
  fill(layers.gesture, gesture && state.mode !== "clues" && band("aim")(gesture), target);
}

watch(() => [puzzle().width, puzzle().height], drawGrid);
watch(({ zoom }) => [zoom, puzzle().width, puzzle().height], resize);
watch(
  ({ view, verdict, mode, showing, pinned, hovered, advice, frame, tiny }) => [
    view,
    showing && verdict.solutions,
    verdict.fixes,
    mode,
    showing,
    hovered ?? pinned,
    advice,
    frame,
    tiny,
  ],
  draw,
);
watch(({ cursor, anchor }) => [cursor, anchor], drawCursor);
watch(({ gesture }) => [gesture], drawGesture);
new ResizeObserver(resize).observe(viewport, { box: "border-box" });
