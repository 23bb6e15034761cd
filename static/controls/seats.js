/** In a game for two: a row for each seat above the board, and changing the seat in view. */

import { actionChip } from "../lib/actions.js";
import { button, changeDetector, fill, find, h } from "../lib/dom.js";
import { budgetName, count } from "../lib/format.js";
import { hasAgent, seatBadge, titleOf } from "../lib/seats.js";
import { canMove, canSteer } from "../selectors.js";

/** @import { App, LoadedState } from "../types.js" */

/** @param {App} app */
export function viewNextSeat(app) {
  const { frame } = app.state;
  if (frame && frame.seats.length > 1 && canMove(app.state))
    app.send({ type: "seat", seat: (frame.board.seat + 1) % frame.seats.length });
}

/** @param {App} app */
export function mountSeats(app) {
  const rows = [...document.querySelectorAll("#seats .seat")];
  for (const [seat, row] of rows.entries()) {
    const show = () => app.send({ type: "seat", seat });
    const title = `Show player ${seat}'s search (S)`;
    const sample = h("span", { class: "plan-line" });
    row.prepend(button([seatBadge(seat), sample], show, { class: "small quiet view", title }));
  }

  const hasChanged = changeDetector();
  app.onFrame((state) => {
    const { frame } = state;
    if (!hasChanged(frame)) return;
    document.body.classList.toggle("several-seats", frame.seats.length > 1);
    showKeys(state);
    if (frame.seats.length > 1) for (const seat of frame.seats.keys()) showRow(state, seat);
  });
}

/** Words that are left out where there is little room. @param {string} words */
function minor(words) {
  return h("span", { class: "minor" }, words);
}

/** The line stays while a person has a seat, so that the board keeps its size. @param {LoadedState} state */
function showKeys(state) {
  const { seats, person, playing } = state.frame;
  const line = find("#persons-keys");
  line.hidden = !canSteer(state) || !hasAgent(seats) || seats.every(({ controller }) => controller);
  if (line.hidden) return;
  const key = (/** @type {string} */ name) => h("kbd", {}, name);
  if (person === null) {
    fill(
      line,
      state.frame.board.outcome
        ? [key("R"), " plays again."]
        : [key("End"), " goes to the latest tick, to play on."],
    );
    return;
  }
  fill(
    line,
    [
      h("b", {}, "Your move: "),
      key("←↑↓→"),
      " move, ",
      key("Enter"),
      " uses, ",
      key("."),
      " waits. ",
    ],
    [key("Space"), playing ? " pauses." : " plays in real time."],
  );
}

/**
 * @param {LoadedState} state
 * @param {number} seat
 */
function showRow(state, seat) {
  const { seats, board, lags } = state.frame;
  const { controller, action, gave_up } = seats[seat];
  const { score, outcome } = board.players[seat];
  const row = `#seats [data-seat="${seat}"].seat`;
  find(row).classList.toggle("in-view", seat === board.seat);
  find(`${row} .view`).ariaCurrent = String(seat === board.seat);
  find(`${row} .view`).toggleAttribute("disabled", !canMove(state));
  fill(
    find(`${row} .name`),
    h("b", { title: titleOf(seats, seat) }, titleOf(seats, seat)),
    controller && minor(`, ${budgetName(controller.budget)}`),
  );
  const move = gave_up
    ? ["gives up"]
    : action !== null && [minor(lags ? "played " : "plays "), actionChip(action)];
  const result = h(
    "b",
    { class: outcome === "win" ? "good" : "bad" },
    outcome === "win" ? "won" : "lost",
  );
  fill(find(`${row} .move`), board.outcome ? result : move);
  fill(
    find(`${row} .score`),
    h("span", { class: "muted minor" }, "score "),
    h("b", {}, count(score)),
  );
}
