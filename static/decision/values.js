/** Each action's figures, as rows with bars. */

import { ACTION_NAMES, actionChip } from "../lib/actions.js";
import { extent, scale } from "../lib/chart.js";
import { h } from "../lib/dom.js";
import { count, figure, finite } from "../lib/format.js";

/** @import { Action, ActionValue, ActionValues, App } from "../types.js" */

/**
 * Bars show visits, or values where an agent counts nothing.
 * @param {App} app
 * @param {ActionValues} figures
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
    const label = [
      ACTION_NAMES[each.action],
      each.visits !== null && `${each.visits} ${visits_name}`,
      each.value !== null && `${value_name} ${figure(each.value)}`,
      noteOf(each),
    ];
    return row(app, each, {
      percent: length === null ? 0 : toPercent(length),
      isChosen: each.action === chosen,
      label: label.filter(Boolean).join(", "),
    });
  });
  return h("div", { class: "values" }, heading(), heading(), rows);
}

/**
 * @param {App} app
 * @param {ActionValue} each
 * @param {{percent: number, isChosen: boolean, label: string}} look
 */
function row(app, each, { percent, isChosen, label }) {
  const path = [each.action];
  return h(
    "button",
    {
      class: isChosen && "chosen",
      "data-action": each.action,
      "aria-label": label,
      title: `${label}. Click for the board that it leads to.`,
      onpointerenter: () => app.set({ hover: { path } }),
      onpointerleave: () => app.set({ hover: null }),
      onclick: () => app.set({ picked: path }),
    },
    actionChip(each.action),
    h("span", { class: "number" }, each.visits !== null && count(each.visits)),
    h("span", { class: "gauge", style: `width: ${percent}%` }),
    h("span", { class: "number" }, figure(each.value)),
    h("span", { class: each.marked ? "note bad" : "note" }, noteOf(each)),
  );
}

/** @param {ActionValue} each */
function noteOf({ marked, note }) {
  return marked ? `✕ ${note || "can lose"}` : note;
}
