/** How each action's figures developed over the decision, and where the lead changed. */

import { ACTION_NAMES, actionChip } from "../lib/actions.js";
import { Chart } from "../lib/chart.js";
import { button, changeDetector, fill, h } from "../lib/dom.js";
import { count, finite } from "../lib/format.js";
import { stepsInside } from "../selectors.js";

/** @import { Action, ProgressSample, ShownValue } from "../protocol.js" */
/** @import { App, LoadedState } from "../types.js" */
/** @import { Panel } from "./tabs.js" */

const CHANGES_NAMED = 6;

/**
 * The samples at which another action takes the lead. A tie leaves it with the one that had it.
 * @param {ProgressSample[]} samples
 */
export function leadChanges(samples) {
  /** @type {{step: number, action: Action}[]} */
  const changes = [];
  for (const { step, leaders } of samples) {
    const holder = changes.at(-1)?.action;
    if (leaders.length && !leaders.some((action) => action === holder))
      changes.push({ step, action: leaders[0] });
  }
  return changes;
}

/**
 * @param {App} app
 * @returns {Panel}
 */
export function progressPanel(app) {
  const goTo = (/** @type {number} */ step) => app.send({ type: "inside", step });
  const [visits, values] = [new Chart(goTo), new Chart(goTo)];
  const lead = h("div", { class: "lead buttons" });
  const hasChanged = changeDetector();

  return {
    element: h(
      "div",
      { class: "panel" },
      lead,
      h("div", { class: "scroll padded stack" }, visits.element, values.element),
    ),
    show(state) {
      const { frame, whole, theme } = state;
      if (!hasChanged(frame, theme)) return;
      const samples = whole?.progress ?? [];
      const changes = leadChanges(samples);
      const recent = changes
        .slice(-CHANGES_NAMED)
        .map(({ step, action }) =>
          button([actionChip(action), ` by ${count(step)}`], () => goTo(step)),
        );
      fill(
        lead,
        samples.length
          ? [changes.length > CHANGES_NAMED ? "The lead, lately:" : "In the lead:", ...recent]
          : whyEmpty(state),
      );

      const common = {
        cursor: frame.moment?.step,
        events: changes.slice(1).map(({ step }) => step),
      };
      const by = stepsInside(state).name;
      const charts = /** @type {const} */ ([
        [visits, "visits", frame.decision?.visits_name],
        [values, "value", frame.decision?.value_name],
      ]);
      for (const [chart, field, name] of charts) {
        const series = seriesOf(samples, field, theme.actions);
        chart.element.hidden = series.length === 0;
        const isComparison = field === "value";
        chart.show({ ...common, title: `${name} by ${by}`, series, isComparison }, theme);
      }
    },
    rowsToSave: ({ whole }) =>
      (whole?.progress ?? []).flatMap(({ step, values }) =>
        values.map(({ action, visits, value }) => ({
          step,
          action: ACTION_NAMES[action],
          visits,
          value,
        })),
      ),
  };
}

/** @param {LoadedState} state */
function whyEmpty({ frame }) {
  if (frame.playing) return "Pause to see how the decision came about.";
  if (frame.has_full_evidence) return "This decision has no steps.";
  return frame.detail_remark || frame.is_cancelled
    ? "This needs the decision to be made again."
    : "Deciding again…";
}

/**
 * @param {ProgressSample[]} samples
 * @param {"visits" | "value"} field
 * @param {string[]} colors
 * @returns {import("../lib/chart.js").Series[]}
 */
function seriesOf(samples, field, colors) {
  /** @param {ShownValue[]} values @param {Action} action */
  const pick = (values, action) => finite(values.find((each) => each.action === action)?.[field]);
  return colors
    .map((color, action) => ({
      action,
      color,
      points: samples.map(
        ({ step, values }) => /** @type {[number, number | null]} */ ([step, pick(values, action)]),
      ),
    }))
    .filter(({ points }) => points.some(([, y]) => y !== null));
}
