/** What a game keeps from a seat. It is left out while a person plays, and otherwise marked. */

/** @import { ShownPlayer, ShownSprite, ShownType } from "../protocol.js" */
/** @import { State } from "../types.js" */
/** @import { Box } from "./sprites.js" */

const LID = [-0.75, -0.5, -0.25, 0, 0.25, 0.5, 0.75, 1];

/** @type {(state: State, itype: number) => boolean} */
export function isWithheld({ frame }, itype) {
  return frame?.withheld.includes(itype) ?? false;
}

/** A board stands for the player in view. @type {(state: State, player: ShownPlayer) => boolean} */
export function isAvatarWithheld(state, { avatar }) {
  return isWithheld(state, avatar[1]);
}

/** @type {(state: State, sprites: ShownSprite[]) => ShownSprite[]} */
export function withoutWithheld(state, sprites) {
  return sprites.filter(([, itype]) => !isWithheld(state, itype));
}

/**
 * Whether the other player sees a type, and the one in view does not. A person gets their own view.
 * @type {(state: State, type: ShownType) => boolean}
 */
export function isOthersSecret({ frame }, { unseen_by, invisible }) {
  if (!frame || invisible || frame.withheld.length) return false;
  return unseen_by.includes(frame.board.seat);
}

/**
 * An eye that is struck out, in the corner of a sprite's box.
 * @type {(context: CanvasRenderingContext2D, box: Box, theme: State["theme"]) => void}
 */
export function markUnseen(context, { x, y, width, height }, theme) {
  const radius = 0.26 * Math.min(width, height);
  context.save();
  context.translate(x + width - radius, y + height - radius);
  context.scale(radius, radius);
  context.fillStyle = theme.ink;
  context.beginPath();
  context.arc(0, 0, 1, 0, 2 * Math.PI);
  context.fill();

  context.strokeStyle = theme.surface;
  context.lineWidth = 0.15;
  context.beginPath();
  for (const lid of [-1, 1]) {
    context.moveTo(-0.72, 0);
    for (const along of LID) context.lineTo(0.72 * along, 0.42 * lid * (1 - along ** 2));
  }
  context.moveTo(0.12, 0);
  context.arc(0, 0, 0.12, 0, 2 * Math.PI);
  context.moveTo(-0.58, 0.58);
  context.lineTo(0.58, -0.58);
  context.stroke();
  context.restore();
}
