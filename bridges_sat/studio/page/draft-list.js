// The drafts, in the Open dialog.

import { html } from "../board/elements.js";
import { UNTITLED, choice, problem, startList } from "./choices.js";
import { $, fill } from "./dom.js";
import { deleteDraft } from "./drafts.js";
import { tell } from "./messages.js";
import { afterTheRest, inTurn } from "./queue.js";
import { ask } from "./server.js";
import { openDraft } from "./session.js";
import { state } from "./state.js";

const when = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

/** Deleting can't be undone, so it is confirmed, by a button in another place. */
function deleteButtons(id) {
  const buttons = html("span", { class: "row" });
  const button = (text, click, kind = "quiet") =>
    html("button", { class: `small ${kind}`, click }, text);
  const remove = async () => {
    await deleteDraft(id);
    $("#open-dialog .close").focus();
    buttons.closest("li").remove();
  };
  const show = (...children) => {
    buttons.replaceChildren(...children);
    buttons.lastChild.focus();
  };
  const first = button("Delete", () =>
    show(
      button("Delete for good", () => inTurn(remove), "bad"),
      button("Keep", () => show(first)),
    ),
  );
  buttons.append(first);
  return buttons;
}

function draftRow(draft, chosen) {
  const { id, name, saved, copy, error } = draft;
  if (error) return problem(error, deleteButtons(id));
  const title = (name || UNTITLED) + (copy ? " (copy)" : "");
  return html(
    "li",
    { class: "row" },
    choice(title, draft, [when.format(saved * 1000)], () => chosen(() => openDraft(draft))),
    id === state.draft?.id ? html("small", {}, "On the board") : deleteButtons(id),
  );
}

/** `chosen` is given the job that opens the draft which the user has picked. */
export async function listDrafts(chosen) {
  const signal = startList("drafts");
  try {
    const { drafts } = await afterTheRest(() => ask("drafts", { method: "GET" }));
    if (signal.aborted) return;
    $("#choices-heading").textContent = drafts.length ? "Drafts" : "";
    fill(
      $("#choices"),
      drafts.map((draft) => draftRow(draft, chosen)),
    );
  } catch (error) {
    if (!signal.aborted) tell(error.message);
  }
}
