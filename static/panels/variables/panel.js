/** The agent's fields, statics and locals. The server reads them only while this panel is open. */

import { addVariableBreak } from "../../controls/breaks.js";
import { isAt } from "../../lib/actions.js";
import { changeDetector, fill, h } from "../../lib/dom.js";
import { areVariablesCurrent, stepsInside } from "../../selectors.js";
import { ChartList, togglePin } from "../charts.js";
import { CHANGE_MARKS } from "./rows.js";
import { VariableTree } from "./tree.js";

/** @import { VariableRow } from "../../protocol.js" */
/** @import { App, LoadedState } from "../../types.js" */
/** @import { Panel } from "../tabs.js" */

const MOST_REMEMBERED = 2000; // Rows that have been opened or closed.
const CHARTS_BELOW = 2; // The latest pins. The Charts panel has all.

/**
 * @param {App} app
 * @returns {Panel}
 */
export function variablesPanel(app) {
  /** @type {Map<string, boolean>} */
  const opened = new Map();
  const browse = () => app.send({ type: "browse", opened: Object.fromEntries(opened) });
  const tree = new VariableTree({
    open({ name }, isOpen) {
      opened.delete(name);
      opened.set(name, isOpen);
      if (opened.size > MOST_REMEMBERED) opened.delete([...opened.keys()][0]);
      browse();
      if (app.state.frame?.is_cancelled) app.send({ type: "retry" });
    },
    point: (row) => app.set({ hover: row?.cell ? { cell: row.cell } : null }),
    use: (row, tool) => use(app, row, tool),
  });
  const remark = h("p", { class: "lead", role: "status" });
  const charts = new ChartList(app, h("div", { class: "charts" }));
  const legend = h("div", { class: "key" });
  const element = h(
    "div",
    { class: "panel variables" },
    remark,
    tree.element,
    charts.element,
    legend,
  );

  const isNewRun = changeDetector();
  let isBrowsing = false;
  app.onChange(({ run }) => {
    const hasNewRun = isNewRun(run);
    if (element.isConnected && run?.can_steer && (hasNewRun || !isBrowsing)) browse();
    if (!element.isConnected && isBrowsing) {
      if (run?.can_steer) app.send({ type: "browse", opened: null });
      app.set({ variables: null, heldState: null });
    }
    isBrowsing = element.isConnected;
  });

  const [rowsChanged, frameChanged] = [changeDetector(), changeDetector()];
  return {
    element,
    show(state) {
      const { variables, frame, heldState, hover } = state;
      const pins = frame.pins ?? [];
      if (rowsChanged(variables, heldState, JSON.stringify(pins))) {
        const shown = (variables?.rows ?? []).map((row) => ({
          row,
          isPinned: pins.includes(row.number ?? ""),
          hasBoard: Object.hasOwn(variables?.states ?? {}, row.name),
          isOnBoard: row.name === heldState,
        }));
        tree.show(shown);
      }
      tree.highlight(({ cell }) => Boolean(cell) && isAt(cell, hover?.cell));
      if (!frameChanged(frame, variables, state.theme)) return;
      tree.element.ariaBusy = String(!areVariablesCurrent(state));
      remark.textContent = variables ? variables.remark : "Deciding again…";
      fill(legend, legendOf(state));
      // Inside a decision the source needs their room.
      charts.element.hidden = pins.length === 0 || frame.moment !== null;
      charts.show(state, [], pins.slice(-CHARTS_BELOW));
    },
    rowsToSave: ({ variables }) =>
      (variables?.rows ?? [])
        .filter(({ kind }) => kind === "value")
        .map(({ name, text, change = "" }) => ({ name, value: text, change })),
  };
}

/**
 * @param {App} app
 * @param {VariableRow} row
 * @param {string} tool
 */
function use(app, { name, number = "" }, tool) {
  if (tool === "pin") togglePin(app, number);
  else if (tool === "break") addVariableBreak(number);
  else app.set({ heldState: app.state.heldState === name ? null : name, picked: null });
}

/** @param {LoadedState} state */
function legendOf(state) {
  const { variables, frame } = state;
  if (!areVariablesCurrent(state) && frame.is_cancelled) return [h("span", {}, "Not read here.")];
  if (!variables?.since) return [];
  const { phases = [] } = frame.evidence?.iteration ?? {};
  const step =
    phases.length && variables.moment?.phase !== null ? "phase" : stepsInside(state).name;
  const since = { step: `the last ${step}`, tick: "the last tick", preparation: "the preparation" }[
    variables.since
  ];
  const entries = Object.entries(CHANGE_MARKS)
    .filter(([change]) => variables.rows.some((row) => row.change === change))
    .map(([change, mark]) => h("span", {}, h("b", { class: "mark" }, mark), change));
  return [
    h("span", {}, entries.length ? `Since ${since}:` : `No change seen since ${since}.`),
    ...entries,
  ];
}
