/** Choosing, adding and resizing levels. */

import { changeDetector, fill, find, h } from "../lib/dom.js";
import { groundOf } from "./alphabet.js";
import { Refusal, takePosition } from "./api.js";
import { checkNow } from "./faults.js";
import { gridOf, resized, textOf } from "./grid.js";
import { levelsOf, levelText, nextLevel, unsavedParts } from "./work.js";

/** @import { App } from "../types.js" */
/** @import { Desk } from "./desk.js" */

const MAX_CELLS = 65_536; // As in engine/limits.py.

/**
 * @param {App} app
 * @param {Desk} desk
 */
export function mountLevels(app, desk) {
  const choice = find("#editor-level", HTMLSelectElement);
  choice.addEventListener("change", () => desk.amend({ level: choice.value }));
  find("#editor-copy-level").addEventListener("click", () =>
    addLevel(desk, levelText(desk.state.work)),
  );
  const fromBoard = find("#editor-from-board", HTMLButtonElement);
  fromBoard.addEventListener("click", () => desk.attempt(() => addPosition(app, desk)));
  app.onChange(({ frame }) => {
    fromBoard.title = `A new level, from the position at tick ${frame?.tick ?? 0} in the debugger`;
  });
  mountSize(desk);

  const hasChanged = changeDetector();
  desk.onChange(({ work }) => {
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
 * @param {Desk} desk
 * @param {string} text
 */
function addLevel(desk, text) {
  const level = nextLevel(desk.state.work);
  desk.edit({ [level]: text }, { level });
  return level;
}

/**
 * @param {App} app
 * @param {Desk} desk
 */
async function addPosition(app, desk) {
  const { run, frame } = app.state;
  if (!run || !frame) return;
  if ((await checkNow(desk)).some(({ place }) => place === "rules")) {
    throw new Refusal("Mend the rules first: they say which characters there are.");
  }
  const { level, losses } = await takePosition(run.id, desk.state.work.texts.rules);
  const made = `Level ${addLevel(desk, level)} is the position at tick ${frame.tick}`;
  const text = losses.length ? `${made}, but for what a level cannot express:` : `${made}.`;
  desk.set({ remark: { text, points: losses } });
}

/** @param {Desk} desk */
function mountSize(desk) {
  const columns = find("#editor-width", HTMLInputElement);
  const rows = find("#editor-height", HTMLInputElement);

  function show() {
    const grid = gridOf(levelText(desk.state.work));
    columns.value = String(grid[0].length);
    rows.value = String(grid.length);
  }

  function resize() {
    const { work, art } = desk.state;
    const [width, height] = [columns.valueAsNumber, rows.valueAsNumber];
    if (columns.validity.valid && rows.validity.valid && width * height <= MAX_CELLS) {
      const grid = resized(gridOf(levelText(work)), { width, height }, groundOf(art));
      desk.edit({ [work.level]: textOf(grid) });
    } else {
      const text = `A level has from 1 to ${MAX_CELLS.toLocaleString("en")} whole cells.`;
      desk.set({ remark: { text, fault: true } });
      show();
    }
  }

  for (const input of [columns, rows]) input.addEventListener("change", resize);
  const hasChanged = changeDetector();
  desk.onChange(({ work }) => hasChanged(levelText(work)) && show());
}
