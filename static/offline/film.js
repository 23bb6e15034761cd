/** Pictures of the page at one tick after another, for a GIF. The live page and the command share it. */

import { picturesDrawn } from "../board/agent-pictures.js";
import { pictureOf } from "../lib/panel-files.js";

/** @import { App, State } from "../types.js" */

// As in app/export/gif.py.
const MOST_PICTURES = 150;
const LARGEST_SIDE = 1280;

/**
 * Every tick of a short stretch, and an even sample of a long one.
 * @param {number} first
 * @param {number} last
 */
export function ticksToFilm(first, last) {
  const length = Math.min(last - first + 1, MOST_PICTURES);
  const stride = (last - first) / Math.max(1, length - 1);
  return Array.from({ length }, (_, index) => first + Math.round(index * stride));
}

/**
 * @param {App} app
 * @param {number} tick
 * @param {AbortSignal} [signal]
 * @returns {Promise<string>} A PNG, in Base64.
 */
export async function pictureAt(app, tick, signal) {
  app.send({ type: "seek", tick });
  do {
    await nextAnimationFrame();
    signal?.throwIfAborted();
  } while (!hasArrived(app.state, tick));
  await nextAnimationFrame(); // Canvases follow the room that the text has left them.
  await picturesDrawn();

  const { body } = document;
  const scale = Math.min(1, LARGEST_SIDE / Math.max(body.clientWidth, body.clientHeight));
  return base64Of(await pictureOf(body, app.state.theme.name, { scale, unrolled: false }));
}

/**
 * A run that was opened from a file gets each tick's evidence a little after its board.
 * @param {State} state
 * @param {number} tick
 */
function hasArrived({ frame }, tick) {
  if (frame?.clock !== tick || frame.thinking || frame.preparing || frame.moment) return false;
  if (frame.lags) return true; // That decision is not made again.
  return Boolean(!frame.decision || frame.evidence || frame.detail_remark);
}

function nextAnimationFrame() {
  return new Promise(requestAnimationFrame);
}

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
export function base64Of(blob) {
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  return new Promise((resolve) => {
    reader.onload = () => resolve(String(reader.result).split(",")[1]);
  });
}
