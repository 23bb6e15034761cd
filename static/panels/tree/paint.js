/** Drawing a tree that has been laid out. */

import { drawGlyph } from "../../lib/actions.js";
import { drawCross, drawDisc, drawLabel, font } from "../../lib/canvas.js";
import { clamp, count } from "../../lib/format.js";
import { mix } from "../../lib/theme.js";
import { qualityOf, totalVisits } from "./model.js";

/** @import { Theme } from "../../lib/theme.js" */
/** @import { Linked } from "./model.js" */
/** @typedef {{x: number, y: number}} Point */
/**
 * @typedef {object} Picture
 * @property {Map<Linked, Point>} nodes Parents come before their children.
 * @property {Map<Linked, Point>} folds By parent.
 * @property {Set<string>} strong The played line, or the current iteration's.
 * @property {Set<string>} pointed
 * @property {number} smallRadius That of the nodes past the first column.
 * @property {boolean} heedsMarks
 */

const WIDEST_EDGE_REM = 1.1;

const LARGE_RADIUS_REM = 0.85;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Picture} picture
 * @param {Theme} theme
 */
export function paintTree(context, picture, theme) {
  const [root] = picture.nodes.keys();
  const most = Math.max(1, root.visits, totalVisits(root.children));
  const widthFor = (/** @type {number} */ visits) =>
    Math.max(0.8, WIDEST_EDGE_REM * theme.rem * (visits / most) ** 0.65);
  const isStrong = (/** @type {Linked} */ { key }) =>
    picture.strong.has(key) || picture.pointed.has(key);

  for (const node of picture.nodes.keys()) paintRest(context, picture, node, widthFor, theme);
  for (const [node, at] of [...picture.nodes].sort(
    ([a], [b]) => Number(isStrong(a)) - Number(isStrong(b)),
  )) {
    const from = node.above && outlet(node.above, picture, theme);
    if (!from) continue;
    const width = widthFor(node.visits);
    if (picture.strong.has(node.key)) edge(context, from, at, theme.ink, width + 2);
    context.globalAlpha = isStrong(node) ? 1 : 0.42;
    edge(context, from, at, theme.actions[node.action], width);
    context.globalAlpha = 1;
  }
  for (const [node, at] of picture.nodes) paintNode(context, picture, node, at, theme);
}

/**
 * Where a node's edges begin: a small node's, after its label.
 * @param {Linked} node
 * @param {Picture} picture
 * @param {Theme} theme
 * @returns {Point}
 */
function outlet(node, picture, theme) {
  const { x, y } = picture.nodes.get(node) ?? { x: 0, y: 0 };
  const label = node.depth > 1 ? 1.25 + 0.5 * count(node.visits).length : 0;
  return { x: x + label * theme.rem, y };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Point} from
 * @param {Point} to
 * @param {string} color
 * @param {number} width
 */
function edge(context, from, to, color, width) {
  const middle = (from.x + to.x) / 2;
  context.beginPath();
  context.moveTo(from.x, from.y);
  context.bezierCurveTo(middle, from.y, middle, to.y, to.x, to.y);
  context.strokeStyle = color;
  context.lineWidth = width;
  context.stroke();
}

/**
 * The children that have no row: as "+ 37 more" if the fold has one, and else as a short tail.
 * @param {CanvasRenderingContext2D} context
 * @param {Picture} picture
 * @param {Linked} node
 * @param {(visits: number) => number} widthFor
 * @param {Theme} theme
 */
function paintRest(context, picture, node, widthFor, theme) {
  const at = outlet(node, picture, theme);
  const hidden = node.children.filter((child) => !picture.nodes.has(child));
  if (!hidden.length && !node.folded) return;
  const visits = node.folded ? node.visits : totalVisits(hidden);
  const fold = node.folded ? undefined : picture.folds.get(node);
  const end = fold
    ? { x: fold.x - 0.5 * theme.rem, y: fold.y }
    : { x: at.x + (node.depth > 1 ? 0.9 : 2) * theme.rem, y: at.y };
  context.globalAlpha = 0.22;
  edge(context, at, end, theme.muted, widthFor(visits));
  context.globalAlpha = 1;
  if (!fold) return;
  context.font = font(theme, 0.76);
  context.textAlign = "left";
  drawLabel(context, `+ ${count(visits)} more`, {
    x: end.x + 3,
    y: end.y,
    color: theme.muted,
    rim: theme.surface,
  });
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Picture} picture
 * @param {Linked} node
 * @param {Point} at
 * @param {Theme} theme
 */
function paintNode(context, picture, node, at, theme) {
  const isLarge = node.depth <= 1;
  const radius = isLarge ? LARGE_RADIUS_REM * theme.rem : picture.smallRadius;
  const isStrong = picture.strong.has(node.key);
  if (picture.pointed.has(node.key))
    drawDisc(context, {
      ...at,
      radius: radius + 3.5,
      fill: theme.surface,
      stroke: theme.accent,
      width: 2,
    });
  if (node.above) {
    const quality = qualityOf(node);
    const fill = mix(theme["low-value"], theme["high-value"], quality);
    drawDisc(context, {
      ...at,
      radius,
      fill,
      stroke: theme.actions[node.action],
      width: isLarge ? 2.5 : 1.4,
    });
    drawGlyph(context, node.action, {
      ...at,
      radius: radius * 0.5,
      color: theme[quality > 0.5 ? "low-value" : "high-value"],
    });
  } else {
    drawDisc(context, {
      ...at,
      radius: radius * 0.6,
      fill: theme.ink,
      stroke: theme.surface,
      width: 2,
    });
  }

  const rim = theme.surface;
  context.font = font(
    theme,
    isLarge ? 1.02 : clamp((1.9 * radius) / theme.rem, 0.7, 0.9),
    isLarge || isStrong ? 700 : 500,
  );
  context.textAlign = isLarge ? "center" : "left";
  const label = isLarge
    ? { x: at.x, y: at.y - radius - 0.65 * theme.rem }
    : { x: at.x + radius + 3, y: at.y + 0.5 };
  drawLabel(context, count(node.visits), { ...label, color: theme.ink, rim });
  if (isLarge) paintEndings(context, node, { x: at.x, y: at.y + radius + 0.65 * theme.rem }, theme);
  else paintShares(context, node, at, radius + 0.6, theme);
  if (node.marked)
    paintMark(
      context,
      { x: at.x - radius * 1.25, y: at.y - radius * (isLarge ? 0.6 : 0) },
      isLarge ? radius * 0.68 : radius * 0.8,
      picture.heedsMarks,
      theme,
    );
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Linked} node
 * @param {Point} at
 * @param {Theme} theme
 */
function paintEndings(context, { wins, deaths, above }, { x, y }, theme) {
  const labels = [
    { amount: deaths, word: "lost", color: theme.bad },
    { amount: wins, word: "won", color: theme.good },
  ].filter(({ amount }) => amount);
  context.font = font(theme, 0.76, 600);
  for (const [index, { amount = 0, word, color }] of labels.entries()) {
    // Side by side under a node; the root's are stacked, to keep clear of its edges.
    const isPaired = above !== null && labels.length === 2;
    const at = above
      ? { x: x + Number(isPaired) * (4 * index - 2), y }
      : { x: x - 0.9 * theme.rem, y: y + index * theme.rem };
    context.textAlign = isPaired ? (index ? "left" : "right") : "center";
    drawLabel(context, `${count(amount)} ${word}`, { ...at, color, rim: theme.surface });
  }
}

/**
 * A small node has no room for words: its losses are an arc down its left, its wins one down its right.
 * @param {CanvasRenderingContext2D} context
 * @param {Linked} node
 * @param {Point} at
 * @param {number} radius
 * @param {Theme} theme
 */
function paintShares(context, { wins = 0, deaths = 0, visits }, { x, y }, radius, theme) {
  const top = -Math.PI / 2;
  for (const [share, color] of /** @type {const} */ ([
    [-deaths / visits, theme.bad],
    [wins / visits, theme.good],
  ])) {
    if (!share) continue;
    context.beginPath();
    context.arc(x, y, radius, top, top + 2 * Math.PI * share, share < 0);
    context.strokeStyle = color;
    context.lineWidth = 2;
    context.stroke();
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Point} at
 * @param {number} radius
 * @param {boolean} isHeeded
 * @param {Theme} theme
 */
function paintMark(context, at, radius, isHeeded, theme) {
  drawDisc(context, {
    ...at,
    radius,
    fill: isHeeded ? theme.bad : theme.surface,
    stroke: isHeeded ? theme.surface : theme.bad,
    width: 1.4,
  });
  drawCross(context, {
    ...at,
    radius: radius * 0.38,
    color: isHeeded ? theme.surface : theme.bad,
    width: radius * 0.26,
  });
}
