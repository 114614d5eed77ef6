// The verdict's headline, and the details and fixes below it.

import { reveal } from "./board.js";
import { $, fill, html, icon, plural, refill, sentence } from "./dom.js";
import { apply, inTurn, judgeAgain } from "./session.js";
import { puzzle, state, update, watch } from "./state.js";

const FEW_FIXES = 4;
const FEW_EDITS = 5;
const GRADES = ["easy", "medium", "hard", "expert", "extreme"];
const HEADLINES = {
  checking: ["wait", "Checking…", ""],
  empty: ["pencil", "An empty board", "The verdict follows every edit."],
  unique: ["tick", "Unique", "It has exactly one solution."],
  multiple: ["fork", "Multiple", "It has more than one solution."],
  impossible: ["close", "Impossible", "It has no solution."],
  solved: ["clock", "Undecided", "It has a solution, and perhaps more."],
  unknown: ["clock", "Undecided", "Time ran out before a verdict."],
  failed: ["clock", "No verdict", "The server did not give one."],
};

const statusOf = ({ status, error }) => status ?? (error ? "failed" : "checking");
const shown = () => Math.min(state.showing, state.verdict.solutions?.length ?? 0);
const showBoard = () => $("#viewport").scrollIntoView({ block: "nearest" });
const busy = (text) => html("p", { class: "busy" }, text);
const aside = (text) => html("p", { class: "aside" }, text);

function headline(status) {
  const [name, title, text] = HEADLINES[status];
  $("#verdict").dataset.status = status;
  fill(
    $("#verdict"),
    html("span", { class: "badge" }, icon(name)),
    html("div", {}, html("strong", {}, title), html("p", {}, text)),
  );
}

function showButton(showing, text, otherwise = showing) {
  const click = () => {
    update({ showing: shown() === showing ? otherwise : showing, pinned: null });
    showBoard();
  };
  return html(
    "button",
    { id: `show-${showing}`, "data-showing": showing, "aria-pressed": shown() === showing, click },
    text,
  );
}

function unique({ grade, score, done, error }) {
  const meter = GRADES.map((_, rank) =>
    html("i", { class: rank <= GRADES.indexOf(grade) ? "on" : "" }),
  );
  const graded = grade
    ? html(
        "p",
        { id: "grade" },
        html("b", {}, sentence(`${grade} `)),
        html("span", { class: "meter" }, meter),
        html("small", {}, `score ${score}`),
      )
    : done
      ? !error && aside("Time ran out before it was graded.")
      : busy("Grading…");
  return [
    html("h2", {}, "Difficulty", html("small", {}, plural(puzzle().islands.length, "island"))),
    html(
      "div",
      { class: "row" },
      graded,
      html("span", { class: "last" }, showButton(1, "Show solution", 0)),
    ),
  ];
}

function multiple(verdict) {
  const { open_lanes: lanes, complete } = verdict;
  const count = lanes && `${complete ? "" : "At least "}${plural(lanes.length, "lane")}`;
  return [
    lanes
      ? html("p", { id: "reason" }, `${count} can be drawn in more than one way.`)
      : !verdict.done && busy("Finding where the solutions differ…"),
    html(
      "div",
      { class: "segments", role: "group", "aria-label": "Show" },
      showButton(0, "Open lanes"),
      showButton(1, "Solution 1"),
      showButton(2, "Solution 2"),
    ),
    ...fixes(verdict),
  ];
}

function impossible(verdict) {
  const { reason, more_reasons: more, complete } = verdict;
  if (!reason) return [!verdict.done && busy("Finding the reason…")];
  return [
    html("p", { id: "reason" }, reason),
    ...more.slice(0, 2).map(aside),
    !complete && aside("Time ran out, so there may be a smaller conflict, or more fixes."),
    ...fixes(verdict),
  ];
}

function fixes({ fixes: offers, fix_timed_out: timedOut, done, error }) {
  if (!offers) return [];
  const list = (items) => html("ul", { class: "list fixes" }, items);
  const rest = offers.slice(FEW_FIXES);
  const toggle = ({ target }) =>
    target.children.length === 1 &&
    target.append(list(rest.map((fix, i) => offer(fix, i + FEW_FIXES))));
  return [
    html("h2", {}, "Fixes"),
    !offers[0]?.unique &&
      (done
        ? !error &&
          aside(`${timedOut ? "Time ran out before a" : "No"} nearby unique puzzle was found.`)
        : busy("Looking for a way to make it unique…")),
    offers.length > 0 && list(offers.slice(0, FEW_FIXES).map(offer)),
    rest.length > 0 && html("details", { toggle }, html("summary", {}, `${rest.length} more`)),
  ];
}

function offer(fix, index) {
  const { key } = state.view;
  const preview = () => {
    update({ pinned: state.pinned === fix ? null : fix });
    reveal(fix.clues[0].cell);
    showBoard();
  };
  // An edit may be ahead of this one in line, and then the fix is for a board that is gone.
  const take = () =>
    inTurn(() => key === state.view.key && apply({ type: "clues", clues: fix.clues }));
  const hidden = fix.clues.length - FEW_EDITS;
  return html(
    "li",
    { "data-offer": index },
    fix.clues.slice(0, FEW_EDITS).map(({ words }) => html("p", {}, words)),
    hidden > 0 && html("p", {}, `And ${plural(hidden, "more edit")}.`),
    html(
      "div",
      { class: "row" },
      html(
        "small",
        { class: fix.unique ? "good" : "" },
        icon(fix.unique ? "tick" : "fork"),
        fix.unique ? "Makes it unique" : "Several solutions",
      ),
      html(
        "button",
        {
          id: `preview-${index}`,
          class: "small quiet last",
          "data-fix": index,
          "aria-pressed": false,
          click: preview,
        },
        "Preview",
      ),
      html("button", { id: `apply-${index}`, class: "small", click: take }, "Apply"),
    ),
  );
}

const outOfTime = () => [aside("To allow more time, start the studio with a longer --timeout.")];
const DETAILS = {
  empty: () => [
    html(
      "p",
      {},
      "Click a cell and type a clue, or choose Draw and let the clues follow your bridges.",
    ),
    aside("You can also paste or drop a puzzle anywhere on this page."),
    html("button", { click: () => $("#generate").click() }, icon("generate"), "Generate a puzzle"),
  ],
  unique,
  multiple,
  impossible,
  solved: outOfTime,
  unknown: outOfTime,
};

function details(verdict, playing) {
  const parts = playing ? [] : (DETAILS[verdict.status]?.(verdict) ?? []);
  const retry = verdict.error && [
    aside(sentence(verdict.error)),
    html("button", { click: judgeAgain }, "Try again"),
  ];
  refill($("#why"), parts, retry);
  $("#why").hidden = playing && !retry;
  $("#why").setAttribute("aria-busy", !verdict.done);
}

function pressed(verdict, pinned) {
  for (const button of $("#why").querySelectorAll("[data-showing], [data-fix]")) {
    const { showing: number, fix } = button.dataset;
    button.setAttribute(
      "aria-pressed",
      fix ? verdict.fixes[fix] === pinned : Number(number) === shown(),
    );
  }
}

$("#why").addEventListener("pointermove", ({ target, pointerType }) => {
  const index = target.closest("[data-offer]")?.dataset.offer;
  if (pointerType === "mouse") update({ hovered: state.verdict.fixes?.[index] ?? null });
});
$("#why").addEventListener("pointerleave", () => update({ hovered: null }));

watch(({ verdict }) => [statusOf(verdict)], headline);
watch(({ verdict, mode }) => [verdict, mode === "play"], details);
watch(({ verdict, showing, pinned, mode }) => [verdict, pinned, showing, mode], pressed);
