/** A review's figures as the page writes them. */

import { h } from "../lib/dom.js";

/** @import { Chance, Line, Mistake } from "../protocol.js" */

/**
 * @param {Chance | Line} judged
 * @param {Mistake["measure"]} [measure] What it is the chance of.
 */
export function chanceWords({ chance, is_proved }, measure = "winning") {
  const aim = measure === "winning" ? "win" : "stay in the game";
  if (chance === null) return "cannot tell";
  if (is_proved && (chance === 0 || chance === 1)) return `${chance ? "can" : "cannot"} ${aim}`;
  if (chance === 0 && measure === "winning") return "no win found";
  return `${is_proved ? "" : "about "}${Math.round(100 * chance)}% chance to ${aim}`;
}

/** @param {Chance | Line} judged */
export function certaintyTag({ chance, is_proved }) {
  if (chance === null) return null;
  return is_proved
    ? h("span", { class: "tag accent" }, "proof")
    : h("span", { class: "tag", title: "From the champion's play, which may err" }, "estimate");
}

/** "no-exploration" is "No exploration". @param {string} kind */
export function kindWords(kind) {
  return kind.replaceAll("-", " ").replace(/^./, (letter) => letter.toUpperCase());
}
