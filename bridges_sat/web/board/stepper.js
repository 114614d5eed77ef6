// Previous, next and a slider, for moving through frames.

import { html, svg } from "./elements.js";

/** Fills `container`. `chosen(at)` is called with the number of the frame that the user wants. */
export class Stepper {
  #chosen;
  #back = this.#button("step-back", "Previous step", "M14 6l-6 6 6 6", -1);
  #next = this.#button("step-next", "Next step", "M10 6l6 6-6 6", 1);
  #slider = html("input", { id: "step", type: "range", min: 0, "aria-label": "Step" });

  constructor(container, chosen) {
    this.#chosen = chosen;
    this.#slider.addEventListener("input", () => chosen(this.at));
    container.classList.add("stepper");
    container.append(this.#back, this.#next, this.#slider);
  }

  get at() {
    return this.#slider.valueAsNumber;
  }

  /** A button at the end is not `disabled`, which would drop the keyboard's focus. */
  show(at, count) {
    Object.assign(this.#slider, { max: Math.max(0, count - 1), value: at });
    this.#back.setAttribute("aria-disabled", at === 0);
    this.#next.setAttribute("aria-disabled", at >= count - 1);
  }

  /** Choose that frame, or the nearest that there is. */
  goTo(at) {
    this.#chosen(Math.max(0, Math.min(Number(this.#slider.max), at)));
  }

  #button(id, label, d, by) {
    const arrow = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d }));
    return html("button", { id, "aria-label": label, click: () => this.goTo(this.at + by) }, arrow);
  }
}
