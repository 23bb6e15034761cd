/**
 * Unsaved work is kept on the server, game by game. The browser's storage, which is bound to one
 * port, holds a change only until the server has it.
 */

import { changeDetector } from "../lib/dom.js";
import { Refused } from "../lib/requests.js";
import { readDraft, writeDraft } from "./api.js";
import { unsavedParts } from "./work.js";

/** @import { EditorStore } from "./store.js" */
/** @import { Work } from "./types.js" */
/** @typedef {{game: string | null, name: string}} Identity */

const RETRY_MILLISECONDS = 2000;
const DRAFT_KEY = /^editor (draft|game) /;

/** The drafts that this page has read or written, and so may end. @type {Set<string>} */
const known = new Set();
let sending = Promise.resolve();

/** @param {Identity} identity */
export function keyOf({ game, name }) {
  return game === null ? `editor draft ${name}` : `editor game ${game}`;
}

/**
 * @param {Identity} identity
 * @returns {Promise<Work | null>}
 */
export async function keptWork(identity) {
  const key = keyOf(identity);
  await sendAll();
  const unsent = localStorage.getItem(key);
  const text = unsent ?? (await readDraft(key));
  const work = text && JSON.parse(text);
  if (!work?.texts) return null;
  known.add(key);
  return work;
}

/** @param {Identity} identity */
export function endDraft(identity) {
  if (known.delete(keyOf(identity))) keep(keyOf(identity), {});
}

/** @param {EditorStore} store */
export function keepWork(store) {
  const hasChanged = changeDetector();
  const otherTabs = new BroadcastChannel("editor");
  /** Work that has just come from another tab, and that must not be echoed back to it. */
  let received = store.state.work;

  store.onChange(({ work }) => {
    if (!hasChanged(work) || work === received) return;
    const isDraft = unsavedParts(work).length > 0;
    if (isDraft || known.has(keyOf(work))) otherTabs.postMessage(work);
    try {
      if (isDraft) {
        known.add(keyOf(work));
        keep(keyOf(work), work);
      } else {
        endDraft(work);
      }
    } catch {
      const text = "The browser has no room to keep this work over a reload. Save or download it.";
      store.set({ remark: { text, fault: true } });
    }
  });

  otherTabs.onmessage = (/** @type {MessageEvent<Work>} */ { data }) => {
    const { work } = store.state;
    if (keyOf(data) !== keyOf(work)) return;
    known.add(keyOf(work));
    received = { ...work, texts: data.texts, loaded: data.loaded, removed: data.removed };
    if (!(work.level in data.texts)) received.level = data.level; // The other tab has removed it.
    store.set({ work: received });
  };
  sendAll();
  setInterval(sendAll, RETRY_MILLISECONDS);
}

/**
 * @param {string} key
 * @param {Partial<Work>} work With no texts, it says that the draft has ended.
 */
function keep(key, work) {
  localStorage.setItem(key, JSON.stringify({ ...work, edited: Date.now() }));
  sendAll();
}

/** One request at a time, so that quick edits are sent together. */
function sendAll() {
  sending = sending.then(async () => {
    for (const key of Object.keys(localStorage)) if (DRAFT_KEY.test(key)) await send(key);
  });
  return sending;
}

/** @param {string} key */
async function send(key) {
  const text = localStorage.getItem(key);
  if (text === null) return;
  try {
    const { texts, edited = 0 } = JSON.parse(text);
    await writeDraft(key, texts ? text : null, edited);
    if (localStorage.getItem(key) === text) localStorage.removeItem(key);
  } catch (error) {
    if (!(error instanceof Refused)) reportError(error); // Otherwise it waits for the next try.
  }
}
