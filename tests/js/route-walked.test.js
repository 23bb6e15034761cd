import assert from "node:assert/strict";
import { test } from "node:test";

import { routeWalked } from "../../static/board/route-walked.js";

/** @import { Cell } from "../../static/protocol.js" */

/** A walk along one row. @param {number[]} columns */
function timelineOf(columns) {
  return columns.map((column) => ({
    action: 0,
    score: 0,
    cell: /** @type {Cell} */ ([column, 0]),
  }));
}

/** @param {{from: Cell, to: Cell}[]} stretches */
const columnsOf = (stretches) => stretches.map(({ from, to }) => `${from[0]}-${to[0]}`);

test("it tells apart what was walked once, walked again and jumped", () => {
  const route = routeWalked(timelineOf([0, 1, 1, 2, 1, 9]), 6, [10, 0]);
  assert.deepEqual(route.start, [0, 0]);
  assert.deepEqual(columnsOf(route.once), ["0-1", "9-10"]);
  assert.deepEqual(columnsOf(route.again), ["1-2"]);
  assert.deepEqual(columnsOf(route.jumps), ["1-9"]);
});

test("it ends at the tick in view", () => {
  const timeline = timelineOf([0, 1, 2, 1]);
  assert.deepEqual(columnsOf(routeWalked(timeline, 4, [0, 0]).again), ["0-1", "1-2"]);
  assert.deepEqual(columnsOf(routeWalked(timeline, 2, [2, 0]).once), ["0-1", "1-2"]);
});

test("10,000 ticks to and fro are one stretch, with no arrow", () => {
  const columns = Array.from({ length: 10_000 }, (_, tick) => tick % 2);
  const { once, again, arrows } = routeWalked(timelineOf(columns), 10_000, [0, 0]);
  assert.deepEqual([once, columnsOf(again), arrows], [[], ["0-1"], []]);
});
