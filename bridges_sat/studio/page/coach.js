// Check, Hint and Explain.

import { reveal } from "./board.js";
import { $, fill, html, icon, sentence } from "./dom.js";
import { Latest, ask } from "./server.js";
import { apply, inTurn } from "./session.js";
import { puzzle, state, update, watch } from "./state.js";

const FEW_MISTAKES = 4;
const STANDINGS = {
  correct: ["good", "tick", "Solved. Every rule is met."],
  incomplete: ["good", "tick", "Right so far."],
  wrong: ["bad", "close", "Something is wrong."],
  unknown: ["", "clock", "No rule is broken, but time ran out on whether it can be finished."],
};
const NO_STEPS = {
  impossible: "The puzzle has no solution, so there is nothing to explain.",
  multiple: "The puzzle has several solutions, and no rule leads to another bridge.",
  unknown: "Time ran out before a step was found.",
};
const consulting = new Latest();

export function consult(question) {
  const signal = consulting.start();
  const waiting = { question, waiting: true };
  const answer = (advice) =>
    state.advice === waiting && update({ advice: { question, ...advice }, frame: 0 });
  update({ advice: waiting, anchor: null });
  ask("coach", { body: { board: state.view.board, question }, signal }).then(
    (found) => answer({ ...found, frames: found.steps?.flatMap(framesOf) }),
    (error) => answer({ error: error.message }),
  );
}

/** A step by contradiction is shown link by link, and then its conclusion. */
function framesOf(own, step) {
  return [...(own.chain ?? []).map((link) => ({ ...link, step, isLink: true })), { ...own, step }];
}

function standing(status, mistakes = []) {
  const [tone, name, text] = STANDINGS[status];
  const more = mistakes.length - FEW_MISTAKES;
  return [
    html("p", { class: `standing ${tone}` }, icon(name), text),
    ...mistakes.slice(0, FEW_MISTAKES).map(({ reason }) => html("p", {}, reason)),
    more > 0 && html("p", { class: "aside" }, `And ${more} more, marked on the board.`),
  ];
}

function told({ frames, steps, status, question }, at) {
  if (!frames.length) return [html("p", {}, NO_STEPS[status] ?? "No step is left.")];
  const { step, isLink, reason } = frames[at];
  const title =
    question === "hint" && steps.length === 1 ? "Hint" : `Step ${step + 1} of ${steps.length}`;
  const stuck = question === "explain" && status === "multiple" && at === frames.length - 1;
  return [
    html(
      "p",
      { class: "standing" },
      title,
      html("small", {}, isLink ? "under an assumption" : steps[step].level),
    ),
    html("p", {}, reason),
    stuck && html("p", { class: "aside" }, NO_STEPS.multiple),
  ];
}

function words(view, advice, frame) {
  if (advice?.waiting) return [html("p", { class: "busy" }, "Thinking…")];
  if (advice?.error) return [html("p", {}, sentence(advice.error))];
  if (advice?.check) return standing(advice.check.status, advice.check.mistakes);
  if (advice) return told(advice, frame);
  if (view.solved) return standing("correct");
  return view.broken.length ? standing("wrong", view.broken) : [];
}

function actions(advice) {
  const button = (text, edit) => {
    const click = () => inTurn(() => state.advice === advice && apply(edit));
    return html("button", { id: "act", class: "primary", click }, text);
  };
  const close = (text) =>
    html("button", { id: "dismiss", click: () => update({ advice: null }) }, text);
  const back = advice?.check?.take_back;
  if (back?.bridges.length || back?.crosses.length)
    return [button("Take back", { type: "take-back", ...back })];
  if (!advice?.frames?.length) return [];
  if (advice.question === "explain") return [close("Back to my game")];
  return [
    button("Draw it", { type: "hint", lanes: advice.steps.flatMap((step) => step.lanes) }),
    close("Dismiss"),
  ];
}

function render(view, advice, frame) {
  const frames = advice?.frames ?? [];
  const count = puzzle().islands.length;
  if (!advice) consulting.cancel();
  $("#progress").textContent = count ? `${view.finished.length} of ${count} islands finished` : "";
  for (const id of ["check", "hint", "explain"]) $(`#${id}`).disabled = !count;
  $("#restart").disabled = !puzzle().bridges.length && !puzzle().crosses;
  fill($("#advice"), words(view, advice, frame));
  $("#stepper").hidden = frames.length < 2;
  Object.assign($("#step"), { max: Math.max(0, frames.length - 1), value: frame });
  reveal(frames[frame]?.islands[0] ?? advice?.check?.mistakes[0]?.cells[0]);
}

const goTo = (frame) =>
  update({ frame: Math.max(0, Math.min(state.advice.frames.length - 1, frame)) });

for (const question of ["check", "hint", "explain"]) {
  $(`#${question}`).addEventListener("click", () => inTurn(() => consult(question)));
}
$("#restart").addEventListener("click", () => inTurn(() => apply({ type: "restart" })));
$("#step-back").addEventListener("click", () => goTo(state.frame - 1));
$("#step-next").addEventListener("click", () => goTo(state.frame + 1));
$("#step").addEventListener("input", ({ target }) => goTo(target.valueAsNumber));

watch(
  ({ mode }) => [mode],
  (mode) => ($("#coach").hidden = mode !== "play"),
);
watch(({ view, advice, frame }) => [view, advice, frame], render);
watch(
  ({ advice }) => [advice],
  (advice) => {
    fill($("#follow"), actions(advice));
    if (advice) $("#coach").scrollIntoView({ block: "nearest" });
  },
);
