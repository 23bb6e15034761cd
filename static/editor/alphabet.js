/** What a level's characters stand for, and how they are drawn with the debugger's sprites. */

import { rendererOf } from "../board/sprites.js";

/** @import { Art, ShownRun, ShownSprite } from "../protocol.js" */
/** @import { State } from "../types.js" */
/** @import { Grid } from "./grid.js" */

const BLOCK = 100; // Any size would do: sprites are scaled to the canvas.

/** @type {WeakMap<Art, ShownRun>} */
const standIns = new WeakMap();

/**
 * @param {Art | null} art
 * @param {string} character
 */
export function meaningOf(art, character) {
  return art?.characters.find((each) => each.character === character);
}

/**
 * What erasing leaves: the floor that the avatar starts on, if there is a character for it.
 * @param {Art | null} art
 */
export function groundOf(art) {
  const characters = art?.characters ?? [];
  const underAvatar = characters.filter((each) => each.is_avatar).flatMap((each) => each.sprites);
  const floor = characters.find(
    ({ is_avatar, sprites }) =>
      !is_avatar && sprites.every(({ itype }) => underAvatar.some((each) => each.itype === itype)),
  );
  return (floor ?? meaningOf(art, "."))?.character ?? " ";
}

/**
 * The types that it makes, leaving out the floor beneath them.
 * @param {Art | null} art
 * @param {string} character
 */
export function nameOf(art, character) {
  if (character === " ") return "nothing";
  const [own, floor] = [character, groundOf(art)].map(
    (each) => meaningOf(art, each)?.sprites.map(({ itype }) => art?.types[itype].name) ?? [],
  );
  const above = own.filter((name) => !floor.includes(name));
  return (above.length ? above : own).join(" + ") || "unmapped";
}

/**
 * The board's art draws runs, so a draft poses as one.
 * @param {Art} art
 */
export function costumesFor(art) {
  const scene = { types: art.types, scenery: [], block_size: BLOCK };
  const run = standIns.get(art) ?? /** @type {any} */ ({ scene, images: art.images });
  standIns.set(art, run);
  return rendererOf(run);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Grid} grid
 * @param {{art: Art, cell: number, state: State}} how
 */
export function drawGrid(context, grid, { art, cell, state }) {
  const meanings = new Map(art.characters.map((each) => [each.character, each.sprites]));
  /** @type {ShownSprite[]} */
  const sprites = [];
  for (const [row, characters] of grid.entries()) {
    for (const [column, character] of characters.entries()) {
      for (const { itype, orientation, size } of meanings.get(character) ?? []) {
        const [width, height] = size.map((cells) => Number(cells) * BLOCK);
        sprites.push([
          0,
          itype,
          column * BLOCK,
          row * BLOCK,
          { orientation, size: [width, height] },
        ]);
      }
    }
  }
  const renderer = costumesFor(art);
  Object.assign(renderer.scene, { width: grid[0].length, height: grid.length });
  renderer.drawBoard(context, sprites, cell, state);
}
