// Puzzles that come from outside the page: pasted, dropped, or in the address.

import { $, focusBoard } from "./dom.js";
import { tell } from "./messages.js";
import { read } from "./opening.js";

const OTHER_DIALOGS = "dialog[open]:not(#start, #open-dialog)";

export const hasLink = () => location.hash.startsWith("#puzzle=");

/** The puzzle becomes a draft, and leaves the address, so that a reload shows the game as it is
 * then. */
export async function openLink() {
  if (!hasLink()) return;
  const { hash, pathname, search } = location;
  if (await read(new Blob([hash]))) history.replaceState(null, "", pathname + search);
}

function take({ files, items = [] }, text) {
  const [file] = files;
  const folder = [...items].map((item) => item.webkitGetAsEntry()).find((e) => e?.isDirectory);
  focusBoard();
  if (folder) tell(`“${folder.name}” is a folder. Open a file from it.`);
  else if (files.length > 1) tell("Open one file at a time.");
  else if (file || text) read(file ?? new Blob([text]));
}

const isField = (target) => target.closest?.("input:not([type=checkbox], [type=range]), textarea");

addEventListener("hashchange", openLink);
document.addEventListener("paste", (event) => {
  // A spreadsheet copies its cells as text, and as a picture too. A file comes with its name.
  const [text, [file]] = [event.clipboardData.getData("text/plain"), event.clipboardData.files];
  const isFile = file && (!text || text.trim().endsWith(file.name));
  if ((isField(event.target) && !isFile) || $(OTHER_DIALOGS)) return;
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
  for (const other of document.querySelectorAll(OTHER_DIALOGS)) other.close();
  take(event.dataTransfer, event.dataTransfer.getData("text/plain"));
});
