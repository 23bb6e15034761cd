/** Choosing, adding, removing and resizing levels. */

import { changeDetector, fill, find, h } from "../lib/dom.js";
import { Refused } from "../lib/requests.js";
import { groundOf } from "./alphabet.js";
import { takePosition } from "./api.js";
import { checkNow } from "./faults.js";
import { gridOf, resized, withGrid } from "./grid.js";
import { fileNames, levelsOf, levelText, nextLevel, unsavedParts } from "./work.js";

/** @import { App } from "../types.js" */
/** @import { EditorStore } from "./store.js" */

const MAX_CELLS = 65_536; // As in engine/limits.py.

/**
 * @param {App} app
 * @param {EditorStore} store
 */
export function mountLevels(app, store) {
  const choice = find("#editor-level", HTMLSelectElement);
  choice.addEventListener("change", () => store.amend({ level: choice.value }));
  find("#editor-copy-level").addEventListener("click", () =>
    addLevel(store, levelText(store.state.work)),
  );
  find("#editor-remove-level").addEventListener("click", () => removeLevel(store));
  const fromBoard = find("#editor-from-board", HTMLButtonElement);
  fromBoard.addEventListener("click", () => store.attempt(() => addPosition(app, store)));
  app.onChange(({ frame }) => {
    fromBoard.title = `A new level, from the position at tick ${frame?.tick ?? 0} in the debugger`;
  });
  mountSize(store);

  const hasChanged = changeDetector();
  store.onChange(({ work }) => {
    const unsaved = unsavedParts(work);
    const levels = levelsOf(work.texts);
    if (!hasChanged(String(levels), String(unsaved), work.level)) return;
    const options = levels.map((value) =>
      h("option", { value }, `level ${value}`, unsaved.includes(value) && " •"),
    );
    fill(choice, options);
    choice.value = work.level;
  });
}

/**
 * @param {EditorStore} store
 * @param {string} text
 */
function addLevel(store, text) {
  const level = nextLevel(store.state.work);
  store.edit({ [level]: text }, { level });
  return level;
}

/** @param {EditorStore} store */
function removeLevel(store) {
  const { work } = store.state;
  if (levelsOf(work.texts).length < 2) {
    store.set({ remark: { text: "A game needs at least one level.", fault: true } });
    return;
  }
  store.removeLevel();
  const hasFile = work.folder && work.level in work.loaded;
  const warning = hasFile ? `, and saving will delete ${fileNames(work, [work.level])}` : "";
  store.set({ remark: { text: `Level ${work.level} is removed${warning}. Undo brings it back.` } });
}

/**
 * @param {App} app
 * @param {EditorStore} store
 */
async function addPosition(app, store) {
  const { run, frame } = app.state;
  if (!run || !frame) return;
  if ((await checkNow(store)).some(({ place }) => place === "rules")) {
    throw new Refused("Mend the rules first: they say which characters there are.");
  }
  const { level, losses } = await takePosition(run.id, store.state.work.texts.rules);
  const made = `Level ${addLevel(store, level)} is the position at tick ${frame.tick}`;
  const text = losses.length ? `${made}, but for what a level cannot express:` : `${made}.`;
  store.set({ remark: { text, points: losses } });
}

/** @param {EditorStore} store */
function mountSize(store) {
  const columns = find("#editor-width", HTMLInputElement);
  const rows = find("#editor-height", HTMLInputElement);

  function show() {
    const grid = gridOf(levelText(store.state.work));
    columns.value = String(grid[0].length);
    rows.value = String(grid.length);
  }

  function resize() {
    const { work, art } = store.state;
    const [width, height] = [columns.valueAsNumber, rows.valueAsNumber];
    if (columns.validity.valid && rows.validity.valid && width * height <= MAX_CELLS) {
      const grid = resized(gridOf(levelText(work)), { width, height }, groundOf(art));
      store.edit({ [work.level]: withGrid(levelText(work), grid) });
    } else {
      const text = `A level has from 1 to ${MAX_CELLS.toLocaleString("en")} whole cells.`;
      store.set({ remark: { text, fault: true } });
      show();
    }
  }

  for (const input of [columns, rows]) input.addEventListener("change", resize);
  const hasChanged = changeDetector();
  store.onChange(({ work }) => hasChanged(levelText(work)) && show());
}
