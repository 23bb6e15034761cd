/** Drawing a game's sprites: in our own art, or in the game's pictures where it has them. */

import { boardBackground, chooseLooks, drawSprite } from "../art/index.js";
import { surfaceOf } from "../lib/canvas.js";
import { h } from "../lib/dom.js";
import { isOthersSecret, isWithheld, markUnseen } from "./secrets.js";

/** @import { Backdrop, ShownRun, ShownSprite } from "../protocol.js" */
/** @typedef {{scene: Backdrop, images: ShownRun["images"]}} Level All of a run that drawing needs. */
/** @import { State } from "../types.js" */
/** @typedef {{x: number, y: number, width: number, height: number, facing?: [number, number], joins?: number}} Box */

const NEIGHBOURS = [
  [-1, 0],
  [1, 0],
  [0, -1],
  [0, 1],
]; // In the order of the bits of `joins`.
const UNSEEN_ALPHA = 0.4;
const STEERED = /^(Spaceship|Lander|Car)Avatar$/;

/** @type {WeakMap<Level, SpriteRenderer>} */
const costumesByRun = new WeakMap();

/** How one game's types look. */
class SpriteRenderer {
  /** @type {Record<number, HTMLImageElement[]>} */
  pictures = {};

  /** @param {Level} run */
  constructor(run) {
    this.scene = run.scene;
    this.looks = chooseLooks(run.scene.types);
    for (const [itype, sources] of Object.entries(run.images)) {
      this.pictures[Number(itype)] = sources.map((src) => h("img", { src }));
    }
    const decoding = Object.values(this.pictures).flatMap((images) =>
      images.map((image) => image.decode()),
    );
    this.loading = decoding.length ? Promise.allSettled(decoding) : null;
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} itype
   * @param {Box} box
   * @param {State} state
   */
  draw(context, itype, box, state) {
    const isOfRun = this.scene === state.run?.scene; // The editor draws other games.
    if (isOfRun && isWithheld(state, itype)) return;
    if (!isOfRun || !isOthersSecret(state, this.scene.types[itype])) {
      this.#drawPlain(context, itype, box, state);
      return;
    }
    context.save();
    context.globalAlpha *= UNSEEN_ALPHA;
    this.#drawPlain(context, itype, box, state);
    context.restore();
    markUnseen(context, box, state.theme);
  }

  /** @type {(context: CanvasRenderingContext2D, itype: number, box: Box, state: State) => void} */
  #drawPlain(context, itype, box, state) {
    const type = this.scene.types[itype];
    const pictures = this.usesPictures(state) && !type.invisible ? this.pictures[itype] : undefined;
    const picture = pictures?.[box.joins ?? 0] ?? pictures?.[0];
    if (!picture?.naturalWidth) {
      drawSprite(context, this.looks[itype], box, state.theme.name);
      return;
    }
    const [width, height] = [box.width * type.shrink, box.height * type.shrink];
    context.save();
    context.imageSmoothingEnabled = picture.naturalWidth > width;
    context.translate(box.x + box.width / 2, box.y + box.height / 2);
    if (STEERED.test(type.sprite_class) && box.facing)
      context.rotate(Math.atan2(box.facing[1], box.facing[0]));
    context.drawImage(picture, -width / 2, -height / 2, width, height);
    context.restore();
    if (type.category === "avatar") ringAvatar(context, box);
  }

  /** @param {State} state */
  usesPictures(state) {
    return this.loading !== null && state.overlays.pictures !== false;
  }

  /**
   * @param {ShownSprite} sprite
   * @param {number} cell Pixels a cell on the canvas.
   * @returns {Box}
   */
  boxOf([, itype, x, y, details], cell) {
    const ratio = cell / this.scene.block_size;
    const [width, height] = details?.size ?? [this.scene.block_size, this.scene.block_size];
    const angle = Number(details?.rotation ?? 0);
    const isSteered = STEERED.test(this.scene.types[itype].sprite_class);
    const [across, down] = isSteered
      ? [Math.cos(angle), Math.sin(angle)]
      : (details?.orientation ?? [0, 0]);
    return {
      x: Math.round(x * ratio),
      y: Math.round(y * ratio),
      width: Math.max(1, Math.round(width * ratio)),
      height: Math.max(1, Math.round(height * ratio)),
      facing: [Number(across) || 0, Number(down) || 0],
    };
  }

  /**
   * The scenery and the other sprites, back to front, with the origin at the level's corner.
   * @param {CanvasRenderingContext2D} context
   * @param {ShownSprite[]} others
   * @param {number} cell
   * @param {State} state
   * @param {number[]} [view] In cells: left, top, right and bottom.
   */
  drawBoard(context, others, cell, state, view = [0, 0, this.scene.width, this.scene.height]) {
    const { scenery, types, width, height, block_size: block } = this.scene;
    context.fillStyle = boardBackground(this.usesPictures(state) ? "dark" : state.theme.name);
    context.fillRect(0, 0, width * cell, height * cell);

    // Those just out of view say how their neighbours join.
    const [left, top, right, bottom] = view.map((at, side) => (at + (side < 2 ? -1 : 1)) * block);
    const sprites = [...scenery, ...others].filter(([, , x, y, details]) => {
      const [across, down] = details?.size ?? [block, block];
      return x + across >= left && y + down >= top && x <= right && y <= bottom;
    });
    const places = new Set(sprites.map(([, itype, x, y]) => `${itype} ${x} ${y}`));
    const layers = types.map(
      ({ order }, itype) => order + (this.usesPictures(state) ? 0 : 1000 * this.looks[itype].layer),
    );
    for (const sprite of sprites.sort((a, b) => layers[a[1]] - layers[b[1]])) {
      const [, itype, x, y] = sprite;
      const joined = NEIGHBOURS.map(([across, down]) =>
        places.has(`${itype} ${x + across * block} ${y + down * block}`),
      );
      const joins = joined.reduce((mask, isJoined, bit) => mask | (Number(isJoined) << bit), 0);
      this.draw(context, itype, { ...this.boxOf(sprite, cell), joins }, state);
    }
  }
}

/**
 * A game's own picture of its avatar may be anything, so it gets a ring and a pointer.
 * @param {CanvasRenderingContext2D} context
 * @param {Box} box
 */
function ringAvatar(context, { x, y, width, height, facing = [0, 0] }) {
  const margin = Math.min(width, height) * 0.08;
  context.beginPath();
  context.roundRect(x - margin, y - margin, width + 2 * margin, height + 2 * margin, 4 * margin);
  if (facing[0] || facing[1]) {
    const tip = [x + width * (0.5 + 0.6 * facing[0]), y + height * (0.5 + 0.6 * facing[1])];
    context.moveTo(tip[0], tip[1]);
    context.arc(tip[0], tip[1], margin * 0.7, 0, 2 * Math.PI);
  }
  for (const [color, thickness] of /** @type {const} */ ([
    ["#000", 1.6],
    ["#fff", 0.9],
  ])) {
    context.strokeStyle = color;
    context.lineWidth = Math.max(1.5, margin) * thickness;
    context.stroke();
  }
}

/** @param {Level} run */
export function rendererOf(run) {
  const renderer = costumesByRun.get(run) ?? new SpriteRenderer(run);
  costumesByRun.set(run, renderer);
  return renderer;
}

/**
 * Those that a legend names, topmost first.
 * @param {Level} run
 * @param {number[]} itypes
 */
export function legendTypes(run, itypes) {
  const { looks } = rendererOf(run);
  const foreground = itypes.filter((itype) => !looks[itype].backdrop);
  return foreground.sort((a, b) => looks[b].layer - looks[a].layer || a - b);
}

/**
 * A small picture of a type, for legends.
 * @param {Level} run
 * @param {number} itype
 * @param {State} state
 */
export function swatch(run, itype, state) {
  const canvas = h("canvas", { class: "swatch", "aria-hidden": "true" });
  const size = Math.round(1.5 * state.theme.rem);
  const { context } = surfaceOf(canvas, size, size);
  context.resetTransform();
  const inset = Math.round(
    canvas.width * (run.scene.types[itype].category === "avatar" ? 0.14 : 0.05),
  );
  const side = canvas.width - 2 * inset;
  rendererOf(run).draw(context, itype, { x: inset, y: inset, width: side, height: side }, state);
  return canvas;
}
