/** How each action's figures developed over the decision, and where the lead changed. */

import { ACTION_NAMES, actionChip, isSamePath } from "../lib/actions.js";
import { Chart, stretchesOf } from "../lib/chart.js";
import { button, changeDetector, fill, h } from "../lib/dom.js";
import { count, finite } from "../lib/format.js";
import { stepsInside, TRIED_NAMES } from "../selectors.js";

/** @import { Action, Evidence, ProgressSample, ShownValue } from "../protocol.js" */
/** @import { App, LoadedState } from "../types.js" */
/** @import { Panel } from "./tabs.js" */

const CHANGES_NAMED = 5;

/**
 * The samples at which the lead changes. Actions that tie share it, and none may have it.
 * @param {ProgressSample[]} samples
 */
export function leadChanges(samples) {
  return samples.filter(
    ({ leaders }, index) => !isSamePath(leaders, samples[index - 1]?.leaders ?? []),
  );
}

/**
 * What it is to be ahead. Only the agent can say that it leads, since it may choose by other figures.
 * @param {Evidence} whole
 */
function leadName({ progress, found_leaders, choice }) {
  if (progress?.[0].is_tried) return "Best mean score in Tried";
  if (!found_leaders) return "In the lead";
  return choice?.values.some(({ visits }) => visits !== null) ? "Most visits" : "Best fitness";
}

/** @param {ProgressSample} sample */
function leadersBy({ leaders, step }) {
  const who = leaders.length > 2 ? [`${leaders.length} tie`] : leaders.map(actionChip);
  return [...who, leaders.length === 2 && " tie", ` by ${count(step)}`];
}

/**
 * @param {App} app
 * @returns {Panel}
 */
export function progressPanel(app) {
  const goTo = (/** @type {number} */ step) => app.send({ type: "inside", step });
  const [visits, values] = [new Chart(goTo), new Chart(goTo)];
  const lead = h("div", { class: "lead buttons" });
  const source = h(
    "p",
    { class: "muted", hidden: true },
    "From Tried: what it simulated. The agent may choose by other figures.",
  );
  const hasChanged = changeDetector();

  return {
    element: h(
      "div",
      { class: "panel" },
      lead,
      h("div", { class: "scroll padded stack" }, source, visits.element, values.element),
    ),
    show(state) {
      const { frame, whole, theme } = state;
      if (!hasChanged(frame, theme)) return;
      const samples = whole?.progress ?? [];
      const changes = leadChanges(samples).filter(({ leaders }) => leaders.length);
      const recent = changes
        .slice(-CHANGES_NAMED)
        .map((sample) => button(leadersBy(sample), () => goTo(sample.step)));
      const lately = changes.length > CHANGES_NAMED ? ", lately" : "";
      fill(
        lead,
        whole && samples.length ? [`${leadName(whole)}${lately}:`, ...recent] : whyEmpty(state),
      );
      const isTried = Boolean(samples[0]?.is_tried);
      source.hidden = !isTried;

      const common = {
        cursor: frame.moment?.step,
        events: changes.slice(1).map(({ step }) => step),
      };
      const by = stepsInside(state).name;
      const names = isTried ? TRIED_NAMES : whole?.choice;
      const charts = /** @type {const} */ ([
        [visits, "visits", names?.visits_name],
        [values, "value", names?.value_name],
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
  return colors.flatMap((color, action) => {
    const stretches = stretchesOf(samples.map(({ step, values }) => [step, pick(values, action)]));
    const reachesEnd = (/** @type {number[][]} */ points) =>
      points.at(-1)?.[0] === samples.at(-1)?.step;
    return stretches.map((points) => ({
      action: reachesEnd(points) ? action : undefined,
      color,
      points,
    }));
  });
}
