/** What one type says about its own appearance, before the game's other types are considered. */

import { isSurface, SURFACES } from "./glyphs/surfaces.js";
import { tintNamed } from "./palette.js";
import { MOTIF_WORDS, ROLE_WORDS } from "./vocabulary.js";
import { wordsOf } from "./words.js";

/** @import { SpriteType } from "./looks.js" */
/** @import { Motif } from "./vocabulary.js" */
/** @import { Tint } from "./palette.js" */

/** @type {[RegExp, Motif[]][]} */
const BY_CLASS = [
  [/(Flak|Spaceship|Lander)Avatar/, ["ship"]],
  [/CarAvatar/, ["car"]],
  [/BirdAvatar/, ["bird"]],
  [/AimedAvatar/, ["cannon"]],
  [/Avatar/, ["hero"]],
  [/Door/, ["door", "exit", "flag"]],
  [/Portal/, ["portal"]],
  [/SpawnPoint/, ["spawner"]],
  [/Bomber/, ["saucer", "alien", "robot"]],
  [/Conveyor/, ["arrow"]],
  [/Flicker|Spreader/, ["sparkle", "explosion"]],
  [/Missile/, ["shot", "missile", "ball"]],
  [/Flee/, ["mouse", "bird", "sheep"]],
];

/** @type {Record<SpriteType["category"], Motif[]>} */
const BY_CATEGORY = {
  avatar: ["hero"],
  resource: ["coin", "gem", "star", "potion"],
  portal: ["portal", "spawner"],
  npc: ["monster", "slime", "robot", "ghost", "alien"],
  static: ["block", "button", "target", "star"],
  from_avatar: ["shot", "sparkle", "missile"],
  movable: ["crate", "ball", "barrel", "block"],
};

/**
 * What stands in for a surface on a sprite that is carried, fired or alive.
 * @type {Partial<Record<Motif, Motif>>}
 */
const LOOSE_FORMS = { water: "drop", lava: "fire" };

/** @type {(type: SpriteType) => string} */
function imageName(type) {
  const file = type.image.split("/").at(-1) ?? "";
  return file.replace(/\.png$/i, "");
}

/** @type {(motif: Motif | undefined) => boolean} */
const isFloor = (motif) => !!motif && isSurface(motif) && SURFACES[motif].kind === "floor";

/**
 * The motif in a form that suits the type: no avatar is a wall, and nothing pushed is a floor.
 * @type {(motif: Motif | undefined, type: SpriteType) => Motif | undefined}
 */
function suited(motif, type) {
  if (!motif || !isSurface(motif)) return motif;
  if (type.category === "avatar") return undefined;
  if (motif === "log") return motif;
  if (["npc", "resource", "from_avatar"].includes(type.category)) return LOOSE_FORMS[motif];
  return type.category === "movable" && isFloor(motif) ? undefined : motif;
}

/** @type {(text: string, vocabulary: Map<string, Motif>, type: SpriteType) => Motif | undefined} */
function motifIn(text, vocabulary, type) {
  const words = wordsOf(text);
  // What follows "with" or "no" is carried, and is not the thing itself.
  const end = words.findIndex((word) => ["with", "without", "no"].includes(word));
  const motifs = words
    .slice(0, end < 0 ? undefined : end)
    .map((word) => suited(vocabulary.get(word), type));
  // English puts the head of a compound last: a "sharkhole" is a hole.
  return motifs.findLast((motif) => motif !== undefined);
}

/**
 * Settles between the name and the image. The name wins, except where the image refines it.
 * @param {Motif | undefined} named
 * @param {Motif | undefined} pictured
 * @param {SpriteType} type
 * @returns {Motif | undefined}
 */
function reconcile(named, pictured, type) {
  if (named === "wall" && (pictured === "tree" || pictured === "bush")) return "hedge";
  if (named === "floor" && pictured && isSurface(pictured)) {
    // "ground" that looks like a wall is a platform if anything can stand on it.
    const isSolid = SURFACES[pictured].kind === "wall";
    return isSolid && !type.collides ? named : pictured;
  }
  return named ?? pictured;
}

/**
 * Ground that agents see and rules act on is part of the puzzle, and must not recede.
 * @type {(type: SpriteType) => boolean}
 */
function isSolidGround(type) {
  return type.collides && !type.hidden && wordsOf(type.name).includes("ground");
}

/**
 * The motif that a type's words suggest, if they suggest any.
 * @type {(type: SpriteType) => Motif | undefined}
 */
export function hintedMotif(type) {
  const image = imageName(type);
  const named = motifIn(type.name, MOTIF_WORDS, type);
  const pictured = motifIn(image, MOTIF_WORDS, type);
  const motifs = [
    // An avatar's name often tells where it is ("inWater", "atDoor"), so its image goes first.
    type.category === "avatar" ? (pictured ?? named) : reconcile(named, pictured, type),
    ...type.ancestors.map((name) => motifIn(name, MOTIF_WORDS, type)),
    ...[type.name, image, ...type.ancestors].map((text) => motifIn(text, ROLE_WORDS, type)),
    motifIn(type.image, MOTIF_WORDS, type), // Folders, last of all.
  ];
  const motif = motifs.find((found) => found !== undefined);
  if (motif === "floor" && isSolidGround(type)) return "dirt";
  // A bust stays legible inside the avatar's token, where a whole figure would not.
  return motif === "person" && type.category === "avatar" ? "hero" : motif;
}

/**
 * Motifs that would suit a type whose words suggest none, best first.
 * @type {(type: SpriteType) => Motif[]}
 */
export function fallbackMotifs(type) {
  if (type.category === "static" && type.hidden && !type.collides) return ["floor"];
  const byClass = BY_CLASS.find(([pattern]) => pattern.test(type.sprite_class));
  return byClass?.[1] ?? BY_CATEGORY[type.category];
}

/** @type {(text: string) => Tint | undefined} */
function tintIn(text) {
  const colours = wordsOf(text).filter((word) => word !== "gold" && word !== "sky");
  return colours.map(tintNamed).find((tint) => tint !== undefined);
}

/**
 * The colour in a type's name. Such a colour is usually part of the rules ("redKey").
 * @type {(type: SpriteType) => Tint | undefined}
 */
export const namedTint = (type) => tintIn(type.name);

/**
 * The tints that a type asks for, the most wanted first.
 * @type {(type: SpriteType) => Tint[]}
 */
export function hintedTints(type) {
  const tints = [namedTint(type), tintNamed(type.color), tintIn(imageName(type))];
  return tints.filter((tint) => tint !== undefined);
}

/**
 * The glyph of what a name such as "withKey" says is carried.
 * @type {(type: SpriteType) => import("./glyphs/index.js").GlyphName | undefined}
 */
export function carriedGlyph(type) {
  const words = wordsOf(type.name);
  if (!words.includes("with")) return undefined;
  const motif = MOTIF_WORDS.get(words[words.indexOf("with") + 1]);
  return motif && !isSurface(motif) ? motif : undefined;
}
