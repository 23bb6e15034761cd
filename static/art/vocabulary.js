/** The words that suggest each motif (a glyph or a surface), besides its own name. */

import { GLYPHS } from "./glyphs/index.js";
import { SURFACES } from "./glyphs/surfaces.js";

/** @typedef {keyof typeof GLYPHS | keyof typeof SURFACES} Motif */

/** @type {Partial<Record<Motif, string>>} */
const SYNONYMS = {
  person: `man woman girl boy guy human citizen civilian people villager runner passenger prince
    princess king queen chef waiter nurse doctor diver dwarf elf lemming spelunky miner farmer`,
  knight: "swordman axeman guard warrior soldier cop sheriff archer",
  wizard: "mage druid witch necromancer priest",
  bandit: "thug thief robber rogue pirate",
  zombie: "cursed undead mummy",
  ghost: "phantom spirit",
  alien: "invader",
  monster: "ogre devil demon freak dragon yeti troll goblin cyclop vampire monkey",
  slime: "blob virus",
  muncher: "pacman",
  skull: "skeleton poison carcass",
  bee: "wasp",
  bird: "pigeon crow eagle duck",
  chicken: "hen",
  frog: "toad",
  sheep: "lamb",
  dog: "hound",
  wolf: "wolves fox",
  mouse: "rat mole",
  camel: "horse",
  snake: "worm",
  fish: "piranha pirana tuna",
  ship: "spaceship rocket lander",
  saucer: "ufo satellite",
  car: "taxi",
  truck: "lorry bus trolley",
  submarine: "sub",
  boat: "shipwreck",
  cannon: "turret gun",
  shot: "bullet sam bolt",
  missile: "torpedo",
  laser: "beam",
  arrow: "conveyor",
  bomb: "dynamite",
  explosion: "blast",
  sword: "slash blade knife",
  pickaxe: "pick shovel",
  axe: "mace",
  wand: "staff",
  coin: "gold money",
  gem: "diamond jewel crystal mineral ruby",
  heart: "health life",
  pellet: "dot crumb",
  pill: "medicine",
  ball: "orb bubble",
  fruit: "cherry cherries apple berry tomato",
  egg: "cocoon",
  meal: "burger hotdog pasta treat potato",
  potion: "bottle flask milk",
  boots: "shoe flipper",
  chest: "treasure goldsack suitcase",
  crate: "box",
  block: "brick",
  boulder: "rock stone asteroid meteor planet",
  sparkle: "spark spell cspell",
  drop: "paint rain",
  exit: "dooropen stair",
  gate: "jail cage fence barrier",
  portal: "whirlpool vortex teleport warp",
  flag: "finish checkpoint",
  hole: "pit",
  spikes: "spike trap thorn",
  fire: "flame torch fireball",
  bush: "plant",
  cloud: "smoke",
  house: "home city building barn tower",
  tombstone: "tomb grave",
  button: "switch plate",
  spawner: "spawn nest",
  ladder: "bridge dock",
  floor: "background back ground arena",
  grass: "lawn meadow",
  sand: "desert beach",
  road: "street highway track",
  water: "sea river lake ocean pond",
  ice: "snow",
  dirt: "mud soil earth",
  wall: "border platform",
  log: "trunk raft",
};

/**
 * Words for a role and not an appearance. They count only where nothing more exact is said.
 * @type {Map<string, Motif>}
 */
export const ROLE_WORDS = new Map([
  ["goal", "flag"],
  ["win", "flag"],
  ["base", "bunker"],
  ["land", "floor"],
  ["tile", "button"],
  ["pad", "button"],
  ["power", "pill"],
  ["food", "fruit"],
  ["weapon", "sword"],
  ["death", "skull"],
  ["boss", "monster"],
  ["monster", "monster"],
  ["forest", "tree"],
]);

/** Words that suggest nothing, but let a run such as "withkey" or "upshot" be taken apart. */
export const FILLER_WORDS = `up down left right with without no in on off open closed big small fast
  slow long short light dark normal random round square empty full broken`.split(/\s+/);

const MOTIFS = /** @type {Motif[]} */ ([...Object.keys(GLYPHS), ...Object.keys(SURFACES)]);

/** @type {Map<string, Motif>} */
export const MOTIF_WORDS = new Map();
for (const motif of MOTIFS) {
  for (const word of [motif, ...(SYNONYMS[motif]?.split(/\s+/) ?? [])]) {
    if (!ROLE_WORDS.has(word)) MOTIF_WORDS.set(word, motif);
  }
}
