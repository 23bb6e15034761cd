/** Puts parts on a canvas whose units are those of the glyph grid. */

import { pathOf } from "../lib/paths.js";
import { box, CENTRE, disc, GRID, line, ring, shape } from "./glyphs/parts.js";

/** @typedef {OffscreenCanvasRenderingContext2D} Pen */
/** @import { Part } from "./glyphs/parts.js" */
/** @import { Inks } from "./palette.js" */

const OUTLINE_WIDTH = 0.75;

/** What tells apart the types that share a motif, for those who cannot tell their tints apart. */
const MARKS = [
  shape("shade", "M12 4.5L19 17H5Z"),
  line("shade", 3.4, "M12 6V18M6 12H18"),
  disc("shade", 12, 12, 4),
  box("shade", 6.5, 6.5, 11, 11),
  line("shade", 4, "M6 12H18"),
  line("shade", 3.4, "M7.5 7.5L16.5 16.5M16.5 7.5L7.5 16.5"),
  ring("shade", 2.8, 12, 12, 5.5),
  line("shade", 3, "M8.5 7V17M15.5 7V17"),
];

/** @type {(pen: Pen, part: Part, colour: string) => void} */
function paintPart(pen, part, colour) {
  if (part.width === 0) {
    pen.fillStyle = colour;
    pen.fill(pathOf(part.path));
  } else {
    pen.strokeStyle = colour;
    pen.lineWidth = part.width;
    pen.stroke(pathOf(part.path));
  }
  if (!part.paired) return;
  pen.save();
  pen.transform(-1, 0, 0, 1, GRID, 0);
  paintPart(pen, { ...part, paired: false }, colour);
  pen.restore();
}

/** @type {(pen: Pen, parts: Part[], inks: Inks) => void} */
export function paintParts(pen, parts, inks) {
  for (const part of parts) paintPart(pen, part, inks[part.ink]);
}

/**
 * Paints the parts over one outline around them all, which lifts them off any surface.
 * @type {(pen: Pen, parts: Part[], inks: Inks) => void}
 */
export function paintOutlined(pen, parts, inks) {
  for (const part of parts) {
    paintPart(pen, { ...part, width: part.width + 2 * OUTLINE_WIDTH }, inks.outline);
  }
  paintParts(pen, parts, inks);
}

/**
 * Paints the mark of a variant, from 1 up: a shape, or a number once the shapes run out.
 * @type {(pen: Pen, variant: number, colour: string) => void}
 */
export function paintMark(pen, variant, colour) {
  if (variant <= MARKS.length) {
    paintPart(pen, MARKS[variant - 1], colour);
    return;
  }
  pen.fillStyle = colour;
  pen.font = "bold 16px system-ui, sans-serif";
  pen.textAlign = "center";
  pen.textBaseline = "alphabetic";
  pen.fillText(String(variant), CENTRE, 17.5, 18);
}

/**
 * Runs `paint` with the grid scaled and its centre moved to (x, y).
 * @type {(pen: Pen, place: {x?: number, y?: number, scale: number}, paint: () => void) => void}
 */
export function inset(pen, { x = CENTRE, y = CENTRE, scale }, paint) {
  pen.save();
  pen.translate(x, y);
  pen.scale(scale, scale);
  pen.translate(-CENTRE, -CENTRE);
  paint();
  pen.restore();
}
