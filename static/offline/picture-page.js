/** An exported page from which app/export/board_picture.py takes a picture of the board. */

import { shownBoards } from "../board/layers.js";
import { boardPicture } from "../board/picture.js";
import { MARKS, PICTURE } from "../board/toggles.js";
import { base64Of } from "./film.js";
import { app } from "./main.js";

/** @import { LoadedState } from "../types.js" */

const state = /** @type {LoadedState} */ ({ ...app.state, tab: "", review: null });

/** The overlay that each of the agent's own titles stands for. */
function ownOverlays() {
  const [{ evidence }] = shownBoards(state);
  return Object.fromEntries([
    ...(evidence?.marks ?? []).map(({ title }) => [title, `${MARKS}${title}`]),
    ...(evidence?.pictures ?? []).map(({ title }) => [title, `${PICTURE}${title}`]),
  ]);
}

/**
 * @param {string} format
 * @param {Record<string, boolean>} overlays
 */
async function picture(format, overlays) {
  return base64Of(await boardPicture({ ...state, overlays }, format));
}

Object.assign(window, { picturePage: { ownOverlays, picture } });
