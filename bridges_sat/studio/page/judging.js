// Fetching the verdict, which comes in parts.

import { Latest, stream } from "./server.js";
import { state, update, watch } from "./state.js";

const judging = new Latest();

export async function judge(board) {
  const signal = judging.start();
  const add = (part) => signal.aborted || update({ verdict: { ...state.verdict, ...part } });
  try {
    for await (const part of stream("verdict", { body: { board }, signal })) add(part);
    add({ done: true });
  } catch (error) {
    add({ done: true, error: error.message });
  }
}

export function judgeAgain() {
  update({ verdict: {} });
  judge(state.view.board);
}

watch(
  ({ gone }) => [gone],
  (gone) => !gone && state.verdict.error && judgeAgain(),
);
