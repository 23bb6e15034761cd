/** What the reader can do in a step: move a control, or make a prediction. */

import { button, h } from "../lib/dom.js";
import { prose, words } from "./prose.js";

/** @import { ShownControl, ShownPrediction } from "../protocol.js" */
/** @import { Place } from "./types.js" */
/** @typedef {{element: HTMLElement, show: (choice: number) => void}} Widget */

/**
 * It is made once for a step, since a slider that is replaced would drop out of the reader's hand.
 * @param {ShownControl} control
 * @param {number} index
 * @param {(choice: number) => void} choose
 * @returns {Widget}
 */
export function widgetFor(control, index, choose) {
  return control.is_slider ? slider(control, choose) : switches(control, index, choose);
}

/**
 * @param {ShownControl} control
 * @param {(choice: number) => void} choose
 * @returns {Widget}
 */
function slider({ label, labels }, choose) {
  const input = h("input", { type: "range", min: 0, max: labels.length - 1, "aria-label": label });
  const value = h("b", { "aria-hidden": "true" });
  input.addEventListener("input", () => choose(input.valueAsNumber));
  return {
    element: h("label", { class: "control" }, h("span", {}, label), value, input),
    show(choice) {
      input.valueAsNumber = choice;
      input.ariaValueText = value.textContent = labels[choice];
    },
  };
}

/**
 * @param {ShownControl} control
 * @param {number} index
 * @param {(choice: number) => void} choose
 * @returns {Widget}
 */
function switches({ label, labels }, index, choose) {
  const radios = labels.map((_, choice) =>
    h("input", { type: "radio", name: `control-${index}`, onchange: () => choose(choice) }),
  );
  const options = radios.map((radio, choice) => h("label", {}, radio, labels[choice]));
  return {
    element: h(
      "div",
      { class: "control", role: "radiogroup", "aria-label": label },
      h("span", {}, label),
      h("div", { class: "switches" }, options),
    ),
    show(choice) {
      radios[choice].checked = true;
    },
  };
}

/**
 * @param {ShownPrediction} prediction
 * @param {Place} place
 * @param {((answer: number) => void) | null} onAnswer Null for a watcher, who only reads the answers.
 */
export function predictionBox({ question, answers, explanation }, place, onAnswer) {
  const { isAsking, answer, reading } = place;
  const facts = reading?.facts ?? {};
  const right = isAsking ? [] : (reading?.right_answers ?? []);
  const choices = answers.map((pieces, index) => {
    const isRight = right.includes(index);
    const isWrong = right.length > 0 && !isRight && index === answer;
    const sign = (isRight && "✓") || (isWrong && "✕");
    const label = [h("span", {}, words(pieces, facts)), sign && h("b", {}, sign)];
    const attributes = {
      class: `answer ${isRight ? "right" : ""} ${isWrong ? "wrong" : ""}`,
      "aria-current": index === answer && "true",
    };
    if (!onAnswer) return h("div", attributes, label);
    return button(label, () => isAsking && onAnswer(index), {
      ...attributes,
      "aria-disabled": String(!isAsking),
    });
  });
  const paragraphs = right.length ? prose(explanation, facts) : [];
  if (answer !== null)
    paragraphs[0]?.prepend(h("b", {}, right.includes(answer) ? "Right. " : "Not so. "));
  return [
    h("div", { class: "question" }, prose(question, facts)),
    h("div", { class: "answers" }, choices),
    ...paragraphs.map((paragraph) => h("div", { class: "remark" }, paragraph)),
  ];
}
