// Check, Hint and Explain.

import { html } from "../board/elements.js";
import { Stepper } from "../board/stepper.js";
import { boardView } from "./board.js";
import { $, aside, busy, fill, firstFew, icon, refill, sentence } from "./dom.js";
import { doubtsOf } from "./doubts.js";
import { NO_STEPS, framesOf } from "./frames.js";
import { clearMessages } from "./messages.js";
import { play } from "./moves.js";
import { inTurn } from "./queue.js";
import { Latest, ask } from "./server.js";
import { isExplaining, puzzle, state, update, visibleMistakes, watch } from "./state.js";

const FEW_MISTAKES = 4;
const STANDINGS = {
  correct: "Every rule is met.",
  incomplete: "The puzzle can be finished from here.",
  unknown: "No rule is broken, but time ran out on whether it can be finished.",
};
const consulting = new Latest();
const stepper = new Stepper($("#stepper"), (frame) => update({ frame }));

export const step = (by) => stepper.goTo(state.frame + by);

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
  const body = { board: state.view.board, question, doubts: doubtsOf(state.reading) };
  ask("coach", { body, signal }).then(
    (found) => answer({ ...found, frames: framesOf(question, found) }),
    (error) => answer({ error: error.message, question: null }),
  );
}

/** Check a game that is under way, once nothing about its picture is in doubt. */
export function checkGame() {
  const isSure = !doubtsOf(state.reading).length;
  if (state.mode === "play" && isSure && puzzle().bridges.length) consult("check");
}

/** The edit that draws what a hint has on show, and nothing else. */
function proposal() {
  const { proposed, proposedCrosses: crosses } = boardView.scene;
  const frame = state.advice?.frames?.[state.frame];
  if (!frame || frame.isLink || state.advice.question !== "hint") return null;
  const lanes = proposed.map(({ from, to, count }) => ({ from, to, min: count }));
  return lanes.length || crosses.length ? { type: "hint", lanes, crosses } : null;
}

export const drawProposal = () => proposal() && play(proposal());

function takeBack() {
  const check = state.advice?.check;
  return check && play({ type: "take-back", ...check.take_back });
}

const reasons = (mistakes) =>
  firstFew(mistakes, FEW_MISTAKES, ({ reason }) => html("p", {}, reason));

function checked({ question, check }) {
  const { status, mistakes, complete } = check;
  const unfound = status === "wrong" && !complete;
  return [
    ...(status === "wrong" ? reasons(mistakes) : [html("p", {}, STANDINGS[status])]),
    unfound && !hasTakeBack(check) && aside("What to take back was not found in time. Try Undo."),
    unfound && hasTakeBack(check) && aside("That is enough to take back, but less may do."),
    question === "why" && aside("No short reason was found."),
  ];
}

function words(advice, at) {
  if (advice?.waiting) return [busy("Thinking…")];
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
  if (state.view.solved)
    return [html("button", { click: () => $("#home").click() }, "Another puzzle")];
  return reasons(visibleMistakes());
}

/** The likeliest button comes last, where Hint was, so that the thumb can stay there. */
function actions(advice, at) {
  const button = (id, text, job, kind = "") =>
    html("button", { id, class: kind, click: () => inTurn(job) }, text);
  const dismiss = () => update({ advice: null });
  const close = { id: "dismiss", class: "square", "aria-label": "Dismiss", title: "Dismiss (Esc)" };
  const closer = html("button", { ...close, click: () => inTurn(dismiss) }, icon("close"));
  const { question, check, frames = [] } = advice ?? {};
  if (hasTakeBack(check)) {
    const why = question !== "why" && button("why-wrong", "Why?", () => consult("why"), "primary");
    return [closer, button("take-back", "Take back", takeBack, why ? "" : "primary"), why];
  }
  if (!frames.length) return [];
  if (question === "explain") return [button("dismiss", "Back to my game", dismiss)];
  const more = at + 1 < frames.length && !frames[at].isGround;
  return [
    closer,
    more && button("more", "Tell me more", () => step(1), proposal() ? "" : "primary"),
    proposal() && button("act", "Draw it", drawProposal, "primary"),
  ];
}

function render(_, advice, at) {
  const frames = advice?.frames ?? [];
  const count = puzzle().islands.length;
  if (!advice) consulting.cancel();
  for (const id of ["check", "hint", "explain"]) $(`#${id}`).disabled = !count;
  $("#restart").disabled = isExplaining() || (!puzzle().bridges.length && !puzzle().crosses);
  fill($("#advice"), words(advice, at), advice?.note && aside(advice.note));
  document.body.classList.toggle("stepping", frames.length > 0);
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
$("#key-cross").addEventListener("click", () =>
  inTurn(() => update({ crossing: !state.crossing })),
);
$("#restart").addEventListener("click", () => inTurn(() => play({ type: "restart" })));

watch(
  ({ mode }) => [mode],
  (mode) => ($("#coach").hidden = mode !== "play"),
);
watch(({ view, advice, frame }) => [view, advice, frame], render);
watch(
  ({ crossing }) => [crossing],
  (crossing) => $("#key-cross").setAttribute("aria-pressed", crossing),
);
watch(() => [Boolean(isExplaining())], clearMessages);
