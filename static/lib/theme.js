/** The colours of styles/tokens.css as they are now, for canvases. */

const TOKENS = /** @type {const} */ ([
  "page",
  "surface",
  "raised",
  "line",
  "ink",
  "muted",
  "accent",
  "accent-soft",
  "first-seat",
  "second-seat",
  "on-accent",
  "good",
  "bad",
  "warn",
  "heat",
  "route",
  "low-value",
  "high-value",
]);

/** @typedef {Record<(typeof TOKENS)[number], string> & {name: "light" | "dark", actions: string[], font: string, rem: number}} Theme */

/** @returns {Theme} */
export function readTheme() {
  const root = document.documentElement;
  const probe = root.appendChild(document.createElement("i"));
  /** A custom property reads back as written, so an element has to use it. @param {string} token */
  const resolve = (token) => {
    probe.style.color = `var(--${token})`;
    return getComputedStyle(probe).color;
  };
  const colors = Object.fromEntries(TOKENS.map((token) => [token, resolve(token)]));
  const actions = [0, 1, 2, 3, 4, 5].map((action) => resolve(`action-${action}`));
  probe.remove();

  const systemTheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  return /** @type {Theme} */ ({
    ...colors,
    actions,
    name: root.dataset.theme ?? systemTheme,
    font: getComputedStyle(document.body).fontFamily,
    rem: Number.parseFloat(getComputedStyle(root).fontSize),
  });
}

/**
 * @param {string} from
 * @param {string} to
 * @param {number} share From 0 to 1.
 */
export function mix(from, to, share) {
  const [start, end] = [from, to].map((color) => (color.match(/[\d.]+/g) ?? []).map(Number));
  return `rgb(${[0, 1, 2].map((part) => Math.round(start[part] + (end[part] - start[part]) * share))})`;
}
