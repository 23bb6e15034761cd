/** The mistakes' numbers above the timeline. They give way to its pins, and point to their ticks. */

import { button } from "../lib/dom.js";
import { mistakesInView, showMistake } from "./reviewing.js";

/** @import { Mistake } from "../protocol.js" */
/** @import { App, State } from "../types.js" */
/** @typedef {{mistake: Mistake, rank: number, x: number}} Mark */

export const MARK_REM = 1.25; // The room that a mark or a pin takes.

const FARTHEST = 6; // How many marks' room one may move aside.

/**
 * @param {State} state
 * @param {(tick: number) => number} toX
 * @param {{pins: number[], width: number}} row Where the pins are.
 * @returns {Mark[]}
 */
export function placeMarks(state, toX, { pins, width }) {
  const [taken, room] = [[...pins], MARK_REM * state.theme.rem];
  const isFree = (/** @type {number} */ x) =>
    x >= 0 && x <= width && taken.every((other) => Math.abs(other - x) >= room - 0.01);
  return mistakesInView(state).map((mistake) => {
    const wanted = toX(mistake.tick);
    const away = (/** @type {number} */ x) => Math.abs(x - wanted);
    const places = [wanted, ...taken.flatMap((other) => [other - room, other + room])];
    const near = places.filter((x) => away(x) <= FARTHEST * room).sort((a, b) => away(a) - away(b));
    const x = near.find(isFree) ?? wanted;
    taken.push(x);
    return { mistake, rank: (state.review?.content.mistakes.indexOf(mistake) ?? 0) + 1, x };
  });
}

/**
 * The stretches of the row that are left free, each from one x to another.
 * @param {number[]} taken
 * @param {[number, number]} ends
 * @param {number} rem
 */
export function roomsBetween(taken, [left, right], rem) {
  const sorted = taken.toSorted((a, b) => a - b);
  const starts = [left, ...sorted.map((x) => x + MARK_REM * rem)];
  return starts.map((start, index) => [start, (sorted[index] ?? right) - (MARK_REM * rem) / 2]);
}

/**
 * @param {App} app
 * @param {Mark} mark
 */
export function markButton(app, { mistake, rank, x }) {
  const title = `Mistake ${rank}, at tick ${mistake.tick}`;
  return button(rank, () => showMistake(app, mistake), {
    class: "rank",
    title,
    "aria-label": title,
    style: `left: ${x}px`,
  });
}
