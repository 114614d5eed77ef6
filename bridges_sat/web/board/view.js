// Drawing a scene, and zooming and scrolling it.

import { islandIn, laneLength, laneName } from "./cells.js";
import { html, setChildren, svg } from "./elements.js";
import { RULER, drawRuler, newRuler } from "./rulers.js";
import {
  PITCH,
  bandShape,
  bridgeShape,
  countsShape,
  crossShape,
  cursorShape,
  ghostShape,
  gridShape,
  islandShape,
  lineOf,
  ringShape,
} from "./shapes.js";

/** A scene is all that is on the board. What it leaves out is as here. */
const EMPTY_SCENE = {
  width: 1,
  height: 1,
  /** Lists of {cell, clue}. A ghost is an island as a change would leave it; its clue 0 is
   * water. */
  islands: [],
  ghosts: [],
  /** Lists of {from, to}. A lit lane is talked about, and a proposed cross is a hint's. */
  lanes: [],
  crosses: [],
  proposedCrosses: [],
  lit: [],
  wrongLanes: [],
  unsureLanes: [],
  /** Lists of {from, to, count}. A proposed count is a hint's, and a supposed one holds only under
   * an assumption. Both include the bridges that are drawn. */
  bridges: [],
  proposed: [],
  supposed: [],
  faint: [],
  /** A list of {from, to}, with the `counts` that each can take if they are to be shown. */
  open: [],
  /** Lists of cells. */
  finished: [],
  wrong: [],
  about: [],
  unsure: [],
  /** "play", "draw" or "clues". A locked board takes no move. */
  mode: "play",
  locked: false,
  solved: false,
  /** A picture under the board: {url, top, left, width, height}, measured in cells. */
  underlay: null,
};
const LAYERS = "underlay grid gaps cursor bands gesture bridges islands marks".split(" ");
const ISLAND_KINDS = ["finished", "wrong", "about", "unsure"];
const BORDER = 25; // from the middle of an outer cell to the edge
const RADIUS = 16.5;
const TOUCHING_GAP = 3; // leaves room for a bridge between islands that touch
const BOLD_SCALE = 0.5; // below this, islands fill their cells so that the clues can be read
const BOLD_RADIUS = 20;
const LARGEST_FIT = 1.8;
const LARGEST_SCALE = 2.4;
const ZOOM_STEP = 1.4;

const extentOf = (cells) => (cells - 1) * PITCH + 2 * BORDER;

/** Fills `viewport`, whose size the page sets. `zoomed` is called when the scale has changed. */
export class BoardView {
  scene = EMPTY_SCENE;
  /** Pixels for each unit of the drawing. */
  scale = 0;
  #zoom = 1;
  #pivot = null;
  #radius = RADIUS;
  #islands = new Map();
  #layers = {};
  #columns = newRuler("columns");
  #rows = newRuler("rows");
  #zoomed;

  constructor(viewport, zoomed = () => {}) {
    this.viewport = viewport;
    this.#zoomed = zoomed;
    const attributes = { id: "board", tabindex: 0, role: "application", "aria-label": "Board" };
    this.element = svg("svg", attributes);
    for (const name of LAYERS) {
      this.#layers[name] = svg("g", { id: `${name}-layer`, "aria-hidden": true });
      this.element.append(this.#layers[name]);
    }
    const corner = html("div", { class: "ruler corner" });
    viewport.classList.add("viewport");
    viewport.append(html("div", { id: "sheet" }, corner, this.#columns, this.#rows, this.element));
    new ResizeObserver(() => this.#zoomTo(this.#zoom)).observe(viewport, { box: "border-box" });
  }

  get isZoomed() {
    return this.#zoom > 1;
  }

  get canZoomIn() {
    return this.scale < LARGEST_SCALE - 0.001;
  }

  get #bold() {
    return this.scale < BOLD_SCALE;
  }

  /** A board of another size starts unzoomed. */
  draw(scene) {
    const old = this.scene;
    this.scene = { ...EMPTY_SCENE, ...scene };
    const { width, height, underlay } = this.scene;
    if (old === EMPTY_SCENE || width !== old.width || height !== old.height) {
      const box = [-BORDER, -BORDER, extentOf(width), extentOf(height)];
      this.element.setAttribute("viewBox", box.join(" "));
      setChildren(this.#layers.grid, gridShape(width, height));
      this.zoomToFit();
    }
    if (underlay !== old.underlay) this.#drawUnderlay(underlay);
    this.#paint();
  }

  drawCursor(cursor, anchor) {
    setChildren(
      this.#layers.cursor,
      cursorShape(cursor),
      anchor && ringShape("anchor", anchor, 23),
    );
  }

  /** What releasing the pointer would do: {from, to}, or nothing. */
  drawGesture(gesture) {
    const { mode } = this.scene;
    setChildren(
      this.#layers.gesture,
      gesture && mode !== "clues" && bandShape("aim", gesture),
      gesture && mode !== "play" && ringShape("anchor", gesture.to, this.#radius),
    );
  }

  focus() {
    this.element.focus({ preventScroll: true });
  }

  /** The place under a pointer. */
  placeOf({ clientX, clientY }) {
    const toBoard = this.element.getScreenCTM().inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
    return [y / PITCH, x / PITCH];
  }

  zoomIn() {
    this.#zoomTo(this.#zoom * ZOOM_STEP);
  }

  zoomOut() {
    this.#zoomTo(this.#zoom / ZOOM_STEP);
  }

  /** From now on zooming holds this cell still, for as long as it is in sight. */
  zoomAbout(cell) {
    this.#pivot = cell;
  }

  zoomToFit() {
    this.#pivot = null;
    this.#zoomTo(1);
  }

  /** Whether a place is on the board, and not scrolled out of sight. */
  shows(place) {
    const { height, width } = this.scene;
    const isWithin = (at, cells) => -BORDER <= at * PITCH && at * PITCH <= extentOf(cells) - BORDER;
    return isWithin(place[0], height) && isWithin(place[1], width) && this.isInSight(place, 0);
  }

  /** `margin` is in cells. */
  isInSight(place, margin = 1 / 3) {
    const { x, y } = this.#onScreen(place);
    const { left, right, top, bottom } = this.#sight(PITCH * this.scale * margin);
    return left <= x && x <= right && top <= y && y <= bottom;
  }

  /** Scroll as little as brings these cells into sight. Where not all fit, the first does, and
   * zooming is then about it. */
  reveal(cells) {
    if (!cells.length) return;
    this.zoomAbout(cells[0]);
    if (!this.isZoomed) return;
    const { left, right, top, bottom } = this.#sight(PITCH * this.scale * 0.75);
    const points = cells.map((cell) => this.#onScreen(cell));
    const shift = (values, low, high) =>
      values.reduceRight((by, value) => Math.max(value - high, Math.min(value - low, by)), 0);
    const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
    this.viewport.scrollBy(shift(xs, left, right), shift(ys, top, bottom));
  }

  #onScreen([row, column]) {
    return new DOMPoint(column * PITCH, row * PITCH).matrixTransform(this.element.getScreenCTM());
  }

  /** The part of the screen that shows the board, less a margin. */
  #sight(margin = 0) {
    const { left, top } = this.viewport.getBoundingClientRect();
    return {
      left: left + RULER.rows + margin,
      right: left + this.viewport.clientWidth - margin,
      top: top + RULER.columns + margin,
      bottom: top + this.viewport.clientHeight - margin,
    };
  }

  #middle() {
    const { left, right, top, bottom } = this.#sight();
    return this.placeOf({ clientX: (left + right) / 2, clientY: (top + bottom) / 2 });
  }

  /** The pivot keeps its place on the screen, or else what is in the middle does. */
  #zoomTo(zoom) {
    const { width, height } = this.scene;
    const room = this.viewport.getBoundingClientRect();
    const fit = Math.min(
      (room.width - RULER.rows - 2) / extentOf(width),
      (room.height - RULER.columns - 2) / extentOf(height),
      LARGEST_FIT,
    );
    if (fit <= 0 || this.scene === EMPTY_SCENE) return;
    const pivot = this.#pivot && this.isInSight(this.#pivot, 0) ? this.#pivot : null;
    const kept = pivot ?? this.#middle();
    const [wasBold, before] = [this.#bold, this.#onScreen(kept)];
    this.#zoom = zoom < 1.01 ? 1 : Math.min(LARGEST_SCALE / fit, zoom);
    this.scale = fit * this.#zoom;
    const [across, down] = [width, height].map((cells) => extentOf(cells) * this.scale);
    this.element.setAttribute("width", across);
    this.element.setAttribute("height", down);
    drawRuler(this.#columns, width, PITCH * this.scale, across);
    drawRuler(this.#rows, height, PITCH * this.scale, down);
    const after = this.#onScreen(kept);
    this.viewport.scrollBy(after.x - before.x, after.y - before.y);
    if (pivot) this.reveal([pivot]);
    if (this.#bold !== wasBold) this.#paint();
    this.#zoomed();
  }

  #drawUnderlay(underlay) {
    const image = ({ url, left, top, width, height }) =>
      svg("image", {
        href: url,
        x: left * PITCH,
        y: top * PITCH,
        width: width * PITCH,
        height: height * PITCH,
        preserveAspectRatio: "none",
      });
    setChildren(this.#layers.underlay, underlay && image(underlay));
    this.element.classList.toggle("overlaid", Boolean(underlay));
  }

  #paint() {
    const { scene } = this;
    const touching = scene.lanes.some((lane) => laneLength(lane) === 1);
    this.#radius = (this.#bold ? BOLD_RADIUS : RADIUS) - (touching ? TOUCHING_GAP : 0);
    // Over a picture, islands are hollow.
    const pen = { bold: this.#bold, inset: scene.underlay ? this.#radius : 0 };
    const counted = scene.open.filter((lane) => lane.counts);
    const built = [scene.bridges, scene.proposed, scene.supposed].flat();
    // A grid line between two bridges would look like a third.
    const gaps = [...scene.faint, ...built].map(lineOf);
    setChildren(this.#layers.gaps, gaps.length && svg("path", { d: gaps.join("") }));
    setChildren(
      this.#layers.bands,
      scene.open.map((lane) => bandShape("open", lane, pen.inset)),
      scene.lit.map((lane) => bandShape("lit", lane, pen.inset)),
      scene.wrongLanes.map((lane) => bandShape("wrong", lane, pen.inset)),
      scene.unsureLanes.map((lane) => bandShape("unsure", lane, pen.inset)),
    );
    setChildren(
      this.#layers.bridges,
      scene.faint.map((lane) => bridgeShape("faint", lane, pen)),
      counted.map((lane) => bridgeShape("undecided", { ...lane, count: 1 }, pen)),
      this.#bridges(pen),
      scene.crosses.map((lane) => crossShape("solid", lane, built)),
      scene.proposedCrosses.map((lane) => crossShape("proposed", lane, built)),
    );
    this.#paintIslands();
    setChildren(
      this.#layers.marks,
      counted.map(countsShape),
      scene.unsure
        .filter((cell) => !this.#islands.has(String(cell)))
        .map((cell) => ringShape("unsure-water", cell, this.#radius)),
      scene.ghosts.map((ghost) => ghostShape(ghost, islandIn(scene, ghost.cell), this.#radius)),
    );
    this.element.dataset.mode = scene.mode;
    this.element.classList.toggle("tiny", this.#bold);
    this.element.classList.toggle("solved", scene.solved);
    this.element.classList.toggle("locked", scene.locked);
  }

  /** Where a hint adds to a lane, its bridge lies beside the player's. */
  #bridges(pen) {
    const { bridges: solid, proposed, supposed } = this.scene;
    const [totals, drawn, shapes] = [new Map(), new Map(), []];
    for (const lane of [solid, proposed, supposed].flat())
      totals.set(laneName(lane), Math.max(lane.count, totals.get(laneName(lane)) ?? 0));
    for (const [kind, lanes] of Object.entries({ solid, proposed, supposed })) {
      for (const lane of lanes) {
        const name = laneName(lane);
        const skip = drawn.get(name) ?? 0;
        if (lane.count <= skip) continue;
        shapes.push(bridgeShape(kind, lane, { ...pen, skip, total: totals.get(name) }));
        drawn.set(name, lane.count);
      }
    }
    return shapes;
  }

  /** Only the islands that have changed are made again, which keeps a large board quick. */
  #paintIslands() {
    const marked = ISLAND_KINDS.map((kind) => new Set(this.scene[kind].map(String)));
    const gone = new Set(this.#islands.keys());
    for (const island of this.scene.islands) {
      const name = String(island.cell);
      const kinds = ISLAND_KINDS.filter((_, i) => marked[i].has(name));
      const look = `${island.clue} ${kinds} ${this.#radius}`;
      gone.delete(name);
      if (this.#islands.get(name)?.look === look) continue;
      this.#islands.get(name)?.element.remove();
      const element = islandShape(island, kinds, this.#radius, this.#bold);
      this.#islands.set(name, { look, element: this.#layers.islands.appendChild(element) });
    }
    for (const name of gone) {
      this.#islands.get(name).element.remove();
      this.#islands.delete(name);
    }
  }
}
