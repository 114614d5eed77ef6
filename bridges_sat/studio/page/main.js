// Each module wires up its own part of the page. This one opens the first board.

import "./exporting.js";
import "./fixes.js";
import "./headline.js";
import "./keyboard.js";
import "./notices.js";
import "./reading.js";
import "./settings.js";
import "./sketch.js";
import "./toolbar.js";
import "./verdict.js";
import { ignoreEchoes } from "../board/echoes.js";
import { $, focusBoard } from "./dom.js";
import { recall } from "./drafts.js";
import { hasLink, openLink } from "./incoming.js";
import { tell } from "./messages.js";
import { afterTheRest, whileWaiting } from "./queue.js";
import { openLastDraft } from "./session.js";
import { showStart } from "./start.js";
import { update } from "./state.js";

/** After a reload, the first screen gives way to the board that this tab had. */
async function resume(signal) {
  await afterTheRest(openLastDraft);
  if (!signal.aborted) update({ atStart: false });
}

/** The editor is of no use without a board, and each button of the first screen tries again. */
function cannotStart(error) {
  if (!$("#start").open) showStart();
  tell(error.message);
}

const wasOnABoard = recall("draft");
ignoreEchoes();
if ($("#start").open) showStart();
else focusBoard();
afterTheRest(openLastDraft).catch(cannotStart);
if (hasLink()) openLink();
else if ($("#start").open && wasOnABoard) whileWaiting("Opening your puzzle…", resume);
