/** The words on a tree. Where two would overprint the more important stays, and zooming in shows the other. */

import { drawLabel } from "../../lib/canvas.js";

/** @typedef {{text: string, x: number, y: number, align: CanvasTextAlign, font: string, color: string, importance: number}} Label */
/** @typedef {{left: number, right: number, top: number, bottom: number}} Box */

const WORD_GAP = 2; // Pixels to keep clear on each side.

/**
 * One that would run off the canvas is left out too, since half a number reads as another number.
 * @param {CanvasRenderingContext2D} context
 * @param {Label[]} labels
 * @param {string} rim
 * @returns {Label[]} Those that were written.
 */
export function paintLabels(context, labels, rim) {
  const { clientWidth: width, clientHeight: height } = context.canvas;
  /** @type {Box[]} */
  const taken = [];
  const written = [];
  for (const label of labels.toSorted((a, b) => b.importance - a.importance)) {
    if (label.y < 0 || label.y > height) continue;
    context.font = label.font;
    context.textAlign = label.align;
    const box = boxOf(context, label);
    const isWhole = box.left >= 0 && box.right <= width && box.top >= 0 && box.bottom <= height;
    if (!isWhole || taken.some((other) => overlap(box, other))) continue;
    taken.push(box);
    written.push(label);
    drawLabel(context, label.text, { ...label, rim });
  }
  return written;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Label} label
 * @returns {Box}
 */
function boxOf(context, { text, x, y }) {
  const ink = context.measureText(text);
  return {
    left: x - ink.actualBoundingBoxLeft - WORD_GAP,
    right: x + ink.actualBoundingBoxRight + WORD_GAP,
    top: y - ink.actualBoundingBoxAscent,
    bottom: y + ink.actualBoundingBoxDescent,
  };
}

/**
 * @param {Box} a
 * @param {Box} b
 */
function overlap(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}
