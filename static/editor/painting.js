/** Painting the level, by pointer and by keyboard. */

import { find } from "../lib/dom.js";
import { groundOf, meaningOf } from "./alphabet.js";
import { clamped, gridOf, line, painted, rectangle, region, textOf } from "./grid.js";
import { levelText } from "./work.js";

/** @import { Cell } from "../types.js" */
/** @import { Desk } from "./desk.js" */

/** @type {Record<string, Cell>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const RIGHT_BUTTON = 2;

const tool = () => find("[name=editor-tool]:checked", HTMLInputElement).value;

/** @param {Desk} desk */
const gridOn = (desk) => gridOf(levelText(desk.state.work));

/**
 * A level has one avatar, so painting it moves it.
 * @param {Desk} desk
 * @param {Cell[]} cells
 * @param {string} character
 * @param {unknown} [gesture]
 */
function paint(desk, cells, character, gesture) {
  const { art, work } = desk.state;
  const isAvatar = (/** @type {string} */ each) => meaningOf(art, each)?.is_avatar;
  let grid = gridOn(desk);
  if (isAvatar(character)) {
    const ground = groundOf(art);
    grid = grid.map((row) => row.map((each) => (isAvatar(each) ? ground : each)));
  }
  const chosen = isAvatar(character) ? [desk.state.cursor] : cells;
  const inside = chosen.map((cell) => clamped(grid, cell));
  desk.edit({ [work.level]: textOf(painted(grid, inside, character)) }, { gesture });
}

/**
 * Use the tool at the cursor. A rectangle takes two uses, one for each corner.
 * @param {Desk} desk
 * @param {string} character
 * @param {unknown} [gesture]
 */
function useTool(desk, character, gesture) {
  const grid = gridOn(desk);
  const { corner } = desk.state;
  const cursor = clamped(grid, desk.state.cursor);
  if (corner) {
    desk.set({ corner: null });
    paint(desk, rectangle(corner, cursor), character);
  } else if (tool() === "rectangle") {
    desk.set({ corner: cursor });
  } else {
    paint(desk, tool() === "fill" ? region(grid, cursor) : [cursor], character, gesture);
  }
}

/** @param {Desk} desk */
export function mountPainting(desk) {
  const sheet = find("#editor-sheet");
  mountPointer(desk, sheet);
  sheet.addEventListener("keydown", (event) => {
    const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey); // Ctrl+Alt is AltGr.
    if (!isShortcut && obeyKey(desk, event)) event.preventDefault();
  });
  find("#editor-tools").addEventListener("change", () => desk.set({ corner: null }));
}

/**
 * @param {Desk} desk
 * @param {HTMLElement} sheet
 */
function mountPointer(desk, sheet) {
  /** @type {{character: string} | null} */
  let stroke = null;

  /** @param {PointerEvent} event */
  function cellUnder({ clientX, clientY }) {
    const grid = gridOn(desk);
    const { left, top, width, height } = sheet.getBoundingClientRect();
    const column = Math.floor(((clientX - left) / width) * grid[0].length);
    return clamped(grid, [column, Math.floor(((clientY - top) / height) * grid.length)]);
  }

  sheet.addEventListener("contextmenu", (event) => event.preventDefault());
  sheet.addEventListener("pointerdown", (event) => {
    const [column, row] = cellUnder(event);
    desk.set({ cursor: [column, row], corner: null });
    if (event.altKey) return desk.set({ brush: gridOn(desk)[row][column] });
    const { art, brush } = desk.state;
    stroke = { character: event.button === RIGHT_BUTTON ? groundOf(art) : brush };
    sheet.setPointerCapture(event.pointerId);
    useTool(desk, stroke.character, stroke);
  });
  sheet.addEventListener("pointermove", (event) => {
    const [from, to] = [desk.state.cursor, cellUnder(event)];
    if (String(from) === String(to)) return;
    desk.set({ cursor: to });
    if (stroke && tool() === "brush") paint(desk, line(from, to), stroke.character, stroke);
  });
  sheet.addEventListener("lostpointercapture", () => {
    if (stroke && desk.state.corner) useTool(desk, stroke.character);
    stroke = null;
  });
}

/**
 * @param {Desk} desk
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the key meant anything.
 */
function obeyKey(desk, { key, shiftKey, altKey }) {
  const { art, brush, corner } = desk.state;
  const grid = gridOn(desk);
  const cursor = clamped(grid, desk.state.cursor);
  if (key in STEPS && !altKey) {
    const next = clamped(grid, [cursor[0] + STEPS[key][0], cursor[1] + STEPS[key][1]]);
    desk.set({ cursor: next });
    if (shiftKey) paint(desk, [cursor, next], brush);
  } else if (key === " " || key === "Enter") {
    useTool(desk, brush);
  } else if (key === "Delete" || key === "Backspace") {
    paint(desk, [cursor], groundOf(art));
  } else if (key === "Escape" && corner) {
    desk.set({ corner: null });
  } else if (meaningOf(art, key)) {
    desk.set({ brush: key });
    useTool(desk, key);
  } else {
    return false;
  }
  return true;
}
