/** A small line chart. Each line is labelled at its end, so that none needs a legend. */

import { drawGlyph } from "./actions.js";
import { drawDisc, drawLine, font, onResize, strokeThrough, surfaceOf } from "./canvas.js";
import { h } from "./dom.js";
import { areHuge, clamp, count, figure } from "./format.js";

/** @import { Theme } from "./theme.js" */
/** @typedef {{points: [x: number, y: number | null][], color: string, label?: string, action?: number, dashed?: boolean}} Series */
/**
 * @typedef {object} Plot
 * @property {string} title
 * @property {Series[]} series
 * @property {number | null} [cursor] The x that the rest of the page shows.
 * @property {number[]} [events]
 * @property {boolean} [isComparison] Whether it shows the values that an agent chooses by.
 */

const MARGIN = { left: 3.4, right: 2.8, top: 0.5, bottom: 1.4 }; // In rem.
const LABEL_GAP = 6; // In pixels.

export class Chart {
  #canvas = h("canvas", { role: "img" });
  #caption = h("span");
  /** A control may be added to it. */
  heading = h("figcaption", {}, this.#caption);
  element = h(
    "figure",
    { class: "chart" },
    this.heading,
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
  #draw({ series, cursor = null, events = [], isComparison = false }, theme) {
    const { context, width, height } = surfaceOf(this.#canvas);
    const lines = series.map(
      (line) => /** @type {[number, number][]} */ (line.points.filter(([, y]) => y !== null)),
    );
    const [xs, ys] = [0, 1].map((axis) => extent(lines.flat().map((point) => point[axis])));
    if (!xs || !ys) return;
    context.font = font(theme, 0.8);
    const yLabels = isComparison && areHuge(ys) ? ["lowest", "highest"] : ys.map(figure);
    const widest = Math.max(...yLabels.map((label) => context.measureText(label).width));
    const left = Math.max(MARGIN.left * theme.rem, widest + LABEL_GAP);
    const top = MARGIN.top * theme.rem;
    const [right, bottom] = [width - MARGIN.right * theme.rem, height - MARGIN.bottom * theme.rem];
    const toX = scale(xs, left, right);
    const toY = scale(ys, bottom, top);
    this.#xAt = (pixel) =>
      Math.round(Math.max(xs[0], Math.min(xs[1], scale([left, right], ...xs)(pixel))));

    context.fillStyle = theme.muted;
    context.textAlign = "right";
    for (const y of new Set(ys)) {
      drawLine(context, [left, toY(y), right, toY(y)], theme.line, 1);
      context.fillText(yLabels[ys.lastIndexOf(y)], left - LABEL_GAP, toY(y));
    }
    labelXAxis(context, { xs, cursor, toX, y: height - 0.5 * theme.rem }, theme);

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
    // In ink, as on the timeline. No series has that colour.
    if (cursor !== null)
      drawLine(context, [toX(cursor), top, toX(cursor), bottom + 3], theme.ink, 1);

    const ends = series.flatMap((line, index) =>
      line.label || line.action !== undefined
        ? lines[index].slice(-1).map(([, y]) => ({ line, y: toY(y) }))
        : [],
    );
    labelEnds(context, ends, { x: right + LABEL_GAP, bottom }, theme);
  }
}

/**
 * The cursor says what it is, for a reader of the saved picture. An end gives way to it.
 * @param {CanvasRenderingContext2D} context
 * @param {{xs: number[], cursor: number | null, toX: (x: number) => number, y: number}} axis
 * @param {Theme} theme
 */
function labelXAxis(context, { xs, cursor, toX, y }, theme) {
  const labels = xs.map((x) => ({ x, text: count(x), color: theme.muted }));
  if (cursor !== null)
    labels.unshift({ x: cursor, text: `now: ${count(cursor)}`, color: theme.ink });
  /** @type {[number, number][]} */
  const taken = [];
  context.textAlign = "left";
  for (const { x, text, color } of labels) {
    const { width } = context.measureText(text);
    const start = clamp(toX(x) - width / 2, 0, context.canvas.clientWidth - width);
    if (taken.some(([from, to]) => start < to && from < start + width)) continue;
    taken.push([start - LABEL_GAP, start + width + LABEL_GAP]);
    context.fillStyle = color;
    context.fillText(text, start, y);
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
 * The runs of points that have a number, so that no line is drawn across those that have none.
 * @param {[number, number | null][]} points
 */
export function stretchesOf(points) {
  /** @type {[number, number][][]} */
  const stretches = [];
  for (const [index, [x, y]] of points.entries()) {
    if (y === null) continue;
    if ((points[index - 1]?.[1] ?? null) === null) stretches.push([]);
    stretches.at(-1)?.push([x, y]);
  }
  return stretches;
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
