/** An exported page has only some of a decision's moments. These find the one to show. */

/** @import { Moment } from "../protocol.js" */

/**
 * Negative if the first comes earlier. A step as a whole comes after its phases.
 * @param {Moment} first
 * @param {Moment} second
 */
function compare(first, second) {
  const place = (/** @type {Moment} */ { phase }) => phase ?? Number.MAX_SAFE_INTEGER;
  return first.step - second.step || place(first) - place(second);
}

/**
 * For the buttons and keys: the wanted moment, or else the next one in that direction.
 * @template {Moment} Kept
 * @param {Kept[]} moments In order.
 * @param {Moment | null} current
 * @param {Moment} wanted
 */
export function momentTowards(moments, current, wanted) {
  const isBack = current ? compare(wanted, current) <= 0 : wanted.phase === null;
  return isBack
    ? (moments.findLast((each) => compare(each, wanted) <= 0) ?? moments[0])
    : moments.find((each) => compare(each, wanted) >= 0);
}

/**
 * For scrubbing: the whole step that is nearest.
 * @template {Moment} Kept
 * @param {Kept[]} moments
 * @param {number} step
 * @returns {Kept | undefined}
 */
export function momentNear(moments, step) {
  const distance = (/** @type {Moment} */ each) => Math.abs(each.step - step);
  return moments.filter(({ phase }) => phase === null).sort((a, b) => distance(a) - distance(b))[0];
}
