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
  const fragment = document.createDocumentFragment();
  for (const child of children.flat()) if (child) fragment.append(child);
  keepingFocus(() => element.replaceChildren(fragment));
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

export const plural = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** The server's sentences are made to follow "file:line: ", so some start with a small letter. */
export const sentence = (text) =>
  text.replace(/^[a-z]+(?=,? )/, (word) => word[0].toUpperCase() + word.slice(1));

let toastTimer;

/** A message over the page. One that `stays` is there until it is dismissed or replaced. */
export function toast(text, { stays = false } = {}) {
  clearTimeout(toastTimer);
  $("#toast").hidden = !text;
  $("#toast p").textContent = sentence(text);
  if (text && !stays) toastTimer = setTimeout(() => toast(""), 6000);
}
