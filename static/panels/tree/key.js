/** The key under a tree. It explains only the signs that are on the canvas. */

import { changeDetector, fill, h } from "../../lib/dom.js";
import { key } from "../parts.js";

/** @import { ShownTree } from "../../protocol.js" */
/** @import { LoadedState } from "../../types.js" */
/** @import { Layout } from "./layout.js" */
/** @typedef {Record<"lost" | "won" | "marks" | "replies" | "randomReplies" | "folds", boolean>} Signs */

export class TreeKey {
  element = h("div");
  #roomIsStale = changeDetector();
  #entriesAreStale = changeDetector();
  /** @type {Set<string>} */
  #possible = new Set();
  /** @type {Set<string>} */
  #painted = new Set();

  /**
   * It keeps room for every sign that the tree could show. If it grew with what is painted, it would
   * resize the canvas, and so change what is painted.
   * @param {LoadedState} state
   * @param {ShownTree} tree
   * @param {Layout} layout
   * @param {Signs} painted
   */
  show({ frame, theme }, tree, layout, painted) {
    // While the run plays, signs stay once seen, so that the key does not flicker.
    if (!frame.playing) for (const signs of [this.#possible, this.#painted]) signs.clear();
    addTo(this.#possible, possibleSigns(tree, layout));
    addTo(this.#painted, painted);

    const { element } = this;
    const room = [String([...this.#possible]), tree.heeds_marks, element.clientWidth, theme.rem];
    if (this.#roomIsStale(...room)) {
      element.style.minHeight = "";
      fill(element, entriesFor(this.#possible, tree.heeds_marks));
      element.style.minHeight = `${element.getBoundingClientRect().height}px`;
    }
    if (this.#entriesAreStale(String([...this.#painted]), ...room))
      fill(element, entriesFor(this.#painted, tree.heeds_marks));
  }
}

/**
 * @param {Set<string>} names
 * @param {Signs} signs
 */
function addTo(names, signs) {
  for (const [name, isThere] of Object.entries(signs)) if (isThere) names.add(name);
}

/**
 * @param {ShownTree} tree
 * @param {Layout} layout
 * @returns {Signs}
 */
function possibleSigns({ nodes, predicts_replies = true }, layout) {
  const hasReplies = nodes.some(({ replies }) => replies);
  return {
    lost: nodes.some(({ deaths }) => deaths),
    won: nodes.some(({ wins }) => wins),
    marks: nodes.some(({ marked }) => marked),
    replies: hasReplies && predicts_replies,
    randomReplies: hasReplies && !predicts_replies,
    folds: layout.folds.size > 0,
  };
}

/**
 * @param {Set<string>} signs
 * @param {boolean | null} heedsMarks
 */
function entriesFor(signs, heedsMarks) {
  const entries = [
    [h("i", { class: "taper" }), "visits"],
    [h("i", { class: "ramp" }), "value, worst to best"],
  ];
  if (signs.has("lost")) entries.push([h("b", { class: "bad" }, "◖"), "lost"]);
  if (signs.has("won")) entries.push([h("b", { class: "good" }, "◗"), "won"]);
  if (signs.has("marks"))
    entries.push([h("span", { class: "tag bad" }, "✕"), markWords(heedsMarks)]);
  if (signs.has("replies"))
    entries.push([h("b", { class: "reply" }, "←"), "opponent's most visited reply"]);
  if (signs.has("randomReplies"))
    entries.push([h("b", { class: "reply" }, "?"), "opponent moves at random"]);
  if (signs.has("folds")) entries.push(["+ n more: folded visits"]);
  return key(...entries);
}

/** @param {boolean | null} heedsMarks */
function markWords(heedsMarks) {
  if (heedsMarks === null) return "can lose here";
  return heedsMarks ? "can lose at once: not played" : "can lose at once: ignored";
}
