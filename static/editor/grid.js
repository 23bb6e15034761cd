/** A level as rows of characters, and the ways to change it. Each returns a new grid. */

/** @import { Cell } from "../protocol.js" */
/** @typedef {string[][]} Grid */

/**
 * The lines above the grid, which a level with a mapping of its own has.
 * @param {string} text
 */
export function headerOf(text) {
  const lines = text.split("\n");
  return lines.slice(0, lines.findIndex((line) => line.trim() === "LevelDescription") + 1);
}

/**
 * As in the engine, the first row gives the width.
 * @param {string} text
 * @returns {Grid}
 */
export function gridOf(text) {
  const above = headerOf(text).length;
  const body = text.normalize().split("\n").slice(above).join("\n");
  const lines = body.replace(above ? /\n+$/ : /\n$/, "").split("\n");
  const rows = lines.map((line) => [...line]);
  const width = rows.find((row) => row.length)?.length ?? 1;
  return rows.map((row) => Array.from({ length: width }, (_, column) => row[column] ?? " "));
}

/**
 * A level's text, with another grid.
 * @param {string} text
 * @param {Grid} grid
 */
export function withGrid(text, grid) {
  const lines = [...headerOf(text), ...grid.map((row) => row.join(""))];
  return `${lines.join("\n")}\n`;
}

/**
 * @param {Grid} grid
 * @param {Cell} cell
 * @returns {Cell}
 */
export function clamped(grid, [column, row]) {
  return [
    Math.max(0, Math.min(grid[0].length - 1, column)),
    Math.max(0, Math.min(grid.length - 1, row)),
  ];
}

/**
 * @param {Grid} grid
 * @param {Cell[]} cells
 * @param {string} character
 */
export function painted(grid, cells, character) {
  const copy = grid.map((row) => [...row]);
  for (const [column, row] of cells) copy[row][column] = character;
  return copy;
}

/**
 * @param {Grid} grid
 * @param {string} character
 */
export function cellsWith(grid, character) {
  return grid.flatMap((characters, row) =>
    characters.flatMap((each, column) =>
      each === character ? [/** @type {Cell} */ ([column, row])] : [],
    ),
  );
}

/**
 * @param {Cell} from
 * @param {Cell} to
 * @returns {Cell[]}
 */
export function line([left, top], [right, bottom]) {
  const steps = Math.max(1, Math.abs(right - left), Math.abs(bottom - top));
  return Array.from({ length: steps + 1 }, (_, step) => [
    Math.round(left + ((right - left) * step) / steps),
    Math.round(top + ((bottom - top) * step) / steps),
  ]);
}

/**
 * @param {Cell} corner
 * @param {Cell} opposite
 */
export function rectangle([left, top], [right, bottom]) {
  return line([left, top], [left, bottom]).flatMap(([, row]) => line([left, row], [right, row]));
}

/**
 * The cells of one character that are joined to this one.
 * @param {Grid} grid
 * @param {Cell} start
 */
export function region(grid, start) {
  const character = grid[start[1]][start[0]];
  const found = new Map([[String(start), start]]);
  for (const [column, row] of found.values()) {
    /** @type {Cell[]} */
    const neighbours = [
      [column - 1, row],
      [column + 1, row],
      [column, row - 1],
      [column, row + 1],
    ];
    for (const cell of neighbours) {
      if (grid[cell[1]]?.[cell[0]] === character) found.set(String(cell), cell);
    }
  }
  return [...found.values()];
}

/**
 * Grow or shrink at the right and the bottom. A wall along that edge moves with it.
 * @param {Grid} grid
 * @param {{width: number, height: number}} size
 * @param {string} ground What new cells hold.
 */
export function resized(grid, { width, height }, ground) {
  return transposed(withHeight(transposed(withHeight(grid, height, ground)), width, ground));
}

/**
 * @param {Grid} grid
 * @param {number} height
 * @param {string} ground
 */
function withHeight(grid, height, ground) {
  const last = grid[grid.length - 1];
  const hasBorder = grid.length > 1 && height > 1 && isUniform(last);
  const [inner, border] = hasBorder ? [grid.slice(0, -1), [last]] : [grid, []];
  // Walls along the two sides go on through the new rows.
  const newRow = transposed(grid).map((column, index) => {
    const isSide = index === 0 || index === last.length - 1;
    return isSide && grid.length > 1 && isUniform(column) ? column[0] : ground;
  });
  const rows = Array.from({ length: height - border.length }, (_, row) => inner[row] ?? newRow);
  return [...rows, ...border];
}

/** @param {string[]} characters */
function isUniform(characters) {
  return characters.every((character) => character === characters[0]);
}

/** @param {Grid} grid */
function transposed(grid) {
  return grid[0].map((_, column) => grid.map((row) => row[column]));
}
