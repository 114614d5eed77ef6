// Check, Hint and Explain.

import { html } from "../board/elements.js";
import { Stepper } from "../board/stepper.js";
import { boardView } from "./board.js";
import { $, fill, firstFew, icon, refill, sentence } from "./dom.js";
import { NO_STEPS, framesOf } from "./frames.js";
import { inTurn } from "./queue.js";
import { Latest, ask } from "./server.js";
import { apply } from "./session.js";
import { isExplaining, puzzle, state, update, watch } from "./state.js";

const FEW_MISTAKES = 4;
const STANDINGS = {
  correct: ["good", "tick", "Solved. Every rule is met."],
  incomplete: ["good", "tick", "Right so far."],
  wrong: ["bad", "close", "Something is wrong."],
  unknown: ["", "clock", "No rule is broken, but time ran out on whether it can be finished."],
};
const consulting = new Latest();
const stepper = new Stepper($("#stepper"), (frame) => update({ frame }));

export const step = (by) => stepper.goTo(state.frame + by);

const aside = (text) => html("p", { class: "aside" }, text);
const hasTakeBack = (check) => check?.take_back.bridges.length || check?.take_back.crosses.length;

/** Asking again for the hint on show tells more of it. */
export function consult(question) {
  if (!puzzle().islands.length) return;
  if (question === "hint" && state.advice?.question === "hint") return step(1);
  const signal = consulting.start();
  const waiting = { question, waiting: true };
  const answer = (advice) =>
    state.advice === waiting && update({ advice: { question, ...advice }, frame: 0 });
  update({ advice: waiting });
  ask("coach", { body: { board: state.view.board, question }, signal }).then(
    (found) => answer({ ...found, frames: framesOf(question, found) }),
    (error) => answer({ error: error.message, question: null }),
  );
}

/** The edit that draws what a hint has on show, and nothing else. */
function proposal() {
  const { proposed, proposedCrosses: crosses } = boardView.scene;
  const frame = state.advice?.frames?.[state.frame];
  if (!frame || frame.isLink || state.advice.question !== "hint") return null;
  const lanes = proposed.map(({ from, to, count }) => ({ from, to, min: count }));
  return lanes.length || crosses.length ? { type: "hint", lanes, crosses } : null;
}

export const drawProposal = () => proposal() && apply(proposal());

function takeBack() {
  const check = state.advice?.check;
  return check && apply({ type: "take-back", ...check.take_back });
}

function standing(status, mistakes = []) {
  const [tone, name, text] = STANDINGS[status];
  const reasons = mistakes.map(({ reason }) => reason);
  return [
    html("p", { class: `standing ${tone}` }, icon(name), text),
    ...firstFew(reasons, FEW_MISTAKES, (reason) => html("p", {}, reason)),
  ];
}

function checked({ question, check }) {
  const { status, mistakes, complete } = check;
  const unfound = status === "wrong" && !complete;
  return [
    ...standing(status, mistakes),
    unfound && !hasTakeBack(check) && aside("What to take back was not found in time. Try Undo."),
    unfound && hasTakeBack(check) && aside("That is enough to take back, but less may do."),
    question === "why" && aside("No short reason was found."),
  ];
}

function words(view, advice, at) {
  if (advice?.waiting) return [html("p", { class: "busy" }, "Thinking…")];
  if (advice?.error) return [html("p", {}, sentence(advice.error))];
  if (advice?.frames.length) {
    const { title, level, reason } = advice.frames[at];
    return [
      html("p", { class: "standing" }, title, html("small", {}, level)),
      html("p", {}, reason),
    ];
  }
  if (advice?.check) return checked(advice);
  if (advice) return [html("p", {}, NO_STEPS[advice.status] ?? "No step is left.")];
  if (view.solved) return standing("correct");
  return view.broken.length ? standing("wrong", view.broken) : [];
}

/** The buttons keep their places from one frame to the next. */
function actions(advice, at) {
  const button = (id, text, job, kind = "") =>
    html("button", { id, class: kind, click: () => inTurn(job) }, text);
  const close = (text) => button("dismiss", text, () => update({ advice: null }));
  const { question, check, frames = [] } = advice ?? {};
  if (hasTakeBack(check)) {
    const why = question !== "why" && button("why-wrong", "Why?", () => consult("why"));
    return [why, button("take-back", "Take back", takeBack, "primary last")];
  }
  if (!frames.length) return [];
  if (question === "explain") return [close("Back to my game")];
  const more = at + 1 < frames.length && !frames[at].isGround;
  return [
    more && button("more", "Tell me more", () => step(1)),
    proposal() && button("act", "Draw it", drawProposal, "primary last"),
    close("Dismiss"),
  ];
}

function render(view, advice, at) {
  const frames = advice?.frames ?? [];
  const count = puzzle().islands.length;
  if (!advice) consulting.cancel();
  $("#progress").textContent =
    count && !isExplaining() ? `${view.finished.length} of ${count} islands finished` : "";
  for (const id of ["check", "hint", "explain"]) $(`#${id}`).disabled = !count;
  $("#restart").disabled = isExplaining() || (!puzzle().bridges.length && !puzzle().crosses);
  fill($("#advice"), words(view, advice, at));
  $("#advice").scrollTop = 0;
  refill($("#follow"), actions(advice, at));
  $("#stepper").hidden = frames.length < 2 || (advice.question === "hint" && !frames[at].isGround);
  stepper.show(at, frames.length);
  const { about, lit, wrong } = boardView.scene;
  const ends = lit.flatMap(({ from, to }) => [from, to]);
  if (advice) boardView.reveal(frames.length ? [...about, ...ends] : wrong);
}

for (const question of ["check", "hint", "explain"]) {
  $(`#${question}`).addEventListener("click", () => inTurn(() => consult(question)));
}
$("#restart").addEventListener("click", () => inTurn(() => apply({ type: "restart" })));

watch(
  ({ mode }) => [mode],
  (mode) => ($("#coach").hidden = mode !== "play"),
);
watch(({ view, advice, frame }) => [view, advice, frame], render);
