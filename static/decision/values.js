/** Each action's figures, as rows with bars. */

import { ACTION_NAMES, actionChip } from "../lib/actions.js";
import { extent, scale } from "../lib/chart.js";
import { h } from "../lib/dom.js";
import { areHuge, compared, count, finite, inFull } from "../lib/format.js";
import { areFromTried } from "../selectors.js";

/** @import { Action, Figure, ShownChoice, ShownDecision, ShownValue } from "../protocol.js" */
/** @import { App } from "../types.js" */

/**
 * @param {App} app
 * @param {ShownChoice | ShownDecision} figures
 * @param {Action | null} chosen
 */
export function valuesGrid(app, { values, value_name, visits_name }, chosen) {
  if (!values.length) return null;
  const hasVisits = values.some(({ visits }) => visits !== null);
  const hasValues = values.some(({ value }) => value !== null);
  const ratings = values.map(({ value }) => value);
  const shown = compared(ratings, value_name);
  const percents = barPercents(hasVisits ? values.map(({ visits }) => visits) : lengthsOf(ratings));

  const heading = () =>
    h(
      "div",
      { class: "heading", "aria-hidden": "true" },
      h("span", { class: "counted" }, hasVisits && visits_name),
      h("span", { class: "number" }, hasValues && shown.heading),
    );
  const rows = values.map((each, index) =>
    row(app, each, {
      percent: percents[index],
      text: shown.texts[index],
      isChosen: each.action === chosen,
      names: { value: value_name, shown: shown.heading, visits: visits_name },
    }),
  );
  // Every row gives its numbers the same room, so that equal figures get equal bars.
  const counts = values.map(({ visits }) => (visits === null ? "" : count(visits)));
  const style = `--count-digits: ${longest(counts)}; --value-digits: ${longest(shown.texts)}`;
  const source =
    areFromTried({ value_name, visits_name }) &&
    h(
      "p",
      { class: "from-tried" },
      "From Tried: what it simulated. These are not the agent's own figures.",
    );
  return h("div", { class: "values", style }, heading(), heading(), rows, source);
}

/** @param {string[]} texts */
function longest(texts) {
  return Math.max(...texts.map(({ length }) => length));
}

/**
 * Where an agent counts nothing, the bars show its values, or their ranks.
 * @param {Figure[]} values
 */
function lengthsOf(values) {
  const numbers = values.map(finite);
  if (!areHuge(values)) return numbers;
  const known = numbers.filter((number) => number !== null);
  return numbers.map((number) =>
    number === null ? null : known.filter((other) => other <= number).length,
  );
}

/** @param {(number | null)[]} lengths */
function barPercents(lengths) {
  const [low, high] = extent(lengths.filter((length) => length !== null)) ?? [0, 0];
  const toPercent = scale([Math.min(0, low), Math.max(high, low === high ? 1e-9 : high)], 0, 100);
  return lengths.map((length) => (length === null ? 0 : toPercent(length)));
}

/**
 * @param {App} app
 * @param {ShownValue} each
 * @param {{percent: number, text: string, isChosen: boolean, names: {value: string, shown: string, visits: string}}} look
 */
function row(app, each, { percent, text, isChosen, names }) {
  const unit = (/** @type {string} */ name) => h("span", { class: "for-readers" }, ` ${name} `);
  const path = [each.action];
  const exact = each.value === null ? "" : `\n${names.value}: ${inFull(each.value)}`;
  return h(
    "button",
    {
      class: isChosen && "chosen",
      "data-action": each.action,
      title: `${ACTION_NAMES[each.action]} ${noteOf(each)}${exact}\nClick for the board that it leads to.`,
      onpointerenter: () => app.set({ hover: { path } }),
      onpointerleave: () => app.set({ hover: null }),
      onclick: () => app.set({ picked: path }),
    },
    actionChip(each.action),
    h(
      "span",
      { class: "number count" },
      each.visits !== null && [count(each.visits), unit(names.visits)],
    ),
    h("span", { class: "gauge", style: `width: ${percent}%` }),
    h("span", { class: "number rating" }, each.value !== null && [unit(names.shown), text]),
    h("span", { class: each.marked ? "note bad" : "note" }, noteOf(each)),
  );
}

/** @param {ShownValue} each */
function noteOf({ marked, note }) {
  return marked ? `✕ ${note || "can lose"}` : note;
}
