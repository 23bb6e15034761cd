/** The key under a tree. It explains only the signs that this tree has. */

import { h } from "../../lib/dom.js";
import { key } from "../parts.js";

/** @import { ShownTree } from "../../protocol.js" */
/** @import { Layout } from "./layout.js" */

/**
 * @param {ShownTree} tree
 * @param {Layout} layout
 */
export function signsOf({ nodes, predicts_replies = true }, layout) {
  const hasReplies = nodes.some(({ replies }) => replies);
  const drawn = {
    lost: nodes.some(({ deaths }) => deaths),
    won: nodes.some(({ wins }) => wins),
    marks: nodes.some(({ marked }) => marked),
    replies: hasReplies && predicts_replies,
    randomReplies: hasReplies && !predicts_replies,
    folds: layout.folds.size > 0,
  };
  return Object.entries(drawn).flatMap(([sign, isDrawn]) => (isDrawn ? [sign] : []));
}

/**
 * @param {Set<string>} signs
 * @param {boolean | null} heedsMarks
 */
export function treeKey(signs, heedsMarks) {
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
