// What the page says, and what it marks on the board while it does: {tone, parts, scene}.

import { html } from "../board/elements.js";
import { mistakesIn } from "./hints.js";
import { CROSS, Position } from "./position.js";
import { counted, sentence } from "./sentences.js";

export const said = (text, tone = "", scene = {}) => ({
  tone,
  parts: [html("p", {}, text)],
  scene,
});

export function clock(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(
    Math.floor,
  );
  const two = (value) => String(value).padStart(2, "0");
  return hours ? `${hours}:${two(minutes)}:${two(rest)}` : `${minutes}:${two(rest)}`;
}

/** For when nothing has been asked. */
export function standing(puzzle, game) {
  if (game.isSolved) {
    const help = game.hints ? `, with ${counted(game.hints, "hint")}` : "";
    return said(`Solved in ${clock(game.seconds)}${help}. Well done!`, "good");
  }
  const pos = Position.of(puzzle, game.marks);
  if (puzzle.islands.every((_, island) => pos.needs(island) === 0)) {
    const fault = pos.isTooFew(pos.group[0].members.length)
      ? "they are not all connected"
      : "there is a loop";
    return said(`Every island has its bridges, but ${fault}.`, "bad");
  }
  const how = "Tap between two islands, or drag from one, to add a bridge.";
  return said(`${puzzle.ownRules} Give each island as many bridges as its number. ${how}`.trim());
}

export function checked(puzzle, game) {
  const mistakes = mistakesIn(puzzle, game.marks);
  if (mistakes.length) {
    const text = sentence(`${counted(mistakes.length, "mistake")}, marked on the board`);
    const wrongLanes = mistakes.map((lane) => puzzle.lanes[lane]);
    return said(`${text} Hint says more.`, "bad", { wrongLanes });
  }
  const left = puzzle.solution.reduce((sum, n, lane) => sum + n - Math.max(0, game.marks[lane]), 0);
  return said(`No mistakes so far. ${sentence(`${counted(left, "bridge")} to go`)}`, "good");
}

/** A hint at a degree: its nudges first, and then all of it. `showScene` redraws the board. */
export function hinted(puzzle, hint, degree, showScene) {
  const cells = ({ islands }) => islands.map((island) => puzzle.islands[island].cell);
  const nudge = hint.nudges[degree];
  if (nudge) return said(nudge.text, "wrong" in hint ? "bad" : "", { about: cells(nudge) });

  const lanes = (changes) =>
    changes.map(({ lane, low }) => ({ ...puzzle.lanes[lane], count: low }));
  const crosses = (changes) => lanes(changes.filter(({ high }) => !high));
  const { step, grounds } = hint;
  const isMistake = "wrong" in hint;
  const scene = {
    about: cells(step),
    lit: lanes(step.changes),
    proposed: lanes(step.changes),
    proposedCrosses: crosses(step.changes),
    wrongLanes: isMistake ? [puzzle.lanes[hint.wrong]] : [],
  };

  /** Pressing a line shows it on the board, with all that is supposed up to there. */
  const item = (each, supposed) => {
    const click = ({ currentTarget }) => {
      document.querySelector("#advice [aria-current]")?.removeAttribute("aria-current");
      currentTarget.setAttribute("aria-current", "step");
      const proposedCrosses = crosses([...supposed, ...each.changes]);
      showScene({
        about: cells(each),
        lit: lanes(each.changes),
        supposed: lanes(supposed),
        proposedCrosses,
      });
    };
    return html("li", {}, html("button", { click }, each.text), chainList(each));
  };
  const upTo = (chain, index) => chain.slice(0, index + 1).flatMap(({ changes }) => changes);
  const chainList = ({ chain }) =>
    chain.length > 0 &&
    html(
      "ol",
      {},
      chain.map((link, index) => item(link, upTo(chain, index))),
    );
  const parts = [
    html("p", {}, step.text),
    chainList(step),
    grounds.length > 0 && html("p", {}, html("strong", {}, "This rests on:")),
    grounds.length > 0 &&
      html(
        "ol",
        {},
        grounds.map((each) => item(each, [])),
      ),
  ];
  return { tone: isMistake ? "bad" : "", parts, scene };
}

/** What the hint's button will do next. */
export function nextDegree(hint, degree) {
  if (degree < hint.nudges.length) return "More";
  if ("wrong" in hint) return "Mend";
  return hint.marks[0][1] === CROSS ? "Mark" : "Draw";
}
