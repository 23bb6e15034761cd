/** What the agent in view expected of the other player, beside what that player did. */

import { ACTION_NAMES, actionChip } from "../lib/actions.js";
import { changeDetector, fill, find, h } from "../lib/dom.js";
import { seatBadge } from "../lib/seats.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Expectation, Frame } from "../protocol.js" */

const CLEAR_LEAD = 0.1; // Of the favourite's share over an even one.
const SURPRISE = 0.5; // A reply with less than this much of the favourite's share is one.

/** @param {import("../types.js").App} app */
export function mountExpectation(app) {
  const line = find("#expectation");
  const hasChanged = changeDetector();
  app.onFrame(({ frame }) => {
    if (!hasChanged(frame) || frame.seats.length < 2) return;
    const { expected } = frame.seats[frame.board.seat];
    fill(line, words(frame));
    line.title = (expected?.replies ?? [])
      .map(
        ({ action }) =>
          `${ACTION_NAMES[action]}: ${expected && percent(shareOf(expected, action))}`,
      )
      .join("\n");
  });
}

/**
 * @param {Frame} frame
 * @returns {Child[]}
 */
function words({ seats, board, preparing }) {
  const other = (board.seat + 1) % seats.length;
  const { expected } = seats[board.seat];
  const { action } = seats[other];
  if (!expected?.replies.length || action === null || preparing) return [];
  const did = [seatBadge(other), " played ", actionChip(action)];
  if (!expected.is_prediction) {
    // An agent that tries every reply, as minimax does, simulates them as evenly as chance would.
    const assumed = expected.is_own ? " assumed a random move; " : " favoured no reply; ";
    return [seatBadge(board.seat), assumed, ...did];
  }

  const [{ action: favourite }] = expected.replies;
  const [most, played] = [favourite, action].map((reply) => shareOf(expected, reply));
  if (expected.replies.length > 1 && most < 1 / expected.replies.length + CLEAR_LEAD)
    return [seatBadge(board.seat), " favoured no reply by much; ", ...did];
  return [
    seatBadge(board.seat),
    " expected ",
    actionChip(favourite),
    ` (${percent(most)}); `,
    ...did,
    action === favourite ? " " : ` (${percent(played)}) `,
    action === favourite && h("span", { class: "tag good" }, "as expected"),
    played < SURPRISE * most && h("span", { class: "tag bad" }, "a surprise"),
  ];
}

/**
 * @param {Expectation} expected
 * @param {number} action
 */
function shareOf({ replies }, action) {
  const all = replies.reduce((sum, { visits }) => sum + visits, 0);
  const visits = replies.find((reply) => reply.action === action)?.visits ?? 0;
  return visits / Math.max(1, all);
}

/** @param {number} share */
function percent(share) {
  return `${Math.round(100 * share)}%`;
}
