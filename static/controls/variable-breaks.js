/** In the form of breakpoints: the conditions on the agent's variables. */

import { h } from "../lib/dom.js";

/** @import { Breakpoint } from "../protocol.js" */

const TESTS = ["changes", ">", ">=", "<", "<=", "==", "!="];

/** @param {Breakpoint} [condition] Without one, the row is for a new one. */
export function variableCondition(condition) {
  const test = condition?.test ?? ">";
  return h(
    "div",
    { class: "condition on-variable" },
    h("input", {
      type: "checkbox",
      checked: Boolean(condition),
      "aria-label": "Stop on a variable",
    }),
    h("input", {
      name: "variable",
      value: condition?.variable ?? "",
      placeholder: "self.count",
      maxlength: 500,
      autocomplete: "off",
      spellcheck: "false",
      "aria-label": "Variable",
    }),
    h(
      "select",
      { name: "test", "aria-label": "Test" },
      TESTS.map((each) => h("option", { selected: each === test }, each)),
    ),
    h("input", {
      name: "number",
      type: "number",
      step: "any",
      value: condition?.number ?? 0,
      "aria-label": "Number",
    }),
    h("small", { class: "bad", hidden: true }, "The agent has no such number at this tick."),
  );
}

/**
 * @param {HTMLFormElement} form
 * @returns {Breakpoint[]}
 */
export function variableConditionsIn(form) {
  return rowsOf(form)
    .filter(({ box, name }) => box.checked && name)
    .map(({ name, test, number }) => ({
      kind: "variable",
      variable: name,
      test: /** @type {Breakpoint["test"]} */ (test),
      number: test === "changes" ? null : number,
    }));
}

/**
 * Keep one empty row on offer, and flag the names that lead nowhere.
 * @param {HTMLFormElement} form
 * @param {string[]} noNumbers
 */
export function updateVariableConditions(form, noNumbers) {
  const rows = rowsOf(form);
  for (const { element, name, test } of rows) {
    element.querySelector("small")?.toggleAttribute("hidden", !noNumbers.includes(name));
    element.querySelector("[name=number]")?.toggleAttribute("disabled", test === "changes");
  }
  if (rows.at(-1)?.name) rows.at(-1)?.element.after(variableCondition());
}

/** @param {HTMLFormElement} form */
function rowsOf(form) {
  return [...form.querySelectorAll(".on-variable")].map((element) => {
    const [box, name, number] = element.querySelectorAll("input");
    const test = element.querySelector("select")?.value;
    return { element, box, name: name.value.trim(), test, number: Number(number.value) };
  });
}
