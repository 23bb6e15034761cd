/** Colours. A look names one tint; every tone that it is painted in derives from that tint. */

/** @typedef {"light" | "dark"} Theme */
/** @typedef {keyof typeof TINTS} Tint */
/** @typedef {"body" | "shade" | "light" | "outline" | keyof typeof FIXED_INKS} Ink */
/** @typedef {Record<Ink, string>} Inks */

/** Middle tones, so that each reads on both boards. */
const TINTS = {
  red: "#ec5250",
  orange: "#f5923a",
  yellow: "#f8cd3c",
  lime: "#a5d645",
  green: "#3fb464",
  teal: "#27bdb3",
  sky: "#62bdf5",
  blue: "#4a7cf0",
  violet: "#a271ea",
  pink: "#f784bd",
  brown: "#b07d50",
  grey: "#97a2b4",
  white: "#f1f2f5",
  black: "#4b5367",
};

/** Small details keep their natural colour whatever the tint. */
const FIXED_INKS = {
  dark: "#232838",
  white: "#ffffff",
  skin: "#f6c9a2",
  wood: "#b5834f",
  iron: "#5a6378",
  steel: "#b9c3d1",
  gold: "#ffd84d",
  red: "#ee5552",
  leaf: "#58bb5c",
};

const BOARD = { light: "#eceef2", dark: "#1b1f27" };

/** The share of its tint that a surface takes; the rest is the board's colour. */
const SURFACE_STRENGTH = {
  light: { floor: 0.15, terrain: 0.48, wall: 0.88, raft: 1 },
  dark: { floor: 0.13, terrain: 0.33, wall: 0.46, raft: 0.9 },
};

/** @type {Map<string, Tint>} */
const COLOUR_SYNONYMS = new Map([
  ["gray", "grey"],
  ["gold", "yellow"],
  ["purple", "violet"],
  ["cyan", "teal"],
  ["beige", "brown"],
  ["biege", "brown"], // As GVGAI's images spell it.
  ["lightblue", "sky"],
  ["lightgreen", "lime"],
  ["lightgray", "white"],
  ["darkgray", "black"],
]);

export const TINT_NAMES = /** @type {Tint[]} */ (Object.keys(TINTS));
export const COLOUR_WORDS = [...TINT_NAMES, ...COLOUR_SYNONYMS.keys()];

/**
 * The tint for a colour word or a VGDL colour name such as "LIGHTBLUE", if it is one.
 * @type {(colour: string) => Tint | undefined}
 */
export function tintNamed(colour) {
  const word = colour.toLowerCase();
  const hue = word.replace(/^(light|dark)/, "");
  return COLOUR_SYNONYMS.get(word) ?? TINT_NAMES.find((tint) => tint === hue);
}

/**
 * The CSS colour under all sprites.
 * @type {(theme: Theme) => string}
 */
export const boardBackground = (theme) => BOARD[theme];

/** @type {(hex: string) => number[]} */
const channels = (hex) => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));

/** @type {(from: string, to: string, amount: number) => string} */
function mix(from, to, amount) {
  const target = channels(to);
  const mixed = channels(from).map((value, index) => value + (target[index] - value) * amount);
  return `#${mixed.map((value) => Math.round(value).toString(16).padStart(2, "0")).join("")}`;
}

/**
 * How unlike two tints are, as their distance in RGB.
 * @type {(first: Tint, second: Tint) => number}
 */
export function tintDistance(first, second) {
  const other = channels(TINTS[second]);
  return Math.hypot(...channels(TINTS[first]).map((value, index) => value - other[index]));
}

/** @type {(tint: Tint, theme: Theme) => Inks} */
export function glyphInks(tint, theme) {
  const { dark, white } = FIXED_INKS;
  const body = TINTS[tint];
  // A dark outline vanishes on a dark board, which only a black glyph cannot afford.
  const onDark = tint === "black" ? TINTS.grey : mix(body, "#0c0e14", 0.82);
  return {
    ...FIXED_INKS,
    body,
    shade: mix(body, dark, 0.27),
    light: mix(body, white, 0.55),
    outline: theme === "dark" ? onDark : mix(body, dark, 0.72),
  };
}

/**
 * A glyph in negative: a dark body with white features, and its tint as the outline.
 * @type {(tint: Tint) => Inks}
 */
export function afraidInks(tint) {
  const { dark, white } = FIXED_INKS;
  const [body, outline] = [mix(TINTS[tint], dark, 0.88), TINTS[tint]];
  return { ...FIXED_INKS, body, shade: body, light: body, outline, dark: white, white: dark };
}

/**
 * Muted tones, which leave the contrast to the sprites and to the debugger's overlays.
 * @type {(tint: Tint, kind: import("./glyphs/surfaces.js").Surface["kind"], theme: Theme) => Inks}
 */
export function surfaceInks(tint, kind, theme) {
  const { dark, white } = FIXED_INKS;
  const isDark = theme === "dark";
  // Walls are greyed, so that even white or black ones stand clear of either board.
  const slate = isDark ? "#8794ad" : "#66728a";
  const base = kind === "wall" ? mix(TINTS[tint], slate, 0.55) : TINTS[tint];
  const body = mix(BOARD[theme], base, SURFACE_STRENGTH[theme][kind]);
  const shadow = isDark ? "#000000" : dark;
  const floorTexture = mix(body, isDark ? white : dark, 0.09);
  const glint = kind === "terrain" && !isDark ? 0.45 : 0.11;
  return {
    ...FIXED_INKS,
    body,
    shade: kind === "floor" ? floorTexture : mix(body, shadow, 0.17),
    light: mix(body, white, glint),
    outline: mix(body, shadow, 0.3),
  };
}

/**
 * The avatar's token is the opposite of the board, which no other sprite's backing ever is.
 * @type {(theme: Theme) => {face: string, halo: string}}
 */
export function tokenColours(theme) {
  const night = "#151a2b";
  return theme === "dark" ? { face: "#ffffff", halo: night } : { face: night, halo: "#ffffff" };
}
