// The verdict's headline, and the details below it.

import { html } from "../board/elements.js";
import { $, fill, icon, plural, refill, sentence } from "./dom.js";
import { judgeAgain } from "./judging.js";
import { puzzle, state, update, watch } from "./state.js";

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
const busy = (text) => html("p", { class: "busy" }, text);
const aside = (text) => html("p", { class: "aside" }, text);

function headline(status, misdrawn) {
  const [name, title, usual] = HEADLINES[status];
  const text = misdrawn && status === "unique" ? "But your drawing is not its solution." : usual;
  $("#verdict").dataset.status = status;
  fill(
    $("#verdict"),
    html("span", { class: "badge" }, icon(name)),
    html("div", {}, html("strong", {}, title), html("p", {}, text)),
  );
}

function showButton(showing, text, otherwise = showing) {
  const click = () => update({ showing: shown() === showing ? otherwise : showing, pinned: null });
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
  ];
}

function impossible({ reason, done }) {
  return [reason ? html("p", { id: "reason" }, reason) : !done && busy("Finding the reason…")];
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

/** What is of less use stands after the fixes. */
function afterwords({ status, more_reasons: more = [], complete }) {
  const cutShort = status === "impossible" && complete === false;
  return [
    ...more.slice(0, 2).map(aside),
    cutShort && aside("Time ran out, so there may be a smaller conflict, or more fixes."),
  ];
}

function details(verdict, playing) {
  const parts = DETAILS[verdict.status]?.(verdict) ?? [];
  const retry = verdict.error && [
    aside(sentence(verdict.error)),
    html("button", { click: judgeAgain }, "Try again"),
  ];
  refill($("#details"), parts, retry);
  fill($("#afterwords"), afterwords(verdict));
  $("#why").hidden = playing;
  $("#why").setAttribute("aria-busy", !verdict.done);
}

function pressed() {
  for (const button of $("#why").querySelectorAll("[data-showing]"))
    button.setAttribute("aria-pressed", Number(button.dataset.showing) === shown());
}

const isMisdrawn = ({ mode, view }) => mode === "draw" && view.sketch_broken.length > 0;

watch(({ verdict }) => [statusOf(verdict), isMisdrawn(state)], headline);
watch(({ verdict, mode }) => [verdict, mode === "play"], details);
watch(({ verdict, showing, mode }) => [verdict, showing, mode], pressed);
