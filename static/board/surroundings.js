/** Around the board: goal and score above it, overlays and the legend below, and a banner on it. */

import { isSamePath, pathText } from "../lib/actions.js";
import { button, changeDetector, fill, find, h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { canSteer, illustratedSearch, shownEvidence } from "../selectors.js";
import { isShown } from "./board.js";
import { rendererOf, swatch } from "./sprites.js";

/** @import { Board, Evidence, ShownRun } from "../protocol.js" */
/** @import { App, State } from "../types.js" */

const SEARCH_NAMES = {
  open_list: "open □, closed ■, halved ⬚, target ◯",
  population: "each plan's route",
};

/** @param {App} app */
export function mountSurroundings(app) {
  const [statusChanged, overlaysChanged, legendChanged, bannerChanged] = [1, 2, 3, 4].map(
    changeDetector,
  );
  const isNewRun = changeDetector();
  /** Types stay in the legend once seen, so that it does not flicker. @type {Set<number>} */
  let seen = new Set();

  app.onFrame((state) => {
    const { run, frame, theme } = state;
    if (statusChanged(frame)) fill(find("#status"), status(run, frame.board));

    const evidence = shownEvidence(state);
    const toggles = togglesFor(state, run, evidence).map(([name, label]) => ({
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
    if (bannerChanged(state.picked, state.preview, state.takenOver)) showBanner(app, state);
  });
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
 * @param {State} state
 * @param {ShownRun} run
 * @param {Evidence | null} evidence
 */
function togglesFor(state, run, evidence) {
  const search = illustratedSearch(evidence, state.tab);
  const toggles = [
    ["heat", "where it looked, ✕ died"],
    ["plan", "plan"],
  ];
  if (search?.kind === "open_list" || search?.kind === "population")
    toggles.push(["search", SEARCH_NAMES[search.kind]]);
  for (const { title } of evidence?.marks ?? []) toggles.push([`marks ${title}`, title]);
  toggles.push(["grid", "grid"]);
  if (rendererOf(run).loading) toggles.push(["pictures", "the game's pictures"]);
  return toggles;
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

/**
 * @param {App} app
 * @param {State} state
 */
function showBanner(app, state) {
  const { picked, preview, takenOver } = state;
  const banner = find("#banner");
  const isPreview = picked && preview && isSamePath(preview.actions, picked);
  banner.hidden = !isPreview && !takenOver;
  if (isPreview) {
    const { outcome, score } = preview.board;
    const result = outcome ? `${outcome}, score ${score}` : `score ${score}`;
    fill(
      banner,
      "After",
      pathText(picked),
      h(
        "span",
        { style: "white-space: nowrap" },
        `${result}${preview.random ? " (one sample)" : ""}`,
      ),
      canSteer(state) && button("Play these", () => app.send({ type: "force", actions: picked })),
      button("Close", () => app.set({ picked: null })),
    );
  } else {
    const keys = "You play: arrows move, Space uses, the full stop waits.";
    fill(
      banner,
      keys,
      button("Hand back", () => app.set({ takenOver: false })),
    );
  }
}
