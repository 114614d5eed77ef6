// Each module wires up its own part of the page. This one opens the first board.

import "./exporting.js";
import "./fixes.js";
import "./generating.js";
import "./keyboard.js";
import "./notices.js";
import "./opening.js";
import "./reading.js";
import "./settings.js";
import "./sketch.js";
import "./toolbar.js";
import "./verdict.js";
import { ignoreEchoes } from "../board/echoes.js";
import { $, focusBoard } from "./dom.js";
import { inTurn } from "./queue.js";
import { openLastDraft } from "./session.js";

for (const dialog of document.querySelectorAll("dialog")) {
  $(".close", dialog)?.addEventListener("click", () => dialog.close());
}

ignoreEchoes();
focusBoard();
inTurn(openLastDraft);
