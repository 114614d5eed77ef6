// The steps of an explanation as frames, which are shown one at a time, and the scene of each.
//
// A frame has a `title`, a `reason`, and the `islands` and the `lanes`, with their bounds, that it
// is about. One that `isLink` belongs to the chain of a `step`, and holds under its assumption.

import { finishedBy, laneName } from "./cells.js";

export const linkFrames = ({ chain = [] }, step, title) =>
  chain.map((link) => ({ ...link, step, title, level: "under an assumption", isLink: true }));

/** A step by contradiction names the islands at which its chain ends, so they are marked too. */
export const conclusionFrame = (own, title) => ({
  ...own,
  title,
  islands: [...own.islands, ...(own.chain?.at(-1)?.islands ?? [])],
});

/** A step by contradiction is shown link by link, and then its conclusion. */
export const stepFrames = (steps) =>
  steps.flatMap((own, step) => {
    const title = `Step ${step + 1} of ${steps.length}`;
    return [...linkFrames(own, step, title), conclusionFrame(own, title)];
  });

/** The bridges and the crosses that the bounds of some frames come to. */
function proved(frames) {
  const [bridges, crosses] = [new Map(), new Map()];
  for (const { from, to, min, max } of frames.flatMap((frame) => frame.lanes)) {
    const name = laneName({ from, to });
    if (min > (bridges.get(name)?.count ?? 0)) bridges.set(name, { from, to, count: min });
    if (max === 0) crosses.set(name, { from, to });
  }
  return { bridges: [...bridges.values()], crosses: [...crosses.values()] };
}

/** What a frame adds to the bridges and crosses that are there. */
export function proposing(frame, there) {
  const { bridges, crosses } = proved([frame]);
  const counts = new Map(there.bridges.map((bridge) => [laneName(bridge), bridge.count]));
  const crossed = new Set(there.crosses.map(laneName));
  return {
    proposed: bridges.filter((lane) => lane.count > (counts.get(laneName(lane)) ?? 0)),
    proposedCrosses: crosses.filter((lane) => !crossed.has(laneName(lane))),
  };
}

/** The links of a chain up to a frame, which hold only while its assumption does. */
export function supposing(frames, at) {
  const links = frames.slice(0, at + 1).filter((f) => f.isLink && f.step === frames[at].step);
  const { bridges, crosses } = proved(links);
  return { supposed: bridges, proposedCrosses: crosses };
}

/** The scene of one frame of a whole explanation: all that is proved before it, and its own
 * marks. */
export function explained(frames, at, islands) {
  const frame = frames[at];
  const before = proved(frames.slice(0, at).filter(({ isLink }) => !isLink));
  return {
    ...before,
    ...(frame.isLink ? supposing(frames, at) : proposing(frame, before)),
    finished: frame.isSolved
      ? islands.map(({ cell }) => cell)
      : finishedBy(before.bridges, islands),
    solved: Boolean(frame.isSolved),
    lit: frame.lanes,
    about: frame.islands,
    locked: true,
  };
}
