// Making elements. Children that are strings become text nodes, so no text is ever read as HTML.

export const $ = (selector, parent = document) => parent.querySelector(selector);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else element.setAttribute(name, value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

/** An attribute that is a function listens for the event of that name. */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function icon(name) {
  return svg("svg", { class: "icon", "aria-hidden": true }, svg("use", { href: `#i-${name}` }));
}

/** Replace an element's children. The focus returns to the child with the same id, or the board. */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement;
  const fragment = document.createDocumentFragment();
  for (const child of children.flat()) if (child) fragment.append(child);
  element.replaceChildren(fragment);
  if (focused) (document.getElementById(focused.id) ?? $("#board")).focus({ preventScroll: true });
}

export const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** The server's sentences are made to follow "file:line: ", so some start with a small letter. */
export const sentence = (text) => text.replace(/^[a-z]+(?=,? )/, (word) => word[0].toUpperCase() + word.slice(1));

let toastTimer;

/** A message over the page. One that `stays` is there until it is dismissed or replaced. */
export function toast(text, { stays = false } = {}) {
  clearTimeout(toastTimer);
  $("#toast").hidden = !text;
  $("#toast p").textContent = sentence(text);
  if (text && !stays) toastTimer = setTimeout(() => toast(""), 6000);
}
