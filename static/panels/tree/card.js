/** A node in words and numbers: for the card that floats over the tree, and for screen readers. */

import { ACTION_NAMES, actionChip, pathText } from "../../lib/actions.js";
import { h } from "../../lib/dom.js";
import { compared, count, counted, figure, inFull } from "../../lib/format.js";
import { tableHead } from "../parts.js";
import { pathTo, totalVisits } from "./model.js";

/** @import { Linked } from "./model.js" */
/** @import { ShownReply } from "../../protocol.js" */

const TERM_DECIMALS = 3;
const MOST_ROWS = 8;

/**
 * The choice among a node's siblings, each with the terms of its selection score.
 * @param {Linked} node
 * @param {boolean} predictsReplies
 */
export function nodeCard(node, predictsReplies) {
  const siblings = node.above?.children ?? node.children;
  const names = Object.keys(siblings.find(({ terms }) => terms)?.terms ?? {});
  const means = compared(
    siblings.map(({ value }) => value),
    "mean",
  );
  const rows = siblings.slice(0, MOST_ROWS).map((each, index) => {
    // The sum is of the terms as shown, so that the row adds up.
    const terms = names.map((name) => Number(Number(each.terms?.[name]).toFixed(TERM_DECIMALS)));
    const scores = each.terms
      ? [...terms, terms.reduce((sum, term) => sum + term, 0)].map(term)
      : [];
    const cells = [count(each.visits), means.texts[index], ...scores];
    return h(
      "tr",
      { class: each === node && "picked" },
      h("td", {}, actionChip(each.action)),
      cells.map((text) => h("td", { class: "number" }, text)),
    );
  });
  const headings = [
    "visits",
    means.heading,
    ...names.map((name, index) => (index ? `+ ${name}` : name)),
    ...(names.length ? ["= score"] : []),
  ];
  return [
    h("p", {}, node.above ? pathText(pathTo(node)) : "The root:", ` ${summary(node)}`),
    rows.length > 0 &&
      h(
        "table",
        {},
        tableHead([
          ["move"],
          ...headings.map((name) => /** @type {[string, string, boolean]} */ ([name, "", true])),
        ]),
        h("tbody", {}, rows),
      ),
    siblings.length > MOST_ROWS &&
      h("p", { class: "muted" }, `+ ${siblings.length - MOST_ROWS} more`),
    node.replies && replyTable(node.replies, predictsReplies),
  ];
}

/**
 * What the opponent played from a node. A column for each reply keeps the card low.
 * @param {ShownReply[]} replies
 * @param {boolean} isPrediction
 */
function replyTable(replies, isPrediction) {
  const values = replies.map(({ value }) => value);
  const means = compared(values, "mean");
  /** @type {(name: string, cells: (string | HTMLElement)[]) => HTMLElement} */
  const row = (name, cells) =>
    h(
      "tr",
      {},
      h("td", { class: "muted" }, name),
      cells.map((cell) => h("td", { class: "number" }, cell)),
    );
  const rows = [
    row(
      isPrediction ? "opponent from here" : "opponent, at random",
      replies.map(({ action }) => actionChip(action)),
    ),
    row(
      "visits",
      replies.map(({ visits }) => count(visits)),
    ),
    values.some((value) => value !== null) && row(`its ${means.heading}`, means.texts),
  ];
  return h("table", { class: "replies" }, h("tbody", {}, rows));
}

/**
 * For screen readers.
 * @param {Linked} node
 * @param {boolean} isPrediction
 */
export function repliesInWords({ replies }, isPrediction) {
  if (!replies) return "";
  if (!isPrediction) return "The opponent moves at random.";
  const [{ action, visits }] = replies;
  const share = `${count(visits)} of ${counted(totalVisits(replies), "visit")}`;
  return `The opponent plays ${ACTION_NAMES[action]} in ${share}.`;
}

/** @param {number} value */
function term(value) {
  return Number.isFinite(value) && Math.abs(value) < 1e5
    ? value.toFixed(TERM_DECIMALS).replace("-", "−")
    : figure(value);
}

/** @param {Linked} node */
function summary({ visits, wins, deaths, marked }) {
  const endings = [wins && `${count(wins)} won`, deaths && `${count(deaths)} lost`];
  return [counted(visits, "visit"), ...endings, marked && "defeat mark"].filter(Boolean).join(", ");
}

/**
 * @param {Linked[]} nodes
 * @param {number} levels
 * @param {boolean} predictsReplies
 * @returns {HTMLElement}
 */
export function outline(nodes, levels, predictsReplies) {
  const items = nodes.map((node) =>
    h(
      "li",
      {},
      `${ACTION_NAMES[node.action]}: ${summary(node)}, mean ${inFull(node.value)}`,
      node.replies && `. ${repliesInWords(node, predictsReplies)}`,
      levels > 1 && node.children.length > 0 && outline(node.children, levels - 1, predictsReplies),
    ),
  );
  return h("ul", {}, items);
}
