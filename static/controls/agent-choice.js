/** Choosing an agent, wherever that is done. */

import { h } from "../lib/dom.js";
import { agentInView } from "../selectors.js";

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
 * @returns {AgentChoice}
 */
export function choiceOf(state, agent) {
  const budget = state.frame?.controller?.budget ?? null;
  const isChosen =
    budget !== agentInView(state)?.budget || budget === sessionStorage.getItem(CHOSEN_BUDGET);
  if (budget && isChosen) noteChosenBudget(budget);
  return { agent, budget: isChosen ? budget : null };
}

/** It counts as the user's even under an agent whose own budget is the same. @param {string} budget */
export function noteChosenBudget(budget) {
  sessionStorage.setItem(CHOSEN_BUDGET, budget);
}

/**
 * The agent in view as it is set now, if the server has it.
 * @param {State} state
 * @returns {AgentChoice | null}
 */
export function currentChoice(state) {
  const controller = state.frame?.controller;
  if (!controller || !agentInView(state)) return null;
  return { agent: controller.agent, parameters: controller.parameters, budget: controller.budget };
}
