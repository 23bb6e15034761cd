/** The level as a picture, with its cursor, its faulty rows and, on request, its characters. */

import { onResize, surfaceOf } from "../lib/canvas.js";
import { changeDetector, find } from "../lib/dom.js";
import { seatBadge } from "../lib/seats.js";
import { costumesFor, drawGrid, meaningOf, nameOf } from "./alphabet.js";
import { clamped, gridOf, headerOf } from "./grid.js";
import { levelText } from "./work.js";

/** @import { Theme } from "../lib/theme.js" */
/** @import { App } from "../types.js" */
/** @import { EditorStore } from "./store.js" */
/** @import { Grid } from "./grid.js" */
/** @import { EditorState } from "./types.js" */

const LARGEST_CELL = 96;

/**
 * @param {App} app
 * @param {EditorStore} store
 */
export function mountCanvas(app, store) {
  const frame = find("#editor-frame");
  const sheet = find("#editor-sheet");
  const canvas = find("#editor-sheet canvas", HTMLCanvasElement);
  const lettered = find("#editor-letters", HTMLInputElement);

  function draw() {
    if (!frame.clientWidth) return;
    const { work, art } = store.state;
    const grid = gridOf(levelText(work));
    const [columns, rows] = [grid[0].length, grid.length];
    const fit = Math.min(frame.clientWidth / columns, frame.clientHeight / rows, LARGEST_CELL);
    const cell = Math.max(1, Math.floor(fit * devicePixelRatio)); // Whole pixels leave no seams.
    const [width, height] = [columns, rows].map((count) => (count * cell) / devicePixelRatio);
    sheet.style.cssText = `width: ${width}px; height: ${height}px; --columns: ${columns}; --rows: ${rows}`;

    const { context } = surfaceOf(canvas, width, height);
    context.resetTransform();
    if (art) drawGrid(context, grid, { art, cell, state: app.state });
    const { theme } = app.state;
    drawLines(context, grid, cell);
    drawLetters(context, grid, { state: store.state, cell, theme, all: lettered.checked });
    markFaultyRows(context, store.state, cell, theme);
  }

  const [hasChanged, hasNewArt, hasNewTheme] = [0, 1, 2].map(changeDetector);
  store.onChange((state) => {
    if (hasChanged(levelText(state.work), state.art, state.faults)) draw();
    if (hasNewArt(state.art) && state.art) costumesFor(state.art).loading?.then(draw);
    showCursor(state);
    showBadges(state);
  });
  app.onChange(({ theme }) => hasNewTheme(theme) && draw());
  lettered.addEventListener("change", draw);
  onResize(frame, draw);
}

/**
 * The places are those of the last check, so an avatar that has just moved has none for a moment.
 * @param {EditorState} state
 */
function showBadges({ work, art, avatars }) {
  const grid = gridOf(levelText(work));
  const sheet = find("#editor-sheet");
  for (const badge of sheet.querySelectorAll(".seat-badge")) badge.remove();
  for (const [player, [column, row]] of avatars.entries()) {
    if (!meaningOf(art, grid[row]?.[column])?.is_avatar) continue;
    const badge = seatBadge(player);
    badge.style.gridArea = `${row + 1} / ${column + 1}`;
    sheet.append(badge);
  }
}

/** @param {EditorState} state */
function showCursor({ work, art, avatars, cursor, corner }) {
  const grid = gridOf(levelText(work));
  const [column, row] = clamped(grid, cursor);
  const [otherColumn, otherRow] = clamped(grid, corner ?? cursor);
  const marker = find("#editor-cursor");
  marker.classList.toggle("spanning", corner !== null);
  marker.style.gridColumn = `${Math.min(column, otherColumn) + 1} / ${Math.max(column, otherColumn) + 2}`;
  marker.style.gridRow = `${Math.min(row, otherRow) + 1} / ${Math.max(row, otherRow) + 2}`;

  const readout = find("#editor-cell");
  const player = avatars.findIndex((cell) => String(cell) === String([column, row]));
  const owner = player < 0 ? "" : `, player ${player}`;
  const text = `(${column}, ${row}) ${nameOf(art, grid[row][column])}${owner}`;
  if (readout.textContent !== text) readout.textContent = text; // Screen readers repeat each change.
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Grid} grid
 * @param {number} cell
 */
function drawLines(context, grid, cell) {
  if (cell < 8) return;
  const { width, height } = context.canvas;
  context.fillStyle = "#8888882e";
  for (let column = 1; column < grid[0].length; column++) {
    context.fillRect(column * cell, 0, 1, height);
  }
  for (let row = 1; row < grid.length; row++) context.fillRect(0, row * cell, width, 1);
}

/**
 * A character that makes no sprite is always shown, or it would pass for an empty cell.
 * @param {CanvasRenderingContext2D} context
 * @param {Grid} grid
 * @param {{state: EditorState, cell: number, theme: Theme, all: boolean}} how
 */
function drawLetters(context, grid, { state, cell, theme, all }) {
  context.font = `600 ${cell * 0.5}px ui-monospace, monospace`;
  context.textAlign = "center";
  context.strokeStyle = theme.surface;
  context.lineWidth = cell * 0.14;
  for (const [row, characters] of grid.entries()) {
    for (const [column, character] of characters.entries()) {
      const isMapped = meaningOf(state.art, character) !== undefined;
      if (isMapped && !all) continue;
      const [x, y] = [(column + 0.5) * cell, (row + 0.5) * cell];
      context.fillStyle = isMapped ? theme.ink : theme.warn;
      context.strokeText(character, x, y);
      context.fillText(character, x, y);
    }
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {EditorState} state
 * @param {number} cell
 * @param {Theme} theme
 */
function markFaultyRows(context, { faults, work }, cell, theme) {
  const above = headerOf(levelText(work)).length;
  for (const { place, line, severity } of faults) {
    if (place !== "level" || line === null) continue;
    context.fillStyle = severity === "error" ? theme.bad : theme.heat;
    context.fillRect(0, (line - 1 - above) * cell, 4 * devicePixelRatio, cell);
  }
}
