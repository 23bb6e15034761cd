/** Paths that both a canvas and an SVG can draw. */

/** @typedef {Path2D & {data: string}} Path */

/**
 * A Path2D cannot be read back, so this one keeps its text.
 * @param {string} data In SVG's syntax.
 * @returns {Path}
 */
export function pathOf(data) {
  return Object.assign(new Path2D(data), { data });
}

/** Numbers as short as an SVG needs them. @param {...number} numbers */
export function short(...numbers) {
  return numbers.map((number) => Number(number.toFixed(3))).join(" ");
}

/** @type {(x: number, y: number, width: number, height: number, radius: number) => string} */
export function roundRectData(x, y, width, height, radius) {
  const r = Math.min(radius, width / 2, height / 2);
  /** @type {(across: number, down: number) => string} */
  const corner = (across, down) => (r ? `a${short(r, r, 0, 0, 1, across * r, down * r)}` : "");
  return [
    `M${short(x + r, y)}`,
    `H${short(x + width - r)}${corner(1, 1)}`,
    `V${short(y + height - r)}${corner(-1, 1)}`,
    `H${short(x + r)}${corner(-1, -1)}`,
    `V${short(y + r)}${corner(1, -1)}Z`,
  ].join("");
}
