import assert from "node:assert/strict";
import { test } from "node:test";

import { asSentence } from "../../static/lib/format.js";

test("a sentence ends once", () => {
  assert.deepEqual(["Mine", "Mine.", "Mine?"].map(asSentence), ["Mine.", "Mine.", "Mine?"]);
});
