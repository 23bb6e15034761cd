/** The characters to paint with, each shown as its sprites. */

import { surfaceOf } from "../lib/canvas.js";
import { changeDetector, fill, find, h } from "../lib/dom.js";
import { costumesFor, drawGrid, nameOf } from "./alphabet.js";

/** @import { Art } from "../protocol.js" */
/** @import { App, State } from "../types.js" */
/** @import { EditorStore } from "./store.js" */

/**
 * @param {App} app
 * @param {EditorStore} store
 */
export function mountPalette(app, store) {
  const palette = find("#editor-palette");

  function build() {
    const { art } = store.state;
    if (!art) return fill(palette);
    const characters = [...art.characters.map(({ character }) => character), " "];
    const choices = characters.map((character) =>
      h(
        "label",
        {},
        h("input", {
          type: "radio",
          name: "editor-brush",
          value: character,
          onchange: () => store.set({ brush: character }),
        }),
        swatch(art, character, app.state),
        h("span", {}, nameOf(art, character)),
        character !== " " && h("kbd", {}, character),
      ),
    );
    fill(palette, choices);
    markBrush();
  }

  function markBrush() {
    for (const radio of palette.querySelectorAll("input")) {
      radio.checked = radio.value === store.state.brush;
    }
  }

  const [hasNewArt, hasNewTheme] = [changeDetector(), changeDetector()];
  store.onChange(({ art }) => {
    if (!hasNewArt(art)) return markBrush();
    build();
    if (art) costumesFor(art).loading?.then(build);
  });
  app.onChange(({ theme }) => hasNewTheme(theme) && build());
}

/**
 * @param {Art} art
 * @param {string} character
 * @param {State} state
 */
function swatch(art, character, state) {
  const canvas = h("canvas", { "aria-hidden": "true" });
  const size = Math.round(2 * state.theme.rem);
  const { context } = surfaceOf(canvas, size, size);
  context.resetTransform();
  drawGrid(context, [[character]], { art, cell: canvas.width, state });
  return canvas;
}
