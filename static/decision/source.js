/** Inside a decision: the line of the agent's own source that is running. */

import { h } from "../lib/dom.js";

/**
 * @param {import("../protocol.js").ShownSource} source
 * @param {string} [phase] The latest that the agent has marked.
 */
export function sourceExcerpt(source, phase) {
  const { file, function: name, line, first_line, lines, has_returned } = source;
  const items = lines.map((text, index) => {
    const number = first_line + index;
    return h("li", { value: number, "aria-current": number === line && "step", title: text }, text);
  });
  return h(
    "figure",
    { class: "pseudocode own-source", "aria-label": "The agent's source" },
    h(
      "figcaption",
      {},
      h("b", {}, `${file}:${line}`),
      has_returned ? `, where ${name}() has returned` : ` in ${name}()`,
      phase && [", after ", h("b", { class: "phase" }, phase)],
    ),
    h("ol", {}, items),
  );
}
