/** Gives each type of a game a look that none of its other types has. */

import { GLYPHS } from "./glyphs/index.js";
import { isSurface, SURFACES } from "./glyphs/surfaces.js";
import { carriedGlyph, fallbackMotifs, hintedMotif, hintedTints, namedTint } from "./hints.js";
import { TINT_NAMES, tintDistance } from "./palette.js";

/** @import { Motif } from "./vocabulary.js" */
/** @import { Tint } from "./palette.js" */

/** @typedef {import("../protocol.js").ShownType} SpriteType */

/**
 * @typedef {object} Look
 * @property {Motif} motif
 * @property {Tint} tint
 * @property {number} variant      0 for the first type with this motif; later ones wear a mark
 * @property {number} layer        draw order, low first
 * @property {boolean} backdrop    whether it is a floor
 * @property {boolean} avatar      drawn on the avatar's token
 * @property {boolean} faint       drawn as a dashed ghost
 * @property {boolean} afraid       flees, and is drawn dark to tell it from those like it that do not
 * @property {boolean} steady      ignores its sprite's facing
 * @property {number} scale        of a glyph within its cell
 * @property {import("./glyphs/index.js").GlyphName | null} carries   shown small, in a corner
 */

/** Back to front. Surfaces go by their kind and glyphs by their category. */
const LAYERS = [
  "background",
  "floor",
  "terrain",
  "wall",
  "raft",
  "portal",
  "static",
  "resource",
  "movable",
  "npc",
  "shot",
  "avatar",
];

/** Tints nearer than this, such as orange and yellow, are confused on a projector. */
const CLEAR_DISTANCE = 90;

/** A glyph shrunk any further cannot be made out in a small cell. */
const SMALLEST_SCALE = 0.7;

/**
 * Floors that others, such as a road, may be laid over.
 * @type {Motif[]}
 */
const BACKGROUNDS = ["floor", "space", "sky"];

/** @type {Motif[]} */
const SHOTS = ["shot", "missile", "laser", "explosion"];

/**
 * One look for each type, in the same order. Pure: the same types always give the same looks.
 * @param {SpriteType[]} types
 * @returns {Look[]}
 */
export function chooseLooks(types) {
  const queue = types
    .map((type, index) => ({ type, index, hinted: hintedMotif(type) }))
    .sort((first, second) => rank(first) - rank(second));
  const spokenFor = new Set(queue.filter(({ type }) => type.leaf).map(({ hinted }) => hinted));

  /** @type {Look[]} */
  const looks = new Array(types.length);
  const fearless = new Set(
    queue.filter(({ type }) => type.leaf && !flees(type)).map(({ hinted }) => hinted),
  );
  /** Only types that are drawn alike compete for tints. @type {Map<string, Tint[]>} */
  const tintsByDrawing = new Map();
  for (const { type, index, hinted } of queue) {
    const fallbacks = fallbackMotifs(type);
    const motif = hinted ?? fallbacks.find((other) => !spokenFor.has(other)) ?? fallbacks[0];
    spokenFor.add(motif);

    const afraid = flees(type) && hinted !== undefined && fearless.has(hinted);
    const drawing = `${motif} ${afraid}`;
    const taken = tintsByDrawing.get(drawing) ?? [];
    const tint = chooseTint(type, motif, taken);
    tintsByDrawing.set(drawing, [...taken, tint]);
    looks[index] = makeLook(type, { motif, tint, variant: taken.length, afraid });
  }
  return looks;
}

/** @type {(type: SpriteType) => boolean} */
const flees = (type) => type.sprite_class === "Fleeing";

/**
 * Who picks first. "key" has a better claim to the plain key than "keyMoving", types named after
 * a colour need that colour, and what is rarely seen comes last.
 * @type {(entry: {type: SpriteType, hinted: Motif | undefined}) => number}
 */
function rank({ type, hinted }) {
  if (!type.leaf) return 4;
  if (type.invisible) return 3;
  if (type.name === hinted) return 0;
  return namedTint(type) ? 1 : 2;
}

/** @type {(type: SpriteType, motif: Motif, taken: Tint[]) => Tint} */
function chooseTint(type, motif, taken) {
  const named = namedTint(type);
  if (named && !taken.includes(named)) return named;

  /** @type {(tint: Tint) => number} */
  const clearance = (tint) => Math.min(...taken.map((other) => tintDistance(tint, other)));
  /** @type {(tint: Tint) => number} */
  const uses = (tint) => taken.filter((other) => other === tint).length;

  const wishes = wishedTints(type, motif);
  const vivid = TINT_NAMES.filter((tint) => tint !== "white" && tint !== "black");
  const spares = vivid.sort((a, b) => uses(a) - uses(b) || clearance(b) - clearance(a));
  return wishes.find((tint) => clearance(tint) >= CLEAR_DISTANCE) ?? spares[0];
}

/** @type {(type: SpriteType, motif: Motif) => Tint[]} */
function wishedTints(type, motif) {
  const hinted = hintedTints(type);
  if (!isSurface(motif)) {
    // The token's ring takes the avatar's tint, and must be told from its black or white face.
    const isVivid = (/** @type {Tint} */ tint) => !["white", "black", "grey"].includes(tint);
    const wishes = [...hinted, GLYPHS[motif].tint];
    return type.category === "avatar" ? [...wishes.filter(isVivid), "blue"] : wishes;
  }
  // Water is known by its colour, while a floor or a wall may have any.
  const natural = SURFACES[motif].tint;
  return motif === "floor" || motif === "wall" ? [...hinted, natural] : [natural, ...hinted];
}

/** @type {(type: SpriteType, motif: Motif) => string} */
function layerName(type, motif) {
  if (BACKGROUNDS.includes(motif)) return "background";
  if (isSurface(motif)) return SURFACES[motif].kind;
  if (type.category === "avatar") return "avatar";
  if (type.category === "from_avatar" || SHOTS.includes(motif)) return "shot";
  // A Bomber counts as a portal, because it spawns, but it roams like any other enemy.
  return type.sprite_class.includes("Bomber") ? "npc" : type.category;
}

/** @type {(type: SpriteType, chosen: Pick<Look, "motif" | "tint" | "variant" | "afraid">) => Look} */
function makeLook(type, { motif, tint, variant, afraid }) {
  const layer = layerName(type, motif);
  const avatar = layer === "avatar";
  const keepsSize = avatar || isSurface(motif);
  return {
    motif,
    tint,
    variant,
    layer: LAYERS.indexOf(layer),
    backdrop: layer === "background" || layer === "floor",
    avatar,
    afraid,
    faint: type.invisible,
    steady: type.sprite_class === "FlakAvatar", // It slides sideways but always fires upwards.
    scale: keepsSize ? 1 : Math.min(1, Math.max(SMALLEST_SCALE, type.shrink)),
    carries: carriedGlyph(type) ?? null,
  };
}
