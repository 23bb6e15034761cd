/** Choosing an agent, wherever that is done. */

import { h } from "../lib/dom.js";
import { hasAgent, PERSON } from "../lib/seats.js";
import { agentAt } from "../selectors.js";

/** @import { AgentChoice, ShownAgent } from "../protocol.js" */
/** @import { State } from "../types.js" */

const CHOSEN_BUDGET = "chosen budget";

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
 * The part of an `open` command that keeps the players, and the seat in view.
 * @param {State} state
 */
export function currentPlayers(state) {
  const seat = state.frame?.board.seat ?? 0;
  const others = state.frame?.seats.map((_, each) => currentChoice(state, each)) ?? [];
  const [controller = null] = others.splice(seat, 1);
  return { seat, controller, others };
}
