/** One board on its canvas: the sprites, the evidence over them, and what is pointed at. */

import { isSamePath } from "../lib/actions.js";
import { surfaceOf } from "../lib/canvas.js";
import { changeDetector, h } from "../lib/dom.js";
import { drawMoves, drawRoutes } from "../review/mistake.js";
import { shownMistake } from "../review/reviewing.js";
import { illustratedSearch, plannedRoute } from "../selectors.js";
import { imageOf, legible } from "./agent-pictures.js";
import { futureAfter, shownFuture } from "./futures.js";
import { Overlays } from "./overlays.js";
import { rendererOf } from "./sprites.js";

/** @import { Board, Cell, Evidence } from "../protocol.js" */
/** @import { Level } from "./sprites.js" */
/** @import { State } from "../types.js" */

const PADDING_CELLS = 0.3; // The avatar's ring overhangs its cell.
const LARGEST_CELL_REM = 7;

/** With a title after it, the name of the overlay that is an agent's picture. */
export const PICTURE = "picture ";

/**
 * Heat would only hide the cells of an open list, so there it starts switched off. So do tables by cell,
 * and elsewhere all but the first, since a cell has room for one figure.
 * @param {State} state
 * @param {Evidence | null} evidence
 * @param {string} overlay
 */
export function isShown(state, evidence, overlay) {
  const isOpenList = illustratedSearch(evidence, state.tab)?.kind === "open_list";
  const tables = evidence?.marks.filter(({ scale }) => scale) ?? [];
  const table = tables.findIndex(({ title }) => overlay === `marks ${title}`);
  const startsOff =
    overlay === "grid" || table > 0 || (isOpenList && (overlay === "heat" || table === 0));
  return state.overlays[overlay] ?? !startsOff;
}

export class BoardView {
  #spriteLayer = h("canvas");
  #layerIsStale = changeDetector();
  #place = { left: 0, top: 0, cell: 1 };

  /** @type {HTMLCanvasElement[]} */
  #pictureLayers = [];
  #picturesAreStale = changeDetector();
  #redraw;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} [redraw] Called when an agent's picture has become ready.
   */
  constructor(canvas, redraw = () => {}) {
    this.canvas = canvas;
    this.#redraw = redraw;
  }

  /**
   * Where a pointer is, in cells and their fractions.
   * @param {MouseEvent} event
   * @returns {Cell}
   */
  placeOf({ offsetX, offsetY }) {
    const { left, top, cell } = this.#place;
    return [(offsetX - left) / cell, (offsetY - top) / cell];
  }

  /**
   * @param {State} state
   * @param {Level} run
   * @param {{board: Board, evidence: Evidence | null, isMain: boolean}} shown
   */
  draw(state, run, { board, evidence, isMain }) {
    const { context, width, height } = surfaceOf(this.canvas);
    if (!width || !height) return;
    const preview = isMain ? shownFuture(state) : undefined;
    const mistake = isMain ? shownMistake(state) : undefined;
    this.#fit(run, width, height, state.theme.rem);
    context.drawImage(this.#sprites(state, run, preview?.board ?? board), 0, 0, width, height);

    const { left, top, cell } = this.#place;
    context.translate(left, top);
    const overlays = new Overlays(context, cell, state.theme, cellOf(board, run));
    if (isShown(state, evidence, "grid")) overlays.grid(run.scene.width, run.scene.height);
    if (preview) overlays.route(preview.route, state.theme.ink, { dashed: true });
    else if (mistake) drawRoutes(overlays, mistake);
    else if (evidence) drawEvidence(overlays, evidence, state);
    for (const layer of this.#pictures(state, run, preview ? null : evidence))
      context.drawImage(layer, 0, 0, run.scene.width * cell, run.scene.height * cell);
    this.#drawAvatar(context, state, run, preview?.board ?? board, overlays);
    if (mistake) drawMoves(overlays, mistake);
    // The figure under the avatar is the one that a learning search has just changed.
    for (const marks of shownMarks(state, preview ? null : evidence)) overlays.labels(marks);
    if (isMain) this.#drawPointing(context, state, run, board, overlays);
  }

  /**
   * Cells are whole device pixels, so that tiles meet without seams.
   * @param {Level} run
   * @param {number} width
   * @param {number} height
   * @param {number} rem
   */
  #fit({ scene }, width, height, rem) {
    const snap = (/** @type {number} */ size) =>
      Math.floor(size * devicePixelRatio) / devicePixelRatio;
    const fitting = Math.min(
      width / (scene.width + PADDING_CELLS),
      height / (scene.height + PADDING_CELLS),
    );
    const cell = snap(Math.min(fitting, LARGEST_CELL_REM * rem)) || fitting;
    this.#place = {
      cell,
      left: snap((width - cell * scene.width) / 2),
      top: snap((height - cell * scene.height) / 2),
    };
  }

  /**
   * @param {State} state
   * @param {Level} run
   * @param {Board} board
   */
  #sprites(state, run, board) {
    const layer = this.#spriteLayer;
    const { width, height } = this.canvas;
    if (
      this.#layerIsStale(
        board,
        width,
        height,
        state.theme,
        state.overlays.pictures,
        state.imagesLoaded,
      )
    ) {
      const { context } = surfaceOf(layer, width / devicePixelRatio, height / devicePixelRatio);
      const [left, top, cell] = [this.#place.left, this.#place.top, this.#place.cell].map(toDevice);
      context.setTransform(1, 0, 0, 1, left, top);
      context.beginPath();
      context.roundRect(0, 0, run.scene.width * cell, run.scene.height * cell, toDevice(6));
      context.clip();
      const others = board.sprites.filter(([id]) => id !== board.avatar[0]);
      rendererOf(run).drawBoard(context, { ...board, sprites: others }, cell, state);
    }
    return layer;
  }

  /**
   * While new pictures are being decoded the last ones stay, or they would flicker in play.
   * @param {State} state
   * @param {Level} run
   * @param {Evidence | null} evidence
   */
  #pictures(state, { scene }, evidence) {
    const pngs = (evidence?.pictures ?? [])
      .filter(({ title }) => isShown(state, evidence, `${PICTURE}${title}`))
      .map(({ png }) => png);
    const images = pngs.map((png) => imageOf(png, this.#redraw));
    const [width, height] = [scene.width, scene.height].map((cells) =>
      Math.ceil(toDevice(cells * this.#place.cell)),
    );
    const isDecoded = images.every(({ complete }) => complete);
    if (isDecoded && this.#picturesAreStale(pngs.join(), width, height, state.theme)) {
      const undamaged = images.filter(({ naturalWidth }) => naturalWidth);
      this.#pictureLayers = undamaged.map((image) => legible(image, { width, height }));
    }
    return this.#pictureLayers;
  }

  /**
   * Over the overlays, so that none hides it. A dead one stays where it died, crossed out.
   * @param {CanvasRenderingContext2D} context
   * @param {State} state
   * @param {Level} run
   * @param {Board} board
   * @param {Overlays} overlays
   */
  #drawAvatar(context, state, run, board, overlays) {
    const isCrossedOut = !board.alive && board.outcome !== "win";
    this.#drawAvatarAt(context, state, run, board, cellOf(board, run), board.alive ? 1 : 0.45);
    if (isCrossedOut) overlays.cross(cellOf(board, run), 0.3);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {State} state
   * @param {Level} run
   * @param {Board} board
   * @param {Cell} place
   * @param {number} alpha
   */
  #drawAvatarAt(context, state, run, { avatar }, [column, row], alpha) {
    const renderer = rendererOf(run);
    const cell = toDevice(this.#place.cell);
    const box = {
      ...renderer.boxOf(avatar, cell),
      x: Math.round(column * cell),
      y: Math.round(row * cell),
    };
    context.save();
    context.scale(1 / devicePixelRatio, 1 / devicePixelRatio);
    context.globalAlpha = alpha;
    renderer.draw(context, avatar[1], box, state);
    context.restore();
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {State} state
   * @param {Level} run
   * @param {Board} board
   * @param {Overlays} overlays
   */
  #drawPointing(context, state, run, board, overlays) {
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
    if (end) {
      overlays.route(route, theme.ink, { dashed: true });
      this.#drawAvatarAt(context, state, run, board, end, 0.42);
      if (route === simulation?.route && simulation.outcome === "loss") overlays.cross(end, 0.25);
      if (route === simulation?.route && simulation.outcome === "win") overlays.target(end);
    } else if (hover?.cell) {
      overlays.square(hover.cell, { stroke: theme.ink });
    }

    const block = run.scene.block_size;
    const chosen = [...board.sprites, ...run.scene.scenery].find(
      ([id]) => id === inspected?.ids[0],
    );
    if (chosen)
      overlays.square([chosen[2] / block, chosen[3] / block], { stroke: theme.warn, inset: -0.04 });
  }
}

/**
 * @param {State} state
 * @param {Evidence | null} evidence
 */
function shownMarks(state, evidence) {
  return evidence?.marks.filter(({ title }) => isShown(state, evidence, `marks ${title}`)) ?? [];
}

/**
 * @param {Overlays} overlays
 * @param {Evidence} evidence
 * @param {State} state
 */
function drawEvidence(overlays, evidence, state) {
  const shows = (/** @type {string} */ overlay) => isShown(state, evidence, overlay);
  const search = illustratedSearch(evidence, state.tab);
  if (shows("heat")) overlays.heat(evidence.heat);
  for (const marks of shownMarks(state, evidence)) overlays.marks(marks);
  if (shows("search") && search?.kind === "open_list") overlays.openList(search);
  if (shows("search") && search?.kind === "population") overlays.population(search);
  if (shows("plan")) overlays.route(plannedRoute(evidence, state.tab), state.theme.accent);
  if (shows("heat")) overlays.deaths(evidence.heat);
}

/**
 * @param {Board} board
 * @param {Level} run
 * @returns {Cell}
 */
function cellOf({ avatar: [, , x, y] }, { scene }) {
  return [x / scene.block_size, y / scene.block_size];
}

/** @param {number} pixels */
function toDevice(pixels) {
  return Math.round(pixels * devicePixelRatio * 1000) / 1000;
}
