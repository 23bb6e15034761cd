/**
 * Where a tree's nodes go. Each depth is a column with room for so many rows. The most visited nodes
 * get them, and the rest of each family folds into one, so ten thousand nodes read as well as ten.
 */

/** @import { Linked } from "./model.js" */
/** @typedef {{key: string, depth: number, y: number}} Place */
/** @typedef {{nodes: Map<string, Place>, folds: Map<string, Place>, depth: number, spacing: number}} Layout Folds go by their parent's key. `spacing` is the tightest column's. */
/** @typedef {{parent: Linked, node: Linked | null, place: Place}} Row */

const FULL_DEPTH = 2; // Down to here every node has a row.
const SHARE_FOR_NODES = 0.42; // Of a deeper column's rows. The rest are for folds, and for air.
const ROWS_OF_VISITS = 2.5; // A deeper node needs 1 / (this × the column's rows) of all visits.
const MOST_IN_TWO_LEVELS = 36; // Six actions, twice.
const DEEP_SPACING = 1.45;
const LOOSEST = 2.4; // Rows' spacing where there is room, in row heights.
const FIRST_SPACING = 4.3; // The first column has words above and below each node.

/**
 * @param {Linked} root
 * @param {{height: number, rowHeight: number, pinned: Set<string>}} room `pinned` nodes always get a row.
 * @returns {Layout}
 */
export function layOut(root, { height, rowHeight, pinned }) {
  const capacity = Math.max(4, Math.floor(height / rowHeight));
  /** @type {Layout} */
  const layout = {
    nodes: new Map([["", { key: "", depth: 0, y: height / 2 }]]),
    folds: new Map(),
    depth: 0,
    spacing: DEEP_SPACING * rowHeight,
  };
  const leastVisits = root.visits / (ROWS_OF_VISITS * capacity);
  let parents = [root];
  /** @type {Row[]} */
  let firstColumn = [];

  for (let depth = 1; parents.length; depth++) {
    const rows = chooseRows(parents, { depth, capacity, pinned, leastVisits });
    if (!rows.length) break;
    for (const { parent, node, place } of rows) {
      place.y = layout.nodes.get(parent.key)?.y ?? 0;
      (node ? layout.nodes : layout.folds).set(place.key, place);
    }
    if (depth === 1) firstColumn = rows;
    if (depth <= FULL_DEPTH) spreadEvenly(rows, height);
    if (depth === FULL_DEPTH) centreOnChildren(firstColumn, rows, height, rowHeight);
    if (depth > FULL_DEPTH)
      separate(rows, Math.min(height / rows.length, DEEP_SPACING * rowHeight), height);
    layout.depth = depth;
    layout.spacing = Math.min(layout.spacing, height / (rows.length + 2));
    parents = rows.flatMap(({ node }) => node ?? []);
  }
  return layout;
}

/**
 * @param {Linked[]} parents
 * @param {{depth: number, capacity: number, pinned: Set<string>, leastVisits: number}} rules
 * @returns {Row[]}
 */
function chooseRows(parents, { depth, capacity, pinned, leastVisits }) {
  const children = parents.flatMap((parent) => parent.children);
  const isFull = depth <= FULL_DEPTH;
  const worthy = children.filter(({ visits }) => isFull || visits >= leastVisits);
  const room = isFull
    ? Math.max(capacity, MOST_IN_TWO_LEVELS)
    : Math.floor(capacity * SHARE_FOR_NODES);
  const shown = new Set(worthy.sort((a, b) => b.visits - a.visits).slice(0, room));
  for (const child of children) if (pinned.has(child.key)) shown.add(child);

  // A family that is hidden whole needs no row: its parent's count and tail say it all.
  const isSplit = (/** @type {Linked} */ { children }) =>
    children.some((child) => shown.has(child)) && children.some((child) => !shown.has(child));
  const folded = new Set(parents.filter(isSplit));

  return parents.flatMap((parent) => {
    /** @type {(Linked | null)[]} */
    const members = parent.children.filter((child) => shown.has(child));
    if (folded.has(parent)) members.push(null);
    return members.map((node) => ({
      parent,
      node,
      place: { key: (node ?? parent).key, depth, y: 0 },
    }));
  });
}

/**
 * Over the whole height, with a little more space between families.
 * @param {Row[]} rows
 * @param {number} height
 */
function spreadEvenly(rows, height) {
  const gaps = rows.map(({ parent }, index) =>
    index && parent !== rows[index - 1].parent ? 1.4 : 1,
  );
  const unit = height / gaps.reduce((sum, gap) => sum + gap, 0);
  let y = -unit / 2;
  for (const [index, { place }] of rows.entries()) {
    y += gaps[index] * unit;
    place.y = y;
  }
}

/**
 * @param {Row[]} column
 * @param {Row[]} next
 * @param {number} height
 * @param {number} rowHeight
 */
function centreOnChildren(column, next, height, rowHeight) {
  if (column.some(({ node }) => !next.some(({ parent }) => parent === node))) {
    for (const row of next)
      row.place.y = column.find(({ node }) => node === row.parent)?.place.y ?? 0;
    separate(next, Math.min(height / next.length, LOOSEST * rowHeight), height);
    return;
  }
  for (const { node, place } of column) {
    const ys = next.filter(({ parent }) => parent === node).map((row) => row.place.y);
    place.y = (ys[0] + ys[ys.length - 1]) / 2;
  }
  separate(column, Math.min(height / column.length, FIRST_SPACING * rowHeight), height);
}

/**
 * Move rows as little as possible so that they keep their order and a gap: runs that would collide
 * merge into a block, centred on where its members want to be.
 * @param {Row[]} rows
 * @param {number} gap
 * @param {number} height
 */
function separate(rows, gap, height) {
  /** @type {{size: number, top: number}[]} */
  const blocks = [];
  const inside = (/** @type {number} */ top, /** @type {number} */ size) =>
    Math.max(gap / 2, Math.min(top, height - (size - 0.5) * gap));
  for (const { place } of rows) {
    let block = { size: 1, top: inside(place.y, 1) };
    for (
      let last = blocks.at(-1);
      last && last.top + last.size * gap > block.top;
      last = blocks.at(-1)
    ) {
      const size = last.size + block.size;
      const top = (last.top * last.size + (block.top - last.size * gap) * block.size) / size;
      block = { size, top: inside(top, size) };
      blocks.pop();
    }
    blocks.push(block);
  }
  const ys = blocks.flatMap(({ size, top }) =>
    Array.from({ length: size }, (_, index) => top + index * gap),
  );
  for (const [index, { place }] of rows.entries()) place.y = ys[index];
}
