/** Paints a glyph: turned to its facing, on a token if it is an avatar, and with its badge. */

import { GLYPHS } from "./glyphs/index.js";
import { CENTRE, disc, ring, shape } from "./glyphs/parts.js";
import { inset, paintMark, paintOutlined, paintParts } from "./paint-parts.js";
import { afraidInks, glyphInks, tokenColours } from "./palette.js";

/** @import { Pen } from "./paint-parts.js" */
/** @import { Inks, Theme } from "./palette.js" */
/** @import { Look } from "./looks.js" */
/** @import { Glyph } from "./glyphs/parts.js" */

const TOKEN = [disc("shade", 12, 12, 12.6), ring("body", 1.8, 12, 12, 10.8)];
const AURA = disc("body", 12, 12, 17.5);
const AURA_OPACITY = 0.3;
const POINTER = shape("shade", "M19.5 3L29.5 12L19.5 21Z");
const POINTER_TIP = shape("body", "M21.8 7.2L27.3 12L21.8 16.8Z");
const SCALE_ON_TOKEN = 0.78;
const SWEAT = shape("light", "M20.5 1Q23.2 5 23.2 6.3A2.7 2.7 0 0 1 17.8 6.3Q17.8 5 20.5 1Z");
const BADGE = disc("light", 12, 12, 11);

/** Headings this near to straight up or down do not count as leftwards. */
const LEFTWARDS = -0.01;

/**
 * @param {Pen} pen
 * @param {Glyph} glyph
 * @param {Look} look
 * @param {number | null} heading   radians clockwise from right, or null for none
 * @param {Theme} theme
 */
export function paintGlyph(pen, glyph, look, heading, theme) {
  const inks = look.afraid ? afraidInks(look.tint) : glyphInks(look.tint, theme);
  if (look.avatar) paintToken(pen, inks, heading, theme);

  // The token's face is the opposite of the board, so the glyph on it takes the other theme.
  const opposite = theme === "dark" ? "light" : "dark";
  inset(pen, { scale: look.avatar ? SCALE_ON_TOKEN : look.scale }, () => {
    turn(pen, glyph.pose, heading);
    paintOutlined(pen, glyph.parts, look.avatar ? glyphInks(look.tint, opposite) : inks);
  });

  if (look.afraid) paintOutlined(pen, [SWEAT], glyphInks("sky", "light"));
  if (look.variant > 0) paintBadge(pen, look, glyph);
  if (look.carries) {
    const { parts, tint } = GLYPHS[look.carries];
    inset(pen, { x: 6.5, y: 20, scale: 0.6 }, () => {
      paintOutlined(pen, parts, glyphInks(tint, "light"));
    });
  }
}

/** @type {(pen: Pen, pose: Glyph["pose"], heading: number | null) => void} */
function turn(pen, pose, heading) {
  pen.translate(CENTRE, CENTRE);
  const isLeftwards = heading !== null && Math.cos(heading) < LEFTWARDS;
  if (pose === "mirror" && isLeftwards) pen.scale(-1, 1);
  if (pose === "rocket") pen.rotate(heading ?? -Math.PI / 2);
  if (pose === "rotate") {
    pen.rotate(heading ?? 0);
    if (isLeftwards) pen.scale(1, -1); // Keeps its top side up.
  }
  pen.translate(-CENTRE, -CENTRE);
}

/**
 * The avatar's token: a ringed disc in an aura, drawn out to a point on the side that it faces.
 * @type {(pen: Pen, inks: Inks, heading: number | null, theme: Theme) => void}
 */
function paintToken(pen, inks, heading, theme) {
  const { face, halo } = tokenColours(theme);
  const parts = heading === null ? TOKEN : [POINTER, ...TOKEN, POINTER_TIP];
  pen.save();
  pen.globalAlpha = AURA_OPACITY;
  paintParts(pen, [AURA], inks);
  pen.globalAlpha = 1;
  turn(pen, "rotate", heading);
  paintOutlined(pen, parts, { ...inks, shade: face, outline: halo });
  pen.restore();
}

/** @type {(pen: Pen, look: Look, glyph: Glyph) => void} */
function paintBadge(pen, look, glyph) {
  const inks = glyphInks(look.tint, "light");
  // The badge follows a shrunken glyph inwards, and must not dwarf the smallest glyph of all.
  const isTiny = glyph === GLYPHS.pellet;
  const corner = CENTRE + (isTiny ? 4 : 7.3 * look.scale);
  inset(pen, { x: corner, y: corner, scale: isTiny ? 0.22 : 0.31 }, () => {
    paintParts(pen, [{ ...BADGE, ink: "outline", width: 3.6 }, BADGE], inks);
    paintMark(pen, look.variant, inks.dark);
  });
}
