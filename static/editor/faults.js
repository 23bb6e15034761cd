/** Having the server check the work as it changes, and listing what it finds. */

import { changeDetector, fill, find, h } from "../lib/dom.js";
import { check } from "./api.js";
import { headerOf } from "./grid.js";
import { goTo } from "./rules.js";
import { readLines } from "./syntax.js";
import { levelText } from "./work.js";

/** @import { EditorStore } from "./store.js" */
/** @import { Fault } from "../protocol.js" */

const QUIET_MILLISECONDS = 200;

/** @param {EditorStore} store */
export function mountFaults(store) {
  const [hasNewText, hasNewFaults] = [changeDetector(), changeDetector()];
  let timer = 0;

  function checkSoon() {
    clearTimeout(timer);
    timer = setTimeout(() => {
      // A new fault takes room, which would move the level under a brush that is still down.
      if (find("#editor-sheet").matches(":active")) checkSoon();
      else store.attempt(() => checkNow(store));
    }, QUIET_MILLISECONDS);
  }

  store.onChange(({ work, faults }) => {
    if (hasNewText(work.game, work.texts.rules, levelText(work))) checkSoon();
    if (!hasNewFaults(faults)) return;
    for (const place of ["rules", "level"]) {
      const own = faults.filter((fault) => fault.place === place);
      const errorsFirst = own.sort((a, b) => a.severity.localeCompare(b.severity));
      fill(
        find(`#editor-${place}-faults`),
        errorsFirst.map((fault) => faultView(store, fault)),
      );
    }
  });
}

/**
 * @param {EditorStore} store
 * @returns {Promise<Fault[]>} The errors.
 */
export async function checkNow(store) {
  const { work } = store.state;
  const level = levelText(work);
  const answer = await check(work.game, work.texts.rules, level);
  // Faulty rules have no art, so after a reload it comes from the saved ones.
  const art =
    answer.art ?? store.state.art ?? (await check(work.game, work.loaded.rules ?? "", level)).art;

  const now = store.state;
  if (now.work.texts.rules === work.texts.rules && levelText(now.work) === level) {
    store.set({
      faults: unlessEqual(answer.faults, now.faults),
      art: unlessEqual(art, now.art),
      avatars: unlessEqual(answer.avatars, now.avatars),
      notes: unlessEqual(answer.notes, now.notes),
    });
  }
  return answer.faults.filter(({ severity }) => severity === "error");
}

/**
 * Views redraw when an object is another one, so an equal answer keeps the old.
 * @template Value
 * @param {Value} fresh
 * @param {Value} old
 */
function unlessEqual(fresh, old) {
  return JSON.stringify(fresh) === JSON.stringify(old) ? old : fresh;
}

/**
 * @param {EditorStore} store
 * @param {Fault} fault
 */
export function showFault(store, { place, line }) {
  const index = (line ?? 1) - 1;
  if (place === "level") {
    const above = headerOf(levelText(store.state.work)).length;
    store.set({ cursor: [0, Math.max(0, index - above)] });
    find("#editor-sheet").focus();
    return;
  }
  const found = readLines(store.state.work.texts.rules)[index];
  goTo(store, found ? found.start + found.text.length : 0);
}

/**
 * @param {EditorStore} store
 * @param {Fault} fault
 */
function faultView(store, fault) {
  const { severity, line, message } = fault;
  const label = `${severity === "error" ? "Error" : "Warning"}${line ? `, line ${line}` : ""}`;
  const onclick = () => showFault(store, fault);
  return h("li", {}, h("button", { class: severity, onclick }, h("b", {}, label), " ", message));
}
