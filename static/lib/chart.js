/** A small line chart. Each line is labelled at its end, so that none needs a legend. */

import { drawGlyph } from "./actions.js";
import { drawDisc, drawLine, font, onResize, strokeThrough, surfaceOf } from "./canvas.js";
import { h } from "./dom.js";
import { count, figure } from "./format.js";

/** @import { Theme } from "./theme.js" */
/** @typedef {{points: [x: number, y: number | null][], color: string, label?: string, action?: number, dashed?: boolean}} Series */
/** @typedef {{title: string, series: Series[], cursor?: number | null, events?: number[]}} Plot */

const MARGIN = { left: 3.4, right: 2.8, top: 0.5, bottom: 1.2 }; // In rem.

export class Chart {
  #canvas = h("canvas", { role: "img" });
  #caption = h("figcaption");
  element = h(
    "figure",
    { class: "chart" },
    this.#caption,
    h("div", { class: "frame" }, this.#canvas),
  );
  /** @type {() => void} */
  #redraw = () => {};
  /** @type {(pixel: number) => number} */
  #xAt = () => 0;

  /** @param {(x: number) => void} onPick */
  constructor(onPick) {
    onResize(this.#canvas, () => this.#redraw());
    this.#canvas.addEventListener("click", (event) => onPick(this.#xAt(event.offsetX)));
  }

  /**
   * @param {Plot} plot
   * @param {Theme} theme
   */
  show(plot, theme) {
    this.#caption.textContent = this.#canvas.ariaLabel = plot.title;
    this.#redraw = () => this.#draw(plot, theme);
    this.#redraw();
  }

  /**
   * @param {Plot} plot
   * @param {Theme} theme
   */
  #draw({ series, cursor = null, events = [] }, theme) {
    const { context, width, height } = surfaceOf(this.#canvas);
    const lines = series.map(
      (line) => /** @type {[number, number][]} */ (line.points.filter(([, y]) => y !== null)),
    );
    const [xs, ys] = [0, 1].map((axis) => extent(lines.flat().map((point) => point[axis])));
    if (!xs || !ys) return;
    const [left, top] = [MARGIN.left * theme.rem, MARGIN.top * theme.rem];
    const [right, bottom] = [width - MARGIN.right * theme.rem, height - MARGIN.bottom * theme.rem];
    const toX = scale(xs, left, right);
    const toY = scale(ys, bottom, top);
    this.#xAt = (pixel) =>
      Math.round(Math.max(xs[0], Math.min(xs[1], scale([left, right], ...xs)(pixel))));

    context.font = font(theme, 0.8);
    context.fillStyle = theme.muted;
    context.textAlign = "right";
    for (const y of new Set(ys)) {
      drawLine(context, [left, toY(y), right, toY(y)], theme.line, 1);
      context.fillText(figure(y), left - 5, toY(y));
    }
    context.textAlign = "center";
    for (const x of new Set(xs)) context.fillText(count(x), toX(x), height - 0.45 * theme.rem);

    context.setLineDash([2, 3]);
    for (const x of events) drawLine(context, [toX(x), top, toX(x), bottom], theme.muted, 1);
    for (const [index, { color, dashed }] of series.entries()) {
      context.setLineDash(dashed ? [4, 4] : []);
      const points = lines[index].map(([x, y]) => [toX(x), toY(y)]);
      strokeThrough(context, points, color, 1.8);
      if (points.length === 1)
        drawDisc(context, { x: points[0][0], y: points[0][1], radius: 2.5, fill: color });
    }
    context.setLineDash([]);
    if (cursor !== null)
      drawLine(context, [toX(cursor), top, toX(cursor), bottom], theme.accent, 1.5);

    const ends = series.flatMap((line, index) =>
      lines[index].slice(-1).map(([, y]) => ({ line, y: toY(y) })),
    );
    labelEnds(context, ends, { x: right + 6, bottom }, theme);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {{line: Series, y: number}[]} ends
 * @param {{x: number, bottom: number}} edge
 * @param {Theme} theme
 */
function labelEnds(context, ends, { x, bottom }, theme) {
  const gap = 0.85 * theme.rem;
  let taken = -Infinity;
  context.textAlign = "left";
  for (const [rank, { line, y }] of ends.toSorted((a, b) => a.y - b.y).entries()) {
    taken = Math.min(Math.max(y, taken + gap), bottom - (ends.length - 1 - rank) * gap);
    context.fillStyle = line.color;
    if (line.action === undefined) context.fillText(line.label ?? "", x, taken);
    else
      drawGlyph(context, line.action, {
        x: x + 5,
        y: taken,
        radius: 0.32 * theme.rem,
        color: line.color,
      });
  }
}

/**
 * @param {number[]} values
 * @returns {[number, number] | null}
 */
export function extent(values) {
  return values.length ? [Math.min(...values), Math.max(...values)] : null;
}

/**
 * A linear map. A domain of one value maps to the middle.
 * @param {[number, number]} domain
 * @param {number} start
 * @param {number} end
 * @returns {(value: number) => number}
 */
export function scale([low, high], start, end) {
  return (value) => start + (end - start) * (high > low ? (value - low) / (high - low) : 0.5);
}
