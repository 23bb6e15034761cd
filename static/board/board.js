/** One board on its canvas: the sprites, the layers over them, and what is pointed at. */

import { isSamePath } from "../lib/actions.js";
import { surfaceOf } from "../lib/canvas.js";
import { changeDetector, h } from "../lib/dom.js";
import { imageOf, legibleImages } from "./agent-pictures.js";
import { futureAfter, shownFuture } from "./futures.js";
import { cellOf, drawnEvidence, layersOver, paintAvatarAt, paintSprites } from "./layers.js";
import { Overlays } from "./overlays.js";
import { isAvatarWithheld } from "./secrets.js";
import { rendererOf } from "./sprites.js";
import { shownPictures } from "./toggles.js";
import { Viewport } from "./viewport.js";

/** @import { Board, Evidence } from "../protocol.js" */
/** @import { State } from "../types.js" */
/** @import { ShownBoard } from "./layers.js" */
/** @import { Level } from "./sprites.js" */

export class BoardView {
  #spriteLayer = h("canvas");
  #layerIsStale = changeDetector();

  /** @type {HTMLCanvasElement[]} */
  #pictureLayers = [];
  #picturesAreStale = changeDetector();
  #redraw;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} [redraw] Called when an agent's picture has become ready.
   * @param {() => void} [onCameraMove]
   */
  constructor(canvas, redraw = () => {}, onCameraMove = redraw) {
    this.canvas = canvas;
    this.viewport = new Viewport(canvas, onCameraMove);
    this.#redraw = redraw;
  }

  /**
   * @param {State} state
   * @param {Level} run
   * @param {ShownBoard} shown
   */
  draw(state, run, shown, { withPointing = false } = {}) {
    const { context, width, height } = surfaceOf(this.canvas);
    if (!width || !height) return;
    const { board } = shown;
    const followed = [board, ...board.players].find((each) => !isAvatarWithheld(state, each));
    this.viewport.update(run.scene, cellOf(followed ?? board, run), state.theme.rem);
    this.canvas.classList.toggle("zoomed", this.viewport.camera.zoom > 1);
    const sprites = this.#sprites(state, run, shown.future?.board ?? shown.board);
    context.drawImage(sprites, 0, 0, ...sizeOf(sprites));

    const overlays = this.#overlaysOn(context, state, run, shown.board);
    const pictures = this.#pictures(state, run, drawnEvidence(shown));
    for (const { paint } of layersOver(state, run, shown, pictures)) paint(overlays);
    if (withPointing) paintPointing(overlays, state, run, shown.board);
  }

  /**
   * This moves the context's origin to the level's corner.
   * @param {CanvasRenderingContext2D} context
   * @param {State} state
   * @param {Level} run
   * @param {Board} board
   */
  #overlaysOn(context, state, run, board) {
    const { left, top, cell } = this.viewport.place;
    context.translate(left, top);
    return new Overlays(context, cell, state.theme, cellOf(board, run), {
      pixelRatio: devicePixelRatio,
      isOverPictures: rendererOf(run).usesPictures(state),
    });
  }

  /**
   * @param {State} state
   * @param {Level} run
   * @param {Board} board
   */
  #sprites(state, run, board) {
    const { left, top, cell } = this.viewport.place;
    const [width, height] = sizeOf(this.canvas);
    const looks = [state.theme, state.overlays.pictures, state.imagesLoaded];
    if (this.#layerIsStale(board, width, height, left, top, cell, ...looks)) {
      const { context } = surfaceOf(this.#spriteLayer, width, height);
      const view = [-left, -top, width - left, height - top].map((pixels) => pixels / cell);
      paintSprites(this.#overlaysOn(context, state, run, board), state, run, board, view);
    }
    return this.#spriteLayer;
  }

  /**
   * While new pictures are being decoded the last ones stay, or they would flicker in play.
   * @param {State} state
   * @param {Level} run
   * @param {Evidence | null} evidence
   */
  #pictures(state, { scene }, evidence) {
    const pngs = shownPictures(state, evidence).map(({ png }) => png);
    const images = pngs.map((png) => imageOf(png, this.#redraw));
    const cell = this.viewport.place.cell * devicePixelRatio;
    const isDecoded = images.every(({ complete }) => complete);
    if (isDecoded && this.#picturesAreStale(pngs.join(), scene, cell, state.theme))
      this.#pictureLayers = legibleImages(images, scene, cell);
    return this.#pictureLayers;
  }
}

/**
 * @param {Overlays} overlays
 * @param {State} state
 * @param {Level} run
 * @param {Board} board
 */
function paintPointing(overlays, state, run, board) {
  const { inspected, theme } = state;
  // A picked path is on the board already, and a ghost at its end would hide a death.
  const hover = isSamePath(state.hover?.path, state.picked) ? null : state.hover;
  const simulation =
    state.picked || shownFuture(state) ? undefined : state.frame?.evidence?.simulation;
  const route =
    futureAfter(state, hover?.path)?.route ??
    hover?.route ??
    hover?.trail ??
    simulation?.route ??
    [];
  const end = route.at(-1);
  if (end && !isAvatarWithheld(state, board)) {
    overlays.route(route, theme.ink, { dashed: true });
    paintAvatarAt(overlays, state, run, board, end, 0.42);
    if (route === simulation?.route && simulation.outcome === "loss") overlays.cross(end, 0.25);
    if (route === simulation?.route && simulation.outcome === "win") overlays.target(end);
  } else if (hover?.cell) {
    overlays.square(hover.cell, { stroke: theme.ink });
  }

  const block = run.scene.block_size;
  const chosen = [...board.sprites, ...run.scene.scenery].find(([id]) => id === inspected?.ids[0]);
  if (chosen)
    overlays.square([chosen[2] / block, chosen[3] / block], { stroke: theme.warn, inset: -0.04 });
}

/**
 * In CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @returns {[number, number]}
 */
function sizeOf({ width, height }) {
  return [width / devicePixelRatio, height / devicePixelRatio];
}
