// The fixes that are offered. A fix keeps its place once it is shown: one that comes late goes
// last.

import { same } from "../board/cells.js";
import { html } from "../board/elements.js";
import { boardView } from "./board.js";
import { $, andMore, fill, firstFew, icon, refill } from "./dom.js";
import { reshape } from "./moves.js";
import { inTurn } from "./queue.js";
import { state, update, watch } from "./state.js";

const FEW_FIXES = 4;
const FEW_EDITS = 3;
const CAUSES_MS = 400; // how long the changes of a clue wait for the likely causes to join them

/** The JSON of each fix that is listed, and the Preview button of each that has one. */
const listed = new Set();
const previews = new Map();
let timer;

/** A fix changes `clues`, or else the `rules`. */
function offer(fix) {
  const { key } = state.view;
  const { clues, rules, unique } = fix;
  const edit = rules ? { type: "rules", ...rules } : { type: "clues", clues };
  // An edit may be ahead of this one in line, and then the fix is for a board that is gone.
  const take = () => inTurn(() => key === state.view.key && reshape(edit));
  const pin = () => {
    update({ pinned: state.pinned === fix ? null : fix });
    boardView.reveal(clues.map(({ cell }) => cell));
  };
  const preview = { class: "small quiet", "aria-pressed": false, click: pin };
  if (!rules) previews.set(fix, html("button", preview, "Preview"));
  const pointermove = ({ pointerType }) => pointerType === "mouse" && update({ hovered: fix });
  const sentences = [fix, ...clues].map(({ words }) => words).filter(Boolean);
  return html(
    "li",
    { pointermove, pointerleave: () => update({ hovered: null }) },
    html(
      "div",
      { class: "row" },
      html(
        "small",
        { class: unique ? "good" : "" },
        icon(unique ? "tick" : "fork"),
        unique ? "Makes it unique" : "Several solutions",
      ),
      previews.get(fix),
      html("button", { class: "small", click: take }, "Apply"),
    ),
    firstFew(sentences, FEW_EDITS, (words) => html("p", {}, words)),
  );
}

/** The clue just edited is the likeliest slip, so its fixes come first. */
function list(fixes) {
  const wasEdited = ({ cell }) => state.edited.some((edited) => same(edited, cell));
  const rank = ({ clues, rules, unique }) => {
    if (rules) return unique ? 1 : 3;
    return clues.every(wasEdited) ? 0 : 2;
  };
  const sorted = fixes.toSorted((a, b) => rank(a) - rank(b));
  const items = (some) => html("ul", { class: "list fixes" }, some.map(offer));
  const [first, rest] = [sorted.slice(0, FEW_FIXES), sorted.slice(FEW_FIXES)];
  return html(
    "div",
    {},
    items(first),
    andMore(rest.length, () => [items(rest)]),
  );
}

/** One line, whatever it says, so that the fixes below it stay still. */
function search({ fixes, fix_timed_out: timedOut, done, error }) {
  const click = () => $("#offers").children[1].scrollIntoView({ block: "start" });
  if ($("#offers").children.length > 1)
    return html("button", { class: "link", click }, "More were found: see below");
  if (error || fixes.some((fix) => fix.unique)) return null;
  if (!done) return html("small", { class: "busy" }, "Looking for a unique one…");
  return html("small", {}, timedOut ? "No unique one was found in time" : "No unique one is near");
}

function show() {
  const { fixes, looser_rules: looser = [] } = state.verdict;
  const fresh = [...fixes, ...looser].filter((fix) => !listed.has(JSON.stringify(fix)));
  for (const fix of fresh) listed.add(JSON.stringify(fix));
  if (fresh.length) $("#offers").append(list(fresh));
  refill($("#searching"), search(state.verdict));
  $("#fixes").hidden = false;
}

function follow({ fixes, causes_complete: causesComplete, done }) {
  clearTimeout(timer);
  if (!fixes) {
    listed.clear();
    previews.clear();
    fill($("#offers"));
    $("#fixes").hidden = true;
  } else if (causesComplete === false && !done) timer = setTimeout(show, CAUSES_MS);
  else show();
}

watch(({ verdict }) => [verdict], follow);
watch(
  ({ pinned }) => [pinned],
  (pinned) =>
    previews.forEach((button, fix) => button.setAttribute("aria-pressed", fix === pinned)),
);
