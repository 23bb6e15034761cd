/** Numbers and words as the page writes them. */

/** @import { Figure } from "../protocol.js" */

const WHOLE = new Intl.NumberFormat("en");
const LARGE = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const SMALL = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** @param {number} number */
export function count(number) {
  return WHOLE.format(number);
}

/**
 * Short enough for a column: 0.314, 12, −2.5M, ∞.
 * @param {Figure | undefined} value
 */
export function figure(value) {
  if (value === null || value === undefined) return "";
  const number = Number(value) + 0;
  const size = Math.abs(number);
  let text = size >= 1000 ? WHOLE.format(Math.round(number)) : SMALL.format(number);
  if (size >= 1e5) text = LARGE.format(number);
  if (Number.isFinite(size) && (size >= 1e15 || (size > 0 && size < 1e-4)))
    text = number.toExponential(1);
  return text.replace(/^-/, "−");
}

/**
 * The number, if it can be drawn.
 * @param {Figure | undefined} value
 */
export function finite(value) {
  return typeof value === "number" ? value : null;
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun) {
  return `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {string} budget Such as "10000calls" or "40ms,first=5000ms". */
export function budgetName(budget) {
  return budget
    .replace(",first=", ", first ")
    .replace(/\d+/g, (amount) => `${count(Number(amount))} `);
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}
