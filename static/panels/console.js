/** What the agent printed, under the tick that printed it. */

import { button, changeDetector, fill, h } from "../lib/dom.js";
import { scrollArea } from "./parts.js";

/** @import { App } from "../types.js" */
/** @import { Panel } from "./tabs.js" */

const TICKS_AROUND = 40;

/**
 * @param {App} app
 * @returns {Panel}
 */
export function consolePanel(app) {
  const area = scrollArea("Console");
  const hasChanged = changeDetector();
  return {
    element: h("div", { class: "panel console" }, area),
    show({ frame, timeline }) {
      if (!hasChanged(frame)) return;
      const printed = [...timeline.entries()].filter(([, { output }]) => output);
      /** @param {[number, {output?: string}]} entry */
      const item = ([tick, { output }]) =>
        h(
          "li",
          {},
          button(`tick ${tick}`, () => app.send({ type: "seek", tick }), {
            class: "small quiet muted",
          }),
          h("pre", {}, output?.trimEnd()),
        );
      const label = frame.preparing ? "prepare" : `tick ${frame.tick}`;
      const own = frame.decision?.output.trimEnd();
      const current = h(
        "li",
        { "aria-current": "true" },
        h("b", { style: "padding: 0.2rem 0.5rem; text-align: center" }, label),
        h("pre", { class: !own && "muted" }, own || "(nothing)"),
      );
      const before = printed.filter(([tick]) => tick < frame.tick).slice(-TICKS_AROUND);
      const after = printed
        .filter(([tick]) => tick > frame.tick - Number(frame.preparing))
        .slice(0, TICKS_AROUND);
      fill(area, h("ol", {}, before.map(item), current, after.map(item)));
      area.scrollTop = current.offsetTop - area.clientHeight / 2;
    },
    rowsToSave: ({ timeline }) =>
      timeline.flatMap(({ output }, tick) => (output ? [{ tick, output }] : [])),
  };
}
