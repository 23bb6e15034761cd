/** One row of the Variables panel. */

import { h } from "../../lib/dom.js";

/** @import { VariableRow } from "../../protocol.js" */
/** @typedef {{row: VariableRow, isPinned: boolean, hasBoard: boolean, isOnBoard: boolean}} Shown */

export const CHANGE_MARKS = { changed: "●", new: "+" };

/**
 * Its buttons are for the mouse. The keyboard has a key for each, so that the tree is one tab stop.
 * @param {HTMLElement} element
 * @param {Shown} shown
 */
export function drawRow(element, { row, isPinned, hasBoard, isOnBoard }) {
  const { change, is_open: isOpen = null, note, number, was } = row;
  element.className = `${row.kind} ${change ?? ""}`;
  element.style.setProperty("--depth", String(row.depth));
  element.ariaLevel = String(row.depth + 1);
  element.ariaExpanded = isOpen === null ? null : String(isOpen);
  const what = number?.startsWith("len(") ? "its size" : "it";
  const parts = [
    h(
      "span",
      { class: "mark", role: change && "img", "aria-label": change },
      change && CHANGE_MARKS[change],
    ),
    h("span", { class: "name", title: row.label }, row.label),
    row.has_returned && h("span", { class: "tag" }, "has returned"),
    note && h("span", { class: "note" }, note),
    note && was && h("span", { class: "was", title: `was ${was}` }, `was ${was}`),
    h("span", { class: "text", title: hintFor(row) }, row.text),
    !note && was && h("span", { class: "was", title: `was ${was}` }, `was ${was}`),
    h(
      "span",
      { class: "tools" },
      hasBoard && tool("board", "Board", "Show it on the board (Enter)", isOnBoard),
      number && tool("break", "Break", `Stop playing on a test of ${what} (B)`),
      number && tool("pin", isPinned ? "Pinned" : "Pin", `Chart ${what} by tick (P)`, isPinned),
    ),
  ];
  element.replaceChildren(...parts.filter((part) => part instanceof Node));
}

/** @param {VariableRow} row */
function hintFor({ text, cell }) {
  return cell ? `${text}\nOn the board: column ${cell[0]}, row ${cell[1]}` : text;
}

/**
 * @param {string} name
 * @param {string} label
 * @param {string} title
 * @param {boolean} [isOn]
 */
function tool(name, label, title, isOn) {
  const pressed = isOn !== undefined && String(isOn);
  return h(
    "button",
    { type: "button", tabindex: -1, title, "data-tool": name, "aria-pressed": pressed },
    label,
  );
}
