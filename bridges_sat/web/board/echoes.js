// The first click of a double click on a button may close a dialog, or put another button in its
// place. The second is then an echo: it lands on something that the user has never seen.

const ECHO_MS = 500;
const ECHO_PIXELS = 24;

/** From now on, no part of the page hears an echo. */
export function ignoreEchoes() {
  let first = null;
  let latest = null;
  let isEcho = false;

  function follows(event) {
    if (!first?.button) return false;
    const { button, text, x, y } = first;
    const now = document.elementFromPoint(x, y)?.closest("button");
    const replaced = now !== button || now.textContent !== text;
    return replaced && Math.hypot(event.clientX - x, event.clientY - y) < ECHO_PIXELS;
  }

  function swallow(event) {
    const byKey = event.type === "click" && !event.detail;
    if (!isEcho || byKey) return;
    event.preventDefault();
    event.stopPropagation();
  }

  const listen = (type, listener) => addEventListener(type, listener, { capture: true });
  listen("pointerdown", (event) => {
    const button = event.target.closest("button");
    const { clientX: x, clientY: y, timeStamp } = event;
    [first, latest] = [latest, { button, text: button?.textContent, x, y, timeStamp }];
    isEcho = follows(event) && timeStamp - first.timeStamp < ECHO_MS;
  });
  listen("keydown", () => (latest = null));
  // The system may be set to a slower double click.
  listen("mousedown", (event) => (isEcho ||= event.detail === 2 && follows(event)));
  for (const type of ["pointerdown", "mousedown", "pointerup", "click"]) listen(type, swallow);
}
