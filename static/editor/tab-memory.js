/** What one tab remembers over a reload: what it was editing, and which runs were trials of that. */

import { keyOf } from "./drafts.js";

/** @import { Identity } from "./drafts.js" */
/** @import { Work } from "./types.js" */

const TRIALS_KEPT = 20;

/**
 * The edits have gone to a copy: its trial runs now lead there.
 * @param {Identity} original
 * @param {Identity} copy
 */
export function noteMove(original, { game, name }) {
  const moved = trials().map((trial) =>
    keyOf(trial) === keyOf(original) ? { ...trial, game, name } : trial,
  );
  sessionStorage.setItem("editor trials", JSON.stringify(moved));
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

/**
 * The editor was left at another game than the run's, such as a new one. E leads back to that.
 * @param {{run: string, place: Identity & {level: string}} | null} left
 */
export function noteLeft(left) {
  sessionStorage.setItem("editor left", JSON.stringify(left));
}

/**
 * @param {import("../protocol.js").ShownRun} run
 * @returns {(Identity & {level: string}) | undefined}
 */
export function leftBehind({ id }) {
  const left = JSON.parse(sessionStorage.getItem("editor left") ?? "null");
  return left?.run === id ? left.place : undefined;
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

/** @param {import("../protocol.js").ShownRun} run */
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
