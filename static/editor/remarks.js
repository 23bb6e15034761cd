/** The strip under the editor's bar: what just happened, and the choice after an outside edit. */

import { button, changeDetector, fill, find, h } from "../lib/dom.js";
import { fileNames } from "./work.js";

/** @import { Desk } from "./desk.js" */
/** @import { Remark } from "./types.js" */

/** @param {Desk} desk */
export function mountRemarks(desk) {
  const hasChanged = changeDetector();
  desk.onChange(({ remark, clashes }) => {
    if (!hasChanged(remark, clashes)) return;
    const hasClash = Object.keys(clashes).length > 0;
    fill(find("#editor-remarks"), hasClash && clashView(desk), remark && remarkView(desk, remark));
  });
}

/**
 * @param {Desk} desk
 * @param {Remark} remark
 */
function remarkView(desk, { text, points = [], fault }) {
  const list = points.map((point) => h("li", {}, point));
  const close = () => desk.set({ remark: null });
  return h(
    "div",
    { class: fault ? "notice fault" : "notice calm" },
    h("div", {}, text, list.length > 0 && h("ul", {}, list)),
    button("✕", close, { class: "small quiet", "aria-label": "Close this notice" }),
  );
}

/** @param {Desk} desk */
function clashView(desk) {
  const { work, clashes } = desk.state;
  // Once the user has seen the outside version, saving over it is no longer silent.
  const settle = () => {
    desk.amend({ loaded: { ...desk.state.work.loaded, ...clashes } });
    desk.set({ clashes: {}, remark: null });
  };
  const loadTheirs = () => {
    desk.edit(clashes);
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
