// Ways in: paste, drop, a file, or a draft.

import { $, fill, focusBoard, html, plural, sentence, toast } from "./dom.js";
import { ask } from "./server.js";
import { inTurn, isOpen, open, openDraft } from "./session.js";

const dialog = $("#open-dialog");
const form = $("form", dialog);
const when = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

function complain(text) {
  if (dialog.open) $(".message", form).textContent = sentence(text);
  else toast(text, { stays: true });
}

const attempt = (job) => inTurn(() => job().catch((error) => complain(error.message)));

async function finish(opening) {
  await opening;
  dialog.close();
  form.reset();
  focusBoard();
}

function showDialog(heading, choices) {
  $("#choices-heading").textContent = choices.length ? heading : "";
  $(".message", form).textContent = "";
  fill($("#choices"), choices);
  if (!dialog.open) dialog.showModal();
}

function choice(name, { width, height }, islands, more, opener) {
  const facts = [`${width}×${height}`, plural(islands, "island"), more].filter(Boolean).join(" · ");
  const click = () => attempt(() => finish(opener()));
  return html(
    "button",
    { class: "choice", click },
    html("b", {}, name || "Untitled puzzle"),
    html("small", {}, facts),
  );
}

const problem = (error) => html("li", {}, html("p", { class: "aside" }, sentence(error)));

async function read(blob) {
  const query = new URLSearchParams({
    name: blob.name ?? "",
    format: dialog.open ? form.elements.format.value : "",
  });
  const { puzzles, more } = await ask(`read?${query}`, { body: blob });
  if (puzzles.length === 1 || puzzles.every(({ error }) => error)) {
    const [{ board, notes, error }] = puzzles;
    return error ? complain(error) : finish(open(board, { notes }));
  }
  const item = ({ board, notes, error }) =>
    error
      ? problem(error)
      : html(
          "li",
          {},
          choice(board.puzzle.name, board.puzzle, board.puzzle.islands.length, "", () =>
            open(board, { notes }),
          ),
        );
  showDialog(
    more
      ? `Choose one of the first ${puzzles.length} puzzles`
      : `Choose one of ${puzzles.length} puzzles`,
    puzzles.map(item),
  );
  $("#choices button").focus();
}

/** Deleting takes two clicks, because it can't be undone. */
function deleteButton(id) {
  const click = ({ currentTarget: button }) => {
    if (button.textContent === "Delete") return (button.textContent = "Delete for good");
    attempt(() =>
      ask(`drafts/${encodeURIComponent(id)}`, { method: "DELETE" }).then(() =>
        button.parentElement.remove(),
      ),
    );
  };
  return html(
    "button",
    { class: "small quiet", click, blur: ({ target }) => (target.textContent = "Delete") },
    "Delete",
  );
}

async function listDrafts() {
  const { drafts } = await ask("drafts", { method: "GET" });
  const item = (draft) => {
    if (draft.error) return problem(draft.error);
    const opener = () => isOpen(draft.id) || openDraft(encodeURIComponent(draft.id));
    return html(
      "li",
      { class: "row" },
      choice(draft.name, draft, draft.islands, when.format(draft.saved * 1000), opener),
      isOpen(draft.id) ? html("small", {}, "On the board") : deleteButton(draft.id),
    );
  };
  showDialog("Drafts", drafts.map(item));
}

$("#open").addEventListener("click", () => attempt(listDrafts));
$("#choose-file").addEventListener("click", () => form.elements.file.click());
form.elements.file.addEventListener("change", ({ target }) => {
  const [file] = target.files;
  target.value = "";
  if (file) attempt(() => read(file));
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(() => read(new Blob([form.elements.text.value])));
});

function take({ files }, text) {
  const [file] = files;
  if (files.length > 1) complain("Open one file at a time.");
  else if (file || text) attempt(() => read(file ?? new Blob([text])));
}

const isField = (target) => target.closest?.("input:not([type=checkbox], [type=range]), textarea");

document.addEventListener("paste", (event) => {
  if (isField(event.target) || ($("dialog[open]") && !dialog.open)) return;
  event.preventDefault();
  // A spreadsheet copies its cells as text, and as a picture too.
  const text = event.clipboardData.getData("text/plain");
  take(text ? { files: [] } : event.clipboardData, text);
});
document.addEventListener("dragover", (event) => {
  event.preventDefault();
  $("#drop").hidden = false;
});
document.addEventListener("dragleave", (event) => ($("#drop").hidden = !event.relatedTarget));
document.addEventListener("drop", (event) => {
  $("#drop").hidden = true;
  if (isField(event.target) && !event.dataTransfer.files.length) return;
  event.preventDefault();
  if (!dialog.open) $("dialog[open]")?.close();
  take(event.dataTransfer, event.dataTransfer.getData("text/plain"));
});
