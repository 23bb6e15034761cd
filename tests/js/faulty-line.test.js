import assert from "node:assert/strict";
import { test } from "node:test";
import { faultyLine } from "../../static/lib/faulty-line.js";

const frame = (method, place, source) => `\tat ${method}(${place})\n\t\t${source}`;
const BEST = frame("mine.Node.best", "C:\\IA (2)\\src\\mine\\Node.java:57", "return kids[best];");
const ACT = frame("mine.Agent.act", "/home/ana/src/mine/Agent.java:31", "return root.best();");
const marked = (...lines) => faultyLine(lines.join("\n"))?.[0];

test("in Java it is the innermost frame that is neither the JDK's nor GVGAI's", () => {
  const jdk = "\tat java.base/java.util.ArrayList.get(ArrayList.java:427)";
  const gvgai = frame("tools.Vector2d.dist", "/home/ana/src/tools/Vector2d.java:9", "v.x - x;");
  assert.equal(marked("java.lang.NullPointerException", jdk, gvgai, BEST, ACT), BEST);
  assert.equal(marked("java.lang.NullPointerException", jdk, gvgai), gvgai);
  assert.equal(marked("java.lang.OutOfMemoryError", jdk), undefined);
});

test("a wrapped exception is marked at its cause, if the user's code is in that", () => {
  const cause = "Caused by: java.io.IOException";
  assert.equal(marked("java.lang.RuntimeException", ACT, cause, BEST, ACT), BEST);
  assert.equal(marked("java.lang.RuntimeException", ACT, cause, "\t... 1 more"), ACT);
});

test("of javac's output it is the first error, with its details", () => {
  const first = "/a/A.java:3: error: cannot find symbol\n\tint x = y;\n\t        ^\n  symbol: y";
  const warning = "/a/A.java:1: warning: [removal] old\nnew Integer(1);\n^";
  assert.equal(marked(warning, first, "/a/A.java:9: error: ';' expected", "2 errors"), first);
});

test("in Python it is the innermost frame outside libraries", () => {
  const own = '  File "/a/mine.py", line 7, in act\n    np.zeros(-1)';
  const library = '  File "/v/site-packages/numpy/x.py", line 2, in zeros\n    raise';
  assert.equal(marked("Traceback (most recent call last):", own, library, "ValueError"), own);
});
