/**
 * The notation that glyphs are written in: flat parts, back to front, on a grid of 24 by 24 units.
 * Paths are SVG path data. Whatever has a front is drawn facing right.
 */

/** @import { Ink } from "../palette.js" */

/**
 * @typedef {object} Part
 * @property {Ink} ink
 * @property {string} path
 * @property {number} width      of the line; 0 for a filled shape
 * @property {boolean} paired    repeated in mirror image about the vertical centre line
 */

/**
 * How a glyph follows its sprite's facing. A "rocket" rotates, and points up when it has none.
 * @typedef {"fixed" | "mirror" | "rotate" | "rocket"} Pose
 */

/**
 * @typedef {object} Glyph
 * @property {import("../palette.js").Tint} tint   its colour unless the game asks for another
 * @property {Pose} pose
 * @property {Part[]} parts
 */

export const GRID = 24;
export const CENTRE = GRID / 2;

/** @type {(tint: Glyph["tint"], pose: Pose, parts: Part[]) => Glyph} */
export const glyph = (tint, pose, parts) => ({ tint, pose, parts });

/** @type {(ink: Ink, width: number, path: string) => Part} */
export const line = (ink, width, path) => ({ ink, path, width, paired: false });

/** @type {(ink: Ink, path: string) => Part} */
export const shape = (ink, path) => line(ink, 0, path);

/** @type {(part: Part) => Part} */
export const pair = (part) => ({ ...part, paired: true });

/** @type {(ink: Ink, x: number, y: number, radiusX: number, radiusY: number) => Part} */
export function oval(ink, x, y, radiusX, radiusY) {
  const half = `a${radiusX} ${radiusY} 0 1 0`;
  return shape(ink, `M${x - radiusX} ${y}${half} ${2 * radiusX} 0${half} ${-2 * radiusX} 0Z`);
}

/** @type {(ink: Ink, x: number, y: number, radius: number) => Part} */
export const disc = (ink, x, y, radius) => oval(ink, x, y, radius, radius);

/** @type {(ink: Ink, width: number, x: number, y: number, radius: number) => Part} */
export const ring = (ink, width, x, y, radius) => ({ ...disc(ink, x, y, radius), width });

/** @type {(ink: Ink, x: number, y: number, width: number, height: number, r?: number) => Part} */
export function box(ink, x, y, width, height, r = 1) {
  const corner = `a${r} ${r} 0 0 1`;
  const across = width - 2 * r;
  const down = height - 2 * r;
  const topAndRight = `h${across}${corner} ${r} ${r}v${down}${corner} ${-r} ${r}`;
  const bottomAndLeft = `h${-across}${corner} ${-r} ${-r}v${-down}${corner} ${r} ${-r}`;
  return shape(ink, `M${x + r} ${y}${topAndRight}${bottomAndLeft}Z`);
}

/** @type {(ink: Ink, points: number, outer: number, inner: number) => Part} */
export function star(ink, points, outer, inner) {
  const corners = Array.from({ length: 2 * points }, (_, index) => {
    const radius = index % 2 === 0 ? outer : inner;
    const angle = (index * Math.PI) / points;
    return `${CENTRE + radius * Math.sin(angle)} ${CENTRE - radius * Math.cos(angle)}`;
  });
  return shape(ink, `M${corners.join("L")}Z`);
}

/**
 * Two eyes that glance forwards, so that a symmetric creature shows its heading when mirrored.
 * @type {(y: number, spread: number, radius: number) => Part[]}
 */
export function eyes(y, spread, radius) {
  return [CENTRE - spread, CENTRE + spread].flatMap((x) => [
    disc("white", x, y, radius),
    disc("dark", x + radius * 0.3, y, radius * 0.55),
  ]);
}
