// Advice as frames, which are shown one at a time.
//
// A frame has a `title`, a `reason`, and the `islands` and the `lanes`, with their bounds, that it
// is about. One that `isLink` belongs to the chain of a `step`, and holds under its assumption.

const NUDGES = ["Where to look", "What to try"];
export const NO_STEPS = {
  impossible: "The puzzle has no solution, so there is nothing to explain.",
  multiple: "The puzzle has several solutions, and no rule leads to another bridge.",
  unknown: "Time ran out before a step was found.",
};

const links = ({ chain = [] }, step, title) =>
  chain.map((link) => ({ ...link, step, title, level: "under an assumption", isLink: true }));

/** A step by contradiction names the islands at which its chain ends, so they are marked too. */
const conclusion = (own, title) => ({
  ...own,
  title,
  islands: [...own.islands, ...(own.chain?.at(-1)?.islands ?? [])],
});

/** A step by contradiction is shown link by link, and then its conclusion. */
const inOrder = (steps) =>
  steps.flatMap((own, step) => {
    const title = `Step ${step + 1} of ${steps.length}`;
    return [...links(own, step, title), conclusion(own, title)];
  });

/** By degrees: where to look, which technique, the move, and last all that the move rests on. */
function hint({ nudges, steps }) {
  const last = steps.at(-1);
  const move = { ...last, title: "The move", lanes: last.lanes.filter((lane) => lane.min) };
  const grounds = inOrder(steps);
  return [
    ...nudges.map((nudge, i) => ({ ...nudge, title: NUDGES[i], level: last.level })),
    move,
    ...(grounds.length > 1 ? grounds.map((frame) => ({ ...frame, isGround: true })) : []),
  ];
}

function explain({ steps, status }) {
  const isSolved = status === "unique";
  const reason = isSolved ? "That is the whole solution." : NO_STEPS.multiple;
  return [...inOrder(steps), { title: "Done", reason, lanes: [], islands: [], isSolved }];
}

const why = ({ steps }) =>
  steps.flatMap((own, step) => {
    const title = steps.length > 1 ? `Mistake ${step + 1} of ${steps.length}` : "Why it is wrong";
    return [conclusion(own, title), ...links(own, step, title)];
  });

export const framesOf = (question, found) =>
  found.steps?.length ? { hint, explain, why }[question](found) : [];
