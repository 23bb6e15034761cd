/** Numbers and words as the page writes them. */

/** @import { Figure } from "../protocol.js" */

const WHOLE = new Intl.NumberFormat("en");
const LARGE = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const SMALL = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const RANKS = ["1st", "2nd", "3rd"];

/** A value this large has a penalty or a bonus in it, such as ten million for a loss. */
const HUGE_VALUE = 1e4;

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
 * With no digit left out of its whole part: −8,571,429.
 * @param {Figure | undefined} value
 */
export function inFull(value) {
  const isShortened = typeof value === "number" && Math.abs(value) >= 1e5;
  return isShortened ? count(Math.round(value)).replace(/^-/, "−") : figure(value);
}

/**
 * Whether the values that an agent compares are so large that only their order tells a reader anything.
 * @param {Figure[]} values
 */
export function areHuge(values) {
  return values.some((value) => typeof value === "number" && Math.abs(value) >= HUGE_VALUE);
}

/**
 * The values of a choice's actions, side by side: as figures, or by rank where those would be huge.
 * @param {Figure[]} values
 * @param {string} name What the agent calls them.
 * @returns {{heading: string, texts: string[]}}
 */
export function compared(values, name) {
  if (!areHuge(values)) return { heading: name, texts: values.map(figure) };
  const texts = values.map((value) => {
    if (typeof value !== "number") return figure(value); // None, NaN or ∞.
    const above = values.filter((other) => other !== null && Number(other) > Number(value)).length;
    return RANKS[above] ?? `${above + 1}th`;
  });
  return { heading: `rank by ${name}`, texts };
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
  const plural = `${noun.replace(/([^aeiou])y$/, "$1ie")}s`;
  return `${count(number)} ${number === 1 ? noun : plural}`;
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

/** How a game ended, in a word or two. @param {{outcome: string | null, gave_up?: boolean}} game */
export function endingOf({ outcome, gave_up }) {
  return gave_up ? "gave up" : outcome;
}

/** With a full stop, unless it has its own ending. @param {string} text */
export function asSentence(text) {
  return /[.?!…。？！]$/.test(text) ? text : `${text}.`;
}
