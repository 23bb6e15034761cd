/** Painting the level, by pointer and by keyboard. */

import { find } from "../lib/dom.js";
import { groundOf, meaningOf } from "./alphabet.js";
import { cellsWith, clamped, gridOf, line, painted, rectangle, region, withGrid } from "./grid.js";
import { levelText } from "./work.js";

/** @import { Art, Cell } from "../protocol.js" */
/** @import { Grid } from "./grid.js" */
/** @import { EditorStore } from "./store.js" */

/** @type {Record<string, Cell>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const RIGHT_BUTTON = 2;

const tool = () => find("[name=editor-tool]:checked", HTMLInputElement).value;

/** @param {EditorStore} store */
const gridOn = (store) => gridOf(levelText(store.state.work));

/**
 * A level has one avatar for each player, so painting one moves it. Where the players share a
 * character, the nearer one moves, once both are there.
 * @param {Grid} grid
 * @param {Art} art
 * @param {string} character An avatar's.
 * @param {Cell} target
 * @returns {Cell[]} The avatars that make way.
 */
function displacedBy(grid, art, character, target) {
  const characters = art.characters.filter((each) => each.is_avatar).map((each) => each.character);
  const distance = (/** @type {Cell} */ [x, y]) => Math.hypot(x - target[0], y - target[1]);
  const placesOf = (/** @type {string} */ each) =>
    cellsWith(grid, each)
      .filter((cell) => distance(cell) > 0)
      .sort((a, b) => distance(a) - distance(b));
  const alike = placesOf(character);
  const others = characters.filter((each) => each !== character).flatMap(placesOf);
  const isShared = characters.length < art.players;
  const staying = isShared ? alike : [...alike.slice(1), ...others];
  const kept = staying.reverse().slice(0, art.players - 1);
  return [...alike, ...others].filter((cell) => !kept.includes(cell));
}

/**
 * @param {EditorStore} store
 * @param {Cell[]} cells
 * @param {string} character
 * @param {unknown} [gesture]
 */
function paint(store, cells, character, gesture) {
  const { art, work } = store.state;
  const isAvatar = art !== null && meaningOf(art, character)?.is_avatar;
  let grid = gridOn(store);
  const inside = (isAvatar ? [store.state.cursor] : cells).map((cell) => clamped(grid, cell));
  if (isAvatar) grid = painted(grid, displacedBy(grid, art, character, inside[0]), groundOf(art));
  const text = withGrid(levelText(work), painted(grid, inside, character));
  store.edit({ [work.level]: text }, { gesture });
}

/**
 * Use the tool at the cursor. A rectangle takes two uses, one for each corner.
 * @param {EditorStore} store
 * @param {string} character
 * @param {unknown} [gesture]
 */
function useTool(store, character, gesture) {
  const grid = gridOn(store);
  const { corner } = store.state;
  const cursor = clamped(grid, store.state.cursor);
  if (corner) {
    store.set({ corner: null });
    paint(store, rectangle(corner, cursor), character);
  } else if (tool() === "rectangle") {
    store.set({ corner: cursor });
  } else {
    paint(store, tool() === "fill" ? region(grid, cursor) : [cursor], character, gesture);
  }
}

/** @param {EditorStore} store */
export function mountPainting(store) {
  const sheet = find("#editor-sheet");
  mountPointer(store, sheet);
  sheet.addEventListener("keydown", (event) => {
    const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey); // Ctrl+Alt is AltGr.
    if (!isShortcut && obeyKey(store, event)) event.preventDefault();
  });
  find("#editor-tools").addEventListener("change", () => store.set({ corner: null }));
}

/**
 * @param {EditorStore} store
 * @param {HTMLElement} sheet
 */
function mountPointer(store, sheet) {
  /** @type {{character: string} | null} */
  let stroke = null;

  /** @param {PointerEvent} event */
  function cellUnder({ clientX, clientY }) {
    const grid = gridOn(store);
    const { left, top, width, height } = sheet.getBoundingClientRect();
    const column = Math.floor(((clientX - left) / width) * grid[0].length);
    return clamped(grid, [column, Math.floor(((clientY - top) / height) * grid.length)]);
  }

  sheet.addEventListener("contextmenu", (event) => event.preventDefault());
  sheet.addEventListener("pointerdown", (event) => {
    const [column, row] = cellUnder(event);
    store.set({ cursor: [column, row], corner: null });
    if (event.altKey) return store.set({ brush: gridOn(store)[row][column] });
    const { art, brush } = store.state;
    stroke = { character: event.button === RIGHT_BUTTON ? groundOf(art) : brush };
    sheet.setPointerCapture(event.pointerId);
    useTool(store, stroke.character, stroke);
  });
  sheet.addEventListener("pointermove", (event) => {
    const [from, to] = [store.state.cursor, cellUnder(event)];
    if (String(from) === String(to)) return;
    store.set({ cursor: to });
    if (stroke && tool() === "brush") paint(store, line(from, to), stroke.character, stroke);
  });
  sheet.addEventListener("lostpointercapture", () => {
    if (stroke && store.state.corner) useTool(store, stroke.character);
    stroke = null;
  });
}

/**
 * @param {EditorStore} store
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the key meant anything.
 */
function obeyKey(store, { key, shiftKey, altKey }) {
  const { art, brush, corner } = store.state;
  const grid = gridOn(store);
  const cursor = clamped(grid, store.state.cursor);
  if (key in STEPS && !altKey) {
    const next = clamped(grid, [cursor[0] + STEPS[key][0], cursor[1] + STEPS[key][1]]);
    store.set({ cursor: next });
    if (shiftKey) paint(store, [cursor, next], brush);
  } else if (key === " " || key === "Enter") {
    useTool(store, brush);
  } else if (key === "Delete" || key === "Backspace") {
    paint(store, [cursor], groundOf(art));
  } else if (key === "Escape" && corner) {
    store.set({ corner: null });
  } else if (meaningOf(art, key)) {
    store.set({ brush: key });
    useTool(store, key);
  } else {
    return false;
  }
  return true;
}
