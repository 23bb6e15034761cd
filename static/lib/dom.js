/** Making and finding elements. Text only ever becomes text nodes, never markup. */

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes] Functions become listeners, as in `onclick`.
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value || value === 0 || value === "") element.setAttribute(name, String(value));
  }
  element.append(...nodes(children));
  return element;
}

/**
 * Replace an element's children. Keyboard focus stays at the same place among them.
 * @param {Element} parent
 * @param {...(Child | Child[])} children
 */
export function fill(parent, ...children) {
  const focusables = () => [...parent.querySelectorAll("button, select, input, [tabindex]")];
  const active = document.activeElement;
  const place = active && parent.contains(active) ? focusables().indexOf(active) : -1;
  parent.replaceChildren(...nodes(children));
  const successor = place >= 0 && focusables()[place];
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}

/** @param {(Child | Child[])[]} children */
function nodes(children) {
  const present = children.flat().filter((child) => child || child === 0);
  return present.map((child) => (child instanceof Node ? child : String(child)));
}

/**
 * @template {Element} [Kind=HTMLElement]
 * @param {string} selector
 * @param {new () => Kind} [kind]
 * @returns {Kind}
 */
export function find(selector, kind) {
  const element = document.querySelector(selector);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`The page lacks ${selector}`);
  return /** @type {Kind} */ (element);
}

/** Of those that match, the first that is on show. @param {string} selector */
export function findVisible(selector) {
  return [...document.querySelectorAll(selector)].find((each) => each.checkVisibility());
}

/**
 * @param {Child | Child[]} label
 * @param {() => void} onclick
 * @param {Attributes} [attributes]
 */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", class: "small", onclick, ...attributes }, label);
}

/** A test that says whether any of its arguments differs from the last time. */
export function changeDetector() {
  /** @type {unknown[] | null} */
  let last = null;
  return (/** @type {unknown[]} */ ...inputs) => {
    const hasChanged = !last || inputs.some((input, index) => !Object.is(input, last?.[index]));
    last = inputs;
    return hasChanged;
  };
}

/**
 * @param {Blob} content
 * @param {string} name
 */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Let ↑ and ↓ move the focus through a list.
 * @param {HTMLElement} container
 * @param {string} selector What to stop at.
 */
export function walkWithArrows(container, selector) {
  container.addEventListener("keydown", (event) => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const stops = [...container.querySelectorAll(selector)];
    const next = stops[stops.findIndex((stop) => stop.matches(":focus")) + by];
    if (next instanceof HTMLElement) next.focus();
  });
}
