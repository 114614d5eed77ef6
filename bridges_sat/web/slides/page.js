// Each caption has a slide. The page holds either their `scenes`, or the `steps` of an explanation.

import { explained, stepFrames } from "../board/frames.js";
import { Stepper } from "../board/stepper.js";
import { BoardView } from "../board/view.js";

const LEGIBLE_SCALE = 0.45;
const byId = (id) => document.getElementById(id);
const { puzzle, scenes, steps = [], isSolved } = JSON.parse(byId("slides").textContent);
const unmarked = { lanes: [], islands: [] };
const frames = [unmarked, ...stepFrames(steps), { ...unmarked, isSolved }];
const captions = [...byId("captions").children];

const view = new BoardView(byId("viewport"), () => {
  byId("zoom-out").disabled = !view.isZoomed;
  byId("zoom-in").disabled = !view.canZoomIn;
});
const stepper = new Stepper(byId("stepper"), showSlide);

function showSlide(at) {
  view.draw({
    ...puzzle,
    locked: true,
    ...(scenes?.[at] ?? explained(frames, at, puzzle.islands)),
  });
  view.reveal([...view.scene.about, ...view.scene.lit.flatMap(({ from, to }) => [from, to])]);
  stepper.show(at, captions.length);
  document.querySelector("[aria-current]")?.removeAttribute("aria-current");
  captions[at].setAttribute("aria-current", "step");
  captions[at].scrollIntoView({ block: "center" });
  byId("spoken").textContent = captions[at].innerText;
}

captions.forEach((caption, at) => caption.addEventListener("click", () => showSlide(at)));
byId("zoom-in").addEventListener("click", () => view.zoomIn());
byId("zoom-out").addEventListener("click", () => view.zoomOut());
document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
  if (!by || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  stepper.goTo(stepper.at + by);
});

showSlide(0);
while (view.scale > 0 && view.scale < LEGIBLE_SCALE) view.zoomIn();
