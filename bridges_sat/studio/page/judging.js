// Fetching the verdict, which comes in parts.

import { Latest, stream } from "./server.js";
import { state, update, watch } from "./state.js";

const judging = new Latest();

/** Drop the last verdict, and give the first part of the next. A puzzle in doubt gets no more. */
export function judge(board, inDoubt = false) {
  judging.cancel();
  if (inDoubt) return { status: "doubted", done: true };
  follow(board, judging.start());
  return {};
}

async function follow(board, signal) {
  const add = (part) => signal.aborted || update({ verdict: { ...state.verdict, ...part } });
  try {
    for await (const part of stream("verdict", { body: { board }, signal })) add(part);
    add({ done: true });
  } catch (error) {
    add({ done: true, error: error.message });
  }
}

export const judgeAgain = () => update({ verdict: judge(state.view.board) });

watch(
  ({ gone }) => [gone],
  (gone) => !gone && state.verdict.error && judgeAgain(),
);
