/** The column beside the board: a step's words and controls, the pseudocode, and the way on. */

import { button, changeDetector, fill, find, h } from "../lib/dom.js";
import { predictionBox, widgetFor } from "./controls.js";
import { neighbour, revealed, startOf, stepOf, withChoice } from "./place.js";
import { prose } from "./prose.js";

/** @import { Frame } from "../protocol.js" */
/** @import { Widget } from "./controls.js" */
/** @import { LessonPlayer } from "./player.js" */
/** @import { Place } from "./types.js" */

export class Pane {
  #player;
  #name = h("p", { class: "name" });
  #title = h("h2");
  #text = h("div", { class: "words" });
  #prediction = h("div", { class: "words", "aria-live": "polite" });
  #controls = h("div", { class: "controls" });
  #outcome = h("div", { class: "words", "aria-live": "polite" });
  #code = h("ol", { class: "code", "aria-label": "Pseudocode" });
  #dots = h("div", { class: "dots" });
  #body;
  #return;
  #back;
  #next;
  /** @type {Widget[]} */
  #widgets = [];
  #isNewStep = changeDetector();
  #isNewPlace = changeDetector();
  #isNewLine = changeDetector();

  /**
   * @param {LessonPlayer} player
   * @param {HTMLElement[]} tools For the top corner.
   */
  constructor(player, tools) {
    this.#player = player;
    this.#return = button("↩ Back to this step's view", () => player.restage(), { id: "restage" });
    this.#back = button("Back", () => player.move(-1), { class: "", title: "Page Up" });
    this.#next = button("Next", () => player.move(1), { class: "primary", title: "Page Down" });
    const heading = h("div", { class: "step-title", "aria-live": "polite" }, this.#title);
    const parts = [
      heading,
      this.#text,
      this.#prediction,
      this.#controls,
      this.#outcome,
      this.#return,
      this.#code,
    ];
    this.#body = h(
      "div",
      { class: "body scroll", tabindex: 0, role: "group", "aria-label": "Step" },
      parts,
    );
    this.element = h(
      "aside",
      { id: "lesson", "aria-label": "Lesson", hidden: true },
      h("div", { class: "top" }, this.#name, tools),
      this.#body,
      h("nav", { "aria-label": "Steps" }, this.#back, this.#dots, this.#next),
    );
    find("main").prepend(this.element);
  }

  /**
   * @param {Place} place
   * @param {Frame | null} frame
   * @param {{isReady: boolean, hasStrayed: boolean, isWatching?: boolean}} progress
   */
  show(place, frame, { isReady, hasStrayed, isWatching = false }) {
    this.element.classList.toggle("watched", isWatching); // First, since it decides what scrolls.
    if (this.#isNewStep(place.script, place.step)) this.#showStep(place);
    if (this.#isNewPlace(place)) this.#showPlace(place);
    if (frame) this.#showCode(place, frame);
    this.element.dataset.ready = String(isReady);
    for (const part of [this.#controls, this.#dots]) part.inert = isWatching;
    this.#return.hidden = !hasStrayed;
  }

  /** @param {Place} place */
  #showStep(place) {
    const { script } = place;
    const player = this.#player;
    this.#name.textContent = player.place ? script.title : `Watching: ${script.title}`;
    this.#title.textContent = stepOf(place).title;
    this.#widgets = stepOf(place).controls.map((control, index) =>
      widgetFor(control, index, (choice) =>
        player.go(withChoice(player.place ?? place, index, choice)),
      ),
    );
    this.#controls.replaceChildren(...this.#widgets.map(({ element }) => element));
    const dots = script.steps.map(({ title }, index) =>
      button(index + 1, () => player.go(startOf(script, index)), {
        title,
        "aria-label": `Step ${index + 1}: ${title}`,
        "aria-current": index === place.step && "step",
      }),
    );
    fill(this.#dots, dots);
    this.#body.scrollTop = 0;
    this.#title.scrollIntoView({ block: "nearest" }); // On a phone it is the page that scrolls.
  }

  /** @param {Place} place */
  #showPlace(place) {
    const { text, remarks, predict } = stepOf(place);
    const { reading, isAsking } = place;
    const facts = reading?.facts ?? {};
    const onAnswer = this.#player.place // A watcher has none.
      ? (/** @type {number} */ answer) => this.#player.go(revealed(place, answer))
      : null;
    const applying = isAsking ? [] : (reading?.remarks ?? []);
    fill(this.#text, prose(text, facts));
    this.#controls.hidden = isAsking;
    for (const [index, widget] of this.#widgets.entries()) widget.show(place.choices[index]);
    fill(this.#prediction, predict && predictionBox(predict, place, onAnswer));
    fill(
      this.#outcome,
      applying.map((index) => h("div", { class: "remark" }, prose(remarks[index], facts))),
      reading?.faults.map((fault) => h("p", { class: "fault" }, `In this run ${fault}.`)),
    );
    const latest = isAsking ? ".answers" : ".remark";
    [...this.element.querySelectorAll(latest)].at(-1)?.scrollIntoView({ block: "nearest" });

    const isLast = !neighbour(place, 1);
    this.#back.disabled = !neighbour(place, -1);
    this.#next.disabled = isLast && !this.#player.onFinish;
    this.#next.textContent = (isAsking && "Reveal") || (isLast && "Finish") || "Next";
  }

  /**
   * Inside a decision the agent's own phase is lit, wherever the reader has stepped to.
   * @param {Place} place
   * @param {Frame} frame
   */
  #showCode(place, { moment, evidence }) {
    const { pseudocode } = place.script;
    const phase = moment && evidence?.iteration?.phases.at(moment.phase ?? -1);
    const { line } = stepOf(place);
    const isPhaseLit =
      pseudocode.some(([name]) => name === phase) && (!line || moment?.phase !== null);
    const current = isPhaseLit ? phase : line;
    if (!this.#isNewLine(pseudocode, current)) return;
    this.#code.hidden = pseudocode.length === 0;
    const lines = pseudocode.map(([name, text]) => {
      const style = `--indent: ${text.length - text.trimStart().length}`;
      return h("li", { style, "aria-current": name === current && "step" }, text.trim());
    });
    fill(this.#code, lines);
  }
}
