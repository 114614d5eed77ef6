// Who gets the keys. The board takes all of its keys or none, so that the arrows are never dead
// while the digits still edit.

const FIELDS = "input:not([type=checkbox], [type=range]), textarea, select, dialog";
const OWN_ARROWS = "[type=range], [role=region]"; // a slider, or text that scrolls

/** Whether a key is meant for the board. A focused button keeps only the keys that press it. */
export function isForBoard({ target, key, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || target.closest(FIELDS) || target.matches(OWN_ARROWS))
    return false;
  return !([" ", "Enter"].includes(key) && target.closest("button, summary, input, a"));
}

/** After a click on anything but a field, the keys go to the board. Focus that was moved with the
 * keyboard stays put. */
export function returnKeysAfterClicks(view) {
  let byPointer = false;
  function returnKeys({ target }) {
    const control = target.closest("label")?.control ?? target;
    if (byPointer && !control.closest(FIELDS)) view.focus();
  }
  const listen = (type, listener) => document.addEventListener(type, listener, { capture: true });
  listen("pointerdown", () => (byPointer = true));
  listen("keydown", () => (byPointer = false));
  listen("click", returnKeys);
}
