/** The address names the run, the branch and the tick. It also has the set-up that the branch began with. */

import { PERSON } from "./lib/seats.js";

/** @import { AgentChoice, Command, Frame, Open, ShownRun } from "./protocol.js" */
/** @import { State } from "./types.js" */

/** @type {State["run"]} */
let recorded = null;

// Safari throws an error at the hundredth change in ten seconds, which a held key would reach.
const CHANGE_MILLISECONDS = 200;
const CHANGES_AT_ONCE = 30;
let nextChangeAt = Number.NEGATIVE_INFINITY;
let postponed = 0;

/** @param {string} name */
export function textInAddress(name) {
  return new URLSearchParams(location.search).get(name);
}

/** @param {string} name */
function numberInAddress(name) {
  const text = textInAddress(name);
  return text === null ? null : Number(text);
}

/** A sentence, if one of the address's numbers is not one. */
export function problemInAddress() {
  for (const name of ["seed", "level", "tick", "branch", "row", "step", "seat"]) {
    const number = numberInAddress(name) ?? 0;
    if (Number.isSafeInteger(number) && (number >= 0 || name === "seed")) continue;
    return `The address has ${name}=${textInAddress(name)}. A ${name} is a whole number, such as 7.`;
  }
  return "";
}

/** A lesson opens its own runs, and keeps its own place in the address. */
export function isLessonInAddress() {
  return textInAddress("lesson") !== null;
}

/** @returns {Command | null} */
export function openingCommand() {
  const [run, channel, experiment] = ["run", "watch", "result"].map(textInAddress);
  const tick = numberInAddress("tick");
  const [branch, step, seat] = ["branch", "step", "seat"].map(numberInAddress);
  if (run !== null) return { type: "attach", run, branch, tick, step, seat };
  if (channel !== null) return { type: "watch", channel };
  if (experiment !== null)
    return { type: "open_result", experiment, row: numberInAddress("row") ?? 0 };
  const setup = setupInAddress();
  return setup && { ...setup, tick: tick ?? 0 };
}

/** @returns {Open | null} */
export function setupInAddress() {
  const [game, agent, budget] = ["game", "agent", "budget"].map(textInAddress);
  if (game === null) return null;
  const opponent = textInAddress("opponent");
  const opponentsBudget = textInAddress("opponent_budget") ?? budget;
  return {
    type: "open",
    game,
    level: numberInAddress("level"),
    seed: numberInAddress("seed") ?? 1,
    controller: agent ? { ...parseSpec(agent), budget } : null,
    seat: numberInAddress("seat") ?? 0,
    others: opponent ? [{ ...parseSpec(opponent), budget: opponentsBudget }] : [],
  };
}

/** @param {State} state */
export function recordInAddress(state) {
  const { run, frame, isAwaitingFrame } = state;
  clearTimeout(postponed);
  if (isAwaitingFrame) return; // After Back, a late frame of the run that was left would end Forward.
  if (!run || !frame || isLessonInAddress()) return;
  if (!run.can_steer) return; // It names the channel, whichever run is on it.
  const isNewRun = textInAddress("run") !== run.id;
  if (isNewRun && run === recorded) return; // After Back, until that entry's run has come.
  recorded = run;

  const search = `?${queryFor(run, frame)}`.replace(/%3A|%2C|%2F|%3D/g, decodeURIComponent);
  if (isNewRun && textInAddress("run") !== null) history.pushState(null, "", `/${search}`);
  else if (search === location.search) return;
  else if (isNewRun || takeTurnToChange()) history.replaceState(null, "", `/${search}`);
  else postponed = setTimeout(recordInAddress, CHANGE_MILLISECONDS, state);
}

/** A token bucket: a burst of changes passes at once, and the rest at a steady rate. */
function takeTurnToChange() {
  const now = performance.now();
  if (nextChangeAt > now) return false;
  const whenFull = now - CHANGES_AT_ONCE * CHANGE_MILLISECONDS;
  nextChangeAt = Math.max(nextChangeAt, whenFull) + CHANGE_MILLISECONDS;
  return true;
}

/**
 * @param {ShownRun} run
 * @param {Frame} frame
 */
function queryFor(run, frame) {
  const query = new URLSearchParams({ run: run.id, branch: String(frame.branch) });
  // Browsers limit how often the address may change. With no tick it means wherever the run is.
  if (!frame.playing && frame.target_tick === null) query.set("tick", String(frame.clock));
  if (frame.wanted_moment && !frame.preparing) query.set("step", String(frame.wanted_moment.step));
  if (frame.seats.length > 1) query.set("seat", String(frame.board.seat));
  if (run.game === null || run.level === null) return query;
  query.set("game", run.game);
  query.set("level", String(run.level));
  query.set("seed", String(run.scene.seed));
  if (!frame.first_controllers.some(Boolean)) return query;
  for (const [seat, controller] of frame.first_controllers.entries()) {
    // The names are those of the options of `tickscope play`.
    const [agent, budget] =
      seat === frame.board.seat ? ["agent", "budget"] : ["opponent", "opponent_budget"];
    query.set(agent, controller ? writeSpec(controller) : PERSON);
    if (controller) query.set(budget, controller.budget);
  }
  return query;
}

/** @param {Pick<AgentChoice, "agent" | "parameters">} controller */
export function writeSpec({ agent, parameters = {} }) {
  const settings = Object.entries(parameters).map(([name, value]) => `${name}=${value}`);
  return settings.length ? `${agent}:${settings.join(",")}` : agent;
}

/**
 * @param {string} spec
 * @returns {AgentChoice}
 */
function parseSpec(spec) {
  const [, agent, settings] = spec.match(/^(.*?):(\w+=.*)$/) ?? [spec, spec, ""];
  const pairs = settings.split(",").filter(Boolean);
  return { agent, parameters: Object.fromEntries(pairs.map((pair) => pair.split("="))) };
}
