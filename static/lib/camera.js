/** Zooming and panning what a canvas shows, by wheel, pinch and drag. */

import { clamp } from "./format.js";

/**
 * What a camera looks at.
 * @typedef {object} Subject
 * @property {() => number} mostZoom
 * @property {(zoom: number) => number[]} scaleAt Its size across and down, in any unit.
 * @property {() => number[][]} limits The least and the greatest x, and then y, at the present zoom.
 */

/** By how much a button or a key zooms. */
export const ZOOM_STEP = 1.6;

const DRAG_THRESHOLD = 4;
// The wheel's travel in pixels that zooms by a factor of e. A touchpad's pinch is a slow wheel with Ctrl.
const [WHEEL_TRAVEL, PINCH_TRAVEL] = [400, 100];

export class Camera {
  /** At 1, the subject fits the canvas. */
  zoom = 1;
  /** With `y`, the pixel of the subject that is at the canvas's top left corner. */
  x = 0;
  y = 0;
  /** Whether the latest press was a drag or a pinch, and so no click. */
  isDragging = false;
  /** Where each pointer that is down was last. @type {Map<number, number[]>} */
  #pointers = new Map();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Subject} subject
   * @param {() => void} onMove
   */
  constructor(canvas, subject, onMove) {
    this.canvas = canvas;
    this.subject = subject;
    this.onMove = onMove;
  }

  /** Let the wheel and the pointers move it. */
  listen() {
    const { canvas } = this;
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#drag(event));
    for (const end of /** @type {const} */ (["pointerup", "pointercancel"]))
      canvas.addEventListener(end, ({ pointerId }) => this.#pointers.delete(pointerId));
  }

  /**
   * @param {number} factor
   * @param {number[]} [around] This point of the canvas stays where it is.
   */
  zoomBy(factor, around = [this.canvas.clientWidth / 2, this.canvas.clientHeight / 2]) {
    const before = this.subject.scaleAt(this.zoom);
    this.zoom = clamp(this.zoom * factor, 1, this.subject.mostZoom());
    const after = this.subject.scaleAt(this.zoom);
    const [x, y] = [this.x, this.y].map(
      (at, axis) => ((at + around[axis]) * after[axis]) / before[axis] - around[axis],
    );
    this.moveTo(x, y);
  }

  reset() {
    this.zoom = 1;
    this.moveTo(0, 0);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  moveTo(x, y) {
    [this.x, this.y] = [x, y];
    this.keepWithinLimits();
    this.onMove();
  }

  keepWithinLimits() {
    const [across, down] = this.subject.limits();
    this.x = clamp(this.x, across[0], across[1]);
    this.y = clamp(this.y, down[0], down[1]);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    const { deltaX, deltaY, ctrlKey, offsetX, offsetY } = event;
    event.preventDefault();
    if (Math.abs(deltaX) > Math.abs(deltaY)) {
      this.moveTo(this.x + deltaX, this.y);
      return;
    }
    const turn = clamp(deltaY / (ctrlKey ? PINCH_TRAVEL : WHEEL_TRAVEL), -0.25, 0.25);
    this.zoomBy(Math.exp(-turn), [offsetX, offsetY]);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0) return;
    event.preventDefault(); // Taking the focus would take the arrow keys from the transport.
    this.canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
    this.isDragging = this.#pointers.size > 1;
  }

  /** The subject follows the pointers' middle, and grows as they spread. @param {PointerEvent} event */
  #drag({ pointerId, offsetX, offsetY }) {
    const last = this.#pointers.get(pointerId);
    if (!last) return;
    this.isDragging ||= Math.hypot(offsetX - last[0], offsetY - last[1]) > DRAG_THRESHOLD;
    if (!this.isDragging) return;
    const before = this.#grip();
    this.#pointers.set(pointerId, [offsetX, offsetY]);
    const { middle, spread } = this.#grip();
    this.x += before.middle[0] - middle[0];
    this.y += before.middle[1] - middle[1];
    this.zoomBy(before.spread && spread ? spread / before.spread : 1, middle);
  }

  #grip() {
    const [first, second = first] = this.#pointers.values();
    return {
      middle: [(first[0] + second[0]) / 2, (first[1] + second[1]) / 2],
      spread: Math.hypot(first[0] - second[0], first[1] - second[1]),
    };
  }
}
