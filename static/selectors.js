/** What follows from the state, for the views that need the same. */

import { hasAgent } from "./lib/seats.js";

/** @import { Board, Evidence, ShownView } from "./protocol.js" */
/** @import { State } from "./types.js" */

/** As in arena/evidence/trees.py. */
export const TRIED_NAMES = { value_name: "mean score", visits_name: "sequences" };

/**
 * The adviser's if the user asks for it, or if nobody else has any.
 * @param {State} state
 */
export function isAdviserShown({ frame, showsAdviser }) {
  return Boolean(frame?.adviser?.evidence) && (showsAdviser || !frame?.decision);
}

/**
 * @param {State} state
 * @returns {Evidence | null}
 */
export function shownEvidence(state) {
  return (isAdviserShown(state) ? state.frame?.adviser?.evidence : state.frame?.evidence) ?? null;
}

/**
 * The search that the board illustrates: that of the open tab, or else the agent's first.
 * @param {Evidence | null} evidence
 * @param {string} tab
 * @returns {ShownView | undefined}
 */
export function illustratedSearch(evidence, tab) {
  const searches = evidence?.views.filter(({ kind }) => kind !== "table") ?? [];
  return searches.find(({ id }) => id === tab) ?? searches[0];
}

/**
 * @param {Evidence | null} evidence
 * @param {string} tab
 */
export function plannedRoute(evidence, tab) {
  const search = illustratedSearch(evidence, tab);
  const best = search?.kind === "open_list" ? search.route : [];
  return best.length ? best : (evidence?.choice?.route ?? []);
}

/** With any dead avatar, and without the scenery. @param {Board} board */
export function spritesOn({ sprites, players }) {
  return [...sprites, ...players.filter(({ alive }) => !alive).map(({ avatar }) => avatar)];
}

/**
 * Whether the agent has printed anything in this run.
 * @param {State} state
 */
export function hasOutput({ frame, timeline }) {
  const inView = frame?.decision?.output || frame?.preparation_output;
  return Boolean(inView) || timeline.some((entry) => entry.output || entry.preparation_output);
}

/**
 * How many steps the decision in view has, and what they are called.
 * @param {State} state
 */
export function stepsInside({ frame, whole }) {
  if (whole?.own_steps) return whole.own_steps;
  const iterations = frame?.decision?.iterations ?? 0;
  if (!iterations) return { count: whole?.simulations ?? 0, name: "simulation" };
  return { count: iterations, name: whole?.iteration_name ?? "iteration" };
}

/**
 * Each action's figures. The record has none of a search that was found, nor of a moment.
 * @param {State} state
 */
export function figuresInView({ frame }) {
  if (frame?.moment || frame?.evidence?.found_leaders) return frame.evidence?.choice;
  return frame?.decision;
}

/**
 * Whether they only sum up what the agent simulated. A recording tells that by nothing but their names.
 * @param {{value_name: string, visits_name: string} | null | undefined} figures
 */
export function areFromTried(figures) {
  const { value_name, visits_name } = TRIED_NAMES;
  return figures?.value_name === value_name && figures.visits_name === visits_name;
}

/**
 * Whether ticks are going by.
 * @param {State} state
 */
export function isMoving({ frame }) {
  return Boolean(frame && (frame.playing || frame.target_tick !== null));
}

/**
 * Whether they are of the moment in view.
 * @param {State} state
 */
export function areVariablesCurrent({ variables, frame }) {
  const isSameMoment = JSON.stringify(variables?.moment) === JSON.stringify(frame?.wanted_moment);
  return (
    isSameMoment && variables?.decision === (frame?.lags ? null : (frame?.decision?.id ?? null))
  );
}

/**
 * The state among the agent's variables that the board shows.
 * @param {State} state
 */
export function shownHeldState({ variables, heldState, picked }) {
  return heldState === null || picked ? undefined : variables?.states[heldState];
}

/**
 * @param {State} state
 * @param {number} seat
 */
export function agentAt({ agents, frame }, seat) {
  return agents.find(({ id }) => id === frame?.seats[seat]?.controller?.agent);
}

/** @param {State} state */
export function agentInView(state) {
  return agentAt(state, state.frame?.board.seat ?? 0);
}

/**
 * Whether the keys give a person's moves against an agent.
 * @param {State} state
 */
export function isPersonPlaying(state) {
  return typeof state.frame?.person === "number" && canSteer(state);
}

/**
 * Whether the page may change the run, and ask its agent anything.
 * @param {State} state
 */
export function canSteer({ run }) {
  return Boolean(run?.can_steer);
}

/**
 * Whether the page may move about in the run. An exported one may, though it cannot steer.
 * @param {State} state
 */
export function canMove(state) {
  return canSteer(state) || Boolean(state.run?.offline);
}

/**
 * The last tick that has been reached.
 * @param {State} state
 */
export function lastTick({ frame, run }) {
  if (!frame) return 0;
  const shown = [frame.branch, frame.rival?.branch ?? frame.branch].map(
    (index) => frame.branches[index],
  );
  // A person moves at a tick that nobody has decided.
  const hasPerson =
    !run?.offline && hasAgent(frame.seats) && frame.seats.some((each) => !each.controller);
  const lasts = shown.map(({ ticks, outcome }) => (outcome || hasPerson ? ticks : ticks - 1));
  return Math.max(frame.clock, ...lasts);
}
