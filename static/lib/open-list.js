/** What the board and the panel both read from an open list. */

/** @import { Cell, ShownOpenEntry, ShownOpenList } from "../protocol.js" */

/** The columns and rows that each action goes across. */
const STEPS = [
  [0, 0],
  [0, -1],
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, 0],
];

/** @param {ShownOpenList} list */
export function justTaken({ entries }) {
  return entries.find(({ status, fresh }) => status === "expanded" && fresh);
}

/**
 * The cells of an entry's path after its start, on a grid where each move is one cell.
 * @param {ShownOpenEntry} entry
 * @returns {Cell[]}
 */
export function routeOnGrid({ path, cell }) {
  if (!path || !cell) return [];
  let [column, row] = cell;
  return path
    .toReversed()
    .map((action) => {
      const reached = /** @type {Cell} */ ([column, row]);
      [column, row] = [column - STEPS[action][0], row - STEPS[action][1]];
      return reached;
    })
    .reverse();
}
