// The details of the verdict.

import { html } from "../board/elements.js";
import { $, aside, busy, fill, icon, plural, refill, sentence } from "./dom.js";
import { judgeAgain } from "./judging.js";
import { puzzle, state, update, watch } from "./state.js";

const GRADES = ["easy", "medium", "hard", "expert", "extreme"];

const shown = () => Math.min(state.showing, state.verdict.solutions?.length ?? 0);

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

const outOfTime = () => [aside("In the command bridges-sat studio, --timeout allows more time.")];
const DETAILS = {
  empty: () => [
    html(
      "p",
      {},
      "Pick a cell and type a clue, or choose Draw and let the clues follow your bridges.",
    ),
    html(
      "button",
      { click: () => $("#choose-file").click() },
      icon("picture"),
      "Open a photo, a screenshot or a PDF",
    ),
    html("button", { click: () => $("#generate").click() }, icon("generate"), "Generate a puzzle"),
    aside("You can also paste or drop a puzzle or a picture anywhere on this page."),
  ],
  doubted: () => [aside("The verdict, the grade and the fixes come once each doubt is settled.")],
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

watch(({ verdict, mode }) => [verdict, mode === "play"], details);
watch(({ verdict, showing, mode }) => [verdict, showing, mode], pressed);
