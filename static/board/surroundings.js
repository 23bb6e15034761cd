/** Around the board: goal and score above it, overlays and the legend below, and a banner on it. */

import { changeDetector, fill, find, h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { seatBadge } from "../lib/seats.js";
import { isAdviserShown } from "../selectors.js";
import { mountBanner } from "./banner.js";
import { shownBoards } from "./layers.js";
import { isAvatarWithheld, isOthersSecret, isWithheld } from "./secrets.js";
import { legendTypes, swatch } from "./sprites.js";
import { isShown, PICTURE, signsIn, togglesFor } from "./toggles.js";

/** @import { Board } from "../protocol.js" */
/** @import { App, LoadedState, State } from "../types.js" */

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
    if (statusChanged(frame)) fill(find("#status"), status(state, frame.board));

    const boards = shownBoards(state);
    const [{ evidence }] = boards;
    if (!frame.playing && !frame.thinking) signs = new Set();
    signs.add("walked"); // Its checkbox is there before the first step.
    const finished = frame.moment && !isAdviserShown(state) ? state.whole : null;
    for (const each of [boards[0], { evidence: finished }, { ...boards[1], evidence: null }])
      for (const sign of signsIn(each, state.tab)) signs.add(sign);
    // One checkbox serves both boards.
    for (const each of boards)
      for (const { title } of each.evidence?.pictures ?? []) signs.add(`${PICTURE}${title}`);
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
    const looks = [theme, state.imagesLoaded, state.overlays.pictures];
    if (legendChanged(run, seen.size, frame.board.seat, String(frame.withheld), ...looks)) {
      fill(find("#legend"), legend(state, run, [...seen]));
    }
  });
  mountBanner(app);
}

/**
 * @param {LoadedState} state
 * @param {Board} board
 */
function status(state, board) {
  const { scene } = state.run;
  const { score, avatar, players, seat } = board;
  const { health, resources = {} } = (isAvatarWithheld(state, board) ? null : avatar[4]) ?? {};
  /** @param {string} name @param {number} amount @param {Node} [gauge] */
  const stat = (name, amount, gauge) =>
    h("span", {}, h("span", { class: "muted" }, `${name} `), h("b", {}, count(amount)), " ", gauge);
  return [
    h("span", { class: "goal", title: scene.goal }, scene.goal),
    players.length > 1 && (health || Object.keys(resources).length > 0) && seatBadge(seat),
    ...Object.entries(resources).map(([name, amount]) => stat(name, amount)),
    health &&
      stat(
        "health",
        health[0],
        h("meter", { value: health[0], max: health[1], "aria-label": "health" }),
      ),
    players.length === 1 && stat("score", score),
  ];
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
  const { types } = run.scene;
  const shown = legendTypes(run, itypes).filter((itype) => !isWithheld(state, itype));
  /** @param {number} itype */
  const entry = (itype) => h("li", {}, swatch(run, itype, state), types[itype].name);
  const secrets = shown.filter((itype) => isOthersSecret(state, types[itype]));
  const others = shown.filter((itype) => !secrets.includes(itype)).map(entry);
  if (!secrets.length) return others;
  const seat = state.frame?.board.seat ?? 0;
  return [
    h("li", { class: "legend-title" }, seatBadge(seat), "cannot see:"),
    ...secrets.map(entry),
    h("li", { class: "legend-title" }, "The rest:"),
    ...others,
  ];
}
