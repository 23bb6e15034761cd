/** Where a level lies on its canvas: fitted to it, or zoomed and panned. Sizes are in CSS pixels. */

import { Camera } from "../lib/camera.js";
import { clamp } from "../lib/format.js";

/** @import { Backdrop, Cell } from "../protocol.js" */

const PADDING_CELLS = 0.3; // The avatar's ring overhangs its cell.
const LARGEST_CELL_REM = 7;
const LEAST_ZOOM_RANGE = 2; // Even a level with the largest cells can be zoomed so far.
const FOLLOWING_MARGIN = 0.2; // The share of the view that is kept between the avatar and each edge.

export class Viewport {
  /** @type {Backdrop | null} */
  #scene = null;
  #fittedCell = 1;
  #largestCell = 1;
  /** @type {Cell} */
  #avatar = [0, 0];

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} onMove
   */
  constructor(canvas, onMove) {
    this.canvas = canvas;
    const subject = {
      mostZoom: () => Math.max(LEAST_ZOOM_RANGE, this.#largestCell / this.#fittedCell),
      scaleAt: (/** @type {number} */ zoom) => [this.#cellAt(zoom), this.#cellAt(zoom)],
      limits: () => [0, 1].map((axis) => this.#limits(axis)),
    };
    /** @type {Camera} */
    this.camera = new Camera(canvas, subject, onMove);
  }

  /** The level's corner and a cell's side, in whole device pixels, so that tiles meet without seams. */
  get place() {
    const { x, y, zoom } = this.camera;
    return { left: snap(-x), top: snap(-y), cell: this.#cellAt(zoom) };
  }

  /**
   * Take in the size of the canvas, and where the avatar now is.
   * @param {Backdrop} scene
   * @param {Cell} avatar
   * @param {number} rem
   */
  update(scene, avatar, rem) {
    const { camera } = this;
    if (scene.width !== this.#scene?.width || scene.height !== this.#scene.height) camera.zoom = 1;
    this.#scene = scene;
    this.#largestCell = LARGEST_CELL_REM * rem;
    // Once zoomed, cells keep their size, even if a longer legend takes some of the room.
    if (camera.zoom === 1) {
      const fitting = this.#room.map((room, axis) => room / (this.#cells[axis] + PADDING_CELLS));
      this.#fittedCell = Math.min(...fitting, this.#largestCell);
    }
    // A user who has panned away from the avatar is left there.
    const isFollowed = this.#isInView(this.#avatar) && String(avatar) !== String(this.#avatar);
    this.#avatar = avatar;
    if (isFollowed) this.#follow();
    camera.keepWithinLimits();
  }

  /** Around the avatar, if it is in view. @param {number} factor */
  zoomBy(factor) {
    const avatar = this.#avatar;
    this.camera.zoomBy(factor, this.#isInView(avatar) ? this.#pointOf(avatar) : undefined);
  }

  /**
   * Where a pointer is, in cells and their fractions.
   * @param {MouseEvent} event
   * @returns {Cell}
   */
  placeOf({ offsetX, offsetY }) {
    const { left, top, cell } = this.place;
    return [(offsetX - left) / cell, (offsetY - top) / cell];
  }

  get #room() {
    return [this.canvas.clientWidth, this.canvas.clientHeight];
  }

  get #cells() {
    return [this.#scene?.width ?? 1, this.#scene?.height ?? 1];
  }

  /** @param {number} zoom */
  #cellAt(zoom) {
    return snap(this.#fittedCell * zoom) || this.#fittedCell * zoom;
  }

  /**
   * The margins that centre a fitted level stay within reach, so that any cell can be zoomed in on.
   * @param {number} axis
   */
  #limits(axis) {
    const [cells, room, { cell }] = [this.#cells[axis], this.#room[axis], this.place];
    const margin = Math.max((room - cells * this.#cellAt(1)) / 2, (PADDING_CELLS / 2) * cell);
    return [-margin, cells * cell - room + margin];
  }

  /** A cell's middle, on the canvas. @param {Cell} place */
  #pointOf([column, row]) {
    const { left, top, cell } = this.place;
    return [left + (column + 0.5) * cell, top + (row + 0.5) * cell];
  }

  /** @param {Cell} place */
  #isInView(place) {
    return this.#pointOf(place).every((at, axis) => at >= 0 && at <= this.#room[axis]);
  }

  /** Pan no further than it takes to keep the margin. */
  #follow() {
    const [across, down] = this.#pointOf(this.#avatar).map((at, axis) => {
      const room = this.#room[axis];
      return at - clamp(at, FOLLOWING_MARGIN * room, (1 - FOLLOWING_MARGIN) * room);
    });
    this.camera.x += across;
    this.camera.y += down;
  }
}

/** @param {number} size */
function snap(size) {
  return Math.floor(size * devicePixelRatio) / devicePixelRatio;
}
