/** Draws sprites by copying cached tiles, so that paths are traced once and not every frame. */

import { SvgContext } from "../lib/svg-context.js";
import { GLYPHS } from "./glyphs/index.js";
import { GRID } from "./glyphs/parts.js";
import { isSurface, SURFACES } from "./glyphs/surfaces.js";
import { paintGlyph } from "./paint-glyph.js";
import { paintSurface } from "./paint-surface.js";
import { glyphInks } from "./palette.js";

/** @import { Look } from "./looks.js" */
/** @import { Theme } from "./palette.js" */
/** @import { Pen } from "./paint-parts.js" */

/**
 * @typedef {object} Sprite
 * @property {number} x   in canvas pixels, as are the next three
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {readonly number[]} [facing]   [dx, dy], or [0, 0] for none
 * @property {number} [joins]   neighbours of the same type: 1 left, 2 right, 4 up, 8 down
 */

/**
 * All that a tile depends on besides its look.
 * @typedef {object} TileSpec
 * @property {number} width
 * @property {number} height
 * @property {number} margin        pixels added on every side
 * @property {number | null} step   the heading, in steps clockwise from right
 * @property {number} joins
 * @property {Theme} theme
 */

const HEADING_STEPS = 48;
const STEP_ANGLE = (2 * Math.PI) / HEADING_STEPS;

/** The avatar's token reaches beyond its cell by up to this share of it. */
const TOKEN_OVERHANG = 0.27;

const MAX_TILES = 2048;
const MAX_PIXELS = 16_000_000;

/** @type {Map<string, ImageBitmap>} */
const tiles = new Map();
let cachedPixels = 0;

/** @type {WeakMap<Look, number>} */
const lookIds = new WeakMap();
let nextLookId = 0;

/**
 * Draws one sprite, leaving the context's state as it was. Its `globalAlpha` applies.
 * @param {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} context
 * @param {Look} look   must not be changed once drawn, since its tiles are kept
 * @param {Sprite} sprite
 * @param {Theme} theme
 */
export function drawSprite(context, look, sprite, theme) {
  if (!(sprite.width > 0 && sprite.height > 0)) return;
  const width = Math.ceil(sprite.width);
  const height = Math.ceil(sprite.height);
  const margin = look.avatar ? Math.ceil(Math.max(width, height) * TOKEN_OVERHANG) : 0;
  const step = headingStep(look, sprite.facing);
  const joins = isSurface(look.motif) && !look.backdrop ? (sprite.joins ?? 0) : 0;

  const spec = { width, height, margin, step, joins, theme };
  const box = {
    x: sprite.x - margin,
    y: sprite.y - margin,
    width: sprite.width + 2 * margin,
    height: sprite.height + 2 * margin,
  };
  if (context instanceof SvgContext) {
    const pen = /** @type {Pen} */ (context);
    context.drawTile(keyOf(look, spec), box, () => paintTile(pen, look, spec));
  } else context.drawImage(tileFor(look, spec), box.x, box.y, box.width, box.height);
}

/** @type {(look: Look, facing: Sprite["facing"]) => number | null} */
function headingStep(look, facing) {
  if (!facing || look.steady || isSurface(look.motif)) return null;
  const [dx, dy] = facing;
  return dx || dy ? Math.round(Math.atan2(dy, dx) / STEP_ANGLE) : null;
}

/** @type {(look: Look, spec: TileSpec) => string} */
function keyOf(look, { width, height, step, joins, theme }) {
  if (!lookIds.has(look)) lookIds.set(look, nextLookId++);
  return `${lookIds.get(look)} ${width} ${height} ${step} ${joins} ${theme}`;
}

/** @type {(look: Look, spec: TileSpec) => ImageBitmap} */
function tileFor(look, spec) {
  const key = keyOf(look, spec);
  const cached = tiles.get(key);
  if (cached) return cached;

  const tile = renderTile(look, spec);
  tiles.set(key, tile);
  cachedPixels += tile.width * tile.height;
  evictOldest();
  return tile;
}

/** Tiles go stale together, at a resize or a new game, so age is as good a guide as use. */
function evictOldest() {
  for (const [key, tile] of tiles) {
    if (tiles.size <= MAX_TILES && cachedPixels <= MAX_PIXELS) return;
    tiles.delete(key);
    cachedPixels -= tile.width * tile.height;
  }
}

/** @type {(look: Look, spec: TileSpec) => ImageBitmap} */
function renderTile(look, spec) {
  const tile = new OffscreenCanvas(spec.width + 2 * spec.margin, spec.height + 2 * spec.margin);
  paintTile(/** @type {Pen} */ (tile.getContext("2d")), look, spec);
  return tile.transferToImageBitmap();
}

/** @type {(pen: Pen, look: Look, spec: TileSpec) => void} */
function paintTile(pen, look, { width, height, margin, step, joins, theme }) {
  pen.translate(margin, margin);
  pen.scale(width / GRID, height / GRID);
  pen.lineCap = "round";
  pen.lineJoin = "round";

  if (isSurface(look.motif)) {
    paintSurface(pen, SURFACES[look.motif], look, joins, theme);
  } else {
    paintGlyph(pen, GLYPHS[look.motif], look, step === null ? null : step * STEP_ANGLE, theme);
  }
  if (look.faint) fade(pen, look, theme);
}

/**
 * Turns a finished tile into a ghost. Fading it whole keeps overlapping parts from showing through.
 * @type {(pen: Pen, look: Look, theme: Theme) => void}
 */
function fade(pen, look, theme) {
  pen.globalCompositeOperation = "destination-in";
  pen.globalAlpha = look.avatar ? 0.6 : 0.22;
  pen.fillRect(-GRID, -GRID, 3 * GRID, 3 * GRID);

  pen.globalCompositeOperation = "source-over";
  pen.globalAlpha = look.backdrop ? 0.15 : 0.45;
  pen.strokeStyle = glyphInks(look.tint, theme)[theme === "dark" ? "light" : "outline"];
  pen.lineWidth = 0.8;
  pen.setLineDash([2, 2.4]);
  pen.beginPath();
  pen.roundRect(1.5, 1.5, GRID - 3, GRID - 3, 4);
  pen.stroke();
}
