/** Choosing an agent, wherever that is done. */

import { h } from "../lib/dom.js";
import { hasAgent, PERSON } from "../lib/seats.js";
import { agentAt } from "../selectors.js";

/** @import { AgentChoice, ShownAgent } from "../protocol.js" */
/** @import { State } from "../types.js" */

const CHOSEN_BUDGET = "chosen budget";
const SEATING = "last seating";

/** @param {ShownAgent[]} agents */
export function agentOptions(agents) {
  return [...new Set(agents.map(({ group }) => group))].map((label) => {
    const members = agents.filter(({ group }) => group === label);
    return h(
      "optgroup",
      { label },
      members.map(({ id, title, summary }) => h("option", { value: id, title: summary }, title)),
    );
  });
}

/**
 * A budget that the user has set carries over. Otherwise each agent gets its own.
 * @param {State} state
 * @param {string} agent
 * @param {number} [seat] By default the one in view.
 * @returns {AgentChoice}
 */
export function choiceOf(state, agent, seat = state.frame?.board.seat ?? 0) {
  const budget = state.frame?.seats[seat].controller?.budget ?? null;
  const isChosen =
    budget !== agentAt(state, seat)?.budget || budget === sessionStorage.getItem(CHOSEN_BUDGET);
  if (budget && isChosen) noteChosenBudget(budget);
  return { agent, budget: isChosen ? budget : null };
}

/** It counts as the user's even under an agent whose own budget is the same. @param {string} budget */
export function noteChosenBudget(budget) {
  sessionStorage.setItem(CHOSEN_BUDGET, budget);
}

/**
 * A seat's player as it is set now, unless the server lacks that agent.
 * @param {State} state
 * @param {number} seat
 * @returns {AgentChoice | null}
 */
export function currentChoice(state, seat) {
  const seats = state.frame?.seats ?? [];
  const controller = seats[seat]?.controller;
  if (!controller) return hasAgent(seats) ? { agent: PERSON } : null;
  const { agent, parameters, budget } = controller;
  return agentAt(state, seat) ? { agent, parameters, budget } : null;
}

/**
 * The part of an `open` command that keeps the players, and the seat in view. Through games for
 * one, the agent's seat and its opponent are remembered.
 * @param {State} state
 */
export function currentPlayers(state) {
  const choices = state.frame?.seats.map((_, each) => currentChoice(state, each)) ?? [];
  if (choices.length < 2) return { ...lastSeating(state), controller: choices[0] ?? null };

  /** @param {number} seat */
  const from = (seat) => ({ seat, others: choices.filter((_, each) => each !== seat) });
  const seat = state.frame?.board.seat ?? 0;
  const agentsSeat = choices[seat]?.agent === PERSON ? 1 - seat : seat;
  sessionStorage.setItem(SEATING, JSON.stringify(from(agentsSeat)));
  return { ...from(seat), controller: choices[seat] };
}

/** The server may have been started again with other agents. @param {State} state */
function lastSeating({ agents }) {
  /** @type {{seat: number, others: (AgentChoice | null)[]}} */
  const { seat = 0, others = [] } = JSON.parse(sessionStorage.getItem(SEATING) ?? "{}");
  const known = [PERSON, ...agents.map(({ id }) => id)];
  return { seat, others: others.map((each) => (each && known.includes(each.agent) ? each : null)) };
}
