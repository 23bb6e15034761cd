/** The banner on the board, while it shows a future or a mistake, or the user plays. */

import { isSamePath, pathText } from "../lib/actions.js";
import { button, changeDetector, fill, find, h } from "../lib/dom.js";
import { count, counted } from "../lib/format.js";
import { resultOn, scoresOn } from "../lib/seats.js";
import { mistakeLegend } from "../review/mistake.js";
import { shownMistake } from "../review/reviewing.js";
import { canSteer, shownHeldState } from "../selectors.js";
import { futureIndex } from "./futures.js";

/** @import { Preview, ShownHeldState } from "../protocol.js" */
/** @import { App, LoadedState } from "../types.js" */

/** @param {App} app */
export function mountBanner(app) {
  const banner = find("#banner");
  const [contentChanged, futureChanged] = [changeDetector(), changeDetector()];
  // Paging changes only these two, so that its buttons keep the focus.
  const result = h("span", { class: "result" });
  const position = h("span", { "aria-live": "polite" });

  /** @param {Preview} preview */
  function pager(preview) {
    const { length } = preview.futures;
    /** @param {number} by */
    const turn = (by) => {
      const index = (futureIndex(app.state, preview) + by + length) % length;
      app.set({ paged: { preview, index } });
    };
    return [
      button("‹", () => turn(-1), { class: "small", "aria-label": "Previous future" }),
      position,
      button("›", () => turn(1), { class: "small", "aria-label": "Next future" }),
    ];
  }

  /**
   * @param {LoadedState} state
   * @param {Preview} preview
   */
  function previewLines(state, preview) {
    const { actions, futures } = preview;
    return [
      line(
        "After",
        pathText(actions),
        result,
        canSteer(state) &&
          !state.frame.lags &&
          button("Play these", () => app.send({ type: "force", actions })),
        button("Close", () => app.set({ picked: null })),
      ),
      (preview.simulated > 0 || preview.random) &&
        line(h("span", { class: "muted" }, origin(preview)), futures.length > 1 && pager(preview)),
    ];
  }

  app.onFrame((state) => {
    const { picked, takenOver } = state;
    const preview = isSamePath(state.preview?.actions, picked) ? state.preview : null;
    const held = shownHeldState(state);
    const mistake = shownMistake(state);
    if (
      contentChanged(preview, held, mistake, picked, takenOver, canSteer(state), state.run.offline)
    ) {
      // An exported page holds only some paths' boards.
      const isMissing = Boolean(picked && !preview && state.run.offline);
      banner.hidden = !preview && !held && !mistake && !takenOver && !isMissing;
      // It keeps clear of a mistake's routes.
      const isHigh =
        state.frame.board.avatar[3] < (state.run.scene.height * state.run.scene.block_size) / 2;
      banner.classList.toggle("low", Boolean(mistake) && isHigh);
      if (preview) fill(banner, previewLines(state, preview));
      else if (held) fill(banner, heldLines(app, held));
      else if (mistake) fill(banner, line(mistakeLegend(app, mistake)));
      else fill(banner, isMissing ? missingLine(app) : takenOverLine(app));
    }
    const index = preview ? futureIndex(state, preview) : 0;
    if (futureChanged(preview, index) && preview) {
      const { board, route } = preview.futures[index];
      const early = route.length < preview.actions.length ? ` at step ${count(route.length)}` : "";
      result.textContent = `${board.outcome ? `${resultOn(board)}${early}, ` : ""}score ${scoresOn(board)}`;
      position.textContent = `future ${index + 1} of ${preview.futures.length}`;
      position.title =
        "Simulations that came out alike are shown once, and at most 8 of each outcome";
    }
  });
}

/** @param {Preview} preview */
function origin({ simulated, lost }) {
  if (!simulated) return "Fresh samples, not the agent's own";
  const losses = lost ? `, ${count(lost)} lost by here` : "";
  return `Simulated ${counted(simulated, "time")}${losses}`;
}

/**
 * @param {App} app
 * @param {ShownHeldState} held
 */
function heldLines(app, { board, path, is_sample }) {
  const result = `tick ${board.tick}, ${board.outcome ? `${resultOn(board)}, ` : ""}score ${scoresOn(board)}`;
  const source = is_sample ? "A fresh sample, not the agent's own" : "As the agent held it";
  return [
    line(
      h("code", { class: "held" }, app.state.heldState),
      result,
      button("Close", () => app.set({ heldState: null })),
    ),
    line(
      h("span", { class: "muted" }, source, path.length > 0 && ", after"),
      path.length > 0 && pathText(path),
    ),
  ];
}

/** @param {App} app */
function missingLine(app) {
  const close = button("Close", () => app.set({ picked: null }));
  return line("This page does not hold that board.", close);
}

/** @param {App} app */
function takenOverLine(app) {
  const handBack = button("Hand back", () => app.set({ takenOver: false }));
  return line("You play: arrows move, Space uses, the full stop waits.", handBack);
}

/** @param {...(import("../lib/dom.js").Child | import("../lib/dom.js").Child[])} parts */
function line(...parts) {
  return h("div", { class: "line" }, ...parts);
}
