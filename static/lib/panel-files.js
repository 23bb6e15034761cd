/** A panel as a picture, and its figures as CSV. */

import { h } from "./dom.js";

/** @typedef {Record<string, string | number | boolean | null>} Row */

const PICTURE_SCALE = 2;
// An SVG image runs no scripts, so it would show `noscript`.
const LEFT_OUT = ".zoom { visibility: hidden } noscript { display: none }";

/**
 * @param {Row[]} rows
 */
export function toCsv(rows) {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const lines = [columns, ...rows.map((row) => columns.map((column) => row[column] ?? ""))];
  return lines.map((cells) => `${cells.map(csvCell).join(",")}\r\n`).join("");
}

/** @param {string | number | boolean} value */
function csvCell(value) {
  if (typeof value !== "string") return String(value);
  const inert = /^\s*[=+\-@]|^[\t\r]/.test(value) ? `'${value}` : value; // Or a spreadsheet would run it.
  return /[",\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/**
 * The browser draws a copy of the element inside an SVG, with the page's styles.
 * @param {HTMLElement} element
 * @param {string} themeName
 * @param {{scale?: number, unrolled?: boolean}} [options] Unrolled, it has what is scrolled away too.
 * @returns {Promise<Blob>}
 */
export async function pictureOf(element, themeName, options = {}) {
  const { scale = PICTURE_SCALE, unrolled = true } = options;
  const hidden = [...element.querySelectorAll(".scroll")].map(
    (part) => part.scrollHeight - part.clientHeight,
  );
  const width = element.clientWidth;
  const height = Math.min(element.clientHeight + (unrolled ? Math.max(0, ...hidden) : 0), 4000);
  const page = h(
    "body",
    { style: `display: block; position: relative; height: ${height}px; min-height: 0` },
    h("style", {}, `${styleText([...document.styleSheets])} ${LEFT_OUT}`),
    withCanvasesAsImages(element),
  );
  const rem = getComputedStyle(document.documentElement).fontSize;
  const svg =
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" data-theme="${themeName}" ` +
    `style="font-size: ${rem}"><foreignObject width="100%" height="100%">` +
    `${new XMLSerializer().serializeToString(page)}</foreignObject></svg>`;

  const image = h("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = new OffscreenCanvas(width * scale, height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/**
 * @param {(CSSStyleSheet | null)[]} sheets
 * @returns {string}
 */
function styleText(sheets) {
  const rules = sheets.flatMap((sheet) => [...(sheet?.cssRules ?? [])]);
  const applying = rules.filter((rule) => !(rule instanceof CSSMediaRule));
  return applying
    .map((rule) => (rule instanceof CSSImportRule ? styleText([rule.styleSheet]) : rule.cssText))
    .join("\n");
}

/** @param {HTMLElement} element */
function withCanvasesAsImages(element) {
  const copy = /** @type {HTMLElement} */ (element.cloneNode(true));
  const originals = element.querySelectorAll("canvas");
  for (const [index, canvas] of copy.querySelectorAll("canvas").entries()) {
    const original = originals[index];
    const style = `width: ${original.clientWidth}px; height: ${original.clientHeight}px; vertical-align: middle`;
    // Safari would leave a large image out, while it decodes it in the background.
    canvas.replaceWith(h("img", { src: original.toDataURL(), decoding: "sync", style }));
  }
  return copy;
}
