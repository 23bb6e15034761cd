/** Zooming and panning a tree. Zooming in makes the columns taller, so that more nodes get a row. */

import { clamp } from "../../lib/format.js";

const MOST_ZOOM = 30;
const DRAG_THRESHOLD = 4;

export class Camera {
  zoom = 1;
  x = 0;
  y = 0;
  /** How far it can be panned to the right. */
  overhang = 0;
  isDragging = false;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} onMove
   */
  constructor(canvas, onMove) {
    this.canvas = canvas;
    this.onMove = onMove;
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    canvas.addEventListener("pointerdown", (event) => this.#drag(event));
  }

  /**
   * @param {number} factor
   * @param {number} [aroundY] This stays where it is.
   */
  zoomBy(factor, aroundY = this.canvas.clientHeight / 2) {
    const zoom = clamp(this.zoom * factor, 1, MOST_ZOOM);
    const y = ((this.y + aroundY) * zoom) / this.zoom - aroundY;
    this.zoom = zoom;
    this.moveTo(this.x, y);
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
    this.x = clamp(x, 0, this.overhang);
    this.y = clamp(y, 0, this.canvas.clientHeight * (this.zoom - 1));
    this.onMove();
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) this.moveTo(this.x + event.deltaX, this.y);
    else this.zoomBy(Math.exp(-clamp(event.deltaY, -100, 100) / 400), event.offsetY);
  }

  /** @param {PointerEvent} down */
  #drag(down) {
    down.preventDefault(); // Taking the focus would take the arrow keys from the transport.
    const start = { x: this.x, y: this.y };
    const dragging = new AbortController();
    this.isDragging = false;
    /** @param {PointerEvent} move */
    const follow = (move) => {
      const [across, along] = [move.clientX - down.clientX, move.clientY - down.clientY];
      this.isDragging ||= Math.hypot(across, along) > DRAG_THRESHOLD;
      if (this.isDragging) this.moveTo(start.x - across, start.y - along);
    };
    addEventListener("pointermove", follow, { signal: dragging.signal });
    for (const end of ["pointerup", "pointercancel"])
      addEventListener(end, () => dragging.abort(), { signal: dragging.signal });
  }
}
