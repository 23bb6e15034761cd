/** Each seat has one badge, one colour and one style of line, everywhere. */

import { h } from "./dom.js";
import { count, endingOf } from "./format.js";

/** @import { Board, Outcome, ShownSeat } from "../protocol.js" */

/** In place of an agent's id. As in app/protocol/commands.py. */
export const PERSON = "person";

/** @param {number} seat */
export function seatBadge(seat) {
  const name = `Player ${seat}`;
  return h(
    "span",
    { class: "seat-badge", "data-seat": seat, role: "img", "aria-label": name },
    seat,
  );
}

/**
 * Of two players, each has its parameters too.
 * @param {ShownSeat[]} seats
 * @param {number} seat
 */
export function titleOf(seats, seat) {
  const { controller } = seats[seat];
  if (!controller) return hasAgent(seats) ? "You" : "No agent";
  return seats.length > 1 ? controller.label : controller.title;
}

/** Then any seat without one is a person's. @param {ShownSeat[]} seats */
export function hasAgent(seats) {
  return seats.some(({ controller }) => controller);
}

/** Who plays, such as "MCTS v You". @param {ShownSeat[]} seats */
export function pairing(seats) {
  return seats.map((_, seat) => titleOf(seats, seat)).join(" v ");
}

/** Such as "3", or for two players "3 : 0". @param {number[]} scores */
export function scoreLine(scores) {
  return scores.map(count).join(" : ");
}

/**
 * How a game ended, in a few words. Null if it has not.
 * @param {{outcome: Outcome | null, gave_up?: boolean}} game
 * @param {(Outcome | null)[]} outcomes By seat.
 */
export function resultOf(game, outcomes) {
  if (outcomes.length < 2 || !game.outcome) return endingOf(game);
  const winners = outcomes.flatMap((outcome, seat) => (outcome === "win" ? [seat] : []));
  if (winners.length === 1) return `player ${winners[0]} won`;
  return winners.length ? "both won" : "both lost";
}

/** @param {Board} board */
export function resultOn(board) {
  const outcomes = board.players.map(({ outcome }) => outcome);
  return resultOf(board, outcomes);
}

/** @param {Board} board */
export function scoresOn({ players }) {
  return scoreLine(players.map(({ score }) => score));
}
