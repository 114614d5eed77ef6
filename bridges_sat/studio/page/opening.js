// Reading a text or a file, and the Open dialog.

import { choose } from "./chooser.js";
import { checkGame } from "./coach.js";
import { $, focusBoard } from "./dom.js";
import { listDrafts } from "./draft-list.js";
import { showDialog, tell } from "./messages.js";
import { afterTheRest, whileWaiting } from "./queue.js";
import { ask } from "./server.js";
import { open, openLastDraft } from "./session.js";
import { state } from "./state.js";

const PART_SECONDS = 2;
const dialog = $("#open-dialog");
const form = $("form", dialog);

export function showOpenDialog() {
  $("#start-blank").hidden = !state.atStart;
  showDialog(dialog);
  listDrafts(pick);
}

/** Put a puzzle on the board, unless the user has called that off. It gives whether it did. */
async function finish(opener, signal) {
  await afterTheRest(openLastDraft);
  const opened = await afterTheRest(() => !signal.aborted && opener());
  if (opened) {
    form.reset();
    for (const over of [$("#wait"), dialog]) over.close();
    focusBoard();
  }
  return opened;
}

const pick = (opener) => whileWaiting("Opening…", (signal) => finish(opener, signal));

/** A solver who brings a game that is under way wants to know whether it is right. */
async function openFound({ board, notes, reading, to_play: isLink }) {
  const isSolver = state.atStart;
  const opened = await open(board, { notes, reading, play: isSolver || isLink });
  if (opened && isSolver) checkGame();
  return opened;
}

/** Read here, or a folder or a file that can't be read would look like a fault of the server. */
async function checkReadable(file) {
  try {
    await file.slice(0, 1).arrayBuffer();
  } catch {
    throw new Error(`“${file.name}” can’t be read. If it is a folder, open a file from it.`);
  }
}

/** Open the puzzle of a file or a text, or if it has several, offer them. It gives whether it
 * could. */
export async function read(blob) {
  const name = blob.name ?? "";
  const format = dialog.open ? form.elements.format.value : "";
  const readFrom = (start, signal) =>
    ask(`read?${new URLSearchParams({ name, format, start, seconds: PART_SECONDS })}`, {
      body: blob,
      signal,
    });
  const found = await whileWaiting(name ? `Reading ${name}…` : "Reading…", async (signal) => {
    await checkReadable(blob);
    await afterTheRest(openLastDraft); // or its arrival would clear this reading's message
    const part = await readFrom(0, signal);
    const { puzzles, more } = part;
    if (more || (puzzles.length > 1 && puzzles.some(({ board }) => board))) return part;
    if (puzzles[0].error) throw new Error(puzzles[0].error);
    return finish(() => openFound(puzzles[0]), signal);
  });
  if (found?.puzzles) {
    showDialog(dialog);
    choose(name, found, readFrom, (one) => pick(() => openFound(one)));
  }
  return Boolean(found);
}

/** Read the file that was picked in a file field. */
export function openFile(input) {
  const [file] = input.files;
  input.value = "";
  if (file) read(file);
}

$("#open").addEventListener("click", showOpenDialog);
$("#choose-file").addEventListener("click", () => form.elements.file.click());
form.elements.file.addEventListener("change", ({ target }) => openFile(target));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const text = form.elements.text.value;
  if (text.trim()) read(new Blob([text]));
  else tell("Type or paste a puzzle first, or choose a file.");
});
