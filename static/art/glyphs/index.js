/** Every glyph, by name. */

import { ANIMALS } from "./animals.js";
import { CHARACTERS } from "./characters.js";
import { ITEMS } from "./items.js";
import { MACHINES } from "./machines.js";
import { PLACES } from "./places.js";

export const GLYPHS = { ...CHARACTERS, ...ANIMALS, ...MACHINES, ...ITEMS, ...PLACES };

/** @typedef {keyof typeof GLYPHS} GlyphName */
