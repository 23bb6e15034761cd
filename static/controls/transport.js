/** Play, pause, step and speed. */

import { changeDetector, fill, find, h } from "../lib/dom.js";
import { clamp } from "../lib/format.js";
import { canMove, lastTick } from "../selectors.js";
import { inTurn } from "./turns.js";

/** @import { App } from "../types.js" */

/** Ticks a second; null is as fast as the agent can go. */
const SPEEDS = [1, 2, 5, 10, 20, null];

/** @param {App} app */
export function togglePlaying(app) {
  const { frame } = app.state;
  app.send({ type: frame?.playing || typeof frame?.target_tick === "number" ? "pause" : "play" });
}

/**
 * @param {App} app
 * @param {number} notches
 */
export function changeSpeed(app, notches) {
  const index = SPEEDS.indexOf(app.state.frame?.speed ?? null);
  app.send({ type: "speed", ticks_a_second: SPEEDS[clamp(index + notches, 0, SPEEDS.length - 1)] });
}

/** @param {App} app */
export function mountTransport(app) {
  const speed = find("#speed", HTMLSelectElement);
  fill(
    speed,
    SPEEDS.map((each) => h("option", { value: String(each) }, each ? `${each} / s` : "full")),
  );
  speed.addEventListener("change", () =>
    app.send({ type: "speed", ticks_a_second: SPEEDS[speed.selectedIndex] }),
  );
  find("#restart").addEventListener("click", () => app.send({ type: "restart" }));
  find("#back").addEventListener("click", () => app.send({ type: "step", by: -1 }));
  find("#play").addEventListener("click", () => inTurn(app, () => togglePlaying(app)));
  find("#forward").addEventListener("click", () => app.send({ type: "step", by: 1 }));

  const [isNewFrame, isNewSpeed] = [changeDetector(), changeDetector()];
  app.onFrame((state) => {
    const { frame } = state;
    if (!isNewFrame(frame)) return;
    if (isNewSpeed(frame.speed)) speed.value = String(frame.speed);
    find("#play").ariaLabel = frame.playing ? "Pause" : "Play";
    for (const control of document.querySelectorAll("#transport .steers"))
      control.toggleAttribute("disabled", !canMove(state));
    const now = frame.preparing
      ? ["before tick ", h("b", {}, frame.clock)]
      : [
          "tick ",
          h("b", {}, frame.clock),
          h("span", { class: "muted" }, ` / ${frame.target_tick ?? lastTick(state)}`),
        ];
    fill(find("#clock"), now);
  });
}
