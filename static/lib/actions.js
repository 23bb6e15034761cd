/** Each action has one glyph and one colour, everywhere. */

import { h } from "./dom.js";

/** @import { Action, Cell } from "../protocol.js" */

export const ACTION_NAMES = ["NIL", "UP", "LEFT", "DOWN", "RIGHT", "USE"];
export const NIL = 0;
export const USE = 5;

const GLYPHS = ["·", "↑", "←", "↓", "→", "●"];
const ANGLES = [0, -Math.PI / 2, Math.PI, Math.PI / 2, 0];
const PATH_HEAD = 5;
const PATH_TAIL = 9;

/** @param {Action} action */
export function actionChip(action) {
  const name = ACTION_NAMES[action];
  return h(
    "span",
    { class: "action", "data-action": action, role: "img", "aria-label": name, title: name },
    GLYPHS[action],
  );
}

/**
 * A move, or a decision, as words that follow its player: "plays →", or "gives up".
 * @param {{action: Action | null, gave_up: boolean}} move
 */
export function plays({ action, gave_up }) {
  return gave_up ? ["gives up"] : ["plays ", actionChip(action ?? NIL)];
}

/** The same, after "would". @param {{action: Action | null, gave_up: boolean}} move */
export function wouldPlay({ action, gave_up }) {
  return gave_up ? ["would give up"] : ["would play ", actionChip(action ?? NIL)];
}

/**
 * @param {{action: Action | null, gave_up: boolean}} first
 * @param {{action: Action | null, gave_up: boolean}} second
 */
export function isSameMove(first, second) {
  return first.action === second.action && first.gave_up === second.gave_up;
}

/** A long path loses its middle, since paths differ at their start or at their end. @param {Action[]} path */
export function pathText(path) {
  const glyphs = path.map((action) => h("span", { "data-action": action }, GLYPHS[action]));
  const cut = path.length - PATH_HEAD - PATH_TAIL;
  if (cut > 2) glyphs.splice(PATH_HEAD, cut, h("small", { class: "muted" }, ` +${cut} `));
  return h(
    "span",
    { class: "path", role: "img", "aria-label": pathWords(path) || "start" },
    glyphs,
  );
}

/** @param {Action[]} path */
export function pathWords(path) {
  return path.map((action) => ACTION_NAMES[action]).join(" ");
}

/**
 * @param {Action[]} path
 * @param {Action[]} start
 */
export function beginsWith(path, start) {
  return start.every((action, index) => action === path[index]);
}

/**
 * False if either is missing.
 * @param {Action[] | null | undefined} first
 * @param {Action[] | null | undefined} second
 */
export function isSamePath(first, second) {
  return Boolean(first && second && first.length === second.length && beginsWith(first, second));
}

/**
 * Whether a place, which may lie between cells, is nearest to a cell.
 * @param {Cell | null | undefined} place
 * @param {Cell | null | undefined} cell
 */
export function isAt(place, cell) {
  return Boolean(
    place && cell && Math.round(place[0]) === cell[0] && Math.round(place[1]) === cell[1],
  );
}

/**
 * The glyph as strokes, which stay sharp at sizes where a font's arrows do not.
 * @param {CanvasRenderingContext2D} context
 * @param {Action} action
 * @param {{x: number, y: number, radius: number, color: string}} at
 */
export function drawGlyph(context, action, { x, y, radius, color }) {
  context.beginPath();
  if (action === NIL || action === USE) {
    context.arc(x, y, radius * (action === USE ? 0.7 : 0.3), 0, 2 * Math.PI);
    context.fillStyle = color;
    context.fill();
    return;
  }
  const [along, across] = [Math.cos(ANGLES[action]) * radius, Math.sin(ANGLES[action]) * radius];
  context.moveTo(x - along, y - across);
  context.lineTo(x + along, y + across);
  context.moveTo(x + 0.1 * along - 0.85 * across, y + 0.1 * across + 0.85 * along);
  context.lineTo(x + along, y + across);
  context.lineTo(x + 0.1 * along + 0.85 * across, y + 0.1 * across - 0.85 * along);
  context.strokeStyle = color;
  context.lineWidth = Math.max(1.2, radius * 0.36);
  context.lineCap = context.lineJoin = "round";
  context.stroke();
}
