/** A mistake on the board: the move played and the better one, with their routes and their legend. */

import { actionChip, drawGlyph } from "../lib/actions.js";
import { drawDisc } from "../lib/canvas.js";
import { button, h } from "../lib/dom.js";
import { canSteer } from "../selectors.js";
import { playBetter } from "./reviewing.js";

/** @import { Overlays } from "../board/overlays.js" */
/** @import { Action, Mistake } from "../protocol.js" */
/** @import { App } from "../types.js" */

/** Where each action's sign stands, in cells from the avatar's middle. NIL and USE take corners. */
const SIGN_PLACES = [
  [-0.6, -0.6],
  [0, -0.72],
  [-0.72, 0],
  [0, 0.72],
  [0.72, 0],
  [0.6, -0.6],
];

/**
 * The dashes go on top, so that both show where the two share a way.
 * @param {Overlays} overlays
 * @param {Mistake} mistake
 */
export function drawRoutes(overlays, { played, better }) {
  overlays.route(better.route, overlays.theme.good);
  overlays.route(played.route, overlays.theme.bad, { dashed: true });
}

/**
 * A move may lead nowhere, as into a wall, so each also gets a sign beside the avatar.
 * @param {Overlays} overlays
 * @param {Mistake} mistake
 */
export function drawMoves(overlays, { played, better }) {
  drawSign(overlays, better.action, true);
  drawSign(overlays, played.action, false);
}

/**
 * @param {Overlays} overlays
 * @param {Action} action
 * @param {boolean} isBetter
 */
function drawSign(overlays, action, isBetter) {
  const { context, theme, start, cell } = overlays;
  const radius = Math.min(Math.max(0.3 * cell, 0.6 * theme.rem), 1.1 * theme.rem);
  const reach = Math.max(cell, 3 * radius); // On a large level, the signs outgrow the cells.
  const [x, y] = overlays.centre(start).map((at, axis) => at + reach * SIGN_PLACES[action][axis]);
  drawDisc(context, { x, y, radius: radius + 2, fill: theme.surface });
  if (isBetter) drawDisc(context, { x, y, radius, fill: theme.good });
  else {
    context.setLineDash([2, 4]);
    drawDisc(context, { x, y, radius, stroke: theme.bad, width: 2 });
    context.setLineDash([]);
  }
  const color = isBetter ? theme.surface : theme.bad;
  drawGlyph(context, action, { x, y, radius: 0.52 * radius, color });
}

/** A piece of the line that the board draws for it. @param {"played" | "better"} which */
export function routeSample(which) {
  return h("i", { class: `route-sample ${which}` });
}

/**
 * @param {App} app
 * @param {Mistake} mistake
 */
export function mistakeLegend(app, mistake) {
  return [
    h("span", {}, routeSample("played"), " played ", actionChip(mistake.played.action)),
    h("span", {}, routeSample("better"), " better ", actionChip(mistake.better.action)),
    canSteer(app.state) &&
      button("Play the better move", () => playBetter(app, mistake), {
        title: "On a new branch. This one stays.",
      }),
  ];
}
