/**
 * The timeline: score and value over the ticks, with pins that jump to where something happened.
 * After a review, the chance of winning takes the place of the value.
 */

import {
  drawDisc,
  drawLabel,
  drawLine,
  font,
  onResize,
  onScrubbing,
  strokeThrough,
  surfaceOf,
} from "../lib/canvas.js";
import { extent, scale } from "../lib/chart.js";
import { button, changeDetector, fill, find } from "../lib/dom.js";
import { finite } from "../lib/format.js";
import { chancesInView, drawChances, drawKey } from "../review/chances.js";
import { markButton, placeMarks, roomsBetween } from "../review/marks.js";
import { areFromTried, lastTick } from "../selectors.js";

/** @import { Frame, TimelineEntry } from "../protocol.js" */
/** @import { App, State } from "../types.js" */
/** @typedef {{tick: number, glyph: string, color: string, label: string}} Pin */

const INSET = 8;
const PIN_ROOM_REM = 1.05;
const MOST_PINS_A_KIND = 60;
const MOST_BESIDE_REVIEW = 8; // More of a kind would leave its marks and its key no room.

/**
 * The axis grows in steps, so that it holds still while a game is played.
 * @param {State} state
 */
function axisLength(state) {
  const last = lastTick(state);
  if (state.frame?.branches[state.frame.branch].outcome && !state.frame.rival)
    return Math.max(1, last);
  const longest = state.run ? state.run.scene.max_ticks + 1 : last;
  let length = 50;
  while (length <= last) length = length === 800 ? 1400 : 2 * length;
  return Math.min(length, longest);
}

/** @param {App} app */
export function mountTimeline(app) {
  const canvas = find("#timeline canvas", HTMLCanvasElement);
  const [hasChanged, pinsChanged, isNewTarget] = [1, 2, 3].map(changeDetector);
  onScrubbing(canvas, INSET, (share) => {
    const tick = Math.min(Math.round(share * axisLength(app.state)), lastTick(app.state));
    if (isNewTarget(tick) || tick !== app.state.frame?.clock) app.send({ type: "seek", tick });
  });
  onResize(canvas, () => show(app.state));

  /** @param {State} state */
  function show(state) {
    if (!state.frame) return;
    const [pins, length, width] = [
      pinsOf(state, state.frame),
      axisLength(state),
      canvas.clientWidth,
    ];
    const toX = scale([0, length], INSET, width - INSET);
    const pinned = pins.map(({ tick }) => toX(tick));
    const marks = placeMarks(state, toX, { pins: pinned, width });
    draw(canvas, state, { pinned, marks });
    if (pinsChanged(JSON.stringify([pins, marks]), length))
      fill(
        find("#timeline .pins"),
        pins.map((pin) => pinButton(app, pin, length)),
        marks.map((mark) => markButton(app, mark)),
      );
  }

  app.onFrame((state) => {
    const { frame } = state;
    if (!hasChanged(frame, state.theme)) return;
    show(state);
    canvas.ariaValueNow = String(frame.clock);
    canvas.ariaValueMax = String(lastTick(state));
  });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {State} state
 * @param {{pinned: number[], marks: import("../review/marks.js").Mark[]}} row What stands above it.
 */
function draw(canvas, state, { pinned, marks }) {
  const { frame, timeline, rivalTimeline, theme } = state;
  const { context, width, height } = surfaceOf(canvas);
  if (!frame) return;
  const toX = scale([0, axisLength(state)], INSET, width - INSET);
  const [top, bottom] = [PIN_ROOM_REM * theme.rem, height - 5];
  context.fillStyle = theme.page;
  context.fillRect(INSET, top - 2, width - 2 * INSET, bottom - top + 4);
  const chances = chancesInView(state);
  const judged = toX(Math.min(chances.at(-1)?.tick ?? 0, lastTick(state)));
  context.fillStyle = theme["accent-soft"];
  context.fillRect(judged, top - 2, toX(lastTick(state)) - judged, bottom - top + 4);
  if (chances.length) {
    drawChances(context, chances, { top, bottom, toX }, theme);
    const taken = [...pinned, ...marks.map(({ x }) => x)];
    const rooms = roomsBetween(taken, [INSET, width], theme.rem);
    drawKey(context, chances, { rooms, y: 0.42 * theme.rem }, theme);
  }
  for (const { mistake, x } of marks) {
    const at = toX(mistake.tick);
    const stem = [
      [x, top / 2],
      [at, top + 2],
      [at, bottom],
    ];
    strokeThrough(context, stem, theme.bad, 1.2);
  }

  const values = (chances.length ? [] : timeline)
    .map(({ value }) => finite(value))
    .map((value) => (value === null ? null : Math.asinh(value)));
  const toValueY = scale(extent(values.filter((value) => value !== null)) ?? [0, 0], bottom, top);
  context.globalAlpha = 0.45;
  strokeThrough(
    context,
    values.flatMap((value, tick) => (value === null ? [] : [[toX(tick), toValueY(value)]])),
    theme.muted,
    1,
  );
  context.globalAlpha = 1;

  const lines = frame.rival ? [rivalTimeline, timeline] : [timeline];
  const [low, high] = extent([0, ...lines.flat().map(({ score }) => score)]) ?? [0, 0];
  const toScoreY = scale([low, Math.max(high, low + 1)], bottom, top);
  const thickness = chances.length ? 1 : 1.8; // The chances come first.
  for (const entries of lines) {
    context.setLineDash(entries === timeline ? [] : [3, 4]);
    const points = staircase(entries.slice(0, lastTick(state))).map(([tick, score]) => [
      toX(tick),
      toScoreY(score),
    ]);
    strokeThrough(context, points, entries === timeline ? theme.accent : theme.ink, thickness);
  }
  context.setLineDash([]);
  context.fillStyle = theme.bad;
  for (const [tick, { marked }] of timeline.entries())
    if (marked) context.fillRect(toX(tick) - 1, height - 3, 2, 3);

  context.font = font(theme, 0.76);
  context.textAlign = "right";
  if (!chances.length && lastTick(state) < 0.6 * axisLength(state)) {
    const signs = [
      "━ score",
      values.some((value) => value !== null) &&
        (areFromTried(state.frame?.decision) ? "─ mean score tried" : "─ value"),
      timeline.some(({ marked }) => marked) && "╷ defeat mark",
    ];
    drawLabel(context, signs.filter(Boolean).join("   "), {
      x: width - INSET - 6,
      y: (top + bottom) / 2,
      color: theme.muted,
      rim: theme.page,
    });
  }
  const x = toX(frame.clock);
  drawLine(context, [x, top - 2, x, bottom + 2], theme.ink, 2);
  drawDisc(context, {
    x,
    y: (top + bottom) / 2,
    radius: 5,
    fill: theme.ink,
    stroke: theme.surface,
    width: 1.5,
  });
}

/** @param {TimelineEntry[]} entries */
function staircase(entries) {
  const points = [[0, 0]];
  for (const [tick, { score }] of entries.entries()) {
    const [, before] = points[points.length - 1];
    if (score !== before) points.push([tick + 1, before], [tick + 1, score]);
  }
  return [...points, [entries.length, points[points.length - 1][1]]];
}

/**
 * @param {State} state
 * @param {Frame} frame
 * @returns {Pin[]}
 */
function pinsOf(state, frame) {
  const { timeline } = state;
  const isReviewed = chancesInView(state).length > 0;
  /** Of a crowd beside a review, the first stands for all. @param {Pin[]} pins */
  const fewer = (pins) =>
    isReviewed && pins.length > MOST_BESIDE_REVIEW
      ? [{ ...pins[0], label: `${pins[0].label}, as at ${pins.length - 1} later ticks` }]
      : thinned(pins);
  /** @param {(entry: TimelineEntry, tick: number) => Pin | false | undefined | ""} pinFor */
  const where = (pinFor) => fewer(timeline.flatMap((entry, tick) => pinFor(entry, tick) || []));
  const { outcome, gave_up, ticks } = frame.branches[frame.branch];
  const parting = frame.rival?.parting ?? null;
  return [
    ...where(
      ({ overran }, tick) =>
        overran && { tick, glyph: "!", color: "warn", label: "overran its budget" },
    ),
    ...where(
      ({ forced }, tick) =>
        forced && { tick, glyph: "◆", color: "muted", label: "another action was played" },
    ),
    ...where(
      ({ controller }, tick) =>
        tick > 0 &&
        controller && { tick, glyph: "⇄", color: "accent", label: `${controller} takes over` },
    ),
    ...where(
      ({ death }, tick) =>
        death &&
        outcome !== "win" && { tick: tick + 1, glyph: "✕", color: "bad", label: "the avatar died" },
    ),
    ...(outcome === "win" ? [{ tick: ticks, glyph: "★", color: "good", label: "won" }] : []),
    ...(gave_up ? [{ tick: ticks - 1, glyph: "⚑", color: "bad", label: "gave up" }] : []),
    ...(parting === null
      ? []
      : [{ tick: parting, glyph: "Y", color: "ink", label: "the two part" }]),
    ...thinned(
      frame.break_hits.map(({ tick, reason }) => ({
        tick,
        glyph: "●",
        color: "warn",
        label: reason,
      })),
    ),
    ...frame.bookmarks
      .filter(({ here }) => here)
      .map(({ tick, note }) => ({ tick, glyph: "⚑", color: "accent", label: note || "bookmark" })),
  ];
}

/** @param {Pin[]} pins */
function thinned(pins) {
  const stride = Math.ceil(pins.length / MOST_PINS_A_KIND);
  return pins.filter((_, index) => index % stride === 0);
}

/**
 * @param {App} app
 * @param {Pin} pin
 * @param {number} length
 */
function pinButton(app, { tick, glyph, color, label }, length) {
  const title = `Tick ${tick}: ${label}`;
  const style = `left: calc(${INSET}px + (100% - ${2 * INSET}px) * ${tick / length}); color: var(--${color})`;
  return button(glyph, () => app.send({ type: "seek", tick }), {
    class: null,
    title,
    "aria-label": title,
    style,
  });
}
