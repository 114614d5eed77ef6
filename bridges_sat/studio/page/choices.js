// The list in the Open dialog, which holds either the drafts or the puzzles of a file.

import { html } from "../board/elements.js";
import { $, aside, fill, plural, sentence } from "./dom.js";
import { Latest } from "./server.js";

export const UNTITLED = "Untitled puzzle";
const dialog = $("#open-dialog");
const listing = new Latest();

/** Empty the list for a new `kind` of choices. The signal that it gives aborts when they leave
 * it. */
export function startList(kind) {
  dialog.dataset.lists = kind;
  for (const part of ["#choices", "#choices-heading", "#choices-rest"]) fill($(part));
  return listing.start();
}

export function choice(title, { width, height, islands }, remarks, click, picture) {
  const facts = [`${width}×${height}`, plural(islands, "island"), ...remarks].filter(Boolean);
  const words = html("span", {}, html("b", {}, title), html("small", {}, facts.join(" · ")));
  return html("button", { class: "choice", click }, picture, words);
}

export const problem = (error, buttons) =>
  html("li", { class: "row" }, aside(sentence(error)), buttons);

dialog.addEventListener("close", () => dialog.open || listing.cancel());
