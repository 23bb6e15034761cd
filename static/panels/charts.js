/** The agent's own numbers, over the ticks. */

import { Chart } from "../lib/chart.js";
import { changeDetector, fill, h } from "../lib/dom.js";
import { figure, finite } from "../lib/format.js";
import { scrollArea } from "./parts.js";

/** @import { App, LoadedState } from "../types.js" */
/** @import { Panel } from "./tabs.js" */

const MOST_CHARTS = 24;

/**
 * @param {string} name
 * @param {LoadedState} state
 * @returns {import("../lib/chart.js").Plot}
 */
export function numberPlot(name, { timeline, frame, theme }) {
  const now = timeline[frame.tick]?.numbers?.[name];
  return {
    title: `${name} by tick${now === undefined ? "" : `: now ${figure(now)}`}`,
    cursor: now === undefined ? null : frame.tick,
    series: [
      {
        color: theme.accent,
        points: timeline.map(({ numbers }, tick) => [tick, finite(numbers?.[name])]),
      },
    ],
  };
}

/**
 * @param {App} app
 * @returns {Panel}
 */
export function chartsPanel(app) {
  const area = scrollArea("Charts", "padded stack");
  /** @type {Chart[]} */
  let charts = [];
  const hasChanged = changeDetector();
  return {
    element: h("div", { class: "panel" }, area),
    show(state) {
      if (!hasChanged(state.frame, state.theme)) return;
      const names = [
        ...new Set(state.timeline.flatMap(({ numbers }) => Object.keys(numbers ?? {}))),
      ].slice(0, MOST_CHARTS);
      if (names.length !== charts.length) {
        charts = names.map(() => new Chart((tick) => app.send({ type: "seek", tick })));
        fill(
          area,
          charts.map(({ element }) => element),
        );
      }
      for (const [index, name] of names.entries())
        charts[index].show(numberPlot(name, state), state.theme);
    },
    rowsToSave: ({ timeline }) => timeline.map(({ numbers }, tick) => ({ tick, ...numbers })),
  };
}
