/** A tree as it was sent, with its nodes linked and found by path. */

import { extent, scale } from "../../lib/chart.js";
import { clamp, finite } from "../../lib/format.js";

/** @import { Action, Cell, ShownNode, ShownTree } from "../../protocol.js" */
/** @typedef {ShownNode & {key: string, depth: number, above: Linked | null, children: Linked[]}} Linked */
/** @typedef {{root: Linked, byKey: Map<string, Linked>}} Model */

/** @type {WeakMap<ShownTree, Model>} */
const models = new WeakMap();

/**
 * A node's key finds it again in the same search at another moment.
 * @param {ShownTree} tree
 * @returns {Model}
 */
export function modelOf(tree) {
  const known = models.get(tree);
  if (known) return known;
  /** @type {Linked[]} */
  const nodes = [];
  /** @type {Map<string, Linked>} */
  const byKey = new Map();
  for (const sent of tree.nodes) {
    const above = nodes[sent.parent] ?? null;
    let key = above ? `${above.key}/${sent.action}` : "";
    while (byKey.has(key)) key += "'"; // An agent may have two children for one action.
    const node = { ...sent, key, depth: above ? above.depth + 1 : 0, above, children: [] };
    above?.children.push(node);
    nodes.push(node);
    byKey.set(key, node);
  }
  for (const { children } of nodes) children.sort((a, b) => a.action - b.action);
  const model = { root: nodes[0], byKey };
  models.set(tree, model);
  return model;
}

/**
 * @param {Model} model
 * @param {Action[] | null | undefined} path
 */
export function nodeAt({ root }, path) {
  let node = path ? root : undefined;
  for (const action of path ?? []) node = node?.children.find((child) => child.action === action);
  return node;
}

/**
 * From the root's child down to the node.
 * @param {Linked} node
 */
export function lineTo(node) {
  const line = [];
  for (let each = node; each.above; each = each.above) line.unshift(each);
  return line;
}

/** @param {Linked} node */
export function pathTo(node) {
  return lineTo(node).map(({ action }) => action);
}

/**
 * @param {Linked} node
 * @returns {Cell[]}
 */
export function routeTo(node) {
  return lineTo(node).flatMap(({ cell }) => (cell ? [cell] : []));
}

/**
 * From 0 to 1. Where the agent does not say, its value among its siblings'.
 * @param {Linked} node
 */
export function qualityOf(node) {
  if (!node.visits) return 0;
  const given = finite(node.quality);
  if (given !== null) return clamp(given, 0, 1);
  const values = (node.above?.children ?? []).map(({ value }) => finite(value));
  const range = extent(values.filter((value) => value !== null));
  const value = finite(node.value);
  if (value === null) return node.value === "Infinity" ? 1 : 0;
  return range ? scale(range, 0, 1)(value) : 0.5;
}

/** @param {{visits: number}[]} nodes */
export function totalVisits(nodes) {
  return nodes.reduce((sum, { visits }) => sum + visits, 0);
}

/**
 * The line that was played: the chosen action, and then the most visited ones.
 * @param {Linked} root
 * @param {number | null} chosen
 */
export function playedLine(root, chosen) {
  let node = root.children.find(({ action }) => action === chosen);
  const keys = new Set();
  while (node) {
    keys.add(node.key);
    const next = node.children.toSorted((a, b) => b.visits - a.visits)[0];
    node = next?.visits > 1 || node.children.length === 1 ? next : undefined;
  }
  return keys;
}
