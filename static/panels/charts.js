/** The agent's own numbers, and its pinned variables, over the ticks. */

import { inTurn } from "../controls/turns.js";
import { Chart, stretchesOf } from "../lib/chart.js";
import { button, changeDetector, fill, h } from "../lib/dom.js";
import { figure, finite } from "../lib/format.js";
import { canSteer } from "../selectors.js";
import { scrollArea } from "./parts.js";

/** @import { App, LoadedState } from "../types.js" */
/** @import { Panel } from "./tabs.js" */

const MOST_CHARTS = 24;

/**
 * A tick's number is the one that its decision ends with.
 * @param {string} text
 * @param {LoadedState["frame"]} frame
 */
function reading(text, { moment }) {
  return moment ? `${text} at this decision's end` : `now ${text}`;
}

/**
 * @param {string} name
 * @param {LoadedState} state
 * @returns {import("../lib/chart.js").Plot}
 */
export function numberPlot(name, { timeline, frame, theme }) {
  const now = timeline[frame.tick]?.numbers?.[name];
  return {
    title: `${name} by tick${now === undefined ? "" : `: ${reading(figure(now), frame)}`}`,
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
 * @param {string} name
 * @param {LoadedState} state
 * @returns {import("../lib/chart.js").Plot}
 */
function pinnedPlot(name, { timeline, frame, theme }) {
  const values = timeline.map(({ pinned = {} }) =>
    Object.hasOwn(pinned, name) ? pinned[name] : undefined,
  );
  const now = values[frame.tick];
  const isAbsent = values.includes(null) && values.every((value) => (value ?? null) === null);
  const latest = reading(now === null ? "no number" : figure(now) || "…", frame);
  return {
    title: `${name}: ${isAbsent ? "no number so far" : latest}`,
    cursor: finite(now) === null ? null : frame.tick,
    series: stretchesOf(values.map((value, tick) => [tick, finite(value)])).map((points) => ({
      color: theme.accent,
      points,
    })),
  };
}

/**
 * @param {App} app
 * @param {string} name
 */
export function togglePin(app, name) {
  inTurn(app, () => {
    const pins = app.state.frame?.pins ?? [];
    const others = pins.filter((each) => each !== name);
    app.send({ type: "pins", names: pins.includes(name) ? others : [...pins, name] });
  });
}

export class ChartList {
  #app;
  /** @type {Chart[]} */
  #charts = [];
  #namesChanged = changeDetector();

  /**
   * @param {App} app
   * @param {HTMLElement} element
   */
  constructor(app, element) {
    this.#app = app;
    this.element = element;
  }

  /**
   * @param {LoadedState} state
   * @param {string[]} numbers Those that the agent reports.
   * @param {string[]} pins
   */
  show(state, numbers, pins) {
    const plots = [
      ...pins.map((name) => pinnedPlot(name, state)),
      ...numbers.map((name) => numberPlot(name, state)),
    ];
    if (this.#namesChanged(plots.length, JSON.stringify(pins), canSteer(state))) {
      this.#charts = plots.map(() => new Chart((tick) => this.#app.send({ type: "seek", tick })));
      for (const [index, name] of canSteer(state) ? pins.entries() : []) {
        const attributes = { class: "small quiet", "aria-label": `Unpin ${name}` };
        this.#charts[index].heading.append(
          button("Unpin", () => togglePin(this.#app, name), attributes),
        );
      }
      fill(
        this.element,
        this.#charts.map(({ element }) => element),
      );
    }
    for (const [index, plot] of plots.entries()) this.#charts[index].show(plot, state.theme);
  }
}

/**
 * @param {App} app
 * @returns {Panel}
 */
export function chartsPanel(app) {
  const charts = new ChartList(app, scrollArea("Charts", "padded stack"));
  const hasChanged = changeDetector();
  return {
    element: h("div", { class: "panel" }, charts.element),
    show(state) {
      if (!hasChanged(state.frame, state.theme)) return;
      const names = new Set(state.timeline.flatMap(({ numbers }) => Object.keys(numbers ?? {})));
      charts.show(state, [...names].slice(0, MOST_CHARTS), state.frame.pins ?? []);
    },
    rowsToSave: ({ timeline }) =>
      timeline.map(({ numbers, pinned }, tick) => ({ tick, ...numbers, ...pinned })),
  };
}
