/** An exported page's bookmarks: a list of them, the note of the one in view, and what it holds. */

import { changeDetector, fill, find, h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { stepsInside } from "../selectors.js";

/** @import { Frame } from "../protocol.js" */
/** @import { App, State } from "../types.js" */

/** @param {App} app */
export function mountBookmarks(app) {
  const list = find("#bookmarks", HTMLSelectElement);
  const note = h("div", { id: "bookmark-note", class: "callout", hidden: true });
  const hint = h("div", { id: "no-inside" });
  find("#callouts").before(note);
  find("#inside-track").append(hint);
  list.addEventListener("change", () => {
    if (list.value) app.send({ type: "seek", tick: Number(list.value) });
  });

  const [isNewRun, isNewFrame] = [changeDetector(), changeDetector()];
  app.onFrame((state) => {
    const { run, frame } = state;
    if (!isNewFrame(frame)) return;
    const { bookmarks } = frame;
    if (isNewRun(run)) {
      list.hidden = bookmarks.length === 0;
      const options = bookmarks.map(({ tick, note }) =>
        h("option", { value: tick }, `⚑ Tick ${tick}`, note && `: ${note}`),
      );
      fill(list, h("option", { value: "" }, "Bookmarks"), options);
      fill(hint, bookmarks.length > 0 && "Bookmarked decisions (⚑) can be stepped through.");
    }
    const here = bookmarks.find(({ tick }) => tick === frame.tick && !frame.preparing);
    list.value = String(here?.tick ?? "");
    const sample = sampleWords(state, frame);
    note.hidden = frame.playing || !(here?.note || sample);
    fill(note, h("p", {}, "⚑ ", here?.note, " ", h("span", { class: "muted" }, sample)));
    document.body.classList.toggle("no-inside", !frame.kept_steps);
  });
}

/**
 * @param {State} state
 * @param {Frame} frame
 */
function sampleWords(state, { kept_steps = 0 }) {
  const { count: steps, name } = stepsInside(state);
  const kept = kept_steps - 1; // One comes before the first.
  return kept > 0 && kept < steps
    ? `This page holds ${count(kept)} of its ${count(steps)} ${name}s.`
    : "";
}
