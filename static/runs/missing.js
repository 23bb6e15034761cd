/** What stands in for the board when the address names a run that the server cannot show. */

import { setupInAddress, textInAddress, writeSpec } from "../address.js";
import { FIRST_GAME } from "../connection.js";
import { button, changeDetector, fill, find, h } from "../lib/dom.js";
import { budgetName } from "../lib/format.js";

/** @import { Open } from "../protocol.js" */
/** @import { App } from "../types.js" */

const EXPLANATIONS = {
  gone: [
    "This run is not here",
    "It was deleted, or dropped to make room, or it was played on another computer.",
  ],
  refused: ["This run cannot be opened now", "Reload the page to try again."],
  unwatched: [
    "There is nothing to watch just now",
    "The game appears here as soon as the page that you follow shows one.",
  ],
};

/** @param {App} app */
export function mountMissingRun(app) {
  const section = find("#missing");
  const hasChanged = changeDetector();
  app.onChange(({ missing }) => {
    if (!hasChanged(missing, missing && location.search)) return;
    document.body.classList.toggle("no-run", missing !== null);
    section.hidden = missing === null;
    if (missing === null) return;

    document.title = "tickscope";
    const isWatching = missing === "gone" && textInAddress("watch") !== null;
    const [title, explanation] = EXPLANATIONS[isWatching ? "unwatched" : missing];
    const setup = setupInAddress();
    const start = setup ? "Start a new run with this set-up" : "Start a new run";
    fill(
      section,
      h("h2", {}, title),
      h("p", {}, explanation),
      setup && describe(setup),
      h(
        "div",
        { class: "buttons" },
        button(start, () => app.send(setup ?? FIRST_GAME), { class: "primary" }),
        setup && button("Start with another game", () => app.send(FIRST_GAME), { class: null }),
        button("Show my runs", () => find("#runs-button").click(), { class: null }),
      ),
    );
  });
}

/** @param {Open} setup */
function describe({ game, level, seed, controller, others = [] }) {
  const parts = [
    level !== null && `level ${level}`,
    `seed ${seed}`,
    controller && writeSpec(controller),
    controller?.budget && budgetName(controller.budget),
    ...others.map((other) => other && `against ${writeSpec(other)}`),
  ];
  return [
    h(
      "p",
      { class: "setup-summary" },
      h("b", {}, String(game)),
      ` · ${parts.filter(Boolean).join(" · ")}`,
    ),
    h(
      "p",
      { class: "hint" },
      "That is how it began. A new run starts at tick 0, and has none of its swaps, forced moves or notes.",
    ),
  ];
}
