/** Keeping a note on the tick in view. */

import { find } from "../lib/dom.js";

/** @param {import("../types.js").App} app */
export function mountBookmark(app) {
  const form = find("#bookmark", HTMLFormElement);
  const note = find("#bookmark input", HTMLInputElement);
  const remove = find("#bookmark [name=remove]");
  /** @param {string | null} text */
  const keep = (text) => {
    app.send({ type: "bookmark", note: text });
    form.hidePopover();
  };

  form.addEventListener("beforetoggle", (event) => {
    if (event.newState !== "open") return;
    const { frame } = app.state;
    const existing = frame?.bookmarks.find(({ tick, here }) => here && tick === frame.tick);
    note.value = existing?.note ?? "";
    remove.hidden = !existing;
    app.send({ type: "pause" });
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    keep(note.value);
  });
  remove.addEventListener("click", () => keep(null));
}
