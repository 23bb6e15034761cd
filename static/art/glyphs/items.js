/** Things to collect, eat or push. */

import { box, disc, glyph, line, pair, ring, shape, star } from "./parts.js";

export const ITEMS = {
  key: glyph("yellow", "fixed", [
    line("body", 2.4, "M10 12H21V16M16.8 12V15.2"),
    ring("body", 2.7, 6.6, 12, 3.7),
  ]),
  coin: glyph("yellow", "fixed", [
    disc("body", 12, 12, 7.8),
    ring("shade", 1, 12, 12, 5.3),
    line("light", 2, "M12 9.5V14.5"),
  ]),
  gem: glyph("sky", "fixed", [
    shape("body", "M7 4.5H17L21.5 10L12 21L2.5 10Z"),
    shape("light", "M7 4.5H12L8 10H2.5ZM12 4.5L16 10H8Z"),
    shape("shade", "M16 10H21.5L12 21Z"),
  ]),
  heart: glyph("red", "fixed", [
    shape("body", "M12 20.5Q3 14.5 3 9A4.7 4.7 0 0 1 12 7.2A4.7 4.7 0 0 1 21 9Q21 14.5 12 20.5Z"),
    line("light", 1.4, "M5.8 9.2Q6 7 8 6.9"),
  ]),
  honey: glyph("yellow", "fixed", [
    box("body", 4.5, 7, 15, 14, 5),
    box("wood", 6.5, 3.5, 11, 4, 1.5),
    shape("light", "M12 10L15.5 12V16L12 18L8.5 16V12Z"),
    disc("shade", 12, 14, 1.4),
  ]),
  pellet: glyph("yellow", "fixed", [disc("body", 12, 12, 2.8)]),
  pill: glyph("pink", "fixed", [
    line("body", 8, "M8 16L16 8"),
    shape("white", "M9.2 9.2L13.2 5.2A4 4 0 0 1 18.8 10.8L14.8 14.8Z"),
    line("light", 1.2, "M6.5 15.3L8.7 13"),
  ]),
  ball: glyph("blue", "fixed", [
    disc("shade", 12, 12, 7.5),
    disc("body", 11.3, 11.3, 6.4),
    disc("light", 9.3, 9.2, 2),
  ]),
  fruit: glyph("red", "fixed", [
    line("leaf", 1.2, "M7.5 14Q10 7 14.5 3.5Q14.5 9 16.5 14"),
    shape("leaf", "M14.5 3.5Q19 2 21 6Q16.5 7.5 14.5 3.5Z"),
    disc("body", 7.3, 16, 4.2),
    disc("body", 16.6, 16.8, 4.2),
    disc("light", 6, 14.6, 1.1),
    disc("light", 15.3, 15.4, 1.1),
  ]),
  egg: glyph("white", "fixed", [
    shape("body", "M12 3C16 3 19 10 19 14A7 7 0 0 1 5 14C5 10 8 3 12 3Z"),
    disc("shade", 14.5, 15, 1.4),
    disc("shade", 10, 17, 1),
    disc("shade", 13, 10, 0.9),
  ]),
  mushroom: glyph("red", "fixed", [
    box("white", 8.8, 12, 6.4, 9, 2.4),
    shape("body", "M2.8 13.8Q3 3.5 12 3.5T21.2 13.8Z"),
    pair(disc("white", 7.3, 10.3, 1.5)),
    disc("white", 12, 7.2, 1.7),
  ]),
  cheese: glyph("yellow", "fixed", [
    shape("light", "M3 11L15 4.5Q20 6.5 21 11Z"),
    box("body", 3, 11, 18, 8.5, 0.5),
    disc("shade", 7.5, 15, 1.7),
    disc("shade", 13, 16.8, 1.1),
    disc("shade", 17, 14, 1.4),
  ]),
  meal: glyph("orange", "fixed", [
    box("body", 4, 16, 16, 4, 2),
    line("wood", 2.6, "M4.5 14.7H19.5"),
    line("leaf", 1.5, "M3.5 12.5H20.5"),
    shape("body", "M3.8 11.5Q4 4.5 12 4.5T20.2 11.5Z"),
    pair(disc("light", 9, 8.3, 0.8)),
    disc("light", 12, 7, 0.8),
  ]),
  potion: glyph("violet", "fixed", [
    box("wood", 10, 2.3, 4, 3),
    box("white", 9.5, 4.8, 5, 6),
    disc("white", 12, 14.8, 6.8),
    shape("body", "M5.6 12.6H18.4A6.8 6.8 0 1 1 5.6 12.6Z"),
    disc("light", 10, 16.5, 1.3),
  ]),
  boots: glyph("brown", "mirror", [
    shape("body", "M6 4H14V12L19 14Q21 15 21 19H6Z"),
    box("light", 5, 3.3, 10, 3.4),
    box("shade", 5.5, 18, 16, 2.7),
  ]),
  chest: glyph("brown", "fixed", [
    shape("body", "M3 20V10Q3 5 8 5H16Q21 5 21 10V20Z"),
    box("shade", 3, 12, 18, 8, 0.5),
    pair(line("gold", 1.5, "M6.8 6V19.3")),
    box("gold", 10, 10, 4, 5),
    disc("dark", 12, 12.5, 0.8),
  ]),
  crate: glyph("orange", "fixed", [
    box("shade", 3, 3, 18, 18, 1.8),
    box("body", 5.5, 5.5, 13, 13, 0.5),
    line("light", 2, "M6.3 6.3L17.7 17.7M17.7 6.3L6.3 17.7"),
    line("light", 1.6, "M4.8 4.8H19.2V19.2H4.8Z"),
  ]),
  block: glyph("blue", "fixed", [
    box("shade", 3, 3, 18, 18, 3),
    box("body", 3, 3, 18, 15.3, 3),
    line("light", 1.3, "M6 10V6H12"),
  ]),
  barrel: glyph("brown", "fixed", [
    shape("body", "M7 3H17Q22 12 17 21H7Q2 12 7 3Z"),
    pair(line("shade", 0.8, "M10.2 3.6Q8.8 12 10.2 20.4")),
    line("steel", 1.6, "M5.9 7.5H18.1M5.9 16.5H18.1"),
  ]),
  boulder: glyph("grey", "fixed", [
    shape("body", "M8 3.5L16 3L21 9L21.3 16L16.5 21H7.5L2.7 16L3.3 8.5Z"),
    shape("shade", "M21 9L21.3 16L16.5 21H7.5L2.7 16L9 17.3L16.3 15.3Z"),
    shape("light", "M8.5 5.2L13.5 4.9L10.5 8.6L5.5 10Z"),
  ]),
  star: glyph("yellow", "fixed", [star("body", 5, 10, 4.8), star("light", 5, 4.6, 2.2)]),
  sparkle: glyph("yellow", "fixed", [star("body", 4, 10, 3.2), star("white", 4, 4.4, 1.5)]),
  fuel: glyph("red", "fixed", [
    line("shade", 2, "M7 6L4.8 3.8"),
    shape("body", "M5 8.5L9 4H19V21H5Z"),
    line("dark", 1.6, "M11.5 6.7H16.5"),
    line("light", 1.3, "M9 11.5L15 17.5M15 11.5L9 17.5"),
  ]),
  book: glyph("blue", "fixed", [
    box("body", 5, 3, 14, 18, 1.8),
    box("white", 7, 17, 12, 2.6, 0.5),
    line("light", 1.4, "M9 7.5H15M9 10.7H13"),
  ]),
  drop: glyph("sky", "fixed", [
    shape("body", "M12 2.8Q18.7 10.5 18.7 14.5A6.7 6.7 0 0 1 5.3 14.5Q5.3 10.5 12 2.8Z"),
    line("light", 1.4, "M8.2 14.5Q8.4 17.3 11 18"),
  ]),
};
