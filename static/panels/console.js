/** What the agent printed, under the tick that printed it. */

import { button, changeDetector, fill, h } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { scrollArea } from "./parts.js";

/** @import { App, LoadedState } from "../types.js" */
/** @import { Panel } from "./tabs.js" */
/** @typedef {{tick: number, preparing: boolean, output: string}} Printed */

// On each side of the tick in view. A tick may print a lot, so there are fewer while playing.
const LISTED = { paused: 40, playing: 8 };

/**
 * @param {App} app
 * @returns {Panel}
 */
export function consolePanel(app) {
  const area = scrollArea("Console");
  const hasChanged = changeDetector();
  /** @param {string} words @param {number} tick */
  const link = (words, tick) =>
    button(words, () => app.send({ type: "seek", tick }), { class: "small quiet muted" });
  /** @param {Printed} printed */
  const item = (printed) =>
    h("li", {}, link(labelOf(printed), printed.tick), h("pre", {}, printed.output.trimEnd()));
  /** @param {Printed[]} rest Nearest first. @param {string} side */
  const more = (rest, side) =>
    rest.length > 0 &&
    h(
      "li",
      {},
      link("Go there", rest[0].tick),
      h("pre", { class: "muted" }, `… and ${counted(rest.length, `${side} tick`)} with output`),
    );

  return {
    element: h("div", { class: "panel console" }, area),
    show(state) {
      const { frame } = state;
      if (!hasChanged(frame)) return;
      const place = { tick: frame.lags ? frame.tick - 1 : frame.tick, preparing: frame.preparing };
      const own = frame.decision?.output.trimEnd();
      const current = h(
        "li",
        { "aria-current": "true" },
        h("b", { style: "padding: 0.2rem 0.5rem; text-align: center" }, labelOf(place)),
        h("pre", { class: !own && "muted" }, own || "(nothing)"),
      );
      const printed = allPrinted(state);
      const before = printed.filter((each) => orderOf(each) < orderOf(place)).reverse();
      const after = printed.filter((each) => orderOf(each) > orderOf(place));
      const listed = frame.playing ? LISTED.playing : LISTED.paused;
      fill(
        area,
        h(
          "ol",
          {},
          more(before.slice(listed), "earlier"),
          before.slice(0, listed).reverse().map(item),
          current,
          after.slice(0, listed).map(item),
          more(after.slice(listed), "later"),
        ),
      );
      area.scrollTop = current.offsetTop - area.clientHeight / 2;
    },
    rowsToSave: (state) =>
      allPrinted(state).map(({ tick, preparing, output }) => ({
        tick,
        output,
        during: preparing ? "prepare" : "act",
      })),
  };
}

/**
 * In order of time.
 * @param {LoadedState} state
 * @returns {Printed[]}
 */
function allPrinted({ frame, timeline }) {
  const printed = timeline.flatMap(({ preparation_output = "", output = "" }, tick) => [
    { tick, preparing: true, output: preparation_output },
    { tick, preparing: false, output },
  ]);
  // An agent that has yet to move, or that failed to, is not on the timeline.
  if (frame.tick >= timeline.length)
    printed.push({ tick: frame.tick, preparing: true, output: frame.preparation_output });
  return printed.filter(({ output }) => output);
}

/** A preparation stands before its tick. @param {{tick: number, preparing: boolean}} place */
function orderOf({ tick, preparing }) {
  return preparing ? tick - 0.5 : tick;
}

/** @param {{tick: number, preparing: boolean}} place */
function labelOf({ tick, preparing }) {
  return preparing ? "preparing" : `tick ${tick}`;
}
