/** Each action's figures, as rows with bars. */

import { ACTION_NAMES, actionChip } from "../lib/actions.js";
import { extent, scale } from "../lib/chart.js";
import { h } from "../lib/dom.js";
import { count, figure, finite } from "../lib/format.js";

/** @import { Action, ShownChoice, ShownDecision, ShownValue } from "../protocol.js" */
/** @import { App } from "../types.js" */

/**
 * Bars show visits, or values where an agent counts nothing.
 * @param {App} app
 * @param {ShownChoice | ShownDecision} figures
 * @param {Action | null} chosen
 */
export function valuesGrid(app, { values, value_name, visits_name }, chosen) {
  if (!values.length) return null;
  const hasVisits = values.some(({ visits }) => visits !== null);
  const hasValues = values.some(({ value }) => value !== null);
  const lengths = values.map(({ visits, value }) => (hasVisits ? visits : finite(value)));
  const [low, high] = extent(lengths.filter((length) => length !== null)) ?? [0, 0];
  const toPercent = scale([Math.min(0, low), Math.max(high, low === high ? 1e-9 : high)], 0, 100);

  const heading = () =>
    h(
      "div",
      { class: "heading", "aria-hidden": "true" },
      h("span", { class: "counted" }, hasVisits && visits_name),
      h("span", { class: "number" }, hasValues && value_name),
    );
  const rows = values.map((each, index) => {
    const length = lengths[index];
    const percent = length === null ? 0 : toPercent(length);
    return row(app, each, { percent, isChosen: each.action === chosen, value_name, visits_name });
  });
  return h("div", { class: "values" }, heading(), heading(), rows);
}

/**
 * @param {App} app
 * @param {ShownValue} each
 * @param {{percent: number, isChosen: boolean, value_name: string, visits_name: string}} look
 */
function row(app, each, { percent, isChosen, value_name, visits_name }) {
  const unit = (/** @type {string} */ name) => h("span", { class: "for-readers" }, ` ${name} `);
  const path = [each.action];
  return h(
    "button",
    {
      class: isChosen && "chosen",
      "data-action": each.action,

      title: `${ACTION_NAMES[each.action]} ${noteOf(each)}\nClick for the board that it leads to.`,
      onpointerenter: () => app.set({ hover: { path } }),
      onpointerleave: () => app.set({ hover: null }),
      onclick: () => app.set({ picked: path }),
    },
    actionChip(each.action),
    h("span", { class: "number" }, each.visits !== null && [count(each.visits), unit(visits_name)]),
    h("span", { class: "gauge", style: `width: ${percent}%` }),
    h("span", { class: "number" }, each.value !== null && [unit(value_name), figure(each.value)]),
    h("span", { class: each.marked ? "note bad" : "note" }, noteOf(each)),
  );
}

/** @param {ShownValue} each */
function noteOf({ marked, note }) {
  return marked ? `✕ ${note || "can lose"}` : note;
}
