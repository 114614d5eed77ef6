// A line above the page, for what concerns the site itself and not a board.

import { html } from "../board/elements.js";

const banner = html("div", { id: "site-notice", class: "banner row", role: "alert" });
banner.hidden = true;
document.body.prepend(banner);

/** With no text it goes. `buttons` maps each label to what it does. */
export function showBanner(text, buttons = {}, { isNews = false } = {}) {
  const button = ([label, click]) => html("button", { class: "small", click }, label);
  banner.hidden = !text;
  banner.classList.toggle("news", isNews);
  banner.replaceChildren(html("p", {}, text ?? ""), ...Object.entries(buttons).map(button));
}
