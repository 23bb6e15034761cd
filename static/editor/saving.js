/** Saving in place, saving a copy, downloading, and saying how the work stands to its files. */

import { changeDetector, download, fill, find, h } from "../lib/dom.js";
import { archive, Refusal, saveAsNew, saveFiles } from "./api.js";
import { endDraft } from "./drafts.js";
import { checkNow, showFault } from "./faults.js";
import { refreshWork } from "./following.js";
import { noteMove } from "./tab-memory.js";
import { fileNames, only, unsavedParts } from "./work.js";

/** @import { Desk } from "./desk.js" */
/** @import { DeskState } from "./types.js" */

/** @param {Desk} desk */
export function mountSaving(desk) {
  /** @type {Record<string, () => Promise<void>>} */
  const actions = {
    "#editor-save": () => save(desk),
    "#editor-save-as": () => askForName(desk),
    "#editor-download": () => downloadAll(desk),
    "#editor-discard": async () => discard(desk),
  };
  for (const [selector, act] of Object.entries(actions)) {
    find(selector).addEventListener("click", () => desk.attempt(act));
  }
  mountNaming(desk);

  const hasChanged = changeDetector();
  desk.onChange((state) => {
    const { work, setting } = state;
    const unsaved = unsavedParts(work);
    if (!hasChanged(work.name, work.folder, String(unsaved), setting)) return;
    const isGuest = setting?.own_folder === null;
    find("#editor-name").textContent = work.name;
    find("#editor-save").textContent = isGuest ? "Download" : work.folder ? "Save" : "Save a copy…";
    find("#editor-save-as").hidden = isGuest;
    find("#editor-discard", HTMLButtonElement).disabled = unsaved.length === 0;
    const tag = h("span", { class: "tag accent", title: fileNames(work, unsaved) }, "unsaved");
    const where = whereSaved(state);
    fill(find("#editor-standing"), unsaved.length > 0 && tag, h("span", { title: where }, where));
  });
}

/** @param {DeskState} state */
function whereSaved({ work, setting }) {
  if (setting?.own_folder === null) return "Your changes are kept as a draft";
  if (work.folder) return work.folder;
  return work.game === null ? "Not in a file yet" : "The original is never overwritten";
}

/** @param {Desk} desk */
async function save(desk) {
  const { game, folder } = desk.state.work;
  if (desk.state.setting?.own_folder === null) return downloadAll(desk);
  if (game === null || folder === null) return askForName(desk);
  await requireSoundRules(desk);

  const { work } = desk.state;
  const parts = unsavedParts(work);
  const saved = only(work.texts, parts);
  try {
    await saveFiles(game, saved, only(work.loaded, parts));
  } catch (error) {
    await refreshWork(desk); // If an outside edit is the reason, this offers the choice.
    throw error;
  }
  desk.amend({ loaded: { ...desk.state.work.loaded, ...saved } });
  const text = parts.length
    ? `Saved ${fileNames(work, parts)} in ${folder}`
    : "Nothing has changed.";
  desk.set({ remark: { text } });
}

/** @param {Desk} desk */
async function requireSoundRules(desk) {
  const error = (await checkNow(desk)).find(({ place }) => place === "rules");
  if (!error) return;
  showFault(desk, error);
  throw new Refusal("Rules with errors are not saved. Your work is kept as a draft meanwhile.");
}

/** @param {Desk} desk */
async function askForName(desk) {
  await requireSoundRules(desk);
  const input = find("#editor-naming input", HTMLInputElement);
  input.value = `my-${plain(desk.state.work.name).replace(/^my-/, "")}`;
  find("#editor-naming code").textContent = desk.state.setting?.own_folder ?? "";
  find("#editor-naming [role=alert]").textContent = "";
  find("#editor-naming", HTMLDialogElement).showModal();
  input.select();
}

/** @param {Desk} desk */
function mountNaming(desk) {
  const dialog = find("#editor-naming", HTMLDialogElement);
  find("#editor-naming [type=button]").addEventListener("click", () => dialog.close());
  dialog.addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      await saveCopy(desk, find("#editor-naming input", HTMLInputElement).value.trim());
      dialog.close();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      find("#editor-naming [role=alert]").textContent = error.message;
    }
  });
}

/**
 * @param {Desk} desk
 * @param {string} name
 */
async function saveCopy(desk, name) {
  const original = desk.state.work;
  const { game, folder, texts } = await saveAsNew(name, original.texts);
  desk.amend({ game, name, folder, loaded: texts });
  endDraft(original);
  noteMove(original, { game, name });
  const points = [`It is in the list of games, and plays with: tickscope play ${game}`];
  desk.set({
    clashes: {},
    remark: { text: `Saved as ${name}.txt with its levels, in ${folder}`, points },
  });
}

/** @param {Desk} desk */
async function downloadAll(desk) {
  const name = plain(desk.state.work.name);
  download(await archive(name, desk.state.work.texts), `${name}.zip`);
}

/** @param {Desk} desk */
function discard(desk) {
  const { texts, loaded } = desk.state.work;
  desk.replaceAll({ rules: texts.rules, ...loaded }); // The rules stay if their file is gone.
  desk.set({ remark: { text: "The unsaved changes are discarded. Undo brings them back." } });
}

/**
 * A name that the server accepts for a file.
 * @param {string} name
 */
function plain(name) {
  const words = name.replace(/_lvl\d+$/i, "").match(/[a-z0-9][\w-]*/gi) ?? ["game"];
  return words.join("-").slice(0, 36);
}
