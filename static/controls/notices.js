/** Messages over the board: refusals, a lost connection, an agent file that does not load. */

import { button, changeDetector, fill, find, h } from "../lib/dom.js";
import { asSentence } from "../lib/format.js";
import { tracebackBlock } from "../lib/traceback.js";
import { withoutNotice } from "../messages.js";

/** @import { Frame } from "../protocol.js" */
/** @import { App, Notice } from "../types.js" */

/** @param {App} app */
export function mountNotices(app) {
  const hasChanged = changeDetector();
  /** Those that the server keeps sending, but that the user has closed. */
  const dismissed = new Set();

  app.onChange(({ notices, problems, run, frame }) => {
    /** @type {Notice[]} */
    const standing = [
      ...problems.map(({ message, traceback }) => ({
        id: message + traceback,
        text: `${asSentence(message)} The run is kept.`,
        detail: traceback,
        fault: true,
      })),
      ...storageNotices(frame),
      ...(frame?.remarks ?? []).map((text) => ({ id: `${run?.id} ${text}`, text })),
    ];
    for (const id of frame ? dismissed : [])
      if (!standing.some((notice) => notice.id === id)) dismissed.delete(id);
    const shown = [...notices, ...standing.filter(({ id }) => !dismissed.has(id))];
    if (!hasChanged(JSON.stringify(shown))) return;

    const boxes = shown.map(({ id, text, detail, fault }) => {
      const close = () => {
        dismissed.add(id);
        app.set(withoutNotice(app.state, id));
      };
      return h(
        "div",
        { class: fault ? "notice fault" : "notice" },
        h("div", { tabindex: detail ? 0 : null }, text, detail && tracebackBlock(detail)),
        button("✕", close, { class: "small quiet", "aria-label": "Close this notice" }),
      );
    });
    fill(find("#notices"), boxes);
  });
}

/** @param {Frame | null} frame */
function storageNotices(frame) {
  const text = frame?.save_failure || frame?.over_quota;
  return text ? [{ id: text, text, fault: true }] : [];
}
