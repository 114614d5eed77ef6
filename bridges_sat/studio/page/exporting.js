// The Export dialog.

import { html } from "../board/elements.js";
import { $, aside, busy, fill } from "./dom.js";
import { doubtsOf } from "./doubts.js";
import { showDialog, tell } from "./messages.js";
import { inTurn } from "./queue.js";
import { Latest, request } from "./server.js";
import { puzzle, state, watch } from "./state.js";

const PREVIEW_LENGTH = 50_000;
const dialog = $("#export-dialog");
const form = $("form", dialog);
const {
  format,
  bridges,
  width,
  line_weight: lineWeight,
  grid,
  background,
  outline,
} = form.elements;
const exporting = new Latest();
let file = null;

function show(next, preview, message = "") {
  if (file) URL.revokeObjectURL(file.url);
  file = next;
  fill($("#exported"), preview);
  tell(message);
  $(".note", form).textContent = "";
  $("#download").disabled = !file;
  $("#copy").disabled = !file?.text;
  $("#copy").textContent = "Copy";
}

function previewOf({ name, url, text }, type) {
  if (type.startsWith("image/")) return html("img", { src: url, alt: "The picture" });
  if (!text || type.startsWith("text/html")) return aside(`${name} is ready.`);
  const start = text.length > PREVIEW_LENGTH ? `${text.slice(0, PREVIEW_LENGTH)}…` : text;
  return html("pre", { tabindex: 0, class: text.trim().includes("\n") ? "" : "line" }, start);
}

async function refresh() {
  const signal = exporting.start();
  bridges.disabled = !("bridges" in format.selectedOptions[0].dataset);
  $("#style").hidden = !("style" in format.selectedOptions[0].dataset);
  show(null, busy("Writing…"));
  const body = {
    board: state.view.board,
    doubts: doubtsOf(state.reading),
    reading: format.value === "draft" ? state.reading : null,
    address: new URL(".", location).href,
    format: format.value,
    bridges: bridges.disabled ? "none" : bridges.value,
    width: width.value.trim() || null,
    line_weight: lineWeight.value.trim() || null,
    grid: grid.checked,
    background: background.checked,
    outline: outline.checked,
  };
  try {
    const response = await request("export", { body, signal });
    const blob = await response.blob();
    const text = /^text|svg/.test(blob.type) ? await blob.text() : null;
    if (signal.aborted) return;
    const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
    const url = URL.createObjectURL(blob);
    const next = { name, url, text };
    show(next, previewOf(next, blob.type));
    $(".note", form).textContent = decodeURIComponent(response.headers.get("Studio-Note"));
  } catch (error) {
    if (!signal.aborted) show(null, null, error.message);
  }
}

$("#export").addEventListener("click", () =>
  inTurn(() => {
    if (state.mode === "play" && (puzzle().bridges.length || puzzle().crosses))
      bridges.value = "position";
    if (state.unsaved) format.value = "draft";
    showDialog(dialog);
    refresh();
  }),
);
dialog.addEventListener("close", () => exporting.cancel());
form.addEventListener("input", refresh);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (file) html("a", { href: file.url, download: file.name }).click();
});
$("#copy").addEventListener("click", () =>
  navigator.clipboard.writeText(file.text).then(
    () => ($("#copy").textContent = "Copied"),
    () => tell("The browser refused to copy. Select the text, or download it."),
  ),
);
watch(
  ({ gone }) => [gone],
  (gone) => !gone && dialog.open && refresh(),
);
