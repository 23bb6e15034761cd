/** The address holds the set-up and the tick. The history entry holds the run, so that a reload finds it. */

/** @import { AgentChoice, Command, Player, State } from "./types.js" */

/** A lesson opens its own runs, and keeps its own place in the address. */
export function isLessonInAddress() {
  return new URLSearchParams(location.search).has("lesson");
}

const LAST_TICK = 2001;

/** @type {State["run"]} */
let recorded = null;

/** @returns {Command | null} */
export function openingCommand() {
  const query = new URLSearchParams(location.search);
  if (history.state?.run) return { type: "attach", run: history.state.run, key: history.state.key };
  if (query.has("watch")) return { type: "attach", run: query.get("watch") };
  return setupInAddress();
}

/** @returns {Command | null} */
export function setupInAddress() {
  const query = new URLSearchParams(location.search);
  if (query.has("result")) {
    return { type: "open_result", experiment: query.get("result"), row: query.get("row") };
  }
  if (!query.has("game")) return null;
  const agent = query.get("agent");
  return {
    type: "open",
    game: query.get("game"),
    level: query.get("level"),
    seed: query.get("seed") ?? 1,
    tick: Math.min(Number(query.get("tick")) || 0, LAST_TICK),
    player: agent ? { ...parseSpec(agent), budget: query.get("budget") } : null,
  };
}

/** @param {State} state */
export function recordInAddress({ run, frame }) {
  if (!run || !frame || isLessonInAddress()) return;
  const isNewRun = history.state?.run !== run.id;
  if (isNewRun && run === recorded) return; // After Back, until that entry's run has come.
  recorded = run;
  // Browsers limit how often the address may change.
  if (!isNewRun && (frame.playing || frame.goal !== null)) return;

  const query = new URLSearchParams();
  if (!run.key) {
    query.set("watch", run.channel);
  } else if (run.game !== null && run.level !== null) {
    query.set("game", run.game);
    query.set("level", String(run.level));
    query.set("seed", String(run.scene.seed));
    if (frame.player) query.set("agent", writeSpec(frame.player));
    if (frame.player) query.set("budget", frame.player.budget);
    query.set("tick", String(frame.tick));
  }
  const search = query.size ? `?${query}`.replace(/%3A|%2C|%2F|%3D/g, decodeURIComponent) : "";
  const entry = { run: run.id, key: run.key };
  if (isNewRun && run.key && history.state?.run) history.pushState(entry, "", `/${search}`);
  else if (isNewRun || search !== location.search) history.replaceState(entry, "", `/${search}`);
}

/** @param {Player} player */
function writeSpec({ agent, parameters }) {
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
