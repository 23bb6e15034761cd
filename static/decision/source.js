/** Inside a decision: the line of the agent's own source that is running. */

import { h } from "../lib/dom.js";

/** @param {import("../protocol.js").ShownSource} source */
export function sourceExcerpt({ file, function: name, line, first_line, lines, has_returned }) {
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
    ),
    h("ol", {}, items),
  );
}
