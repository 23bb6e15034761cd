/** A lesson's words, with the run's figures filled in. They only ever become text. */

import { ACTION_NAMES, actionChip } from "../lib/actions.js";
import { h } from "../lib/dom.js";
import { figure } from "../lib/format.js";

/** @import { Piece, Reading } from "../protocol.js" */

/**
 * @param {Piece[][]} paragraphs
 * @param {Reading["facts"]} facts
 */
export function prose(paragraphs, facts) {
  return paragraphs.map((pieces) => h("p", {}, words(pieces, facts)));
}

/**
 * @param {Piece[]} pieces
 * @param {Reading["facts"]} facts
 */
export function words(pieces, facts) {
  return pieces.map((piece) =>
    piece.strong ? h("b", {}, filled(piece, facts)) : filled(piece, facts),
  );
}

/**
 * @param {Piece} piece
 * @param {Reading["facts"]} facts
 */
function filled({ words, action, fact }, facts) {
  if (typeof action === "number") return actionChip(action);
  return fact ? quoted(facts[fact]) : words;
}

/** @param {Reading["facts"][string] | undefined} fact */
function quoted(fact) {
  if (typeof fact === "string" && ACTION_NAMES.includes(fact))
    return actionChip(ACTION_NAMES.indexOf(fact));
  const text = typeof fact === "number" ? figure(fact) : String(fact ?? "…");
  return h("span", { class: "fact", title: "From the run" }, text);
}
