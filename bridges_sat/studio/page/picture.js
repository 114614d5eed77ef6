// What to draw on the board, chosen from the server's answers.

const NOTHING = {
  /** Lists of {from, to}, with a count or a label where that applies. */
  bridges: [],
  faint: [],
  supposed: [],
  crosses: [],
  open: [],
  lit: [],
  wrongLanes: [],
  /** Lists of cells. */
  finished: [],
  wrong: [],
  about: [],
  /** A list of {cell, clue}. */
  ghosts: [],
};

const name = (lane) => `${lane.from} ${lane.to}`;

export function picture({ view, verdict, mode, showing, pinned, hovered, advice, frame }) {
  if (mode !== "play")
    return { ...NOTHING, ...authors(view, verdict, mode, showing, hovered ?? pinned) };
  const { bridges, crosses = [] } = view.board.puzzle;
  const position = {
    bridges,
    crosses,
    finished: view.finished,
    wrong: view.broken.flatMap((m) => m.cells),
  };
  if (advice?.check) return { ...NOTHING, ...position, ...checked(advice.check) };
  if (!advice?.frames?.length) return { ...NOTHING, ...position };
  const base = advice.question === "hint" ? position : {};
  return { ...NOTHING, ...base, ...stepped(advice.frames, frame, base) };
}

function authors(view, verdict, mode, showing, fix) {
  const sketch = mode === "draw" ? view.board.sketch : [];
  if (fix) return { faint: sketch, ghosts: fix.clues };
  const solution = showing && verdict.solutions?.slice(0, showing).at(-1);
  const labelled = !solution && mode === "clues";
  const { open_lanes: open = [], settled = [] } = verdict;
  const undecided = new Set(open.map(name));
  return {
    bridges: solution || sketch,
    faint: labelled ? settled.filter((bridge) => !undecided.has(name(bridge))) : [],
    open: open.map((lane) => ({
      ...lane,
      label: labelled && lane.counts.join(lane.counts.length === 2 ? " or " : ","),
    })),
    wrong: verdict.conflict ?? [],
  };
}

function checked({ mistakes, take_back: { bridges, crosses } }) {
  return {
    wrong: mistakes.flatMap((mistake) => mistake.cells),
    wrongLanes: [...bridges, ...crosses],
  };
}

/** The bridges up to a frame. Those of a chain hold only while its assumption does. */
function stepped(frames, at, { bridges = [], crosses = [] }) {
  const proved = new Map(bridges.map((bridge) => [name(bridge), bridge]));
  const supposed = new Map();
  const frame = frames[at];
  for (const { lanes, step, isLink } of frames.slice(0, at + 1)) {
    if (isLink && !(frame.isLink && step === frame.step)) continue;
    for (const lane of lanes) {
      if (lane.min > (proved.get(name(lane))?.count ?? 0)) {
        (isLink ? supposed : proved).set(name(lane), { ...lane, count: lane.min });
      }
    }
  }
  return {
    bridges: [...proved.values()].filter((bridge) => !supposed.has(name(bridge))),
    supposed: [...supposed.values()],
    crosses: [...crosses, ...frame.lanes.filter((lane) => lane.max === 0)],
    lit: frame.lanes,
    about: frame.islands,
  };
}
