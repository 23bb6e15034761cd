import assert from "node:assert/strict";
import { test } from "node:test";

import { neighbour } from "../../static/controls/inside.js";
import { compared, figure, inFull } from "../../static/lib/format.js";
import { layOut } from "../../static/panels/tree/layout.js";
import { modelOf, playedLine } from "../../static/panels/tree/model.js";

const ROOM = { height: 400, rowHeight: 14 };

/** A tree grown as a search grows one, by a seeded walk that favours the first actions. */
function grown(size, width) {
  const nodes = [{ parent: -1, action: 0, visits: 0, value: 0, cell: null }];
  const children = [new Map()];
  let seed = size;
  for (let iteration = 1; iteration < size; iteration++) {
    for (let at = 0, isNew = false; !isNew; ) {
      seed = (seed * 48271) % 2147483647;
      const action = Math.floor((seed / 2147483647) ** 2 * width);
      nodes[at].visits++;
      isNew = !children[at].has(action);
      if (isNew) {
        children[at].set(action, nodes.length);
        nodes.push({ parent: at, action, visits: 1, value: 0, cell: null });
        children.push(new Map());
      }
      at = children[at].get(action);
    }
  }
  return modelOf({ nodes });
}

for (const [size, width] of [
  [1, 5],
  [10, 5],
  [10_000, 5],
  [200, 1],
]) {
  test(`a tree of ${size} nodes, ${width} wide, is legible and shows its played line`, () => {
    const { root, byKey } = grown(size, width);
    const pinned = playedLine(root, 0);
    const { nodes, folds } = layOut(root, { ...ROOM, pinned });
    for (const key of [...byKey.keys()].filter(
      (key) => byKey.get(key).depth <= 2 || pinned.has(key),
    )) {
      assert.ok(nodes.has(key), `${key} has no place`);
    }

    const rows = [...nodes.values(), ...folds.values()];
    for (const depth of new Set(rows.map((row) => row.depth))) {
      const ys = rows
        .filter((row) => row.depth === depth)
        .map(({ y }) => y)
        .sort((a, b) => a - b);
      assert.ok(ys[0] >= 0 && ys.at(-1) <= ROOM.height);
      assert.ok(ys.every((y, index) => index === 0 || y - ys[index - 1] >= ROOM.rowHeight));
    }
  });
}

test("every family that is shown in part has a fold for the rest", () => {
  const { root, byKey } = grown(10_000, 5);
  const { nodes, folds } = layOut(root, { ...ROOM, pinned: new Set() });
  assert.ok(folds.size > 0);
  for (const key of nodes.keys()) {
    const shown = byKey.get(key).children.map((child) => nodes.has(child.key));
    assert.equal(folds.has(key), shown.includes(true) && shown.includes(false));
  }
});

test("zooming in unfolds more nodes", () => {
  const { root } = grown(10_000, 5);
  const count = (height) => layOut(root, { ...ROOM, height, pinned: new Set() }).nodes.size;
  assert.ok(count(1600) > 2 * count(400));
});

test("stepping visits every phase of every iteration, and ends at the whole decision", () => {
  const size = { steps: 2, phases: 2 };
  const visited = [];
  for (let at = neighbour(null, 1, size); at; at = neighbour(at, 1, size)) {
    visited.push([at.step, at.phase]);
  }
  assert.deepEqual(visited, [
    [1, 0],
    [1, 1],
    [2, 0],
    [2, 1],
  ]);
  assert.deepEqual(neighbour({ step: 2, phase: 0 }, -1, size), { step: 1, phase: null });
  assert.deepEqual(neighbour({ step: 0, phase: null }, -1, size), { step: 0, phase: null });
});

test("values that are huge are compared by rank, and others as they are", () => {
  assert.deepEqual(compared([-8571429, 0.5, null, 0.5, "-Infinity", "NaN"], "mean"), {
    heading: "rank by mean",
    texts: ["3rd", "1st", "", "1st", "−∞", "NaN"],
  });
  assert.deepEqual(compared([-1000, 0.5], "mean"), { heading: "mean", texts: ["−1,000", "0.5"] });
  assert.equal(inFull(-8571428.6), "−8,571,429");
});

test("figures are short, whatever they are", () => {
  const written = [0.31415, -0, 1234.5, -1e7, 1e300, 1e-9, "NaN", "-Infinity", null].map(figure);
  assert.deepEqual(written, ["0.314", "0", "1,235", "−10M", "1.0e+300", "1.0e-9", "NaN", "−∞", ""]);
});
