/** Surfaces fill their cell and merge with their neighbours. Each is a flat tone and a texture. */

import { disc, line, shape } from "./parts.js";

/** @import { Part } from "./parts.js" */

/**
 * @typedef {object} Surface
 * @property {"floor" | "terrain" | "wall" | "raft"} kind   decides its contrast, edges and layer
 * @property {import("../palette.js").Tint} tint
 * @property {Part[]} texture   must continue across cell borders
 */

/** @type {(kind: Surface["kind"], tint: Surface["tint"], texture: Part[]) => Surface} */
const surface = (kind, tint, texture) => ({ kind, tint, texture });

export const SURFACES = {
  floor: surface("floor", "grey", [disc("shade", 12, 12, 0.9)]),
  space: surface("floor", "blue", [disc("shade", 6, 7, 0.7), disc("shade", 17, 16, 0.5)]),
  sky: surface("floor", "sky", []),
  grass: surface("floor", "green", [line("shade", 0.9, "M5 7L6 9L7.3 6.5M16 16L17 18L18.3 15.5")]),
  sand: surface("floor", "yellow", [line("shade", 1.1, "M6 7H7M16 11H17M9 18H10")]),
  road: surface("floor", "black", [line("shade", 1.2, "M8 12H16")]),
  water: surface("terrain", "sky", [line("light", 1, "M3 8Q5 6 7 8T11 8M13 17Q15 15 17 17T21 17")]),
  lava: surface("terrain", "red", [line("light", 1.3, "M0 12Q6 6 12 12T24 12")]),
  ice: surface("terrain", "teal", [line("light", 1.1, "M5 11L11 5M12 19L19 12M9 12L12 9")]),
  dirt: surface("terrain", "brown", [
    disc("shade", 6, 6, 1.1),
    disc("shade", 18, 11, 0.8),
    disc("shade", 9, 18, 0.9),
    disc("light", 16, 19, 0.8),
  ]),
  wall: surface("wall", "grey", [line("light", 0.6, "M0 6H24M0 18H24M6 6V18M18 0V6M18 18V24")]),
  hedge: surface("wall", "green", [line("light", 1, "M4 8Q7 4 10 8M14 16Q17 12 20 16")]),
  bunker: surface("wall", "teal", [shape("light", "M12 6L18 12L12 18L6 12Z")]),
  log: surface("raft", "brown", [
    line("shade", 0.9, "M4 9H13M10 13H20"),
    disc("shade", 18, 9, 0.8),
  ]),
};

/** @typedef {keyof typeof SURFACES} SurfaceName */

/**
 * @param {string} name
 * @returns {name is SurfaceName}
 */
export const isSurface = (name) => Object.hasOwn(SURFACES, name);
