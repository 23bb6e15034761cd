/** The opponent's move at a node. It is a square, where the agent's own moves are discs. */

import { drawGlyph } from "../../lib/actions.js";
import { font } from "../../lib/canvas.js";

/** @import { Theme } from "../../lib/theme.js" */
/** @import { Action } from "../../protocol.js" */
/** @import { Linked } from "./model.js" */

/**
 * Random replies get one sign, at the root. A likeliest one is shown near the root and along a
 * strong line, and only if it is ahead of the next.
 * @param {Linked} node
 * @param {boolean} isPrediction
 * @param {boolean} isStrong
 * @returns {Action | "random" | null}
 */
export function shownReply({ replies, depth }, isPrediction, isStrong) {
  if (!replies) return null;
  if (!isPrediction) return depth === 0 ? "random" : null;
  const [first, second] = replies;
  const isAhead = first.visits > (second?.visits ?? 0);
  return isAhead && (depth <= 1 || (isStrong && first.visits > 1)) ? first.action : null;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Action | "random"} reply
 * @param {{x: number, y: number, radius: number}} at
 * @param {Theme} theme
 */
export function paintReply(context, reply, { x, y, radius }, theme) {
  context.beginPath();
  context.rect(x - radius, y - radius, 2 * radius, 2 * radius);
  context.fillStyle = theme.surface;
  context.fill();
  context.strokeStyle = theme.ink;
  context.lineWidth = 1.5;
  context.stroke();
  if (reply !== "random") {
    drawGlyph(context, reply, { x, y, radius: radius * 0.6, color: theme.ink });
    return;
  }
  context.font = font(theme, (1.6 * radius) / theme.rem, 700);
  context.textAlign = "center";
  context.fillStyle = theme.ink;
  context.fillText("?", x, y + 1);
}
