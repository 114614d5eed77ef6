// Each module wires up its own part of the page. This one opens the first board.

import "./controls.js";
import "./exporting.js";
import "./generating.js";
import "./keyboard.js";
import "./opening.js";
import "./pointer.js";
import "./verdict.js";
import { $, focusBoard } from "./dom.js";
import { inTurn, openDraft } from "./session.js";

for (const dialog of document.querySelectorAll("dialog")) {
  $(".close", dialog).addEventListener("click", () => dialog.close());
}

focusBoard();
inTurn(() => openDraft());
