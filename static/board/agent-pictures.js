/** An agent's own pictures, made ready to be drawn over the board. */

import { h } from "../lib/dom.js";

const KEPT = 12;
const LARGEST_SIDE = 2400; // In pixels. A zoomed level may be larger than any canvas.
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
 * Those that are undamaged, at the size of a level.
 * @param {HTMLImageElement[]} decoded
 * @param {{width: number, height: number}} level In cells.
 * @param {number} cell In device pixels.
 */
export function legibleImages(decoded, level, cell) {
  const scale = Math.min(cell, LARGEST_SIDE / Math.max(level.width, level.height));
  const [width, height] = [level.width, level.height].map((cells) => Math.ceil(cells * scale));
  const undamaged = decoded.filter(({ naturalWidth }) => naturalWidth);
  return undamaged.map((image) => legible(image, { width, height }));
}

/**
 * The agent chose its colours without knowing the board's. So black gets a white rim, and white a black one.
 * @param {HTMLImageElement} image
 * @param {{width: number, height: number}} size In device pixels.
 */
function legible(image, { width, height }) {
  const [rim, result] = [1, 2].map(() => contextOf(width, height));
  rim.drawImage(image, 0, 0, width, height);
  const pixels = rim.getImageData(0, 0, width, height);
  const { data } = pixels;
  for (let at = 0; at < data.length; at += 4) {
    const brightness = 0.3 * data[at] + 0.59 * data[at + 1] + 0.11 * data[at + 2];
    const isDark = brightness < FAINT_CONTRAST;
    const needsRim = data[at + 3] > NEARLY_OPAQUE && (isDark || brightness > 255 - FAINT_CONTRAST);
    data.fill(isDark ? 255 : 0, at, at + 3);
    data[at + 3] = needsRim ? 255 : 0;
  }
  rim.putImageData(pixels, 0, 0);

  const reach = Math.round(devicePixelRatio);
  for (const [across, down] of RIM_OFFSETS)
    result.drawImage(rim.canvas, across * reach, down * reach);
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
