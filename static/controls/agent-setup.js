/** Swapping the agent, its parameters or its budget, at the tick in view. */

import { button, changeDetector, fill, find, h } from "../lib/dom.js";
import { asSentence, budgetName, finite } from "../lib/format.js";
import { hasAgent, PERSON } from "../lib/seats.js";
import { withoutNotice } from "../messages.js";
import { agentAt } from "../selectors.js";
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

/** The bar has the controls of a game for one, and each seat's row has its own. @param {App} app */
export function mountAgentSetup(app) {
  mountControls(app, 0, ["#agent", "#budget", "#parameters-button"], { isInRow: false });
  for (const seat of document.querySelectorAll("#seats .seat").keys()) {
    const row = `#seats .seat[data-seat="${seat}"]`;
    mountControls(app, seat, [`${row} .agent`, `${row} .budget`, `${row} .tune`], {
      isInRow: true,
    });
  }
}

/**
 * @param {App} app
 * @param {number} seat
 * @param {string[]} selectors Of the agent, the budget and the button for the parameters.
 * @param {{isInRow: boolean}} place
 */
function mountControls(app, seat, selectors, { isInRow }) {
  const agent = find(selectors[0], HTMLSelectElement);
  const budget = find(selectors[1], HTMLSelectElement);
  const tune = find(selectors[2], HTMLButtonElement);
  agent.addEventListener("change", () =>
    app.send({ type: "swap", seat, controller: choiceOf(app.state, agent.value, seat) }),
  );
  budget.addEventListener("change", () => {
    const choice = currentChoice(app.state, seat);
    noteChosenBudget(budget.value);
    if (choice) app.send({ type: "swap", seat, controller: { ...choice, budget: budget.value } });
  });
  tune.addEventListener("click", () => {
    const [info, controller] = [agentAt(app.state, seat), app.state.frame?.seats[seat].controller];
    if (info && controller) showForm(app, seat, info, controller);
  });

  const hasChanged = changeDetector();
  app.onChange((state) => {
    const seats = state.frame?.seats ?? [];
    if (!seats[seat] || isInRow !== seats.length > 1) return;
    const { controller } = seats[seat];
    const isPerson = !controller && hasAgent(seats);
    if (!hasChanged(state.agents, JSON.stringify(controller), isPerson, state.notices)) return;
    const isKnown = Boolean(agentAt(state, seat));
    const stranger =
      !isKnown &&
      !isPerson &&
      h(
        "option",
        { value: "", disabled: true },
        controller ? `${controller.title} (missing)` : "No agent",
      );
    const person = isInRow && h("option", { value: PERSON, title: "Play with the keys" }, "You");
    fill(agent, stranger, person, agentOptions(state.agents));
    agent.value = currentChoice(state, seat)?.agent ?? "";

    const budgets = new Set([...BUDGETS, controller?.budget ?? BUDGETS[0]]);
    fill(
      budget,
      [...budgets].map((value) => h("option", { value }, budgetName(value))),
    );
    budget.value = controller?.budget ?? "";
    budget.disabled = tune.disabled = !isKnown;
    const changed = Object.keys(controller?.parameters ?? {}).length;
    const label = isInRow ? "⚙\ufe0e" : "Parameters";
    tune.textContent = changed ? `${label} (${changed})` : label;
  });
}

/**
 * @param {App} app
 * @param {number} seat
 * @param {ShownAgent} info
 * @param {ShownController} controller
 */
function showForm(app, seat, info, controller) {
  const form = find("#parameters", HTMLFormElement);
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
    h("p", {}, h("b", {}, `${asSentence(info.title)} `), info.summary),
    info.parameters.map((each, index) => setting(each.name, each.about, inputs[index])),
    setting("budget", "Such as 40ms, 1000calls or 50iterations", budget),
    problem,
    h(
      "div",
      { class: "buttons" },
      button(
        "Defaults",
        () => showForm(app, seat, info, { ...controller, parameters: {}, budget: info.budget }),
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
    app.send({
      type: "swap",
      seat,
      controller: { agent: info.id, parameters, budget: budget.value },
    });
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
