// Whether the board is saved, and the banners that stay for as long as they are true.

import { html } from "../board/elements.js";
import { $, refill } from "./dom.js";
import { clearMessages } from "./messages.js";
import { inTurn } from "./queue.js";
import { Gone } from "./server.js";
import { openDraft } from "./session.js";
import { isBlank, state, update, watch } from "./state.js";

const ELSEWHERE = {
  changed: "This draft was changed in another tab. An edit here will be saved as a copy.",
  deleted: "This draft has been deleted. An edit will save it again.",
};
const FORKED = {
  copy: "This draft was changed in another tab, so yours is saved as a copy. Both are under Open.",
  anew: "This draft had been deleted, so it is saved as a new one.",
};

/** The server clears blank drafts away, which is no news. */
const news = ({ elsewhere, view }) =>
  elsewhere === "deleted" && isBlank(view.board) ? null : elsewhere;

function standing({ unsaved, queued, gone, elsewhere, draft }) {
  if (unsaved || news(state)) return "Not saved";
  if (gone) return "No server";
  if (queued) return "Saving…";
  return draft.id && !elsewhere ? "Saved" : "";
}

function trouble(gone, unsaved) {
  $("#unsaved").hidden = !gone && !unsaved;
  $("#unsaved").textContent = gone
    ? `${new Gone().message} Keep this page open: it goes on trying.`
    : `The draft is not saved. ${unsaved} Export it as a draft file before you leave.`;
}

function notice(elsewhere, forked) {
  const button = (text, click) => html("button", { class: "small", click }, text);
  $("#notice").hidden = !elsewhere && !forked;
  refill(
    $("#notice"),
    html("p", {}, ELSEWHERE[elsewhere] ?? FORKED[forked]),
    elsewhere === "changed" && button("Show it", () => inTurn(() => openDraft(state.draft))),
    !elsewhere && button("Dismiss", () => update({ forked: null })),
  );
}

watch(
  () => [standing(state), state.draft.copy],
  (text, copy) => {
    $("#saved").textContent = $("#saved").dataset.standing = text;
    $("#is-copy").hidden = !copy;
  },
);
watch(({ gone, unsaved }) => [gone, unsaved], trouble);
watch(() => [news(state), state.forked], notice);
watch(
  ({ gone }) => [gone],
  (gone) => gone || clearMessages(),
);
