/** What a place in a lesson does to the rest of the page. styles/lessons.css reads the classes. */

import { find } from "../lib/dom.js";
import { idOfPanel } from "../panels/tabs.js";
import { stepOf } from "./place.js";

/** @import { App } from "../types.js" */
/** @import { Pane } from "./pane.js" */
/** @import { Place } from "./types.js" */

/**
 * Within a step, the tab and the overlays stay as the reader has set them.
 * @param {App} app
 * @param {Pane} pane
 * @param {Place} place
 * @param {Place | null} before
 */
export function arrangeView(app, pane, place, before) {
  const isSameStep = place.script === before?.script && place.step === before.step;
  if (isSameStep && place.isAsking === before.isAsking) return;
  const { point, tab, wide, overlays, predict } = stepOf(place);
  pane.element.hidden = false;
  const { classList } = document.body;
  classList.add("in-lesson");
  classList.toggle("wide-board", wide);
  classList.toggle("asking", place.isAsking);
  classList.remove("veiled");
  document.body.dataset.spotlight = point;
  find("#side").scrollTop = 0; // On a watcher's phone, what the step points at is at its top.
  app.set({ tab: idOfPanel(tab), overlays, inspected: null });
  if (place.isAsking && predict?.hides) veil(app);
}

/** While a prediction is open, nothing that would give it away is shown. @param {App} app */
export function veil(app) {
  document.body.classList.add("veiled");
  document.body.dataset.spotlight = "board";
  app.set({ overlays: { heat: false, plan: false, search: false } });
}

/**
 * @param {App} app
 * @param {Pane} pane
 */
export function clearView(app, pane) {
  pane.element.hidden = true;
  document.body.classList.remove("in-lesson", "wide-board", "asking", "veiled");
  delete document.body.dataset.spotlight;
  app.set({ overlays: {} });
}
