/** Pieces that several panels are made of. */

import { beginsWith, isAt, isSamePath } from "../lib/actions.js";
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
 * Let the rows that have a `data-index` point at the board when hovered, and be picked.
 * @param {App} app
 * @param {HTMLElement} container
 * @param {(index: number) => Pointing} pointingOf
 */
export function linkRows(app, container, pointingOf) {
  /** @param {Event} event */
  const pointedBy = ({ target }) => {
    const row = target instanceof Element && target.closest("tr[data-index]");
    return row ? pointingOf(Number(row.getAttribute("data-index"))) : null;
  };
  /** @param {Event} event */
  const point = (event) => app.set({ hover: pointedBy(event) });
  /** @param {Event} event */
  const pick = (event) => {
    const path = pointedBy(event)?.path;
    if (path?.length) app.set({ picked: isSamePath(path, app.state.picked) ? null : path });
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
 * @param {(index: number) => Pointing} pointingOf
 */
export function highlightRows(container, { hover, picked }, pointingOf) {
  const hovered = hover?.path ?? [];
  for (const row of container.querySelectorAll("tr[data-index]")) {
    const { path = [], cell, route = [cell] } = pointingOf(Number(row.getAttribute("data-index")));
    // An action stands for all the rows that begin with it.
    const hasPath = hovered.length === 1 ? beginsWith(path, hovered) : isSamePath(path, hovered);
    const isHot = hovered.length ? hasPath : route.some((place) => isAt(place, hover?.cell));
    row.classList.toggle("hot", isHot);
    row.classList.toggle("picked", isSamePath(path, picked));
  }
}
