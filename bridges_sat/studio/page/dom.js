// The page's own small parts.

import { html, setChildren, svg } from "../board/elements.js";

export const $ = (selector, parent = document) => parent.querySelector(selector);

export function icon(name) {
  return svg("svg", { class: "icon", "aria-hidden": true }, svg("use", { href: `#i-${name}` }));
}

export const focusBoard = () => $("#board").focus({ preventScroll: true });

/** If the change removes what has the focus, it goes to its namesake, or else to the board. */
function keepingFocus(change) {
  const focused = document.activeElement;
  change();
  if (focused.isConnected) return;
  (document.getElementById(focused.id) ?? $("#board")).focus({ preventScroll: true });
}

/** Replace an element's children. */
export function fill(element, ...children) {
  keepingFocus(() => setChildren(element, ...children));
}

/** Like `fill`, but a child that looks the same stays, so that a click on it is not lost. */
export function refill(element, ...children) {
  const [old, next] = [[...element.children], children.flat().filter(Boolean)];
  keepingFocus(() => {
    next.forEach((child, i) => {
      if (!old[i]) element.append(child);
      else if (!old[i].isEqualNode(child)) old[i].replaceWith(child);
    });
    for (const child of old.slice(next.length)) child.remove();
  });
}

/** "And 12 more", which opens. What it holds is made only then. */
export function andMore(count, make) {
  const toggle = ({ target }) => target.children.length === 1 && target.append(...make());
  return count > 0 && html("details", { toggle }, html("summary", {}, `And ${count} more`));
}

/** An element for each of the first few items, and the rest under "And 12 more". */
export const firstFew = (items, few, make) => [
  ...items.slice(0, few).map(make),
  andMore(items.length - few, () => items.slice(few).map(make)),
];

export const aside = (text) => html("p", { class: "aside" }, text);
export const busy = (text) => html("p", { class: "busy" }, text);

export const plural = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** The server's sentences are made to follow "file:line: ", so some start with a small letter. */
export const sentence = (text) =>
  text.replace(/^[a-z]+(?=,? )/, (word) => word[0].toUpperCase() + word.slice(1));

/** Ask, and give whether the answer was `yes`. Escape is no. */
export function question({ title, text, no, yes }) {
  const dialog = $("#question");
  for (const [part, words] of Object.entries({ h2: title, p: text, "#no": no, "#yes": yes }))
    $(part, dialog).textContent = words;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
