/** Pieces that several panels are made of. */

import { keyOf, pathOf } from "../lib/actions.js";
import { h } from "../lib/dom.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { App, Pointing, State } from "../types.js" */

/** @param {string} label For screen readers, since it can be scrolled from the keyboard. */
export function scrollArea(label, extraClass = "") {
  return h("div", {
    class: `scroll ${extraClass}`,
    tabindex: 0,
    role: "group",
    "aria-label": label,
  });
}

/** @param {...(Child | Child[])} entries */
export function key(...entries) {
  return h(
    "div",
    { class: "key" },
    entries.map((entry) => h("span", {}, entry)),
  );
}

/** @param {[name: string, width?: string, isNumber?: boolean][]} columns */
export function tableHead(columns) {
  const cells = columns.map(([name, width, isNumber]) =>
    h("th", { class: isNumber && "number", style: width && `width: ${width}` }, name),
  );
  return h("thead", {}, h("tr", {}, cells));
}

/**
 * Let the rows that have a `data-path` point at the board when hovered, and be picked.
 * @param {App} app
 * @param {HTMLElement} container
 * @param {(row: HTMLElement) => Pointing} more What else is known of a row's way.
 */
export function linkRows(app, container, more) {
  /** @param {Event} event */
  const rowOf = ({ target }) =>
    target instanceof Element ? target.closest("tr[data-path]") : null;
  /** @param {Event} event */
  const point = (event) => {
    const row = rowOf(event);
    app.set({
      hover:
        row instanceof HTMLElement ? { path: pathOf(row.dataset.path ?? ""), ...more(row) } : null,
    });
  };
  /** @param {Event} event */
  const pick = (event) => {
    const path = rowOf(event)?.getAttribute("data-path");
    if (path) app.set({ picked: path === keyOf(app.state.picked) ? null : pathOf(path) });
  };
  container.addEventListener("pointerover", point);
  container.addEventListener("focusin", point);
  container.addEventListener("pointerleave", () => app.set({ hover: null }));
  container.addEventListener("click", pick);
  container.addEventListener("keydown", (event) => event.key === "Enter" && pick(event));
}

/**
 * @param {HTMLElement} container
 * @param {State} state
 * @param {(row: HTMLElement) => boolean} reachesHoveredCell
 */
export function highlightRows(container, { hover, picked }, reachesHoveredCell) {
  const hovered = keyOf(hover?.path);
  for (const row of container.querySelectorAll("tr")) {
    const { path } = row.dataset;
    if (path === undefined) continue;
    // An action stands for all the rows that begin with it.
    const isHot = hovered
      ? path === hovered || (hovered.length === 1 && path[0] === hovered)
      : reachesHoveredCell(row);
    row.classList.toggle("hot", isHot);
    row.classList.toggle("picked", path === keyOf(picked));
  }
}
