/** Stepping inside the decision in view. Its track is coloured by the action that led, by the agent's own figures. */

import { drawGlyph } from "../lib/actions.js";
import { drawDisc, drawLine, onResize, onScrubbing, surfaceOf } from "../lib/canvas.js";
import { scale } from "../lib/chart.js";
import { changeDetector, fill, find, h } from "../lib/dom.js";
import { count, counted } from "../lib/format.js";
import { mix } from "../lib/theme.js";
import { leadChanges } from "../panels/progress.js";
import { canMove, isAdviserShown, stepsInside } from "../selectors.js";
import { inTurn } from "./turns.js";

/** @import { Action, Moment } from "../protocol.js" */
/** @import { App, State } from "../types.js" */

const INSET = 8;

/**
 * The moment before or after another. Past either end lies the finished decision, which is null.
 * @param {Moment | null} moment
 * @param {1 | -1} direction
 * @param {{steps: number, phases: number}} size `phases` is 0 to go by whole iterations.
 * @returns {Moment | null}
 */
export function neighbour(moment, direction, { steps, phases }) {
  const firstPhase = phases ? 0 : null;
  if (!moment) return direction > 0 ? { step: 1, phase: firstPhase } : { step: steps, phase: null };
  const phase = (moment.phase ?? phases - 1) + direction;
  if (phase >= 0 && phase < phases && moment.step > 0) return { step: moment.step, phase };
  const step = Math.max(0, moment.step + direction);
  return step > steps ? null : { step, phase: direction > 0 ? firstPhase : null };
}

/**
 * @param {App} app
 * @param {1 | -1} direction
 * @param {boolean} byIteration
 */
export function stepInside(app, direction, byIteration) {
  const { frame } = app.state;
  const steps = stepsInside(app.state).count;
  if (!frame || !steps) return;
  const phases = byIteration ? 0 : Math.max(1, frame.evidence?.iteration?.phases.length ?? 1);
  app.send({ type: "inside", ...neighbour(frame.wanted_moment, direction, { steps, phases }) });
}

/** Where a step leads is known once the decision, and the moment before, have come. @param {State} state */
export function knowsItsPhases({ frame }) {
  if (!frame || frame.is_cancelled || frame.detail_remark) return true;
  return !frame.thinking && JSON.stringify(frame.moment) === JSON.stringify(frame.wanted_moment);
}

/** @param {App} app */
export function mountInside(app) {
  const canvas = find("#inside-track canvas", HTMLCanvasElement);
  const hasChanged = changeDetector();
  onScrubbing(canvas, INSET, (share) => {
    const steps = stepsInside(app.state).count;
    if (steps) app.send({ type: "inside", step: share < 1 ? Math.round(share * steps) : null });
  });
  onResize(canvas, () => draw(canvas, app.state));
  /** @param {1 | -1} direction */
  const step = (direction) => (/** @type {MouseEvent} */ event) =>
    inTurn(app, () => stepInside(app, direction, event.shiftKey), knowsItsPhases);
  find("#inside-back").addEventListener("click", step(-1));
  find("#inside-forward").addEventListener("click", step(1));

  app.onFrame((state) => {
    const { frame } = state;
    if (!hasChanged(frame, state.theme, state.showsAdviser)) return;
    const { count: steps, name } = stepsInside(state);
    const isUsable = steps > 0 && canMove(state) && !frame.detail_remark && !isAdviserShown(state);
    for (const control of document.querySelectorAll("#inside .steers"))
      control.toggleAttribute("disabled", !isUsable);
    const position = frame.moment
      ? [`${name} `, h("b", {}, count(frame.moment.step)), ` / ${count(steps)}`]
      : counted(steps, name);
    fill(find("#moment"), steps > 0 && position);
    canvas.ariaLabel = name[0].toUpperCase() + name.slice(1);
    find("#inside-back").title = `Back (↑; with Shift, a whole ${name})`;
    find("#inside-forward").title = `Forward (↓; with Shift, a whole ${name})`;
    canvas.ariaValueNow = String(frame.moment?.step ?? steps);
    canvas.ariaValueMax = String(steps);
    draw(canvas, state);

    const { calls, milliseconds, overran } = frame.decision ?? {};
    const usage =
      calls !== undefined && `${counted(calls, "call")}, ${Math.round(milliseconds ?? 0)} ms `;
    fill(
      find("#usage"),
      usage,
      overran &&
        h("span", { class: "tag bad", title: "It used a quarter more than its budget" }, "overran"),
    );
  });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {State} state
 */
function draw(canvas, state) {
  const { frame, whole, theme } = state;
  const { context, width, height } = surfaceOf(canvas);
  const steps = stepsInside(state).count;
  const toX = scale([0, Math.max(1, steps)], INSET, width - INSET);
  const y = height / 2;
  drawLine(context, [INSET, y, width - INSET, y], theme.raised, 5);
  if (!frame || !steps) return;

  const samples = whole?.progress?.filter(({ is_tried }) => !is_tried) ?? [];
  const changes = leadChanges(samples);
  // A lead was taken at some time since the sample before.
  const starts = changes.map((sample) => toX(samples[samples.indexOf(sample) - 1]?.step ?? 0));
  for (const [index, { leaders }] of changes.entries()) {
    const [start, end] = [starts[index], starts[index + 1] ?? toX(steps)];
    if (leaders.length) drawLead(context, leaders, { start, end, y }, theme);
  }
  const x = toX(frame.wanted_moment?.step ?? steps);
  drawDisc(context, { x, y, radius: 5, fill: theme.ink, stroke: theme.surface, width: 1.5 });
}

/**
 * A tie is grey. The actions are drawn if there is room for them all.
 * @param {CanvasRenderingContext2D} context
 * @param {Action[]} leaders
 * @param {{start: number, end: number, y: number}} span
 * @param {State["theme"]} theme
 */
function drawLead(context, leaders, { start, end, y }, theme) {
  const color = leaders.length > 1 ? theme.muted : theme.actions[leaders[0]];
  context.fillStyle = mix(theme.surface, color, 0.25);
  context.fillRect(start, y - 0.5 * theme.rem, end - start - 1, theme.rem);
  if (end - start <= leaders.length * theme.rem) return;
  for (const [index, action] of leaders.entries()) {
    const x = (start + end) / 2 + (index - (leaders.length - 1) / 2) * theme.rem;
    drawGlyph(context, action, { x, y, radius: 0.28 * theme.rem, color: theme.actions[action] });
  }
}
