// A game: the player's marks, their history and the time, kept in the browser where it allows that.

import { CROSS } from "./position.js";

const PREFIX = "bridges-sat:1:";
const CLOCK = "clock";
const MOST_KEPT = 200; // moves that can still be undone after a reload

/** A sandboxed frame or a private window may refuse storage. The game then lasts until it closes. */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key));
  } catch {
    return null;
  }
}

export function keep(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // As above.
  }
}

export class Game {
  seconds = 0;
  hints = 0;
  /** A move is a list of [lane, mark]: what to put to take it back, or to make it again. One that
   * sets the time and the count of hints also has [CLOCK, seconds, hints]. */
  past = [];
  future = [];

  /** Needs only a packed puzzle. */
  constructor({ key, solution, maxBridges, drawn = "" }) {
    const marks = Array.from(solution, (_, lane) =>
      drawn[lane] === "x" ? CROSS : Number(drawn[lane] ?? 0),
    );
    Object.assign(this, { key, solution, marks });
    const kept = recall(key);
    const isMark = (mark) => Number.isInteger(mark) && CROSS <= mark && mark <= maxBridges;
    const all = (list, test) => Array.isArray(list) && list.every(test);
    const isPut = (put) => all(put, Number.isInteger) && put[0] in marks && isMark(put[1]);
    const isClock = (put) => put?.[0] === CLOCK && [put[1], put[2]].every(Number.isFinite);
    const isMove = (move) => all(move, (put) => isPut(put) || isClock(put));
    if (!all(kept?.marks, isMark) || kept.marks.length !== solution.length) return;
    this.marks = kept.marks;
    if (all(kept.past, isMove)) this.past = kept.past;
    for (const name of ["seconds", "hints"])
      if (Number.isFinite(kept[name])) this[name] = Math.max(0, kept[name]);
  }

  /** The solution passed the rule checker and is the only one, so nothing else keeps the rules. */
  get isSolved() {
    return this.marks.every((mark, lane) => Math.max(0, mark) === Number(this.solution[lane]));
  }

  make(move) {
    if (!move.length) return;
    this.past.push(this.#put(move));
    this.future = [];
    this.save();
  }

  undo() {
    if (this.past.length) this.future.push(this.#put(this.past.pop()));
    this.save();
  }

  redo() {
    if (this.future.length) this.past.push(this.#put(this.future.pop()));
    this.save();
  }

  /** It can be undone. The clock starts afresh only for a puzzle that was solved. */
  restart() {
    const marked = [...this.marks.keys()].filter((lane) => this.marks[lane]);
    this.make([...marked.map((lane) => [lane, 0]), ...(this.isSolved ? [[CLOCK, 0, 0]] : [])]);
  }

  save() {
    const { marks, seconds, hints } = this;
    keep(this.key, { marks, seconds, hints, past: this.past.slice(-MOST_KEPT) });
  }

  /** Returns the move that takes this one back. */
  #put(move) {
    const back = move.map(([lane]) =>
      lane === CLOCK ? [CLOCK, this.seconds, this.hints] : [lane, this.marks[lane]],
    );
    for (const [lane, ...values] of move) {
      if (lane === CLOCK) [this.seconds, this.hints] = values;
      else [this.marks[lane]] = values;
    }
    return back;
  }
}
