// Ways in: paste, drop, a file, or a draft.

import { html } from "../board/elements.js";
import { $, fill, focusBoard, plural, sentence, toast } from "./dom.js";
import { inTurn } from "./queue.js";
import { ask } from "./server.js";
import { open, openDraft } from "./session.js";
import { state } from "./state.js";

const UNTITLED = "Untitled puzzle";
const PATIENCE_MS = 400;
const dialog = $("#open-dialog");
const form = $("form", dialog);
const when = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

function tell(text, { busy = false } = {}) {
  $(".message", form).classList.toggle("busy", busy);
  if (dialog.open) $(".message", form).textContent = sentence(text);
  else toast(text, { stays: true });
}

const attempt = (job) => inTurn(() => job().catch((error) => tell(error.message)));

/** If a job ahead has closed the dialog, this one came from the second half of a double click. */
const fromDialog = (job) => attempt(async () => dialog.open && job());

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
  const click = () => fromDialog(() => finish(opener()));
  return html(
    "button",
    { class: "choice", click },
    html("b", {}, name || UNTITLED),
    html("small", {}, facts),
  );
}

const problem = (error, buttons) =>
  html("li", { class: "row" }, html("p", { class: "aside" }, sentence(error)), buttons);

/** Read here, or a folder or a file that can't be read would look like a fault of the server. */
async function checkReadable(file) {
  try {
    await file.slice(0, 1).arrayBuffer();
  } catch {
    throw new Error(`“${file.name}” can’t be read. If it is a folder, open a file from it.`);
  }
}

async function puzzlesIn(blob) {
  await checkReadable(blob);
  const query = new URLSearchParams({
    name: blob.name ?? "",
    format: dialog.open ? form.elements.format.value : "",
  });
  const timer = setTimeout(() => tell("Reading…", { busy: true }), PATIENCE_MS);
  try {
    return await ask(`read?${query}`, { body: blob });
  } finally {
    clearTimeout(timer);
    tell("");
  }
}

function puzzleRow(found) {
  if (found.error) return problem(found.error);
  const { puzzle } = found.board;
  const page = found.page && `page ${found.page}`;
  const opener = () => open(found.board, found);
  return html("li", {}, choice(puzzle.name, puzzle, puzzle.islands.length, page, opener));
}

async function read(blob) {
  const { puzzles, more } = await puzzlesIn(blob);
  if ((puzzles.length === 1 && !more) || puzzles.every(({ error }) => error)) {
    const [found] = puzzles;
    return found.error ? tell(found.error) : finish(open(found.board, found));
  }
  const heading = `Choose one of ${more ? "the first " : ""}${plural(puzzles.length, "puzzle")}`;
  showDialog(heading, puzzles.map(puzzleRow));
  $("#choices button").focus();
}

/** Deleting can't be undone, so it is confirmed, by a button in another place. */
function deleteButtons(id) {
  const buttons = html("span", { class: "row" });
  const button = (text, click, kind = "quiet") =>
    html("button", { class: `small ${kind}`, click }, text);
  const remove = async () => {
    await ask(`drafts/${encodeURIComponent(id)}`, { method: "DELETE" });
    await listDrafts();
    $(".close", dialog).focus();
  };
  const show = (...children) => {
    buttons.replaceChildren(...children);
    buttons.lastChild.focus();
  };
  const first = button("Delete", () =>
    show(
      button("Delete for good", () => attempt(remove), "bad"),
      button("Keep", () => show(first)),
    ),
  );
  buttons.append(first);
  return buttons;
}

function draftRow(draft) {
  const { id, name, islands, saved, copy, error } = draft;
  if (error) return problem(error, deleteButtons(id));
  const isOpen = id === state.draft.id;
  const title = copy ? `${name || UNTITLED} (copy)` : name;
  return html(
    "li",
    { class: "row" },
    choice(title, draft, islands, when.format(saved * 1000), () => isOpen || openDraft(draft)),
    isOpen ? html("small", {}, "On the board") : deleteButtons(id),
  );
}

async function listDrafts() {
  const { drafts } = await ask("drafts", { method: "GET" });
  showDialog("Drafts", drafts.map(draftRow));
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
  fromDialog(() => read(new Blob([form.elements.text.value])));
});

function take({ files, items = [] }, text) {
  const [file] = files;
  const folder = [...items].map((item) => item.webkitGetAsEntry()).find((e) => e?.isDirectory);
  if (!dialog.open) focusBoard();
  if (folder) tell(`“${folder.name}” is a folder. Open a file from it.`);
  else if (files.length > 1) tell("Open one file at a time.");
  else if (file || text) attempt(() => read(file ?? new Blob([text])));
}

const isField = (target) => target.closest?.("input:not([type=checkbox], [type=range]), textarea");

document.addEventListener("paste", (event) => {
  // A spreadsheet copies its cells as text, and as a picture too. A file comes with its name.
  const [text, [file]] = [event.clipboardData.getData("text/plain"), event.clipboardData.files];
  const isFile = file && (!text || text.trim().endsWith(file.name));
  if ((isField(event.target) && !isFile) || ($("dialog[open]") && !dialog.open)) return;
  event.preventDefault();
  take(isFile ? event.clipboardData : { files: [] }, text);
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
  for (const other of document.querySelectorAll("dialog[open]"))
    if (other !== dialog) other.close();
  take(event.dataTransfer, event.dataTransfer.getData("text/plain"));
});
