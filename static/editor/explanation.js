/** The pane under the rules. It explains the line at the caret, and offers what could be written. */

import { button, changeDetector, fill, find, h } from "../lib/dom.js";
import { BLOCKS, declarationOf, keyOf, parametersOf } from "./meanings.js";
import { write } from "./rules.js";
import { KIND_IN_BLOCK, readLines, wordAt } from "./syntax.js";

/** @import { EditorStore } from "./store.js" */
/** @import { Line, Word } from "./syntax.js" */
/** @import { DeclaredParameter, Vocabulary } from "../protocol.js" */
/** @typedef {{store: EditorStore, vocabulary: Vocabulary, line: Line, word: Word | undefined}} Spot */

/** @param {EditorStore} store */
export function mountExplanation(store) {
  const pane = find("#editor-explanation");
  const hasChanged = changeDetector();
  store.onChange(({ work, caret, setting, notes }) => {
    if (!setting || !hasChanged(work.texts.rules, caret, notes)) return;
    const { vocabulary } = setting;
    const lines = readLines(work.texts.rules);
    const spot = { store, vocabulary, ...wordAt(lines, caret) };
    const note = notes[lines.indexOf(spot.line) + 1];
    const forPlayers = note && h("p", {}, h("b", {}, note));
    fill(pane, introduction(spot), forPlayers, choices(spot), parameters(spot));
    pane.scrollTop = 0;
  });
}

/** @param {Spot} spot */
function introduction({ vocabulary, line }) {
  const declaration = declarationOf(vocabulary, line);
  const { summary, example } = declaration ?? BLOCKS[line.block];
  const isInherited = declaration && !line.words.some(({ text }) => text === line.subject);
  const kind = isInherited ? "inherited class" : KIND_IN_BLOCK[line.block];
  return [
    h(
      "header",
      {},
      h("h3", {}, declaration?.name ?? line.block),
      declaration && h("span", { class: "tag accent" }, kind),
      h("code", { class: "muted" }, example),
    ),
    h("p", {}, summary),
  ];
}

/**
 * The classes, effects or terminations, on a line that does not have one yet.
 * @param {Spot} spot
 */
function choices({ store, vocabulary, line, word }) {
  const kind = KIND_IN_BLOCK[line.block];
  const isEntry = line.words.every(({ role }) => role !== "heading" && role !== "comment");
  const isReady = kind === "termination" || line.words.some(({ role }) => role === "arrow");
  if (!kind || !isEntry || !isReady || declarationOf(vocabulary, line) || keyOf(word)) return null;

  const begun = line.words.findLast(({ role }) => role === kind);
  const typed = begun?.text.toLowerCase() ?? "";
  const matching = vocabulary[kind].filter(({ name }) => name.toLowerCase().includes(typed));
  const rows = (matching.length ? matching : vocabulary[kind]).map(({ name, summary }) => {
    const choose = () =>
      begun
        ? write(store, name, begun.start, begun.start + begun.text.length)
        : append(store, line, name);
    return h("tr", {}, h("th", { scope: "row" }, nameButton(name, choose)), h("td", {}, summary));
  });
  return h("table", {}, h("tbody", {}, rows));
}

/**
 * The one at the caret comes first, then the line's own, then the shared ones that it sets.
 * @param {Spot} spot
 */
function parameters(spot) {
  const { vocabulary, line, word } = spot;
  const { own, shared } = parametersOf(vocabulary, line);
  const written = line.words.map(keyOf);
  const rank = (/** @type {DeclaredParameter} */ parameter) => {
    if (parameter.name === keyOf(word)) return 0;
    return own.includes(parameter) || written.includes(parameter.name) ? 1 : 2;
  };
  const all = [...own, ...shared].sort((a, b) => rank(a) - rank(b));
  const rows = all.map((parameter) => parameterRow(spot, parameter));
  return rows.length > 0 && h("table", {}, h("tbody", {}, rows));
}

/**
 * @param {Spot} spot
 * @param {DeclaredParameter} parameter
 */
function parameterRow({ store, line, word }, { name, takes, required, default: usual, note }) {
  const isWritten = line.words.some((each) => keyOf(each) === name);
  const isFixed = isWritten || line.words.every(({ role }) => role === "comment");
  const add = () => append(store, line, `${name}=${usual}`);
  const terms = [takes, required ? "required" : usual && `default ${usual}`]
    .filter(Boolean)
    .join(", ");
  return h(
    "tr",
    { "aria-current": name === keyOf(word) ? "true" : null },
    h("th", { scope: "row" }, isFixed ? h("code", {}, name) : nameButton(name, add)),
    h("td", {}, note),
    h("td", { class: "muted" }, terms),
  );
}

/**
 * @param {string} name
 * @param {() => void} onclick
 */
function nameButton(name, onclick) {
  return button(name, onclick, { class: "word", title: "Write this on the line" });
}

/**
 * Write a word at the end of a line, before its comment.
 * @param {EditorStore} store
 * @param {Line} line
 * @param {string} text
 */
function append(store, line, text) {
  const last = line.words.findLast(({ role }) => role !== "comment");
  const end = last ? last.start + last.text.length : line.start + line.text.length;
  write(store, last ? ` ${text}` : text, end, end);
}
