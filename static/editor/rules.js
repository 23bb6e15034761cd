/** The rules as text: a plain textarea, lying transparent over a coloured and marked copy. */

import { changeDetector, fill, find, h } from "../lib/dom.js";
import { describe } from "./meanings.js";
import { readLines } from "./syntax.js";

/** @import { EditorStore } from "./store.js" */
/** @import { Line, Word } from "./syntax.js" */
/** @import { Fault } from "../protocol.js" */

const textarea = () => find("#editor-rules", HTMLTextAreaElement);

/** @param {EditorStore} store */
export function mountRules(store) {
  const input = textarea();
  const copy = find("#editor-coloured");
  mountTyping(store, input);
  input.addEventListener("pointermove", (event) => {
    input.title = tooltipAt(store, event);
  });

  const hasChanged = changeDetector();
  store.onChange(({ work, faults }) => {
    const { rules } = work.texts;
    if (!hasChanged(rules, faults)) return;
    const own = faults.filter(({ place }) => place === "rules");
    const lines = readLines(rules).map((line, index) =>
      lineView(
        line,
        own.filter((fault) => fault.line === index + 1),
      ),
    );
    fill(copy, lines);
    input.ariaInvalid = String(own.some(({ severity }) => severity === "error"));
    if (input.value !== rules) replaceText(input, rules);
  });
}

/**
 * @param {EditorStore} store
 * @param {HTMLTextAreaElement} input
 */
function mountTyping(store, input) {
  const followCaret = () => {
    if (input.selectionStart !== store.state.caret) store.set({ caret: input.selectionStart });
  };
  for (const type of ["selectionchange", "keyup", "click"])
    input.addEventListener(type, followCaret);

  input.addEventListener("input", (event) => {
    // Undo takes back at once a run of typing, or of deleting, on one line.
    const line = input.value.slice(0, input.selectionStart).split("\n").length;
    const kind = event instanceof InputEvent ? event.inputType : "";
    const isKeystroke = kind === "insertText" || kind.startsWith("deleteContent");
    store.edit({ rules: input.value }, { gesture: isKeystroke ? `${kind} ${line}` : null });
    followCaret();
  });

  input.addEventListener("beforeinput", (event) => {
    if (event.inputType !== "insertLineBreak") return;
    event.preventDefault();
    const before = input.value.slice(0, input.selectionStart);
    const indent = before.slice(before.lastIndexOf("\n") + 1).match(/^\s*/)?.[0];
    write(store, `\n${indent}`, input.selectionStart, input.selectionEnd);
  });
}

/**
 * Put text in place of a stretch of the rules, and leave the caret after it.
 * @param {EditorStore} store
 * @param {string} text
 * @param {number} start
 * @param {number} end
 */
export function write(store, text, start, end) {
  const input = textarea();
  input.setRangeText(text, start, end, "end");
  store.edit({ rules: input.value });
  goTo(store, input.selectionStart);
}

/**
 * @param {EditorStore} store
 * @param {number} place
 */
export function goTo(store, place) {
  const input = textarea();
  input.setSelectionRange(place, place);
  input.focus({ preventScroll: true });
  store.set({ caret: place });
  reveal(input);
}

/** @param {HTMLTextAreaElement} input */
function reveal(input) {
  const index = input.value.slice(0, input.selectionStart).split("\n").length - 1;
  find("#editor-coloured").children[index]?.scrollIntoView({ block: "nearest" });
}

/**
 * After an undo or a reload, the caret goes to the end of what has changed.
 * @param {HTMLTextAreaElement} input
 * @param {string} text
 */
function replaceText(input, text) {
  const old = input.value;
  const shorter = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === text[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  input.value = text;
  const place = head || tail > 1 ? text.length - tail : 0; // Another game is read from its top.
  input.setSelectionRange(place, place);
  if (input.matches(":focus")) reveal(input);
}

/**
 * @param {Line} line
 * @param {Fault[]} faults
 */
function lineView({ text, start, words }, faults) {
  const parts = [];
  let done = 0;
  for (const word of words) {
    parts.push(text.slice(done, word.start - start), wordView(word));
    done = word.start - start + word.text.length;
  }
  const worst = faults.find(({ severity }) => severity === "error") ?? faults[0];
  return h(
    "div",
    { class: worst?.severity },
    parts,
    text.slice(done),
    worst && h("em", {}, worst.message),
  );
}

/** @param {Word} word */
function wordView({ text, start, role }) {
  const attributes = { "data-role": role, "data-start": start };
  if (role !== "setting") return h("span", attributes, text);
  const [key] = text.split("=");
  return h("span", attributes, key, h("b", {}, text.slice(key.length)));
}

/**
 * @param {EditorStore} store
 * @param {PointerEvent} event
 */
function tooltipAt({ state }, { clientX, clientY }) {
  const beneath = document.elementsFromPoint(clientX, clientY);
  const fault = beneath.find((element) => element.matches("#editor-coloured em"));
  if (fault) return fault.textContent ?? "";
  const start = beneath
    .find((element) => element.matches("[data-start]"))
    ?.getAttribute("data-start");
  if (!start || !state.setting) return "";
  return describe(state.setting.vocabulary, readLines(state.work.texts.rules), Number(start));
}
