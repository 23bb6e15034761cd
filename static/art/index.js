/**
 * Sprite art for any VGDL game, from our own vector glyphs.
 *
 * Once a game: `chooseLooks` reads each type's words (words.js, vocabulary.js, hints.js) and gives
 * it a motif, a tint and a mark (looks.js). Every frame: `drawSprite` copies a cached tile
 * (draw.js) that was painted (paint-*.js) from the shapes in glyphs/.
 */

/** @typedef {import("./looks.js").SpriteType} SpriteType */
/** @typedef {import("./looks.js").Look} Look */
/** @typedef {import("./draw.js").Sprite} Sprite */
/** @typedef {import("./palette.js").Theme} Theme */

export { drawSprite } from "./draw.js";
export { chooseLooks } from "./looks.js";
export { boardBackground } from "./palette.js";
