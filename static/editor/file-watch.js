/** Following edits that are made outside: in the editor if it is open, and otherwise in the run. */

import { currentPlayers } from "../controls/agent-choice.js";
import { changeDetector } from "../lib/dom.js";
import { Refused } from "../lib/requests.js";
import { withNotice, withoutNotice } from "../messages.js";
import { canSteer } from "../selectors.js";
import { check, readFiles } from "./api.js";
import { isSame } from "./tab-memory.js";
import { compareWithDisk, fileNames } from "./work.js";

/** @import { GameFiles } from "../protocol.js" */
/** @import { App } from "../types.js" */
/** @import { EditorStore } from "./store.js" */

const FILES_NOTICE = "files changed";
const HOST_MILLISECONDS = 1000;
const GUEST_MILLISECONDS = 5000; // There may be a whole class of them.

/** Whether the next run is one that a change of files has started. */
let isReloading = false;

/**
 * @param {App} app
 * @param {EditorStore} store
 * @param {HTMLDialogElement} editor
 */
export async function followFiles(app, store, editor) {
  announceReloads(app);
  const pause = editor.dataset.role === "guest" ? GUEST_MILLISECONDS : HOST_MILLISECONDS;
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    if (document.hidden) continue;
    try {
      await (editor.open ? refreshWork(store) : refreshRun(app));
    } catch (error) {
      // A file may be away for a moment, and the debugger reports a lost server itself.
      if (!(error instanceof Refused)) reportError(error);
    }
  }
}

/** @param {EditorStore} store */
export async function refreshWork(store) {
  const { game, loaded } = store.state.work;
  if (game === null) return;
  const files = await readFiles(game);
  const isOvertaken = store.state.work.loaded !== loaded; // By a save, or by another game.
  if (!isOvertaken) takeUp(store, files);
}

/**
 * @param {EditorStore} store
 * @param {GameFiles} files
 */
export function takeUp(store, { texts, folder }) {
  const { work, clashes: known } = store.state;
  const { fresh, clashes, loaded } = compareWithDisk(work, texts);
  const before = JSON.stringify([work.loaded, work.folder, known]);
  if (JSON.stringify([loaded, folder, clashes]) === before) return;

  store.edit(fresh);
  store.amend({ loaded, folder });
  store.set({ clashes });
  const reloaded = fileNames(work, Object.keys(fresh));
  if (reloaded) store.set({ remark: { text: `Reloaded after a change outside: ${reloaded}.` } });
}

/**
 * Each version of the files starts one new run at most, so that Back can stay on an older one.
 * @param {App} app
 */
async function refreshRun(app) {
  const { run } = app.state;
  if (!run || run.game === null || run.level === null || !canSteer(app.state)) return;
  const { texts } = await readFiles(run.game);
  const [rules, level] = [texts.rules, texts[run.level]];
  if (app.state.run !== run || rules === undefined || level === undefined) return;

  const key = `editor seen ${run.game} ${run.level}`;
  const [seen, version] = [sessionStorage.getItem(key), JSON.stringify([rules, level])];
  if (seen === version) return;
  sessionStorage.setItem(key, version);

  if (isSame(rules, run.scene.rules_text) && isSame(level, run.scene.level_text)) {
    app.set(withoutNotice(app.state, FILES_NOTICE)); // A faulty save was taken back.
    return;
  }
  const { faults } = await check(null, rules, level);
  if (app.state.run !== run) return;
  const errors = faults.filter(({ severity }) => severity === "error");
  if (errors.length) {
    const text = `${run.scene.name} was saved with faults. This run keeps the version that it began with.`;
    const lines = errors.map(({ place, line, message }) => {
      const file = fileNames(run.scene, [place === "rules" ? place : String(run.level)]);
      return `${file}:${line ?? 1}: ${message}`;
    });
    app.set(
      withNotice(app.state, { id: FILES_NOTICE, text, detail: lines.join("\n"), fault: true }),
    );
    return;
  }
  app.send({
    type: "open",
    game: run.game,
    level: run.level,
    seed: run.scene.seed,
    ...currentPlayers(app.state),
    keeps_breaks: true,
  });
  isReloading = true;
}

/**
 * A notice about the files lasts as long as the run that it speaks of.
 * @param {App} app
 */
function announceReloads(app) {
  const hasChanged = changeDetector();
  app.onChange(({ run }) => {
    if (!run || !hasChanged(run.id)) return;
    const text = `The files of ${run.scene.name} have changed, so it starts anew. The browser's Back returns to the old run.`;
    const notice = { id: FILES_NOTICE, text };
    app.set(isReloading ? withNotice(app.state, notice) : withoutNotice(app.state, FILES_NOTICE));
    isReloading = false;
  });
}
