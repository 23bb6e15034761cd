/** Paints one cell of a surface, with edges only where no cell of the same type adjoins it. */

import { pathOf, roundRectData } from "../lib/paths.js";
import { GRID } from "./glyphs/parts.js";
import { inset, paintMark, paintParts } from "./paint-parts.js";
import { surfaceInks } from "./palette.js";

/** @import { Surface } from "./glyphs/surfaces.js" */

const JOIN = { left: 1, right: 2, up: 4, down: 8 };

/** Joined sides run on past the tile, so that no soft edge pixel shows as a seam. */
const OVERRUN = 6;

/** Corner radius, the gap left above and below, and the height of the shaded front face. */
const PROFILES = {
  floor: { radius: 0, gap: 0, front: 0 },
  terrain: { radius: 3, gap: 0, front: 0 },
  wall: { radius: 4, gap: 0, front: 3.5 },
  raft: { radius: 6, gap: 4, front: 3 },
};

/**
 * @param {import("./paint-parts.js").Pen} pen
 * @param {Surface} surface
 * @param {import("./looks.js").Look} look
 * @param {number} joins   a mask of JOIN bits
 * @param {import("./palette.js").Theme} theme
 */
export function paintSurface(pen, { kind, texture }, look, joins, theme) {
  const inks = surfaceInks(look.tint, kind, theme);
  const profile = PROFILES[kind];
  // Logs in neighbouring lanes drift apart, so they join only end to end.
  const sides = kind === "raft" ? joins & (JOIN.left | JOIN.right) : joins;

  pen.save();
  if (profile.front > 0) {
    pen.fillStyle = inks.outline;
    pen.fill(footprint(profile, sides, 0));
  }
  const top = footprint(profile, sides, profile.front);
  pen.fillStyle = inks.body;
  pen.fill(top);
  pen.clip(top);

  if (look.variant === 0) {
    paintParts(pen, texture, inks);
  } else {
    // A badge in every cell would shout, so the mark takes the place of the texture.
    const colour = kind === "wall" ? inks.outline : inks.shade;
    inset(pen, { scale: 0.5 }, () => paintMark(pen, look.variant, colour));
  }
  pen.restore();
}

/**
 * The cell's shape, rounded at free corners, with a free lower edge raised by `lift`.
 * @type {(profile: {radius: number, gap: number}, joins: number, lift: number) => Path2D}
 */
function footprint({ radius, gap }, joins, lift) {
  const left = joins & JOIN.left ? -OVERRUN : 0;
  const right = joins & JOIN.right ? GRID + OVERRUN : GRID;
  const top = joins & JOIN.up ? -OVERRUN : gap;
  const bottom = joins & JOIN.down ? GRID + OVERRUN : GRID - gap - lift;
  // The corners of a joined side are rounded too, but fall outside the tile.
  return pathOf(roundRectData(left, top, right - left, bottom - top, radius));
}
