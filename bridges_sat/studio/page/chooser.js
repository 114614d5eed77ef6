// The puzzles of a file that has several. A long file is read on while the user looks.

import { html, svg } from "../board/elements.js";
import { UNTITLED, choice, problem, startList } from "./choices.js";
import { $, busy, fill, plural } from "./dom.js";
import { tell } from "./messages.js";

const AT_A_TIME = 200;

/** The picture as it was read, or else the islands and the bridges alone. */
function thumbnail({ board: { puzzle }, reading }) {
  if (reading) return html("img", { class: "thumbnail", src: reading.underlay.url, alt: "" });
  const point = ([row, column]) => `${column} ${row}`;
  const dots = puzzle.islands.map(({ cell }) => `M${point(cell)}h0`);
  const lines = puzzle.bridges.map(({ from, to }) => `M${point(from)}L${point(to)}`);
  return svg(
    "svg",
    {
      class: "thumbnail",
      viewBox: `-1 -1 ${puzzle.width + 1} ${puzzle.height + 1}`,
      "aria-hidden": true,
    },
    svg("path", { d: dots.join(""), "stroke-width": 0.8 }),
    svg("path", { d: lines.join(""), "stroke-width": 0.15 }),
  );
}

/** Makes the row of each puzzle in turn. An answer gets the number of the puzzle that it solves. */
function rowMaker(chosen) {
  const numbers = new Map();
  let count = 0;
  return (found) => {
    if (found.error) return problem(found.error);
    const { name, width, height, islands } = found.board.puzzle;
    const clues = JSON.stringify(islands);
    const solves = found.is_answer && numbers.get(clues);
    if (!solves) numbers.set(clues, ++count);
    const number = solves ? `Answer to no. ${solves}` : `No. ${count}`;
    const title = found.page ? number : name || UNTITLED;
    const remarks = [
      found.page ? `page ${found.page}` : number,
      found.is_answer && !solves && "an answer",
    ];
    const facts = { width, height, islands: islands.length };
    const button = choice(title, facts, remarks, () => chosen(found), thumbnail(found));
    return html("li", { class: found.is_answer ? "answer" : "" }, button);
  };
}

/** `first` is the first part of the file, and `readFrom(start, signal)` gives the later ones. */
export function choose(name, first, readFrom, chosen) {
  const signal = startList("puzzles");
  const [list, rest, rowOf] = [$("#choices"), $("#choices-rest"), rowMaker(chosen)];

  function add(part, limit) {
    list.append(...part.puzzles.map(rowOf));
    const found = plural(list.querySelectorAll(".choice").length, "board");
    $("#choices-heading").textContent =
      `${found}${part.more ? " so far" : ""} in ${name || "this text"}`;
    if (!part.more) fill(rest);
    else if (list.children.length < limit) readOn(part, limit);
    else offerMore(part);
  }

  function offerMore(part) {
    const click = () => readOn(part, list.children.length + AT_A_TIME);
    fill(rest, html("button", { click }, "Show more"));
  }

  async function readOn(part, limit) {
    const where = part.pages ? `page ${part.next + 1} of ${part.pages}` : "on";
    fill(rest, busy(`Reading ${where}…`));
    try {
      const next = await readFrom(part.next, signal);
      if (!signal.aborted) add(next, limit);
    } catch (error) {
      if (signal.aborted) return;
      tell(error.message);
      offerMore(part);
    }
  }

  add(first, AT_A_TIME);
  $(".choice", list)?.focus();
}
