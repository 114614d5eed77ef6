// A hint for any position: a mistake and what it breaks, or the next move and why.

import { CROSS, Position } from "./position.js";
import { nextMoves, refutation } from "./reasoning.js";
import { chainOf, islandName, pairName, stepsOf } from "./sentences.js";

const PATIENCE_MS = 2000;
const NUDGES = {
  count: "Count what it still needs, and how many bridges each neighbour can take.",
  closing: "Ask which bridges would cut a group of islands off, and then count what is left.",
  wayOut: "All islands must be connected. How can this group still reach the rest?",
  contradiction: "Try out a guess here, and follow it until a rule breaks.",
};

export const mistakesIn = ({ solution }, marks) =>
  [...marks.keys()].filter((lane) =>
    marks[lane] === CROSS ? solution[lane] > 0 : marks[lane] > solution[lane],
  );

/** {nudges, step, grounds, marks}: steps that give no move away, the step itself, the steps that it
 * rests on, and the marks that it puts, each as [lane, mark]. Only for an unsolved board. */
export function hintFor(puzzle, marks, near, patience = PATIENCE_MS) {
  const end = performance.now() + patience;
  const isLate = () => performance.now() > end;
  const mistakes = mistakesIn(puzzle, marks);
  if (mistakes.length) return mending(puzzle, marks, mistakes, isLate);
  const pos = Position.of(puzzle, marks);
  const moves = nextMoves(pos, near, isLate);
  if (!moves) return fromSolution(pos);
  const grounds = stepsOf(pos, moves);
  const step = grounds.pop();
  const { technique } = moves.at(-1);
  const name = islandName(pos, step.islands[0]);
  const where = {
    wayOut: `the group with ${name}`,
    contradiction: pairName(pos, step.changes[0].lane),
  };
  const look = `Look at ${where[technique] ?? name}.`;
  const how = NUDGES[technique === "count" && grounds.length ? moves[0].technique : technique];
  return {
    nudges: [look, `${look} ${how}`].map((text) => plainStep(text, step.islands)),
    step,
    grounds,
    marks: step.changes.map(({ lane, low }) => [lane, low || CROSS]),
  };
}

const plainStep = (text, islands, changes = [], chain = []) => ({ text, islands, changes, chain });

/** The reason starts from the player's position without its mistakes. */
function mending(puzzle, marks, mistakes, isLate) {
  const mended = (lane) => (marks[lane] === CROSS ? 0 : puzzle.solution[lane]);
  const wrong = new Set(mistakes);
  const pos = Position.of(
    puzzle,
    marks.map((mark, lane) => (wrong.has(lane) ? mended(lane) : mark)),
  );
  const cases = mistakes.slice(0, 10).map((lane) => {
    const isCross = marks[lane] === CROSS;
    const assumed = {
      lane,
      low: isCross ? 0 : mended(lane) + 1,
      high: isCross ? 0 : pos.high[lane],
    };
    return { lane, assumed, moves: pos.isBlocked(lane) ? null : refutation(pos, assumed, isLate) };
  });
  const length = ({ moves }) => moves?.length ?? Number.MAX_SAFE_INTEGER;
  const [{ lane, assumed, moves }] = cases.sort((a, b) => length(a) - length(b));
  const fault = mended(lane) ? "have too many bridges" : "are not joined in the solution";
  const what = marks[lane] === CROSS ? "are joined in the solution, so the cross is wrong" : fault;
  const aside =
    moves && mistakes.length > 1 ? " Here is why, with your other mistakes taken back." : "";
  const { ends } = puzzle.lanes[lane];
  const text = `There is a mistake: ${pairName(pos, lane)} ${what}.${aside}`;
  return {
    nudges: [
      plainStep(`There is a mistake to mend first, at ${islandName(pos, ends[0])}.`, [ends[0]]),
    ],
    step: plainStep(text, ends, [], moves ? chainOf(pos, assumed, moves) : []),
    grounds: [],
    marks: [[lane, mended(lane)]],
    wrong: lane,
  };
}

function fromSolution(pos) {
  const { solution, lanes } = pos.puzzle;
  const lane = solution.findIndex((count, each) => count > pos.low[each]);
  const start = "No short line of reasoning was found here.";
  const text = `${start} The solution has ${pos.low[lane] ? "another" : "a"} bridge between ${pairName(pos, lane)}.`;
  const low = pos.low[lane] + 1;
  return {
    nudges: [plainStep(`${start} The next hint gives a bridge of the solution away.`, [])],
    step: plainStep(text, lanes[lane].ends, [{ lane, low, high: pos.high[lane] }]),
    grounds: [],
    marks: [[lane, low]],
  };
}
