/** Swapping the agent, its parameters or its budget, at the tick in view. */

import { button, changeDetector, fill, find, h } from "../lib/dom.js";
import { budgetName, finite } from "../lib/format.js";
import { withoutNotice } from "../messages.js";
import { agentInView } from "../selectors.js";
import { agentOptions, choiceOf, currentChoice, noteChosenBudget } from "./agent-choice.js";
import { inTurn } from "./turns.js";

/** @import { ShownAgent, ShownController, ShownParameter } from "../protocol.js" */
/** @import { App } from "../types.js" */

const BUDGETS = [
  "20iterations",
  "200iterations",
  "1000calls",
  "2000calls",
  "10000calls",
  "100000calls",
  "40ms",
  "200ms",
];

/** @param {App} app */
export function mountAgentSetup(app) {
  const agent = find("#agent", HTMLSelectElement);
  const budget = find("#budget", HTMLSelectElement);
  const form = find("#parameters", HTMLFormElement);
  const tune = find("#parameters-button", HTMLButtonElement);
  agent.addEventListener("change", () =>
    app.send({ type: "swap", controller: choiceOf(app.state, agent.value) }),
  );
  budget.addEventListener("change", () => {
    const choice = currentChoice(app.state);
    noteChosenBudget(budget.value);
    if (choice) app.send({ type: "swap", controller: { ...choice, budget: budget.value } });
  });
  form.addEventListener("beforetoggle", (event) => {
    const [info, controller] = [agentInView(app.state), app.state.frame?.controller];
    if (event.newState === "open" && info && controller) showForm(app, form, info, controller);
  });

  const hasChanged = changeDetector();
  app.onChange((state) => {
    const controller = state.frame?.controller ?? null;
    if (!state.frame || !hasChanged(state.agents, JSON.stringify(controller), state.notices))
      return;
    const isKnown = Boolean(agentInView(state));
    const stranger =
      !isKnown &&
      h(
        "option",
        { value: "", disabled: true },
        controller ? `${controller.title} (missing)` : "No agent",
      );
    fill(agent, stranger, agentOptions(state.agents));
    agent.value = isKnown && controller ? controller.agent : "";

    const budgets = new Set([...BUDGETS, controller?.budget ?? BUDGETS[0]]);
    fill(
      budget,
      [...budgets].map((value) => h("option", { value }, budgetName(value))),
    );
    budget.value = controller?.budget ?? "";
    budget.disabled = tune.disabled = !isKnown;
    const changed = Object.keys(controller?.parameters ?? {}).length;
    tune.textContent = changed ? `Parameters (${changed})` : "Parameters";
  });
}

/**
 * @param {App} app
 * @param {HTMLFormElement} form
 * @param {ShownAgent} info
 * @param {ShownController} controller
 */
function showForm(app, form, info, controller) {
  const inputs = info.parameters.map((each) =>
    input(each, controller.parameters[each.name] ?? each.default),
  );
  const budget = h("input", { value: controller.budget, required: true, spellcheck: "false" });
  const problem = h("p", { class: "bad", role: "alert" });
  /** @param {string} name @param {string} about @param {HTMLElement} control */
  const setting = (name, about, control) =>
    h("label", { class: "setting" }, h("b", {}, name), control, h("small", {}, about));
  fill(
    form,
    h("p", {}, h("b", {}, `${info.title}. `), info.summary),
    info.parameters.map((each, index) => setting(each.name, each.about, inputs[index])),
    setting("budget", "Such as 40ms, 1000calls or 50iterations", budget),
    problem,
    h(
      "div",
      { class: "buttons" },
      button(
        "Defaults",
        () => showForm(app, form, info, { ...controller, parameters: {}, budget: info.budget }),
        { class: null },
      ),
      h("button", { class: "primary" }, "Decide this tick with these"),
    ),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    /** @type {ShownController["parameters"]} */
    const parameters = {};
    for (const [index, each] of info.parameters.entries()) {
      const control = inputs[index];
      const value =
        control instanceof HTMLInputElement && each.kind === "bool"
          ? control.checked
          : control.value;
      if (String(value) !== shown(each.default)) parameters[each.name] = value;
    }
    app.send({ type: "swap", controller: { agent: info.id, parameters, budget: budget.value } });
    inTurn(app, () => {
      const refusal = app.state.notices.find(({ id }) => id === "refusal");
      if (!refusal) return form.hidePopover();
      problem.textContent = refusal.text;
      problem.scrollIntoView({ block: "nearest" });
      app.set(withoutNotice(app.state, "refusal"));
    });
  };
}

/** √2 is shown short, and stays exact unless it is edited. @param {boolean | number | string} value */
function shown(value) {
  return String(
    typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(6)) : value,
  );
}

/**
 * @param {ShownParameter} parameter
 * @param {boolean | number | string} value
 */
function input({ name, kind, choices, low, high }, value) {
  if (kind === "bool") return h("input", { name, type: "checkbox", checked: value === true });
  if (choices.length)
    return h(
      "select",
      { name },
      choices.map((choice) => h("option", { selected: choice === value }, choice)),
    );
  if (typeof value === "string") return h("input", { name, value });
  return h("input", {
    name,
    type: "number",
    required: true,
    value: shown(value),
    min: finite(low),
    max: finite(high),
    step: kind === "int" ? 1 : "any",
  });
}
