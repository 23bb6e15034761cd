/** An agent's own pictures, made ready to be drawn over the board. */

import { h } from "../lib/dom.js";

/** @import { Theme } from "../lib/theme.js" */

const KEPT = 12;
const RIM_OFFSETS = [
  [-1, 0],
  [1, 0],
  [0, -1],
  [0, 1],
];
const NEARLY_OPAQUE = 160; // Of 255, like the next.
const FAINT_CONTRAST = 70;

/** By their PNGs in Base64, the latest last. @type {Map<string, HTMLImageElement>} */
const images = new Map();
/** @type {Set<Promise<void>>} */
const decoding = new Set();

/** Resolves once the pictures that have been asked for so far are on their boards. */
export function picturesDrawn() {
  return Promise.all(decoding);
}

/**
 * If it is not yet `complete`, `onReady` is called once it is.
 * @param {string} png
 * @param {() => void} onReady
 */
export function imageOf(png, onReady) {
  const image = images.get(png) ?? h("img", { src: `data:image/png;base64,${png}` });
  images.delete(png);
  images.set(png, image);
  for (const old of [...images.keys()].slice(0, -KEPT)) images.delete(old);
  if (image.complete) return image;

  /** @type {Promise<void>} */
  const done = image
    .decode()
    .then(onReady, onReady)
    .finally(() => decoding.delete(done));
  decoding.add(done);
  return image;
}

/**
 * The agent chose its colours without knowing the theme. So black on the dark board, or white on the
 * light one, gets a rim.
 * @param {HTMLImageElement} image
 * @param {{width: number, height: number}} size In device pixels.
 * @param {Theme} theme
 */
export function legible(image, { width, height }, theme) {
  const [faint, result] = [1, 2].map(() => contextOf(width, height));
  faint.drawImage(image, 0, 0, width, height);
  const pixels = faint.getImageData(0, 0, width, height);
  const { data } = pixels;
  const ground = theme.name === "dark" ? 0 : 255;
  for (let at = 0; at < data.length; at += 4) {
    const brightness = 0.3 * data[at] + 0.59 * data[at + 1] + 0.11 * data[at + 2];
    const isFaint = data[at + 3] > NEARLY_OPAQUE && Math.abs(brightness - ground) < FAINT_CONTRAST;
    data[at + 3] = isFaint ? 255 : 0;
  }
  faint.putImageData(pixels, 0, 0);

  const reach = Math.round(devicePixelRatio);
  for (const [across, down] of RIM_OFFSETS)
    result.drawImage(faint.canvas, across * reach, down * reach);
  result.globalCompositeOperation = "source-in";
  result.fillStyle = theme.ink;
  result.fillRect(0, 0, width, height);
  result.globalCompositeOperation = "source-over";
  result.drawImage(image, 0, 0, width, height);
  return result.canvas;
}

/**
 * @param {number} width
 * @param {number} height
 */
function contextOf(width, height) {
  const canvas = h("canvas", { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  context.imageSmoothingQuality = "high";
  return context;
}
