/** The editor lies over the debugger as a dialog, so the run and its agent wait behind it. */

import { currentPlayers } from "../controls/agent-choice.js";
import { changeDetector, find } from "../lib/dom.js";
import { Refused } from "../lib/requests.js";
import { withRefusalShown } from "../messages.js";
import { readFiles, readSetting } from "./api.js";
import { mountCanvas } from "./canvas.js";
import { keepWork, keptWork, keyOf } from "./drafts.js";
import { mountExplanation } from "./explanation.js";
import { checkNow, mountFaults, showFault } from "./faults.js";
import { followFiles, takeUp } from "./file-watch.js";
import { mountLevels } from "./levels.js";
import { NEW_GAME, NEW_GAME_FOR_TWO } from "./new-game.js";
import { mountPainting } from "./painting.js";
import { mountPalette } from "./palette.js";
import { mountRemarks } from "./remarks.js";
import { mountRules } from "./rules.js";
import { mountSaving } from "./saving.js";
import { EditorStore } from "./store.js";
import {
  leftBehind,
  noteLeft,
  noteOpen,
  noteTrial,
  openBeforeReload,
  trialOf,
} from "./tab-memory.js";
import { levelsOf, levelText, unsavedParts, workFrom } from "./work.js";

/** @import { GameFiles, ShownRun } from "../protocol.js" */
/** @import { App } from "../types.js" */
/** @typedef {{game: string | null, name: string, level: string}} Place */

/** @type {Record<string, string>} With Ctrl or ⌘, these keys press these buttons. */
const SHORTCUTS = {
  enter: "#editor-run",
  s: "#editor-save",
  z: "#editor-undo",
  y: "#editor-redo",
  "shift z": "#editor-redo",
};

/** @type {Record<string, GameFiles>} By the button that begins each. */
const NEW_GAMES = { "#editor-new": NEW_GAME, "#editor-new-for-two": NEW_GAME_FOR_TWO };

const dialog = () => find("#editor", HTMLDialogElement);

/** @param {App} app */
export function mountEditor(app) {
  const store = new EditorStore();
  keepWork(store);
  const parts = [
    mountRules,
    mountExplanation,
    mountFaults,
    mountPainting,
    mountRemarks,
    mountSaving,
  ];
  for (const mount of parts) mount(store);
  for (const mount of [mountCanvas, mountPalette, mountLevels, mountBar, mountEntry])
    mount(app, store);
  followFiles(app, store, dialog());
}

/**
 * The way in: the header's button, or a reload while the editor was open.
 * @param {App} app
 * @param {EditorStore} store
 */
function mountEntry(app, store) {
  const entry = find("#editor-button");
  entry.addEventListener("click", () => {
    const { run } = app.state;
    if (run) open(app, store, run, leftBehind(run) ?? placeOf(run));
  });
  for (const [selector, { name }] of Object.entries(NEW_GAMES)) {
    find(selector).addEventListener("click", () => {
      const { run } = app.state;
      if (run) store.attempt(() => beginGame(store, run, name));
    });
  }
  const leave = () => {
    returnToDebugger(app, store);
    if (app.state.run) nameEntry(app.state.run);
  };
  find("#editor-close").addEventListener("click", leave);
  dialog().addEventListener("cancel", leave);

  /** @param {ShownRun} run */
  function nameEntry(run) {
    const isReturn = Boolean(leftBehind(run) ?? trialOf(run));
    entry.textContent = isReturn ? "Back to editor" : "Editor";
    entry.classList.toggle("returning", isReturn);
  }

  let interrupted = openBeforeReload();
  const hasChanged = changeDetector();
  app.onChange(({ run }) => {
    if (!run || !hasChanged(run)) return;
    if (!leftBehind(run)) noteLeft(null);
    nameEntry(run);
    if (interrupted) open(app, store, run, interrupted);
    interrupted = null;
  });
  // Each connection brings a new list of agents. What failed for lack of one is then past.
  const isNewConnection = changeDetector();
  app.onChange(({ agents }) => {
    if (!isNewConnection(agents) || !dialog().open) return;
    if (store.state.remark?.fault) store.set({ remark: null });
    store.attempt(() => checkNow(store));
  });
  store.onChange(({ work }) => dialog().open && noteOpen(work));
  dialog().addEventListener("close", () => !dialog().open && noteOpen(null));
  addEventListener("popstate", () => dialog().close()); // Back shows another run.
}

/**
 * After a copy or a new game has been saved, that is the game that the user expects on the board.
 * @param {App} app
 * @param {EditorStore} store
 */
function returnToDebugger(app, store) {
  const { run } = app.state;
  const { work, faults } = store.state;
  const { game, name, level, loaded } = work;
  dialog().close();
  if (!run) return;
  const isOtherGame = keyOf(work) !== keyOf(placeOf(run));
  noteLeft(isOtherGame ? { run: run.id, place: { game, name, level } } : null);
  if (!isOtherGame || game === null || faults.some(({ severity }) => severity === "error")) return;
  app.send({
    type: "open",
    game,
    level: Number(level in loaded ? level : levelsOf(loaded)[0]),
    seed: run.scene.seed,
    ...currentPlayers(app.state),
  });
}

/**
 * There is one new game of each kind at a time, so that none is ever dropped unsaved.
 * @param {EditorStore} store
 * @param {ShownRun} run
 * @param {string} name
 */
async function beginGame(store, run, name) {
  await load(store, run, { game: null, name, level: "0" });
  find("#editor-sheet").focus();
  if (unsavedParts(store.state.work).length === 0) return;
  const text =
    "This is the new game that you have not saved yet. To begin afresh, save it, " +
    "or choose More ▸ Discard unsaved changes.";
  store.set({ remark: { text } });
}

/**
 * @param {ShownRun} run
 * @returns {Place}
 */
function placeOf(run) {
  return trialOf(run) ?? { game: run.game, name: run.scene.name, level: String(run.level ?? 0) };
}

/**
 * @param {App} app
 * @param {EditorStore} store
 * @param {ShownRun} run
 * @param {Place} place
 */
async function open(app, store, run, place) {
  if (app.state.frame?.playing) app.send({ type: "pause" });
  await withRefusalShown(app, async () => {
    if (!store.state.setting) store.set({ setting: await readSetting() });
    await load(store, run, place);
    dialog().showModal();
    noteOpen(store.state.work);
  });
}

/**
 * Unsaved work comes first, and is then compared with the files as they are now.
 * @param {EditorStore} store
 * @param {ShownRun} run
 * @param {Place} place
 */
async function load(store, run, place) {
  const isInStore = keyOf(store.state.work) === keyOf(place);
  const earlier = isInStore ? store.state.work : await keptWork(place);
  const files = await filesOf(run, place).catch((error) => {
    if (earlier) return null; // Its files are gone, but the work is not.
    throw error;
  });
  const work = earlier ?? workFrom(/** @type {GameFiles} */ (files));
  if (isInStore) store.set({ remark: null });
  else store.begin(files ? work : { ...work, folder: null });

  const isOwnTrial = place.game === null && earlier !== null && trialOf(run) !== undefined;
  if (files && !isOwnTrial) takeUp(store, files);
  store.amend({ level: place.level });
  await checkNow(store);
}

/**
 * A run of a recording or a lesson has no files, only its own text.
 * @param {ShownRun} run
 * @param {Place} place
 * @returns {Promise<GameFiles>}
 */
async function filesOf(run, { game, name }) {
  const { scene } = run;
  if (game !== null) return readFiles(game);
  const fresh = Object.values(NEW_GAMES).find((each) => each.name === name);
  if (fresh && (name !== scene.name || trialOf(run))) return fresh;
  if (name !== scene.name) throw new Refused(`${name} is no longer on the board.`);
  const [rules, level] = [scene.rules_text, scene.level_text].map(
    (lines) => `${lines.join("\n")}\n`,
  );
  return { game, name, folder: null, texts: { rules, 0: level } };
}

/**
 * @param {App} app
 * @param {EditorStore} store
 */
function mountBar(app, store) {
  const undo = find("#editor-undo", HTMLButtonElement);
  const redo = find("#editor-redo", HTMLButtonElement);
  undo.addEventListener("click", () => store.undo());
  redo.addEventListener("click", () => store.redo());
  store.onChange(() => {
    undo.ariaDisabled = String(store.past.length === 0); // A disabled button would drop the focus.
    redo.ariaDisabled = String(store.future.length === 0);
  });
  find("#editor-run").addEventListener("click", () => store.attempt(() => runAgent(app, store)));
  const hasChanged = changeDetector();
  app.onChange(({ frame }) => {
    const title = frame?.controller?.title;
    if (title && hasChanged(title)) find("#editor-run span").textContent = `Run ${title}`;
  });

  addEventListener("keydown", (event) => {
    const selector = SHORTCUTS[`${event.shiftKey ? "shift " : ""}${event.key.toLowerCase()}`];
    const isInEditor = dialog().open && !find("#editor-naming", HTMLDialogElement).open;
    if (!isInEditor || !selector || !(event.ctrlKey || event.metaKey) || event.altKey) return;
    event.preventDefault();
    find(selector).click();
  });
}

/**
 * Saved work is opened by its id, so that the run has an address and follows the files.
 * @param {App} app
 * @param {EditorStore} store
 */
async function runAgent(app, store) {
  const { work, clashes } = store.state;
  const [error] = await checkNow(store);
  if (error) {
    showFault(store, error);
    throw new Refused(`This cannot be played yet: ${error.message}`);
  }
  const differing = [...unsavedParts(work), ...Object.keys(clashes)];
  const isOnDisk =
    work.game !== null && !differing.includes("rules") && !differing.includes(work.level);
  const draft = { name: work.name, rules: work.texts.rules, level: levelText(work) };
  if (!isOnDisk) noteTrial(work);
  app.send({
    type: "open",
    ...(isOnDisk && work.game ? { game: work.game, level: Number(work.level) } : { game: draft }),
    seed: app.state.run?.scene.seed,
    ...currentPlayers(app.state),
  });
  app.send({ type: "play" });
  dialog().close();
}
