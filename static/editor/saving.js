/** Saving in place, saving a copy, downloading, and saying how the work stands to its files. */

import { changeDetector, download, fill, find, h } from "../lib/dom.js";
import { attempt, Refused } from "../lib/requests.js";
import { archive, saveAsNew, saveFiles } from "./api.js";
import { endDraft } from "./drafts.js";
import { checkNow, showFault } from "./faults.js";
import { refreshWork } from "./file-watch.js";
import { noteMove } from "./tab-memory.js";
import { fileNames, levelsOf, only, unsavedParts, without } from "./work.js";

/** @import { EditorStore } from "./store.js" */
/** @import { EditorState, Work } from "./types.js" */

/** @param {EditorStore} store */
export function mountSaving(store) {
  /** @type {Record<string, () => Promise<void>>} */
  const actions = {
    "#editor-save": () => save(store),
    "#editor-save-as": () => askForName(store),
    "#editor-download": () => downloadAll(store),
    "#editor-discard": async () => discard(store),
  };
  for (const [selector, act] of Object.entries(actions)) {
    find(selector).addEventListener("click", () => store.attempt(act));
  }
  mountNaming(store);

  const hasChanged = changeDetector();
  store.onChange((state) => {
    const { work, setting } = state;
    const unsaved = unsavedParts(work);
    if (!hasChanged(work.game, work.name, work.folder, String(unsaved), setting)) return;
    const isGuest = setting?.own_folder === null;
    find("#editor-name").textContent = work.name;
    find("#editor-save").textContent = isGuest ? "Download" : saveLabel(work);
    find("#editor-save-as").hidden = isGuest;
    find("#editor-discard", HTMLButtonElement).disabled = unsaved.length === 0;
    const tag = h("span", { class: "tag accent", title: fileNames(work, unsaved) }, "unsaved");
    const where = whereSaved(state);
    fill(find("#editor-standing"), unsaved.length > 0 && tag, h("span", { title: where }, where));
  });
}

/** @param {Work} work */
function saveLabel({ game, folder }) {
  if (folder) return "Save";
  return game === null ? "Save…" : "Save a copy…";
}

/** @param {EditorState} state */
function whereSaved({ work, setting }) {
  if (setting?.own_folder === null) return "Your changes are kept as a draft";
  if (work.folder) return work.folder;
  return work.game === null ? "Not in a file yet" : "The original is never overwritten";
}

/** @param {EditorStore} store */
async function save(store) {
  const { game, folder } = store.state.work;
  if (store.state.setting?.own_folder === null) return downloadAll(store);
  if (game === null || folder === null) return askForName(store);
  await requireSoundRules(store);

  const { work } = store.state;
  const parts = unsavedParts(work);
  const saved = only(work.texts, parts);
  const removed = parts.filter((part) => !(part in saved));
  try {
    await saveFiles(game, saved, only(work.loaded, parts), removed);
  } catch (error) {
    await refreshWork(store); // If an outside edit is the reason, this offers the choice.
    throw error;
  }
  store.amend({ loaded: { ...without(store.state.work.loaded, removed), ...saved } });
  const written = fileNames(work, Object.keys(saved));
  const done = [
    written && `Saved ${written} in ${folder}`,
    removed.length > 0 && `Deleted ${fileNames(work, removed)} from ${folder}`,
  ];
  const text = done.filter(Boolean).join(". ") || "Nothing has changed.";
  store.set({ remark: { text } });
}

/** @param {EditorStore} store */
async function requireSoundRules(store) {
  const error = (await checkNow(store)).find(({ place }) => place === "rules");
  if (!error) return;
  showFault(store, error);
  throw new Refused("Rules with errors are not saved. Your work is kept as a draft meanwhile.");
}

/** @param {EditorStore} store */
async function askForName(store) {
  await requireSoundRules(store);
  const input = find("#editor-naming input", HTMLInputElement);
  input.value = `my-${plain(store.state.work.name).replace(/^my-/, "")}`;
  find("#editor-naming code").textContent = store.state.setting?.own_folder ?? "";
  find("#editor-naming [role=alert]").textContent = "";
  find("#editor-naming", HTMLDialogElement).showModal();
  input.select();
}

/** @param {EditorStore} store */
function mountNaming(store) {
  const dialog = find("#editor-naming", HTMLDialogElement);
  find("#editor-naming [type=button]").addEventListener("click", () => dialog.close());
  dialog.addEventListener("input", () => fill(find("#editor-naming [role=alert]")));
  const submit = async () => {
    await saveCopy(store, find("#editor-naming input", HTMLInputElement).value.trim());
    dialog.close();
  };
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(submit, ({ message }) => fill(find("#editor-naming [role=alert]"), message));
  });
}

/**
 * @param {EditorStore} store
 * @param {string} name
 */
async function saveCopy(store, name) {
  const original = store.state.work;
  const { game, folder, texts } = await saveAsNew(name, original.texts);
  store.amend({ game, name, folder, loaded: texts });
  endDraft(original);
  noteMove(original, { game, name });
  const option = "0" in texts ? "" : ` --level ${levelsOf(texts)[0]}`;
  const points = [`It is in the list of games, and plays with: tickscope play ${game}${option}`];
  store.set({
    clashes: {},
    remark: { text: `Saved as ${name}.txt with its levels, in ${folder}`, points },
  });
}

/** @param {EditorStore} store */
async function downloadAll(store) {
  const name = plain(store.state.work.name);
  download(await archive(name, store.state.work.texts), `${name}.zip`);
}

/** @param {EditorStore} store */
function discard(store) {
  const { texts, loaded } = store.state.work;
  store.replaceAll({ rules: texts.rules, ...loaded }); // The rules stay if their file is gone.
  store.set({ remark: { text: "The unsaved changes are discarded. Undo brings them back." } });
}

/**
 * A name that the server accepts for a file.
 * @param {string} name
 */
function plain(name) {
  const words = name.replace(/_lvl\d+$/i, "").match(/[a-z0-9][\w-]*/gi) ?? ["game"];
  return words.join("-").slice(0, 36);
}
