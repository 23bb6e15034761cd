/** The address names the run, the branch and the tick. It also has the set-up that the branch began with. */

/** @import { AgentChoice, Command, Frame, Run, State } from "./types.js" */
/** @typedef {{type: "open", game: string, level: string | null, seed: string, controller: AgentChoice | null}} Setup */

const LAST_TICK = 2001;

/** @type {State["run"]} */
let recorded = null;

const currentQuery = () => new URLSearchParams(location.search);

/** A lesson opens its own runs, and keeps its own place in the address. */
export function isLessonInAddress() {
  return currentQuery().has("lesson");
}

export function runInAddress() {
  return currentQuery().get("run");
}

export function channelInAddress() {
  return currentQuery().get("watch");
}

/** @returns {Command | null} */
export function openingCommand() {
  const query = currentQuery();
  const tick = query.has("tick") ? Math.min(Number(query.get("tick")) || 0, LAST_TICK) : null;
  if (query.has("run")) {
    return { type: "attach", run: query.get("run"), branch: query.get("branch"), tick };
  }
  if (query.has("watch")) return { type: "watch", channel: query.get("watch") };
  if (query.has("result")) {
    return { type: "open_result", experiment: query.get("result"), row: query.get("row") };
  }
  const setup = setupInAddress();
  return setup && { ...setup, tick: tick ?? 0 };
}

/** @returns {Setup | null} */
export function setupInAddress() {
  const query = currentQuery();
  const [game, agent] = [query.get("game"), query.get("agent")];
  if (game === null) return null;
  return {
    type: "open",
    game,
    level: query.get("level"),
    seed: query.get("seed") ?? "1",
    controller: agent ? { ...parseSpec(agent), budget: query.get("budget") } : null,
  };
}

/** @param {State} state */
export function recordInAddress({ run, frame }) {
  if (!run || !frame || isLessonInAddress()) return;
  if (!run.can_steer && run.channel) return; // It names the channel, whichever run is on it.
  const isNewRun = runInAddress() !== run.id;
  if (isNewRun && run === recorded) return; // After Back, until that entry's run has come.
  recorded = run;

  const search = `?${queryFor(run, frame)}`.replace(/%3A|%2C|%2F|%3D/g, decodeURIComponent);
  if (isNewRun && runInAddress() !== null) history.pushState(null, "", `/${search}`);
  else if (search !== location.search) history.replaceState(null, "", `/${search}`);
}

/**
 * @param {Run} run
 * @param {Frame} frame
 */
function queryFor(run, frame) {
  const query = new URLSearchParams({ run: run.id, branch: String(frame.branch) });
  // Browsers limit how often the address may change. With no tick it means wherever the run is.
  if (!frame.playing && frame.goal === null) query.set("tick", String(frame.clock));
  if (run.game === null || run.level === null) return query;
  query.set("game", run.game);
  query.set("level", String(run.level));
  query.set("seed", String(run.scene.seed));
  if (frame.first_controller) {
    query.set("agent", writeSpec(frame.first_controller));
    query.set("budget", frame.first_controller.budget);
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
