/** A traceback or a compiler's errors, with the user's faulty line marked and in view. */

import { onResize } from "./canvas.js";
import { h } from "./dom.js";
import { faultyLine } from "./faulty-line.js";

/** @param {string} traceback */
export function tracebackBlock(traceback) {
  const faulty = faultyLine(traceback);
  const block = h("pre", { class: "traceback", tabindex: 0 }, traceback);
  if (!faulty) return block;

  const mark = h("mark", {}, faulty[0]);
  const end = faulty.index + faulty[0].length;
  block.replaceChildren(traceback.slice(0, faulty.index), mark, traceback.slice(end));
  // It cannot scroll until it is in the page and has a size.
  onResize(block, () => {
    block.scrollTop = mark.offsetTop - Math.max(0, block.clientHeight - mark.offsetHeight) / 2;
  });
  return block;
}
