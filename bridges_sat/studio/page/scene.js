// What to draw on the board, chosen from the server's answers.

import { finishedBy, laneName } from "../board/cells.js";
import { explained, proposing, supposing } from "../board/frames.js";
import { isExplaining, shownSolution, visibleMistakes } from "./state.js";

const cellsOf = (mistakes) => mistakes.flatMap((mistake) => mistake.cells);

export function sceneOf(state) {
  const { view, mode } = state;
  const { width, height, islands } = view.board.puzzle;
  const own = mode === "play" ? players(state) : authors(state);
  const scene = { width, height, islands, lanes: view.lanes, mode, ...own };
  return state.reading ? overPicture(scene, state) : scene;
}

function overPicture(scene, state) {
  const doubts = state.reading.doubts.map(({ cells }) => cells);
  return {
    ...scene,
    underlay: state.overlaid && !scene.locked ? state.reading.underlay : null,
    unsure: [...(scene.unsure ?? []), ...doubts.filter((cells) => cells.length === 1).flat()],
    unsureLanes: doubts.filter((cells) => cells.length === 2).map(([from, to]) => ({ from, to })),
  };
}

function authors(state) {
  const { view, verdict, mode, hovered, pinned } = state;
  const sketch = mode === "draw" ? view.board.sketch : [];
  const [fix, solution] = [hovered ?? pinned, shownSolution(state)];
  if (fix) return { faint: sketch, ghosts: fix.clues };
  const { open_lanes: open = [], settled = [], conflict = [] } = verdict;
  const bands = open.map(({ from, to }) => ({ from, to }));
  if (solution) return { bridges: solution, open: bands };
  if (mode === "draw") {
    const wrong = [...conflict, ...cellsOf(view.sketch_broken)];
    return { bridges: sketch, open: bands, wrong, unsure: view.sketch_unmet };
  }
  const undecided = new Set(open.map(laneName));
  const faint = settled.filter((bridge) => !undecided.has(laneName(bridge)));
  return { faint, open, wrong: conflict };
}

function players(state) {
  const { view, advice, frame: at } = state;
  const { bridges, crosses = [], islands } = view.board.puzzle;
  if (isExplaining(state)) return explained(advice.frames, at, islands);
  const { finished, solved } = view;
  const game = { bridges, crosses, finished, solved, wrong: cellsOf(visibleMistakes(state)) };
  const frame = advice?.frames?.[at];
  const marks = frame && { lit: frame.lanes, about: frame.islands };
  if (frame?.isLink) {
    const base = advice.check ? takenBack(game, advice.check.take_back, islands) : game;
    return { ...base, ...marks, ...supposing(advice.frames, at) };
  }
  if (advice?.check) {
    const { mistakes, take_back: back } = advice.check;
    const wrongLanes = [...back.bridges, ...back.crosses];
    return { ...game, ...marks, wrong: cellsOf(mistakes), wrongLanes };
  }
  return frame ? { ...game, ...marks, ...proposing(frame, game) } : game;
}

/** Why a bridge is wrong is told from the game without what is to be taken back. */
function takenBack(game, back, islands) {
  const fewer = new Map(back.bridges.map((bridge) => [laneName(bridge), bridge.count]));
  const lifted = new Set(back.crosses.map(laneName));
  const bridges = game.bridges
    .map((bridge) => ({ ...bridge, count: bridge.count - (fewer.get(laneName(bridge)) ?? 0) }))
    .filter((bridge) => bridge.count > 0);
  const crosses = game.crosses.filter((cross) => !lifted.has(laneName(cross)));
  return { bridges, crosses, finished: finishedBy(bridges, islands) };
}
