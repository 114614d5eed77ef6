// Messages to the user. Each goes when the user does the next thing, or when its cause has gone.

import { $, sentence } from "./dom.js";

const TOAST_MS = 6000;
let timer;

/** In the dialog that is open, or else over the page, where it fades unless it `stays`. */
export function tell(text, { stays = false } = {}) {
  clearMessages();
  if (!text) return;
  const inDialog = [...document.querySelectorAll("dialog[open] .message")].at(-1);
  (inDialog ?? $("#toast p")).textContent = sentence(text);
  $("#toast").hidden = Boolean(inDialog);
  inDialog?.scrollIntoView({ block: "nearest" });
  if (!inDialog && !stays) timer = setTimeout(clearMessages, TOAST_MS);
}

export function clearMessages() {
  clearTimeout(timer);
  $("#toast").hidden = true;
  for (const line of document.querySelectorAll(".message, #toast p")) line.textContent = "";
}

export function showDialog(dialog) {
  clearMessages();
  if (!dialog.open) dialog.showModal();
}

$("#toast button").addEventListener("click", clearMessages);
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("input", clearMessages);
  $(".close", dialog)?.addEventListener("click", () => dialog.close());
}
