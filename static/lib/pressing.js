/** Whether a click is under way. An element that is replaced between press and release gets no click. */

const CLICKED = "button, a, label, summary, tr, [tabindex]:not(canvas, .scroll, pre)";

let isDown = false;

export const isPressing = () => isDown;

addEventListener("pointerdown", ({ target, button }) => {
  const isDragged = target instanceof HTMLCanvasElement || target instanceof HTMLSelectElement;
  isDown = button === 0 && !isDragged && target instanceof Element && !!target.closest(CLICKED);
});
for (const ending of ["pointerup", "pointercancel", "blur"]) {
  addEventListener(ending, () => {
    isDown = false;
  });
}
