/** The whole of each board in view as a PNG or an SVG, with a caption, its layers and their legend. */

import { h } from "../lib/dom.js";
import { clamp, count } from "../lib/format.js";
import { hasAgent, pairing, resultOn, scoresOn } from "../lib/seats.js";
import { SvgContext } from "../lib/svg-context.js";
import { imageOf, legibleImages, picturesDrawn } from "./agent-pictures.js";
import { cellOf, drawnEvidence, layersOver, paintSprites, shownBoards } from "./layers.js";
import { Overlays } from "./overlays.js";
import { LINE_START, legendOf } from "./picture-legend.js";
import { rendererOf } from "./sprites.js";
import { shownPictures } from "./toggles.js";

/** @import { Cell, ShownTick } from "../protocol.js" */
/** @import { LoadedState } from "../types.js" */
/** @import { ShownBoard } from "./layers.js" */
/**
 * @typedef {object} Target What a picture is painted on.
 * @property {CanvasRenderingContext2D} context
 * @property {number} pixelRatio
 * @property {(name: string, paint: () => void) => void} group It restores the context afterwards.
 */

const PNG_PIXEL_RATIO = 2;

// In an SVG's pixels.
const LEVEL_SIDE = { usual: 900, most: 4000 };
const CELL = { least: 8, most: 64 };
const LEAST_WIDTH = 480; // For a caption.
const MARGIN = 16;
const LINE_HEIGHT = 32;
const TEXT_SIZE = 17;
const SAMPLE_SIZE = 22;
const SAMPLE_WIDTH = SAMPLE_SIZE + 10;

/**
 * @param {LoadedState} state
 * @param {string} format "png" or "svg".
 * @returns {Promise<Blob>}
 */
export async function boardPicture(state, format) {
  const picture = new BoardPicture(state);
  await Promise.all([rendererOf(state.run).loading, picturesDrawn()]);
  return format === "svg" ? svgOf(picture) : pngOf(picture);
}

/** @param {BoardPicture} picture */
function svgOf(picture) {
  const svg = new SvgContext(picture.width, picture.height, picture.captions.join("; "));
  picture.paint({ context: svg.asCanvas, pixelRatio: 1, group: svg.group.bind(svg) });
  return new Blob([String(svg)], { type: "image/svg+xml" });
}

/** @param {BoardPicture} picture */
function pngOf(picture) {
  const pixelRatio = PNG_PIXEL_RATIO;
  const canvas = new OffscreenCanvas(picture.width * pixelRatio, picture.height * pixelRatio);
  const context = /** @type {CanvasRenderingContext2D} */ (
    /** @type {unknown} */ (canvas.getContext("2d"))
  );
  context.scale(pixelRatio, pixelRatio);
  context.textBaseline = "middle";
  context.lineCap = context.lineJoin = "round";
  /** @type {Target["group"]} */
  const group = (_, paint) => {
    context.save();
    paint();
    context.restore();
  };
  picture.paint({ context, pixelRatio, group });
  return canvas.convertToBlob();
}

/** Boards side by side, each under its caption, and the legend below them. */
class BoardPicture {
  #ruler = /** @type {CanvasRenderingContext2D} */ (h("canvas").getContext("2d"));

  /** @param {LoadedState} state */
  constructor(state) {
    const { frame, run, theme } = state;
    const { width, height } = run.scene;
    this.state = state;
    this.boards = shownBoards(state);
    this.images = this.boards.map((shown) =>
      shownPictures(state, drawnEvidence(shown)).map(({ png }) => imageOf(png, () => {})),
    );
    this.captions = this.boards.map((shown, index) =>
      captionOf(state, index && frame.rival ? frame.rival : frame, shown),
    );
    this.font = this.#ruler.font = `400 ${TEXT_SIZE}px ${theme.font}`;

    const side = Math.max(width, height);
    const least = Math.min(CELL.least, Math.ceil(LEVEL_SIDE.most / side / this.boards.length));
    this.cell = clamp(Math.floor(LEVEL_SIDE.usual / side), least, CELL.most);
    const captionWidths = this.captions.map((caption) => this.#widthOf(caption));
    this.columnWidth = Math.max(width * this.cell, LEAST_WIDTH, ...captionWidths) + MARGIN;
    this.width = MARGIN + this.boards.length * this.columnWidth;
    this.boardTop = MARGIN / 2 + LINE_HEIGHT;
    this.legend = this.#placedLegend(this.boardTop + height * this.cell + MARGIN);
    this.height = (this.legend.at(-1)?.y ?? this.boardTop + height * this.cell) + LINE_HEIGHT;
  }

  /** @param {Target} target */
  paint(target) {
    const { context, group } = target;
    group("background", () => {
      context.fillStyle = this.state.theme.surface;
      context.fillRect(0, 0, this.width, this.height);
    });
    for (const index of this.boards.keys()) this.#paintBoard(target, index);
    group("legend", () => {
      for (const { words, sample, x, y } of this.legend) {
        this.#write(context, words, x + SAMPLE_WIDTH, y + SAMPLE_SIZE / 2);
        context.save();
        context.translate(x, y);
        sample(this.#overlaysOn(target, SAMPLE_SIZE, LINE_START));
        context.restore();
      }
    });
  }

  /**
   * @param {Target} target
   * @param {number} index
   */
  #paintBoard(target, index) {
    const { context, group } = target;
    const { state, cell } = this;
    const { run } = state;
    const shown = this.boards[index];
    const whose = index ? "rival " : "";
    const left = MARGIN + index * this.columnWidth;
    const middle = this.boardTop - LINE_HEIGHT / 2;
    group(`${whose}caption`, () => this.#write(context, this.captions[index], left, middle));

    context.save();
    context.translate(left, this.boardTop);
    const overlays = this.#overlaysOn(target, cell, cellOf(shown.board, run));
    const pictures = legibleImages(this.images[index], run.scene, cell * PNG_PIXEL_RATIO);
    const board = shown.future?.board ?? shown.board;
    group(`${whose}sprites`, () => paintSprites(overlays, state, run, board));
    for (const { name, paint } of layersOver(state, run, shown, pictures))
      group(`${whose}${name}`, () => paint(overlays));
    context.restore();
  }

  /** In lines, as text would be. @param {number} top */
  #placedLegend(top) {
    let [x, y] = [MARGIN, top];
    return legendOf(this.state, this.boards).map(([words, sample]) => {
      const width = SAMPLE_WIDTH + this.#widthOf(words) + MARGIN;
      if (x > MARGIN && x + width > this.width) [x, y] = [MARGIN, y + LINE_HEIGHT];
      const entry = { words, sample, x, y };
      x += width;
      return entry;
    });
  }

  /** @type {(target: Target, cell: number, start: Cell) => Overlays} */
  #overlaysOn({ context, pixelRatio }, cell, start) {
    const { state } = this;
    const isOverPictures = rendererOf(state.run).usesPictures(state);
    return new Overlays(context, cell, state.theme, start, { pixelRatio, isOverPictures });
  }

  /** @type {(context: CanvasRenderingContext2D, text: string, x: number, y: number) => void} */
  #write(context, text, x, y) {
    context.font = this.font;
    context.fillStyle = this.state.theme.ink;
    context.fillText(text, x, y);
  }

  /** @param {string} text */
  #widthOf(text) {
    return Math.ceil(this.#ruler.measureText(text).width);
  }
}

/**
 * @param {LoadedState} state
 * @param {ShownTick} view
 * @param {ShownBoard} shown
 */
function captionOf({ run }, { seats, tick }, { board, future }) {
  const drawn = future?.board ?? board;
  const parts = [
    run.level === null ? run.scene.name : `${run.scene.name}, level ${run.level}`,
    hasAgent(seats) && pairing(seats),
    seats.length > 1 && `as player ${board.seat} sees it`,
    `${future ? "a future of " : ""}tick ${count(tick)}`,
    resultOn(drawn),
    `score ${scoresOn(drawn)}`,
  ];
  return parts.filter(Boolean).join(" · ");
}
