/** The strip under the editor's bar: what just happened, and the choice after an outside edit. */

import { button, changeDetector, fill, find, h } from "../lib/dom.js";
import { fileNames } from "./work.js";

/** @import { EditorStore } from "./store.js" */
/** @import { Remark } from "./types.js" */

/** @param {EditorStore} store */
export function mountRemarks(store) {
  endOutdatedRemarks(store);
  const hasChanged = changeDetector();
  store.onChange(({ remark, clashes }) => {
    if (!hasChanged(remark, clashes)) return;
    const hasClash = Object.keys(clashes).length > 0;
    fill(
      find("#editor-remarks"),
      hasClash && clashView(store),
      remark && remarkView(store, remark),
    );
  });
}

/**
 * A remark is about the work as it was then, and goes when that changes.
 * @param {EditorStore} store
 */
function endOutdatedRemarks(store) {
  const isNewRemark = changeDetector();
  /** @type {unknown[]} */
  let subject = [];

  function review() {
    const { remark, work, clashes } = store.state;
    const now = [work.level, ...Object.keys(clashes), ...Object.entries(work.texts).flat()];
    if (isNewRemark(remark)) subject = now;
    const isOutdated = now.length !== subject.length || now.some((it, at) => it !== subject[at]);
    // The strip's going would move the level under a brush that is still down.
    if (remark && isOutdated && !isPointerDown) store.set({ remark: null });
  }

  let isPointerDown = false;
  for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
    const note = () => {
      isPointerDown = type === "pointerdown" && find("#editor-sheet").matches(":hover");
      setTimeout(review); // After the stroke's own handlers.
    };
    addEventListener(type, note, { capture: true });
  }
  store.onChange(review);
}

/**
 * @param {EditorStore} store
 * @param {Remark} remark
 */
function remarkView(store, { text, points = [], fault }) {
  const list = points.map((point) => h("li", {}, point));
  const close = () => store.set({ remark: null });
  return h(
    "div",
    { class: fault ? "notice fault" : "notice calm" },
    h("div", {}, text, list.length > 0 && h("ul", {}, list)),
    button("✕", close, { class: "small quiet", "aria-label": "Close this notice" }),
  );
}

/** @param {EditorStore} store */
function clashView(store) {
  const { work, clashes } = store.state;
  // Once the user has seen the outside version, saving over it is no longer silent.
  const settle = () => {
    store.amend({ loaded: { ...store.state.work.loaded, ...clashes } });
    store.set({ clashes: {}, remark: null });
  };
  const loadTheirs = () => {
    store.edit(clashes);
    settle();
  };
  const names = fileNames(work, Object.keys(clashes));
  return h(
    "div",
    { class: "notice" },
    h("div", {}, h("b", {}, names), " changed outside the editor, and has unsaved changes here."),
    button("Load theirs", loadTheirs, { title: "Undo brings yours back" }),
    button("Keep mine", settle, { title: "The next save replaces theirs" }),
  );
}
