/** The editor's state, with one history of edits for the rules and the levels together. */

import { attempt } from "../lib/requests.js";
import { levelsOf, without, workFrom } from "./work.js";

/** @import { EditorState, Texts, Work } from "./types.js" */
/** @typedef {Pick<Work, "texts" | "removed" | "level">} Version */

const STEPS_KEPT = 500;

export class EditorStore {
  /** @type {EditorState} */
  state = {
    work: workFrom({ game: null, name: "", folder: null, texts: { rules: "" } }),
    setting: null,
    faults: [],
    art: null,
    avatars: [],
    notes: {},
    clashes: {},
    remark: null,
    brush: "w",
    cursor: [0, 0],
    corner: null,
    caret: 0,
  };
  /** @type {Version[]} */
  past = [];
  /** @type {Version[]} */
  future = [];
  /** @type {((state: EditorState) => void)[]} */
  #views = [];
  /** @type {unknown} */
  #gesture = null;

  /** @param {(state: EditorState) => void} view */
  onChange(view) {
    this.#views.push(view);
  }

  /**
   * Views follow at once, since the coloured rules must never lag behind the caret.
   * @param {Partial<EditorState>} changes
   */
  set(changes) {
    this.state = { ...this.state, ...changes };
    for (const view of this.#views) view(this.state);
  }

  /**
   * Change the work in a way that undo leaves alone.
   * @param {Partial<Work>} changes
   */
  amend(changes) {
    const work = { ...this.state.work, ...changes };
    work.removed = (work.removed ?? []).filter((part) => !(part in work.texts));
    // No undo may hide a file that exists, or a new level could take its number and replace it.
    work.texts = { ...without(work.loaded, work.removed), ...work.texts };
    if (!(work.level in work.texts)) work.level = levelsOf(work.texts)[0] ?? "0";
    this.set({ work });
  }

  /** @param {Work} work */
  begin(work) {
    this.past = [];
    this.future = [];
    this.set({ work, faults: [], art: null, clashes: {}, remark: null, corner: null, caret: 0 });
  }

  /**
   * Edits in a row that share a gesture, such as one stroke of the brush, are undone together.
   * @param {Texts} changes
   * @param {{gesture?: unknown, level?: string}} [options]
   */
  edit(changes, { gesture = null, level = this.state.work.level } = {}) {
    const { texts } = this.state.work;
    if (Object.keys(changes).every((part) => changes[part] === texts[part])) return;
    if (gesture === null || gesture !== this.#gesture) this.#remember();
    this.#gesture = gesture;
    this.amend({ texts: { ...texts, ...changes }, level });
  }

  /** @param {Texts} texts */
  replaceAll(texts) {
    this.#remember();
    this.#gesture = null;
    this.amend({ texts });
  }

  /** The level in view goes, and its neighbour comes into view. */
  removeLevel() {
    const { texts, removed = [], level } = this.state.work;
    const levels = levelsOf(texts);
    const index = levels.indexOf(level);
    this.#remember();
    this.#gesture = null;
    this.amend({
      texts: without(texts, [level]),
      removed: [...removed, level],
      level: levels[index + 1] ?? levels[index - 1],
    });
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /**
   * Do something that asks the server, and show its refusal if there is one.
   * @param {() => Promise<unknown>} job
   */
  attempt(job) {
    return attempt(job, ({ message }) => this.set({ remark: { text: message, fault: true } }));
  }

  /** @returns {Version} */
  get #version() {
    const { texts, removed, level } = this.state.work;
    return { texts, removed, level };
  }

  #remember() {
    this.past = [...this.past.slice(1 - STEPS_KEPT), this.#version];
    this.future = [];
  }

  /**
   * @param {Version[]} from
   * @param {Version[]} to
   */
  #travel(from, to) {
    const version = from.pop();
    if (!version) return;
    const { texts } = this.state.work;
    to.push(this.#version);
    this.#gesture = null;
    // Show the level that changes, so that nothing is undone out of sight.
    const changing = levelsOf(version.texts).find((part) => version.texts[part] !== texts[part]);
    this.amend({ ...version, level: changing ?? version.level });
  }
}
