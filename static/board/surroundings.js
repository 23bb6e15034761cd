/** Around the board: goal and score above it, overlays and the legend below, and a banner on it. */

import { changeDetector, fill, find, h } from "../lib/dom.js";
import { count, figure } from "../lib/format.js";
import { justTaken } from "../lib/open-list.js";
import { shownMistake } from "../review/reviewing.js";
import { illustratedSearch, isAdviserShown, plannedRoute, shownEvidence } from "../selectors.js";
import { mountBanner } from "./banner.js";
import { isShown, PICTURE } from "./board.js";
import { rendererOf, swatch } from "./sprites.js";

/** @import { Board, Evidence, Figure, ShownRun } from "../protocol.js" */
/** @import { App, State } from "../types.js" */

/** What each overlay may draw, and its words for that. */
const SIGNS = {
  heat: { looked: "where it looked", died: "✕ died" },
  plan: { plan: "plan" },
  search: {
    open: "open □",
    calls: "on the stack □",
    fresh: "new ⊡",
    closed: "closed ■",
    taken: "just taken ▣",
    halved: "halved ⬚",
    dropped: "dropped ✕",
    target: "target ◯",
    routes: "each plan's route",
  },
};

/** @param {App} app */
export function mountSurroundings(app) {
  const [statusChanged, overlaysChanged, legendChanged] = [1, 2, 3].map(changeDetector);
  const isNewRun = changeDetector();
  /** Types stay in the legend once seen, so that it does not flicker. @type {Set<number>} */
  let seen = new Set();
  /** So do the overlays' signs, while the run plays. @type {Set<string>} */
  let signs = new Set();

  app.onFrame((state) => {
    const { run, frame, theme } = state;
    if (statusChanged(frame)) fill(find("#status"), status(run, frame.board));

    const evidence = shownMistake(state) ? null : shownEvidence(state);
    if (!frame.playing && !frame.thinking) signs = new Set();
    const finished = frame.moment && !isAdviserShown(state) ? state.whole : null;
    for (const each of [evidence, finished])
      for (const sign of signsIn(each, state.tab)) signs.add(sign);
    // One checkbox serves both boards.
    for (const each of [evidence, frame.rival?.evidence])
      for (const { title } of each?.pictures ?? []) signs.add(`${PICTURE}${title}`);
    const toggles = togglesFor(run, evidence, signs).map(([name, label]) => ({
      name,
      label,
      on: isShown(state, evidence, name),
    }));
    if (overlaysChanged(JSON.stringify(toggles)))
      fill(
        find("#overlays"),
        toggles.map((each) => toggle(app, each)),
      );

    if (isNewRun(run)) seen = new Set(run.scene.scenery.map(([, itype]) => itype));
    for (const [, itype] of frame.board.sprites) seen.add(itype);
    if (legendChanged(run, seen.size, theme, state.imagesLoaded, state.overlays.pictures)) {
      fill(find("#legend"), legend(state, run, [...seen]));
    }
  });
  mountBanner(app);
}

/**
 * @param {ShownRun} run
 * @param {Board} board
 */
function status({ scene }, { score, avatar }) {
  const { health, resources = {} } = avatar[4] ?? {};
  /** @param {string} name @param {number} amount @param {Node} [gauge] */
  const stat = (name, amount, gauge) =>
    h("span", {}, h("span", { class: "muted" }, `${name} `), h("b", {}, count(amount)), " ", gauge);
  return [
    h("span", { class: "goal", title: scene.goal }, scene.goal),
    ...Object.entries(resources).map(([name, amount]) => stat(name, amount)),
    health &&
      stat(
        "health",
        health[0],
        h("meter", { value: health[0], max: health[1], "aria-label": "health" }),
      ),
    stat("score", score),
  ];
}

/**
 * Those of SIGNS that some evidence puts on the board.
 * @param {Evidence | null} evidence
 * @param {string} tab
 */
function signsIn(evidence, tab) {
  const search = illustratedSearch(evidence, tab);
  const list = search?.kind === "open_list" ? search : null;
  const drawn = {
    looked: evidence?.heat.length,
    died: evidence?.heat.some(([, , , deaths]) => deaths),
    plan: plannedRoute(evidence, tab).length,
    open: list?.order !== "calls" && list?.totals.open,
    calls: list?.order === "calls" && list.totals.open,
    fresh: list?.entries.some(({ status, fresh }) => status === "open" && fresh),
    taken: list && justTaken(list)?.cell,
    closed: list?.closed.length,
    halved: list?.totals.halved,
    dropped: list?.totals.unsafe || list?.totals.lost,
    target: list?.target,
    routes: search?.kind === "population",
  };
  return Object.entries(drawn).flatMap(([sign, isDrawn]) => (isDrawn ? [sign] : []));
}

/**
 * @param {ShownRun} run
 * @param {Evidence | null} evidence
 * @param {Set<string>} signs
 */
function togglesFor(run, evidence, signs) {
  const toggles = Object.entries(SIGNS).flatMap(([overlay, labels]) => {
    const present = Object.entries(labels).filter(([sign]) => signs.has(sign));
    return present.length ? [[overlay, present.map(([, label]) => label).join(", ")]] : [];
  });
  for (const { title, scale } of evidence?.marks ?? [])
    toggles.push([`marks ${title}`, scale ? `${title}: ${scaleText(scale)}` : title]);
  for (const sign of signs)
    if (sign.startsWith(PICTURE)) toggles.push([sign, sign.slice(PICTURE.length)]);
  toggles.push(["grid", "grid"]);
  if (rendererOf(run).loading) toggles.push(["pictures", "the game's pictures"]);
  return toggles;
}

/** @param {[Figure, Figure]} scale */
function scaleText([low, high]) {
  return low === high ? figure(low) : `${figure(low)} ░ to ${figure(high)} █`;
}

/**
 * @param {App} app
 * @param {{name: string, label: string, on: boolean}} overlay
 */
function toggle(app, { name, label, on }) {
  const onchange = () => app.set({ overlays: { ...app.state.overlays, [name]: !on } });
  return h(
    "label",
    { "data-overlay": name },
    h("input", { type: "checkbox", checked: on, onchange }),
    label,
  );
}

/**
 * @param {State} state
 * @param {import("./sprites.js").Level} run
 * @param {number[]} itypes
 */
export function legend(state, run, itypes) {
  const { looks } = rendererOf(run);
  const foreground = itypes.filter((itype) => !looks[itype].backdrop);
  return foreground
    .sort((a, b) => looks[b].layer - looks[a].layer || a - b)
    .map((itype) => h("li", {}, swatch(run, itype, state), run.scene.types[itype].name));
}
