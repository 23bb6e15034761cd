/** The conditions on which playing stops. */

import { changeDetector, fill, find, h } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { agentOptions, choiceOf } from "./agent-choice.js";
import {
  updateVariableConditions,
  variableCondition,
  variableConditionsIn,
} from "./variable-breaks.js";

/** @import { Breakpoint, Frame, ShownRun } from "../protocol.js" */
/** @import { App, State } from "../types.js" */

const LABELS = {
  death: "the avatar dies",
  score: "the score changes",
  defeat_mark: "a defeat mark appears",
  overruled: "a defeat mark changes the choice",
  overrun: "the agent overruns its budget",
  collision: "these collide:",
  cell: "the avatar enters the cell",
  disagreement: "this agent would differ:",
};

/**
 * Open the form with one more condition: that this variable changes.
 * @param {string} variable
 */
export function addVariableBreak(variable) {
  const form = find("#breaks", HTMLFormElement);
  if (!form.matches(":popover-open")) find("#breaks-button").click();
  const row = variableCondition({ kind: "variable", variable, test: "changes" });
  const isThere = variableConditionsIn(form).some(
    (each) => each.variable === variable && each.test === "changes",
  );
  if (isThere) return;
  [...form.querySelectorAll(".on-variable")].at(-1)?.before(row);
  row.querySelector("select")?.focus();
  form.dispatchEvent(new Event("change"));
}

/** @param {App} app */
export function mountBreaks(app) {
  const form = find("#breaks", HTMLFormElement);
  form.addEventListener("beforetoggle", (event) => {
    const { run, frame } = app.state;
    if (event.newState !== "open" || !run || !frame) return;
    fill(form, content(app.state, run, frame));
    updateVariableConditions(form, frame.no_numbers ?? []);
  });
  form.addEventListener("change", ({ target }) => {
    const box = target instanceof Element && target.closest(".condition")?.querySelector("input");
    if (target instanceof HTMLInputElement && !target.reportValidity()) return;
    if (box && box !== target) box.checked = true; // Setting a condition up means wanting it.
    if (form.reportValidity()) apply(app, form);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    form.hidePopover();
    app.send({ type: "play", hurry: true });
  });

  const hasChanged = changeDetector();
  app.onChange(({ frame }) => {
    if (form.matches(":popover-open")) updateVariableConditions(form, frame?.no_numbers ?? []);
    const count = frame?.breaks.length ?? 0;
    if (hasChanged(count))
      find("#breaks-button").textContent = count ? `Break (${count})` : "Break";
  });
}

/**
 * @param {State} state
 * @param {ShownRun} run
 * @param {Frame} frame
 */
function content(state, { scene }, frame) {
  const { adviser, board, controller, has_variables, seats } = frame;
  const breaks = frame.breaks.filter((condition) => isInView(condition, frame));
  const others = frame.breaks.length - breaks.length;
  const set = (/** @type {string} */ kind) => breaks.find((condition) => condition.kind === kind);
  const types = set("collision")?.types ?? [scene.types[board.avatar[1]].name, "wall"];
  const cell = set("cell")?.cell ?? state.inspected?.cell ?? [0, 0];
  const second = h(
    "select",
    { name: "adviser", "aria-label": "A second agent" },
    agentOptions(state.agents),
  );
  second.value =
    adviser?.controller.agent ?? state.agents.find(({ id }) => id !== controller?.agent)?.id ?? "";
  /** @type {Record<string, HTMLElement[]>} */
  const details = {
    collision: types.map((chosen, index) =>
      h(
        "select",
        { name: "type", "aria-label": `Type ${index + 1}` },
        scene.types.map(({ name }) => h("option", { selected: name === chosen }, name)),
      ),
    ),
    cell: ["Column", "Row"].map((label, index) =>
      h("input", {
        name: "place",
        type: "number",
        required: true,
        min: 0,
        max: [scene.width, scene.height][index] - 1,
        value: cell[index],
        "aria-label": label,
        title: label,
      }),
    ),
    disagreement: [second],
  };
  const conditions = Object.entries(LABELS).map(([kind, label]) =>
    h(
      "div",
      { class: "condition" },
      h(
        "label",
        {},
        h("input", { type: "checkbox", name: "kind", value: kind, checked: Boolean(set(kind)) }),
        label,
      ),
      details[kind],
    ),
  );
  return [
    h("h2", {}, "Stop playing when", seats.length > 1 && `, for player ${board.seat},`),
    ...conditions,
    ...breaks.filter(({ kind }) => kind === "variable").map(variableCondition),
    has_variables && variableCondition(),
    others > 0 &&
      h(
        "p",
        { class: "hint" },
        `The other player has ${counted(others, "breakpoint")}. Change the seat in view to see which.`,
      ),
    h(
      "p",
      { class: "hint" },
      "A Python agent can also stop it, with ",
      h("code", {}, "budget.pause()"),
      ".",
    ),
    h(
      "div",
      { class: "buttons" },
      h("button", { class: "primary" }, "Run at full speed until then"),
    ),
  ];
}

/**
 * @param {Breakpoint} condition
 * @param {Frame} frame
 */
function isInView({ seat = 0 }, { board }) {
  return seat === board.seat;
}

/**
 * @param {App} app
 * @param {HTMLFormElement} form
 */
function apply(app, form) {
  const { frame } = app.state;
  if (!frame) return;
  const data = new FormData(form);
  const kinds = /** @type {Breakpoint["kind"][]} */ (data.getAll("kind"));
  const [first, second] = data.getAll("type").map(String);
  const [column, row] = data.getAll("place").map(Number);
  /** @type {Breakpoint[]} */
  const conditions = kinds.map((kind) => ({
    kind,
    types: kind === "collision" ? [first, second] : null,
    cell: kind === "cell" ? [column, row] : null,
  }));
  const { seat } = frame.board;
  const own = [...conditions, ...variableConditionsIn(form)].map((each) => ({ ...each, seat }));
  const others = frame.breaks.filter((condition) => !isInView(condition, frame));
  app.send({ type: "breaks", conditions: [...others, ...own] });
  const adviser = String(data.get("adviser"));
  if (kinds.includes("disagreement") && frame.adviser?.controller.agent !== adviser) {
    app.send({ type: "consult", controller: choiceOf(app.state, adviser) });
  }
}
