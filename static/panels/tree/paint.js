/** Drawing a tree that has been laid out. */

import { drawGlyph } from "../../lib/actions.js";
import { drawCross, drawDisc, font } from "../../lib/canvas.js";
import { clamp, count } from "../../lib/format.js";
import { mix } from "../../lib/theme.js";
import { paintLabels } from "./labels.js";
import { qualityOf, totalVisits } from "./model.js";
import { paintReply, shownReply } from "./replies.js";

/** @import { Theme } from "../../lib/theme.js" */
/** @import { Signs } from "./key.js" */
/** @import { Label } from "./labels.js" */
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
 * @property {boolean} predictsReplies
 */
/** @typedef {Picture & {firstSpacing: number}} FittedPicture With the first column's tightest spacing. */

const WIDEST_EDGE_REM = 1.1;

const LARGE_RADIUS_REM = 0.85;

const REPLY_RADIUS_REM = 0.6;

/** The height that a node needs to have its visits above it and its endings below. */
const CAPTIONED_HEIGHT_REM = 3.9;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Picture} placed
 * @param {Theme} theme
 * @returns {Signs} Which of them are now on the canvas.
 */
export function paintTree(context, placed, theme) {
  const [root] = placed.nodes.keys();
  const ys = root.children.flatMap((child) => placed.nodes.get(child)?.y ?? []);
  const firstSpacing = Math.min(...ys.slice(1).map((y, index) => Math.abs(y - ys[index])));
  const picture = { ...placed, firstSpacing };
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

  const { clientWidth, clientHeight } = context.canvas;
  const isInView = (/** @type {Point} */ { x, y }) =>
    x >= 0 && x <= clientWidth && y >= 0 && y <= clientHeight;
  let hasReply = false;
  for (const node of picture.nodes.keys()) {
    const reply = shownReply(node, picture.predictsReplies, isStrong(node));
    if (reply === null) continue;
    const place = replyPlace(node, picture, theme);
    paintReply(context, reply, place, theme);
    hasReply ||= isInView(place);
  }
  const labels = [...picture.nodes].flatMap(([node, at]) => nodeLabels(picture, node, at, theme));
  const folds = [...picture.nodes.keys()].flatMap((node) => foldLabels(picture, node, theme));
  const written = paintLabels(context, [...labels, ...folds], theme.surface);

  const inView = [...picture.nodes].flatMap(([node, at]) => (isInView(at) ? [node] : []));
  const withArcs = inView.filter((node) => !isCaptioned(node, picture, theme));
  return {
    lost: withArcs.some(({ deaths }) => deaths),
    won: withArcs.some(({ wins }) => wins),
    marks: inView.some(({ marked }) => marked),
    replies: hasReply && picture.predictsReplies,
    randomReplies: hasReply && !picture.predictsReplies,
    folds: folds.some((label) => written.includes(label)),
  };
}

/**
 * Whether a node has words above and below it. The others have their visits beside them.
 * @param {Linked} node
 * @param {FittedPicture} picture
 * @param {Theme} theme
 */
function isCaptioned({ depth }, { firstSpacing }, { rem }) {
  return depth === 0 || (depth === 1 && firstSpacing >= CAPTIONED_HEIGHT_REM * rem);
}

/**
 * @param {Linked} node
 * @param {FittedPicture} picture
 * @param {Theme} theme
 */
function radiusOf({ depth }, { firstSpacing, smallRadius }, { rem }) {
  return depth > 1 ? smallRadius : clamp(0.42 * firstSpacing, smallRadius, LARGE_RADIUS_REM * rem);
}

/**
 * Where a node's edges begin: after its label, if that is beside it.
 * @param {Linked} node
 * @param {FittedPicture} picture
 * @param {Theme} theme
 * @returns {Point}
 */
function outlet(node, picture, theme) {
  const { x, y } = picture.nodes.get(node) ?? { x: 0, y: 0 };
  if (isCaptioned(node, picture, theme)) return { x, y };
  const digits = count(node.visits).length;
  const label = node.depth > 1 ? 1.25 + 0.5 * digits : 1.6 + 0.7 * digits;
  return { x: x + label * theme.rem, y };
}

/**
 * Where the node's edges part, since the opponent moves in the same tick as its children.
 * @param {Linked} node
 * @param {FittedPicture} picture
 * @param {Theme} theme
 */
function replyPlace(node, picture, theme) {
  const { x, y } = outlet(node, picture, theme);
  const nodeRadius = radiusOf(node, picture, theme);
  const radius = Math.min(nodeRadius, REPLY_RADIUS_REM * theme.rem);
  const clearance = 0.25 * theme.rem + (isCaptioned(node, picture, theme) ? nodeRadius : 0);
  return { x: x + clearance + radius, y, radius };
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
 * The children that have no row: as an edge to "+ 37 more" if the fold has one, and else as a short tail.
 * @param {CanvasRenderingContext2D} context
 * @param {FittedPicture} picture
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
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {FittedPicture} picture
 * @param {Linked} node
 * @param {Point} at
 * @param {Theme} theme
 */
function paintNode(context, picture, node, at, theme) {
  const isLarge = node.depth <= 1;
  const radius = radiusOf(node, picture, theme);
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

  if (!isCaptioned(node, picture, theme)) paintShares(context, node, at, radius + 0.6, theme);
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
 * @param {FittedPicture} picture
 * @param {Linked} node
 * @param {Point} at
 * @param {Theme} theme
 * @returns {Label[]}
 */
function nodeLabels(picture, node, { x, y }, theme) {
  const isLarge = node.depth <= 1;
  const isStrong = picture.strong.has(node.key);
  const radius = radiusOf(node, picture, theme);
  const size = isLarge ? 1.02 : clamp((1.9 * radius) / theme.rem, 0.7, 0.9);
  const isWanted = isLarge || isStrong || picture.pointed.has(node.key);
  const visits = {
    text: count(node.visits),
    font: font(theme, size, isLarge || isStrong ? 700 : 500),
    color: theme.ink,
    importance: isWanted ? Number.MAX_VALUE : node.visits,
  };
  if (!isCaptioned(node, picture, theme))
    return [{ ...visits, x: x + radius + 3, y: y + 0.5, align: "left" }];
  const reach = radius + 0.65 * theme.rem;
  return [
    { ...visits, x, y: y - reach, align: "center" },
    ...endingLabels(node, { x, y: y + reach }, theme),
  ];
}

/**
 * @param {Linked} node
 * @param {Point} at
 * @param {Theme} theme
 * @returns {Label[]}
 */
function endingLabels({ wins, deaths, above }, { x, y }, theme) {
  const endings = [
    { amount: deaths, word: "lost", color: theme.bad },
    { amount: wins, word: "won", color: theme.good },
  ].filter(({ amount }) => amount);
  return endings.map(({ amount = 0, word, color }, index) => {
    const text = `${count(amount)} ${word}`;
    const label = { text, color, font: font(theme, 0.76, 600), importance: Number.MAX_VALUE };
    // The root's are stacked, to keep clear of its edges. Other nodes have them side by side.
    if (!above)
      return { ...label, x: x - 2.9 * theme.rem, y: y + index * theme.rem, align: "left" };
    if (endings.length === 1) return { ...label, x, y, align: "center" };
    return { ...label, x: x + (index ? 3 : -3), y, align: index ? "left" : "right" };
  });
}

/**
 * @param {FittedPicture} picture
 * @param {Linked} node
 * @param {Theme} theme
 * @returns {Label[]}
 */
function foldLabels(picture, node, theme) {
  const fold = picture.folds.get(node);
  const hidden = node.children.filter((child) => !picture.nodes.has(child));
  if (!fold || node.folded || !hidden.length) return [];
  return [
    {
      text: `+ ${count(totalVisits(hidden))} more`,
      x: fold.x - 0.5 * theme.rem + 3,
      y: fold.y,
      align: "left",
      font: font(theme, 0.76),
      color: theme.muted,
      importance: 0,
    },
  ];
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
