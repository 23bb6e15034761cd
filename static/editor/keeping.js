/** Unsaved work is kept in the browser, game by game. Each tab knows what it was editing. */

import { changeDetector } from "../lib/dom.js";
import { unsavedParts } from "./work.js";

/** @import { Desk } from "./desk.js" */
/** @import { Work } from "./types.js" */
/** @typedef {{game: string | null, name: string}} Identity */

const TRIALS_KEPT = 20;

/** @param {Identity} identity */
export function keyOf({ game, name }) {
  return game === null ? `editor draft ${name}` : `editor game ${game}`;
}

/**
 * @param {Identity} identity
 * @returns {Work | null}
 */
export function keptWork(identity) {
  return JSON.parse(localStorage.getItem(keyOf(identity)) ?? "null");
}

/**
 * The edits have gone to a copy: the original opens clean, and its trial runs lead to the copy.
 * @param {Identity} original
 * @param {Identity} copy
 */
export function noteMove(original, { game, name }) {
  localStorage.removeItem(keyOf(original));
  const moved = trials().map((trial) =>
    keyOf(trial) === keyOf(original) ? { ...trial, game, name } : trial,
  );
  sessionStorage.setItem("editor trials", JSON.stringify(moved));
}

/** @param {Desk} desk */
export function keepWork(desk) {
  const hasChanged = changeDetector();
  /** Work that another tab has just stored, and that must not be echoed back to it. */
  let received = desk.state.work;

  desk.onChange(({ work }) => {
    if (!hasChanged(work) || work === received) return;
    try {
      if (unsavedParts(work).length) localStorage.setItem(keyOf(work), JSON.stringify(work));
      else localStorage.removeItem(keyOf(work));
    } catch {
      const text = "The browser has no room to keep this work over a reload. Save or download it.";
      desk.set({ remark: { text, fault: true } });
    }
  });

  addEventListener("storage", ({ key, newValue }) => {
    const { work } = desk.state;
    if (key !== keyOf(work)) return;
    // The other tab has saved or discarded if nothing is left. What it saved comes from the disk.
    const { texts, loaded } = newValue ? JSON.parse(newValue) : { ...work, texts: work.loaded };
    received = { ...work, texts, loaded };
    desk.set({ work: received });
  });
}

/** @returns {(Identity & {level: string}) | null} */
export function openBeforeReload() {
  const [arrival] = performance.getEntriesByType("navigation");
  if (/** @type {PerformanceNavigationTiming} */ (arrival).type !== "reload") {
    noteOpen(null);
  }
  return JSON.parse(sessionStorage.getItem("editor open") ?? "null");
}

/** @param {Work | null} work */
export function noteOpen(work) {
  const place = work && { game: work.game, name: work.name, level: work.level };
  sessionStorage.setItem("editor open", JSON.stringify(place));
}

/** @returns {(Identity & {ranAs: string, rules: string, level: string})[]} */
function trials() {
  return JSON.parse(sessionStorage.getItem("editor trials") ?? "[]");
}

/**
 * The run of a draft names no game, so this is how its way back to the editor is found.
 * @param {Work} work
 */
export function noteTrial({ game, name, level, texts }) {
  const latest = [{ game, name, level, ranAs: name, rules: texts.rules }, ...trials()];
  sessionStorage.setItem("editor trials", JSON.stringify(latest.slice(0, TRIALS_KEPT)));
}

/** @param {import("../types.js").Run} run */
export function trialOf({ game, scene }) {
  if (game !== null) return undefined;
  return trials().find(
    ({ ranAs, rules }) => ranAs === scene.name && isSame(rules, scene.rules_text),
  );
}

/**
 * Whether a file holds the lines that a run was given.
 * @param {string} text
 * @param {string[]} lines
 */
export function isSame(text, lines) {
  return text.normalize().replace(/\n$/, "") === lines.join("\n");
}
