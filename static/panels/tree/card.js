/** A node in words and numbers: for the card that floats over the tree, and for screen readers. */

import { ACTION_NAMES, actionChip, pathText } from "../../lib/actions.js";
import { h } from "../../lib/dom.js";
import { compared, count, counted, figure, inFull } from "../../lib/format.js";
import { tableHead } from "../parts.js";
import { pathTo } from "./model.js";

/** @import { Linked } from "./model.js" */

const TERM_DECIMALS = 3;
const MOST_ROWS = 8;

/**
 * The choice among a node's siblings, each with the terms of its selection score.
 * @param {Linked} node
 */
export function nodeCard(node) {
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
  ];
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
 * @returns {HTMLElement}
 */
export function outline(nodes, levels) {
  const items = nodes.map((node) =>
    h(
      "li",
      {},
      `${ACTION_NAMES[node.action]}: ${summary(node)}, mean ${inFull(node.value)}`,
      levels > 1 && node.children.length > 0 && outline(node.children, levels - 1),
    ),
  );
  return h("ul", {}, items);
}
