// The first screen, for someone who has a puzzle to solve. The editor lies under it.

import { $, focusBoard } from "./dom.js";
import { generateAndOpen } from "./generating.js";
import { showDialog } from "./messages.js";
import { openFile, showOpenDialog } from "./opening.js";
import { afterTheRest, whileWaiting } from "./queue.js";
import { prepare } from "./server.js";
import { openBlank, openLastDraft, setMode } from "./session.js";
import { isBlank, state, update, watch } from "./state.js";

const CLASSIC = { max_bridges: 2, allow_loops: true, connected: true };
const dialog = $("#start");

export function showStart() {
  dialog.close(); // the markup may have it open already, but not as a modal
  showDialog(dialog);
  update({ atStart: true });
}

/** Go to the board, once `job` has made it ready. */
function leave(job) {
  return whileWaiting("Opening…", async (signal) => {
    await afterTheRest(openLastDraft);
    await afterTheRest(async () => {
      if (signal.aborted) return;
      await job();
      update({ atStart: false });
    });
  });
}

function playNew({ value: difficulty, dataset: { side } }) {
  const request = { width: Number(side), height: Number(side), difficulty, symmetry: "none" };
  return generateAndOpen(request, CLASSIC);
}

/** The reader can load while the camera is open. */
function pickPicture(button) {
  prepare("pictures");
  button.nextElementSibling.click();
}

/** With the focus in the text field, a phone's keyboard would cover the drafts. */
function showDrafts() {
  showOpenDialog();
  $("#open-dialog .close").focus();
}

const CLICKS = {
  "#home": showStart,
  "#start-type": showOpenDialog,
  "#start-drafts": showDrafts,
  "#start-blank": () => leave(openBlank),
  "#start-resume": () => leave(() => setMode("play")),
  "#start-editor": () => leave(() => setMode("clues")),
  "#start-play button": playNew,
  "#start-camera, #start-file": pickPicture,
};
for (const [selector, act] of Object.entries(CLICKS))
  for (const button of document.querySelectorAll(selector))
    button.addEventListener("click", () => act(button));
for (const input of dialog.querySelectorAll("[type=file]"))
  input.addEventListener("change", () => openFile(input));
dialog.addEventListener("cancel", (event) => state.view || event.preventDefault());
dialog.addEventListener("close", () => dialog.open || update({ atStart: false }));

watch(
  ({ atStart }) => [atStart],
  (atStart) => {
    if (atStart || !dialog.open) return;
    for (const open of document.querySelectorAll("#start, #open-dialog, #wait")) open.close();
    focusBoard();
  },
);
watch(
  ({ view }) => [view.board],
  (board) => {
    $("#start-resume").hidden = isBlank(board);
    $("#start-resume small").textContent = board.puzzle.name || "Untitled puzzle";
  },
);
