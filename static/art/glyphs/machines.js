/** Vehicles, weapons and what they fire. */

import { box, disc, glyph, line, oval, pair, shape, star } from "./parts.js";

export const MACHINES = {
  ship: glyph("sky", "rocket", [
    shape("gold", "M6 9.8L1.5 12L6 14.2Z"),
    shape("shade", "M14 9L6 2.5H4L6 12L4 21.5H6L14 15Z"),
    shape("body", "M5.5 8.8Q16 7 22.5 12Q16 17 5.5 15.2Z"),
    oval("white", 14.5, 12, 2.8, 1.6),
  ]),
  saucer: glyph("teal", "fixed", [
    shape("light", "M7 11A5 6 0 0 1 17 11Z"),
    oval("shade", 12, 16, 5.5, 2.5),
    oval("body", 12, 13.2, 10, 3.6),
    pair(disc("white", 6.5, 13.2, 1)),
    disc("white", 12, 14.2, 1),
  ]),
  car: glyph("red", "rotate", [
    box("iron", 5, 5.3, 4, 13.4),
    box("iron", 15, 5.3, 4, 13.4),
    box("body", 2, 6.5, 20, 11, 4),
    box("dark", 6, 8, 11, 8, 2.4),
    box("body", 8, 7.7, 5.7, 8.6),
    line("white", 1.2, "M20.5 8.9V9.6M20.5 14.4V15.1"),
  ]),
  truck: glyph("orange", "rotate", [
    box("iron", 3.5, 4.8, 4.5, 14.4),
    box("iron", 16.5, 5.3, 3.5, 13.4),
    box("shade", 14, 6.7, 8.5, 10.6, 2.5),
    box("body", 1.5, 6, 13.5, 12),
    box("white", 18.3, 8.2, 2.2, 7.6),
    line("light", 1.1, "M4 9.5H12.5M4 12H12.5M4 14.5H12.5"),
  ]),
  tank: glyph("green", "rotate", [
    box("iron", 3, 4, 16, 4.5, 2),
    box("iron", 3, 15.5, 16, 4.5, 2),
    box("body", 4, 7, 14, 10, 2),
    line("shade", 2.4, "M12 12H21.3"),
    disc("shade", 10.5, 12, 3.8),
    disc("light", 10.5, 12, 1.7),
  ]),
  submarine: glyph("yellow", "mirror", [
    line("shade", 1.3, "M12 8V3.8H15"),
    box("shade", 9, 7, 6.5, 4),
    shape("shade", "M6 14L2 10V18.5Z"),
    box("body", 4, 10, 18, 8.5, 4.2),
    disc("dark", 9, 14.2, 1.3),
    disc("dark", 13, 14.2, 1.3),
    disc("dark", 17, 14.2, 1.3),
  ]),
  boat: glyph("red", "mirror", [
    shape("white", "M11 2.5Q18 7 19 14H11ZM9.3 6V14H4Z"),
    shape("body", "M2.5 15.7H21.5L18 21H5.5Z"),
    line("light", 1, "M6 17.8H18"),
  ]),
  helicopter: glyph("red", "mirror", [
    line("steel", 1.3, "M5 5H21M13 5V8M9 20H19M11 17V20M16 17V20"),
    line("body", 2.2, "M3 9.5L3.8 12H9"),
    oval("body", 14, 12.7, 6.8, 4.8),
    shape("white", "M15 9.3Q19 9.8 19.4 13H15Z"),
  ]),
  cannon: glyph("grey", "rotate", [
    box("shade", 3, 4.5, 13, 15, 3.5),
    box("body", 9, 9.2, 12, 5.6),
    box("light", 19, 8.2, 3, 7.6),
    disc("body", 9.5, 12, 5),
    disc("dark", 9.5, 12, 1.8),
  ]),
  shot: glyph("yellow", "rocket", [
    shape("shade", "M15 8.8L2.5 12L15 15.2Z"),
    box("body", 10, 8.6, 11, 6.8, 3.4),
    line("white", 1.8, "M15 12H18"),
  ]),
  missile: glyph("red", "rocket", [
    shape("gold", "M6 10L1.5 12L6 14Z"),
    shape("shade", "M11 9L5 5.8V18.2L11 15Z"),
    box("white", 6, 9, 11, 6),
    shape("body", "M14 9Q19.5 8.5 22.5 12Q19.5 15.5 14 15Z"),
  ]),
  laser: glyph("red", "rotate", [line("body", 4, "M2.5 12H21.5"), line("white", 1.3, "M3 12H21")]),
  arrow: glyph("orange", "rotate", [shape("body", "M3.5 9.5H12V4.5L21 12L12 19.5V14.5H3.5Z")]),
  bomb: glyph("black", "fixed", [
    line("wood", 1.3, "M15 8Q16 4 19 4.5"),
    line("shade", 3.5, "M14 9L15 7.3"),
    disc("body", 11, 14, 7.2),
    line("light", 1.4, "M6.7 13Q7.3 10.4 10 9.7"),
    disc("red", 19.6, 4.4, 2),
    disc("gold", 19.6, 4.4, 1.1),
  ]),
  explosion: glyph("orange", "fixed", [
    star("body", 9, 10.5, 6),
    star("gold", 7, 6, 3.4),
    disc("white", 12, 12, 1.8),
  ]),
  sword: glyph("sky", "rocket", [
    line("wood", 2.4, "M3 12H7"),
    shape("light", "M8 9.7H19L22.5 12L19 14.3H8Z"),
    shape("body", "M8 12H22.5L19 14.3H8Z"),
    line("gold", 2.2, "M7.5 7.5V16.5"),
  ]),
  pickaxe: glyph("grey", "mirror", [
    line("wood", 2.3, "M4.5 20L16.5 7"),
    shape("body", "M6 4Q13 1.5 17.8 6.2Q22.3 11 20.5 18Q18.5 12 15 9Q12 6 6 4Z"),
  ]),
  axe: glyph("grey", "mirror", [
    line("wood", 2.3, "M5.5 21L14.5 4"),
    shape("body", "M11 5.5L15 6.5L21 5.5Q22 12 16 15.5L13.5 10L9.8 8Z"),
    line("light", 1.2, "M19.8 7.2Q19.8 11.3 16.7 13.6"),
  ]),
  wand: glyph("violet", "mirror", [
    line("wood", 2.2, "M5 20.5L14 10"),
    shape("body", "M16 2L17.8 6.2L22 8L17.8 9.8L16 14L14.2 9.8L10 8L14.2 6.2Z"),
    disc("white", 16, 8, 1.3),
  ]),
  shield: glyph("teal", "fixed", [
    shape("body", "M12 2.8Q16 5 20 5Q21 17 12 21.5Q3 17 4 5Q8 5 12 2.8Z"),
    shape("light", "M12 5.3V19Q6 15.5 6.1 7Q9 6.7 12 5.3Z"),
  ]),
};
