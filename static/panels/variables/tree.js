/** The tree of variables. A row keeps its element from step to step, and so its focus and its place. */

import { h } from "../../lib/dom.js";
import { drawRow } from "./rows.js";

/** @import { VariableRow } from "../../protocol.js" */
/** @import { Shown } from "./rows.js" */
/**
 * @typedef {object} Handlers
 * @property {(row: VariableRow, isOpen: boolean) => void} open
 * @property {(row: VariableRow | undefined) => void} point
 * @property {(row: VariableRow, tool: string) => void} use
 */

/** @type {Record<string, string>} */
const TOOL_KEYS = { p: "pin", b: "break" };

export class VariableTree {
  element = h("div", { class: "scroll", role: "tree", "aria-label": "Variables" });
  #handlers;
  /** @type {Shown[]} */
  #shown = [];
  /** By the row's name. @type {Map<string, {element: HTMLElement, drawn: string}>} */
  #items = new Map();
  /** The name of the row that the keyboard is at. */
  #current = "";

  /** @param {Handlers} handlers */
  constructor(handlers) {
    this.#handlers = handlers;
    const { element } = this;
    // A click leaves the focus alone, so that the arrow keys go on stepping.
    element.addEventListener("mousedown", (event) => this.#at(event) && event.preventDefault());
    element.addEventListener("click", (event) => this.#click(event));
    element.addEventListener("keydown", (event) => this.#press(event));
    element.addEventListener("pointerover", (event) => handlers.point(this.#at(event)?.row));
    element.addEventListener("pointerleave", () => handlers.point(undefined));
    element.addEventListener("focusin", (event) => handlers.point(this.#at(event)?.row));
    element.addEventListener("focusout", () => handlers.point(undefined));
  }

  /** @param {Shown[]} shown */
  show(shown) {
    const hadFocus = this.element.contains(document.activeElement);
    const place = this.#shown.findIndex(({ row }) => row.name === this.#current);
    const names = new Set(shown.map(({ row }) => row.name));
    for (const [name, { element }] of this.#items) {
      if (names.has(name)) continue;
      element.remove();
      this.#items.delete(name);
    }
    this.#shown = shown;
    for (const [index, each] of shown.entries()) {
      const element = this.#drawn(each);
      const occupant = this.element.children[index] ?? null;
      if (occupant !== element) this.element.insertBefore(element, occupant);
    }
    const successor = shown[Math.min(Math.max(0, place), shown.length - 1)];
    this.#goTo(names.has(this.#current) ? this.#current : (successor?.row.name ?? ""));
    if (hadFocus) this.#items.get(this.#current)?.element.focus({ preventScroll: true });
  }

  /** @param {(row: VariableRow) => boolean} isHot */
  highlight(isHot) {
    for (const { row } of this.#shown)
      this.#items.get(row.name)?.element.toggleAttribute("data-hot", isHot(row));
  }

  /** @param {Shown} shown */
  #drawn(shown) {
    const { name } = shown.row;
    const item = this.#items.get(name) ?? {
      element: h("div", { role: "treeitem", tabindex: -1, "data-name": name }),
      drawn: "",
    };
    const wanted = JSON.stringify(shown);
    if (item.drawn !== wanted) drawRow(item.element, shown);
    this.#items.set(name, { ...item, drawn: wanted });
    return item.element;
  }

  /** @param {string} name */
  #goTo(name) {
    this.#items.get(this.#current)?.element.setAttribute("tabindex", "-1");
    this.#items.get(name)?.element.setAttribute("tabindex", "0");
    this.#current = name;
  }

  /** @param {Event} event */
  #at({ target }) {
    const name =
      target instanceof Element && target.closest("[data-name]")?.getAttribute("data-name");
    return this.#shown.find(({ row }) => row.name === name);
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const shown = this.#at(event);
    if (!shown) return;
    this.#goTo(shown.row.name);
    const tool = event.target instanceof HTMLElement && event.target.dataset.tool;
    if (tool) this.#handlers.use(shown.row, tool);
    else this.#activate(shown);
  }

  /** @param {Shown} shown */
  #activate({ row, hasBoard }) {
    if (hasBoard) this.#handlers.use(row, "board");
    else if (typeof row.is_open === "boolean") this.#handlers.open(row, !row.is_open);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const shown = this.#at(event);
    if (!shown || event.ctrlKey || event.metaKey || event.altKey) return;
    const { row } = shown;
    const tool = row.number && TOOL_KEYS[event.key.toLowerCase()];
    if (tool) this.#handlers.use(row, tool);
    else if (event.key === "Enter") this.#activate(shown);
    else if (event.key === "ArrowRight" && row.is_open === false) this.#handlers.open(row, true);
    else if (event.key === "ArrowLeft" && row.is_open) this.#handlers.open(row, false);
    else if (event.key === "Escape" && !shown.isOnBoard) this.#items.get(row.name)?.element.blur();
    else if (!this.#move(shown, event.key)) return;
    event.preventDefault();
  }

  /**
   * False if the key is none that moves.
   * @param {Shown} from
   * @param {string} key
   */
  #move(from, key) {
    const index = this.#shown.indexOf(from);
    const { depth, is_open: isOpen } = from.row;
    /** @type {Record<string, number>} */
    const targets = {
      ArrowDown: index + 1,
      ArrowUp: index - 1,
      ArrowRight: isOpen ? index + 1 : index,
      ArrowLeft: this.#shown.slice(0, index).findLastIndex(({ row }) => row.depth < depth),
      Home: 0,
      End: this.#shown.length - 1,
    };
    const target = this.#shown[targets[key]];
    if (target) {
      this.#goTo(target.row.name);
      this.#items.get(target.row.name)?.element.focus();
    }
    return key in targets;
  }
}
