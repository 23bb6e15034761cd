/** Fixtures: ways in and out, hazards and scenery. */

import { box, disc, glyph, line, oval, pair, ring, shape, star } from "./parts.js";

export const PLACES = {
  door: glyph("brown", "fixed", [
    shape("shade", "M3.5 21.5V10.5A8.5 8.3 0 0 1 20.5 10.5V21.5Z"),
    shape("body", "M6 21.5V10.7A6 6 0 0 1 18 10.7V21.5Z"),
    pair(line("shade", 0.7, "M10 5.5V21")),
    disc("gold", 15.7, 14, 1.4),
  ]),
  exit: glyph("green", "fixed", [
    box("body", 3, 3, 18, 18, 3.5),
    line("white", 1.7, "M11.5 6.7H7V17.3H11.5"),
    line("white", 1.9, "M10.8 12H17.5M14.8 9L17.8 12L14.8 15"),
  ]),
  gate: glyph("grey", "fixed", [
    line("body", 1.6, "M5 4V20M9.7 4V20M14.3 4V20M19 4V20"),
    line("shade", 2, "M3.5 6.5H20.5M3.5 17.5H20.5"),
  ]),
  lock: glyph("yellow", "fixed", [
    line("steel", 2.3, "M8 11V8A4 4 0 0 1 16 8V11"),
    box("body", 4.8, 10.3, 14.4, 10.7, 2.3),
    disc("dark", 12, 14.5, 1.6),
    line("dark", 1.4, "M12 15V18"),
  ]),
  portal: glyph("violet", "fixed", [
    disc("shade", 12, 12, 9.3),
    line("body", 2.4, "M12 4.6A7.4 7.4 0 1 1 4.6 12"),
    line("light", 1.7, "M12 12A1.6 1.6 0 0 1 15 12.5A3.7 3.7 0 0 1 7.8 12A5 5 0 0 1 12.5 7.4"),
  ]),
  flag: glyph("red", "fixed", [
    line("steel", 1.6, "M6.5 3V21"),
    shape("body", "M7.3 3.5Q10.5 2.3 13.5 4T20.5 4.5V13Q16.5 14.3 13.5 12.5T7.3 12Z"),
    line("shade", 1.8, "M4 21H9"),
  ]),
  target: glyph("red", "fixed", [ring("body", 2.2, 12, 12, 7.3), disc("body", 12, 12, 2.7)]),
  hole: glyph("brown", "fixed", [
    oval("light", 12, 13, 9.8, 7.3),
    oval("iron", 12, 13, 7.6, 5.2),
    shape("body", "M4.9 14.8Q12 9.5 19.1 14.8A7.6 5.2 0 0 1 4.9 14.8Z"),
  ]),
  spikes: glyph("grey", "fixed", [
    shape("body", "M2.5 19L5.7 7.5L8.8 18L12 4L15.2 18L18.3 7.5L21.5 19Z"),
    shape("light", "M12 4V19H8.6ZM5.7 7.5V19H2.5ZM18.3 7.5V19H15Z"),
    box("red", 2, 18.3, 20, 2.7),
  ]),
  fire: glyph("orange", "fixed", [
    shape(
      "body",
      "M12 2Q13 6 16 8.5L17.5 6.5Q20 11 20 14.5Q19.5 21.5 12 21.5T4 14.5Q4 11 6.5 8L8 10.3Q8.5 5 12 2Z",
    ),
    shape("gold", "M12 10.5Q16 14.5 16 17Q15.5 20.3 12 20.3T8 17Q8 14.5 12 10.5Z"),
  ]),
  tree: glyph("green", "fixed", [
    box("wood", 10.3, 15, 3.4, 7),
    pair(disc("shade", 7.5, 12.5, 4.6)),
    disc("shade", 12, 13, 4.5),
    disc("body", 12, 8, 5.8),
    disc("body", 7.6, 11, 3.7),
    disc("light", 10.3, 6.3, 1.5),
  ]),
  bush: glyph("green", "fixed", [
    pair(disc("shade", 7, 15.3, 4.7)),
    box("shade", 7, 14, 10, 6),
    disc("body", 12, 11, 5.8),
    disc("body", 7, 14, 3.5),
    disc("light", 10.5, 9, 1.1),
    disc("light", 14.5, 12.5, 1),
  ]),
  flower: glyph("pink", "fixed", [
    line("leaf", 1.5, "M12 13V21.5M12 20L16.5 17"),
    disc("body", 12, 5, 2.9),
    pair(disc("body", 7.9, 8, 2.9)),
    pair(disc("body", 9.4, 12.6, 2.9)),
    disc("gold", 12, 9.2, 2.5),
  ]),
  cloud: glyph("white", "fixed", [
    disc("body", 10.5, 10.3, 5),
    disc("body", 16, 12, 3.8),
    box("body", 2, 11.5, 20, 7, 3.5),
    line("shade", 1, "M6 16.3H14"),
  ]),
  house: glyph("red", "fixed", [
    box("light", 5, 10, 14, 11, 0.5),
    shape("body", "M2 12L12 3L22 12Z"),
    box("shade", 10, 14.5, 4, 6.5, 0.5),
  ]),
  tombstone: glyph("grey", "fixed", [
    shape("body", "M5.5 20V9.5A6.5 6.5 0 0 1 18.5 9.5V20Z"),
    line("shade", 1.7, "M12 7.5V15.5M9 10.3H15"),
    box("shade", 3.5, 18.7, 17, 2.8),
  ]),
  lever: glyph("red", "fixed", [
    line("steel", 1.8, "M11 17L16 7"),
    disc("body", 16.5, 6.3, 3),
    shape("shade", "M4 21Q4 14.5 11 14.5T18 21Z"),
  ]),
  button: glyph("teal", "fixed", [
    box("shade", 3.5, 3.5, 17, 17, 4),
    disc("body", 12, 12, 6),
    ring("light", 1, 12, 12, 3.6),
  ]),
  spawner: glyph("violet", "fixed", [
    shape("body", "M12 3L19.8 7.5V16.5L12 21L4.2 16.5V7.5Z"),
    disc("dark", 12, 12, 4.8),
    star("light", 4, 4, 1.4),
  ]),
  ladder: glyph("brown", "fixed", [
    line("body", 1.6, "M7 4.5H17M7 9.5H17M7 14.5H17M7 19.5H17"),
    pair(line("shade", 1.9, "M6.5 1.7V22.3")),
  ]),
  table: glyph("brown", "fixed", [
    pair(box("shade", 4.5, 10, 2.6, 10)),
    box("shade", 5, 10, 14, 3.3),
    box("body", 2.5, 6.5, 19, 4.5, 1.5),
  ]),
  chair: glyph("brown", "mirror", [
    line("shade", 2.2, "M7.5 3.5V20.5M16.5 14V20.5"),
    box("body", 6, 12, 12.3, 3.4, 1.3),
    box("body", 6, 3, 3.6, 8, 1.5),
  ]),
  mirror: glyph("sky", "rotate", [
    line("shade", 4.4, "M5 19L19 5"),
    line("light", 1.8, "M4.7 18.3L18.3 4.7"),
  ]),
};
