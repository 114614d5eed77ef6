// Each kind of advice as frames, which are shown one at a time.

import { conclusionFrame, linkFrames, stepFrames } from "../board/frames.js";

const NUDGES = ["Where to look", "What to try"];
export const NO_STEPS = {
  impossible: "The puzzle has no solution, so there is nothing to explain.",
  multiple: "The puzzle has several solutions, and no rule leads to another bridge.",
  unknown: "Time ran out before a step was found.",
};

/** By degrees: where to look, which technique, the move, and last all that the move rests on. */
function hint({ nudges, steps }) {
  const last = steps.at(-1);
  const move = { ...last, title: "The move", lanes: last.lanes.filter((lane) => lane.min) };
  const grounds = stepFrames(steps);
  return [
    ...nudges.map((nudge, i) => ({ ...nudge, title: NUDGES[i], level: last.level })),
    move,
    ...(grounds.length > 1 ? grounds.map((frame) => ({ ...frame, isGround: true })) : []),
  ];
}

function explain({ steps, status }) {
  const isSolved = status === "unique";
  const reason = isSolved ? "That is the whole solution." : NO_STEPS.multiple;
  return [...stepFrames(steps), { title: "Done", reason, lanes: [], islands: [], isSolved }];
}

const why = ({ steps }) =>
  steps.flatMap((own, step) => {
    const title = steps.length > 1 ? `Mistake ${step + 1} of ${steps.length}` : "Why it is wrong";
    return [conclusionFrame(own, title), ...linkFrames(own, step, title)];
  });

export const framesOf = (question, found) =>
  found.steps?.length ? { hint, explain, why }[question](found) : [];
