// What the pointer and the keys mean. They act on the scene that is on show, and on nothing else.

import {
  cellNear,
  isOnIsland,
  islandIn,
  islandNear,
  laneFrom,
  laneName,
  laneStroked,
  laneUnder,
  same,
} from "./cells.js";
import { isForBoard, returnKeysAfterClicks } from "./focus.js";
import { followPointer } from "./pointer.js";
import { PITCH } from "./shapes.js";

const DIRECTIONS = { ArrowLeft: [0, -1], ArrowUp: [-1, 0], ArrowRight: [0, 1], ArrowDown: [1, 0] };
const BOARD_KEYS = [...Object.keys(DIRECTIONS), " ", "Enter", "+", "=", "-"];
const FINGER_PIXELS = 24;
const NO_ACTIONS = {
  /** The user wants one more bridge on {from, to}, or with `cross`, to put or lift a cross. */
  join(_lane, _cross) {},
  /** In Clues, the user has moved an island. */
  move(_from, _to) {},
  /** The cursor has gone to this cell. */
  pointAt(_cell) {},
  /** The user has tried to move on a locked board. */
  refused() {},
  /** Runs each action. A page whose moves take time can make them wait in line. */
  inTurn: (job) => job(),
};

export class Controls {
  cursor = [0, 0];
  /** In Play, whether a move puts a cross and not a bridge. */
  crossing = false;
  /** The end of a bridge that was picked first: {cell, cross}. */
  #anchor = null;
  #aimed = null;
  #view;
  #on;

  constructor(view, actions) {
    this.#view = view;
    this.#on = { ...NO_ACTIONS, ...actions };
    view.drawCursor(this.cursor);
    returnKeysAfterClicks(view);
    followPointer(view, {
      hover: (place) => this.#aim(this.#scene.mode === "play" && this.#clicked(place, false)),
      dragging: (start, place) => this.#aim(this.#dragged(start, place)),
      cancel: () => this.#aim(null),
      click: (place, right) => this.#byPointer(right, () => this.#click(place, right)),
      drag: (start, place, right) => this.#byPointer(right, () => this.#drag(start, place, right)),
      holds: (start) => this.#holds(start),
    });
    view.element.addEventListener("contextmenu", (event) => {
      if (this.#scene.mode === "play") event.preventDefault();
    });
    document.addEventListener("keydown", (event) => {
      if (!isForBoard(event)) return;
      if (event.key === "Escape") this.#on.inTurn(() => this.pointAt(this.cursor));
      if (!BOARD_KEYS.includes(event.key)) return;
      event.preventDefault();
      if (event.key in DIRECTIONS) view.focus();
      view.element.classList.add("by-keys"); // in Play, only the keyboard needs the cursor
      this.#on.inTurn(() => this.#key(event));
    });
  }

  get #scene() {
    return this.#view.scene;
  }

  /** In Play, how many cells from an island a press may be and still mean it. A zoomed board leaves
   * more water to scroll by. */
  get #reach() {
    return this.#view.isZoomed ? 0.75 : Math.max(1, FINGER_PIXELS / (PITCH * this.#view.scale));
  }

  /** The cell that a press means. */
  #cellAt(place) {
    const scene = this.#scene;
    const snapped = scene.mode === "play" && islandNear(place, scene, this.#reach);
    return snapped || cellNear(place, scene);
  }

  /** Move the cursor, and forget an end that was picked. */
  pointAt(cell) {
    this.#point(cell, null);
  }

  #point(cell, anchor) {
    [this.cursor, this.#anchor] = [cell, anchor];
    this.#view.drawCursor(cell, anchor?.cell);
    this.#on.pointAt(cell);
  }

  #aim(gesture) {
    const name = gesture && !this.#scene.locked ? laneName(gesture) : null;
    if (name !== this.#aimed) this.#view.drawGesture(name && gesture);
    this.#aimed = name;
  }

  /** A finger drags from an island, and scrolls from water. In Draw it drags from water
   * too, unless the board is zoomed. */
  #holds(start) {
    const scene = this.#scene;
    if (scene.locked) return false;
    return islandIn(scene, this.#cellAt(start)) || (scene.mode === "draw" && !this.#view.isZoomed);
  }

  #byPointer(right, job) {
    if (right && this.#scene.mode !== "play") return;
    this.#on.inTurn(() => (this.#scene.locked ? this.#on.refused() : job()));
  }

  /** Where two lanes cross, a click means the one that has its kind of mark, and a cross spares a
   * bridge. */
  #clicked(place, right) {
    const { mode, lanes, bridges, crosses, faint } = this.#scene;
    if (mode === "clues" || isOnIsland(place, this.#scene)) return null;
    if (mode === "draw") return !this.#anchor && laneUnder(place, [...bridges, ...faint]);
    const bridge = laneUnder(place, bridges);
    if (!right && !this.crossing) return bridge ?? laneUnder(place, lanes);
    const others = lanes.filter((lane) => !bridge || laneName(lane) !== laneName(bridge));
    return laneUnder(place, crosses) ?? laneUnder(place, others) ?? bridge;
  }

  /** A drag that ends at a cell is called off by leaving the board. In Play it is only a
   * direction. */
  #dragged(start, place) {
    const scene = this.#scene;
    if (scene.mode === "play") return laneStroked(start, place, scene, this.#reach);
    if (!this.#view.shows(place)) return null;
    const [from, end] = [cellNear(start, scene), cellNear(place, scene)];
    const across = Math.abs(place[1] - from[1]) > Math.abs(place[0] - from[0]);
    if (scene.mode === "clues" && !islandIn(scene, from)) return null;
    const inLine = across ? [from[0], end[1]] : [end[0], from[1]];
    const to = scene.mode === "clues" ? end : inLine;
    return same(from, to) ? null : { from, to };
  }

  #click(place, right) {
    const [cell, lane] = [this.#cellAt(place), this.#clicked(place, right)];
    this.#view.zoomAbout(cell);
    if (!lane) return this.#pick(cell, right);
    this.pointAt(cell);
    return this.#join(lane, right);
  }

  #drag(start, place, right) {
    const { mode } = this.#scene;
    const gesture = this.#dragged(start, place);
    if (!gesture) return;
    this.#view.zoomAbout(mode === "play" ? this.#cellAt(start) : gesture.to);
    if (mode === "clues") return this.#on.move(gesture.from, gesture.to);
    this.pointAt(mode === "draw" ? gesture.to : this.#cellAt(start));
    return this.#join(gesture, right);
  }

  #join({ from, to }, cross) {
    if (this.#scene.locked) return this.#on.refused();
    return this.#on.join({ from, to }, cross || this.crossing);
  }

  /** Pick one end of a bridge, and then the other. The right button at either makes it a cross. */
  #pick(cell, cross) {
    const { mode, lanes, locked } = this.#scene;
    const first = this.#anchor;
    if (locked) return this.#on.refused();
    this.pointAt(cell);
    if (mode === "clues" || same(first?.cell, cell)) return;
    if (first) {
      const [from, to] = [first.cell, cell].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
      const inLine = from[0] === to[0] || from[1] === to[1];
      const isLane = lanes.some((lane) => same(lane.from, from) && same(lane.to, to));
      if (mode === "draw" ? inLine : isLane) return this.#join({ from, to }, cross || first.cross);
    }
    if (mode === "draw" || islandIn(this.#scene, cell)) this.#point(cell, { cell, cross });
  }

  async #key({ key, shiftKey }) {
    if (key === "+" || key === "=") return this.#view.zoomIn();
    if (key === "-") return this.#view.zoomOut();
    if (key in DIRECTIONS) await this.#arrow(DIRECTIONS[key], shiftKey);
    else await this.#pick(this.cursor, false);
    this.#view.reveal([this.cursor]);
  }

  #arrow(direction, shifted) {
    const [scene, { cursor }] = [this.#scene, this];
    const next = cellNear([cursor[0] + direction[0], cursor[1] + direction[1]], scene);
    if (!shifted) return this.#point(next, this.#anchor);
    if (scene.mode === "clues") return islandIn(scene, cursor) && this.#on.move(cursor, next);
    const lane = laneFrom(cursor, direction, scene.lanes);
    return lane && this.#join(lane, false);
  }
}
