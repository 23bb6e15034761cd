/** Presentation mode: large type and no set-up. A clicker's keys work in it, and in any lesson. */

import { stepInside } from "../controls/inside.js";
import { find, h } from "../lib/dom.js";
import { readTheme } from "../lib/theme.js";

/** @import { App } from "../types.js" */
/** @import { LessonPlayer } from "./player.js" */

/** @type {Record<string, 1 | -1>} */
const CLICKER = { PageUp: -1, PageDown: 1 };

/**
 * @param {App} app
 * @param {LessonPlayer} player
 */
export function mountPresenting(app, player) {
  const toggle = find("#present-button");
  const page = document.documentElement.classList;
  toggle.addEventListener("click", () => {
    toggle.ariaPressed = String(page.toggle("presenting"));
    app.set({ theme: readTheme() }); // Canvases take their size of type from it.
  });

  const keys = h("dt", {}, h("kbd", {}, "PgUp"), " ", h("kbd", {}, "PgDn"));
  find("#help dl").append(keys, h("dd", {}, "Back or on, in a lesson or while presenting"));

  /** @param {KeyboardEvent} event */
  function click(event) {
    const direction = CLICKER[event.key];
    const isInUse = player.place || page.contains("presenting");
    if (!direction || !isInUse || event.ctrlKey) return;
    const dialog = document.querySelector("dialog:modal");
    // The press after a lesson's last step opens the list of lessons, and Page Up undoes that too.
    if (dialog?.id === "lessons" && direction < 0) find("#lessons", HTMLDialogElement).close();
    if (dialog) return;
    event.preventDefault();
    if (player.place) player.move(direction);
    else if (app.state.frame?.wanted_moment) stepInside(app, direction, false);
    else app.send({ type: "step", by: direction });
  }
  // Before any control sees the key, since a slider would take it for its own.
  addEventListener("keydown", click, { capture: true });
}
