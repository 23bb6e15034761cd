/** The chance of winning, as a band along the timeline. */

import { drawDisc, drawLine, font } from "../lib/canvas.js";
import { scale } from "../lib/chart.js";
import { mix } from "../lib/theme.js";

/** @import { Theme } from "../lib/theme.js" */
/** @import { Chance } from "../protocol.js" */
/** @import { State } from "../types.js" */
/** @typedef {"proof" | "lost" | "estimate" | "unknown"} Kind */
/** @typedef {{kind: Kind, chances: Chance[]}} Stretch */
/** @typedef {{top: number, bottom: number, toX: (tick: number) => number}} Band */

/** Each kind's words, and a chance to draw beside them. @type {Record<Kind, [string, number | null]>} */
const KEY = {
  proof: ["proof", 1],
  estimate: ["estimate", 0.7],
  lost: ["proved lost", 0],
  unknown: ["cannot tell", null],
};
const HATCH_GAP = 5; // Pixels.

/**
 * Those of the positions that the branch in view goes through.
 * @param {State} state
 */
export function chancesInView({ review }) {
  return review?.content.chances.filter(({ tick }) => tick <= review.shared_ticks) ?? [];
}

/**
 * Between two judged ticks, no more is claimed than is known at both.
 * @param {Chance} from
 * @param {Chance} to
 * @returns {Kind}
 */
function kindBetween(from, to) {
  if (from.chance === null || to.chance === null) return "unknown";
  if (!from.is_proved || !to.is_proved) return "estimate";
  return from.chance || to.chance ? "proof" : "lost";
}

/** @param {Chance[]} chances */
export function stretchesOf(chances) {
  /** @type {Stretch[]} */
  const stretches = [];
  for (const [index, to] of chances.slice(1).entries()) {
    const [kind, last] = [kindBetween(chances[index], to), stretches.at(-1)];
    if (last?.kind === kind) last.chances.push(to);
    else stretches.push({ kind, chances: [chances[index], to] });
  }
  return stretches;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Chance[]} chances
 * @param {Band} band
 * @param {Theme} theme
 */
export function drawChances(context, chances, band, theme) {
  for (const stretch of stretchesOf(chances)) drawStretch(context, stretch, band, theme);
  // One that is known, between two that are not, has no stretch of its own.
  const isKnown = (/** @type {number} */ index) => typeof chances[index]?.chance === "number";
  for (const [index, { tick, chance, is_proved }] of chances.entries()) {
    if (chance === null || isKnown(index - 1) || isKnown(index + 1)) continue;
    const [x, y] = [band.toX(tick), scale([0, 1], band.bottom, band.top)(chance)];
    const stroke = is_proved && !chance ? theme.bad : theme.good;
    drawDisc(context, { x, y, radius: 2.5, fill: is_proved ? stroke : theme.surface, stroke });
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Stretch} stretch
 * @param {Band} band
 * @param {Theme} theme
 */
function drawStretch(context, { kind, chances }, { top, bottom, toX }, theme) {
  const toY = scale([0, 1], bottom, top);
  const [left, right] = [chances[0], chances[chances.length - 1]].map(({ tick }) => toX(tick));
  context.save();
  context.lineCap = "butt";
  context.beginPath();
  if (kind === "unknown") {
    context.rect(left, top, right - left, bottom - top);
    context.clip();
    const [slant, color] = [bottom - top, mix(theme.page, theme.muted, 0.45)];
    for (let x = left - slant; x < right; x += HATCH_GAP)
      drawLine(context, [x, bottom, x + slant, top], color, 1);
  } else if (kind === "lost") {
    context.fillStyle = theme.bad;
    context.fillRect(left, bottom - 3, right - left, 4);
  } else {
    const outline = new Path2D();
    for (const { tick, chance } of chances) outline.lineTo(toX(tick), toY(chance ?? 0));
    const area = new Path2D(outline);
    area.lineTo(right, bottom);
    area.lineTo(left, bottom);
    context.fillStyle = mix(theme.page, theme.good, kind === "proof" ? 0.6 : 0.27);
    context.fill(area);
    context.setLineDash(kind === "proof" ? [] : [3, 2]);
    context.strokeStyle = theme.good;
    context.lineWidth = 1.5;
    context.stroke(outline);
  }
  context.restore();
}

/**
 * The key to the kinds that are drawn, in the first room above the band that it fits.
 * @param {CanvasRenderingContext2D} context
 * @param {Chance[]} chances
 * @param {{rooms: number[][], y: number}} row Each room is from one x to another.
 * @param {Theme} theme
 */
export function drawKey(context, chances, { rooms, y }, theme) {
  const drawn = new Set(stretchesOf(chances).map(({ kind }) => kind));
  const kinds = /** @type {Kind[]} */ (Object.keys(KEY)).filter((kind) => drawn.has(kind));
  const [sample, gap, half] = [1.1, 0.3, 0.27].map((size) => size * theme.rem);
  context.font = font(theme, 0.8);
  context.textAlign = "left";
  const widthOf = (/** @type {string} */ text) => context.measureText(text).width + 2 * gap;
  const [title, score] = ["Chance of winning:", "━ score"];
  const texts = [title, ...kinds.map((kind) => KEY[kind][0]), score];
  const width = texts.reduce((sum, text) => sum + widthOf(text), kinds.length * (sample + gap));
  let x = rooms.find(([from, to]) => to - from >= width)?.[0];
  if (x === undefined) return;

  for (const [index, text] of texts.entries()) {
    const kind = kinds[index - 1];
    if (kind) {
      const ends = [x, x + sample].map((tick) => ({ tick, chance: KEY[kind][1] }));
      const band = { top: y - half, bottom: y + half, toX: (/** @type {number} */ at) => at };
      drawStretch(context, { kind, chances: ends }, band, theme);
      x += sample + gap;
    }
    context.fillStyle = text === score ? theme.accent : theme.muted;
    context.fillText(text, x, y);
    x += widthOf(text);
  }
}
