/** The route that the avatar has walked. Each stretch is drawn once, however often it was walked. */

/** @import { Cell, TimelineEntry } from "../protocol.js" */
/** @typedef {{from: Cell, to: Cell, times: number, isTwoWay: boolean}} Stretch */
/**
 * @typedef {object} RouteWalked
 * @property {Cell} start
 * @property {Stretch[]} once
 * @property {Stretch[]} again
 * @property {Stretch[]} jumps
 * @property {Stretch[]} arrows Those that show their direction.
 */

const LONGEST_STEP = 2.5; // In cells.
const CELLS_BETWEEN_ARROWS = 3;

/** The latest of each timeline, since the board is also drawn while the tick stays. @type {WeakMap<TimelineEntry[], {key: string, route: RouteWalked}>} */
const latest = new WeakMap();

/**
 * Whether a portal or the screen's edge must lie between two places that follow each other.
 * @param {number[]} from
 * @param {number[]} to
 */
export function isJump(from, to) {
  return distance(from, to) > LONGEST_STEP;
}

/**
 * @param {TimelineEntry[]} timeline
 * @param {number} tick
 * @param {Cell} end Where the avatar is at that tick.
 * @returns {RouteWalked}
 */
export function routeWalked(timeline, tick, end) {
  const key = `${tick} ${end}`;
  const known = latest.get(timeline);
  if (known?.key === key) return known.route;

  const places = [...timeline.slice(0, tick).map(({ cell }) => cell), end];
  const stretches = stretchesOf(places);
  const steps = stretches.filter(({ from, to }) => !isJump(from, to));
  const route = {
    start: places[0],
    once: steps.filter(({ times }) => times === 1),
    again: steps.filter(({ times }) => times > 1),
    jumps: stretches.filter(({ from, to }) => isJump(from, to)),
    arrows: spacedOut(steps.filter(({ isTwoWay }) => !isTwoWay)),
  };
  latest.set(timeline, { key, route });
  return route;
}

/** In the order in which they were first walked. @param {Cell[]} places */
function stretchesOf(places) {
  const names = places.map(([column, row]) => `${column} ${row}`);
  /** @type {Map<string, Stretch>} */
  const stretches = new Map();
  for (let index = 1; index < places.length; index++) {
    const [from, to] = [names[index - 1], names[index]];
    if (from === to) continue;
    const along = stretches.get(`${from} ${to}`);
    const known = along ?? stretches.get(`${to} ${from}`);
    if (known) {
      known.times += 1;
      known.isTwoWay ||= !along;
    } else {
      const stretch = { from: places[index - 1], to: places[index], times: 1, isTwoWay: false };
      stretches.set(`${from} ${to}`, stretch);
    }
  }
  return [...stretches.values()];
}

/** @param {Stretch[]} stretches */
function spacedOut(stretches) {
  let walked = CELLS_BETWEEN_ARROWS - 1;
  return stretches.filter(({ from, to }) => {
    walked += distance(from, to);
    if (walked < CELLS_BETWEEN_ARROWS) return false;
    walked = 0;
    return true;
  });
}

/** @type {(from: number[], to: number[]) => number} */
function distance(from, to) {
  return Math.hypot(to[0] - from[0], to[1] - from[1]);
}
