/** A table of the agent's own, such as its knowledge base. */

import { ACTION_NAMES, actionChip } from "../lib/actions.js";
import { changeDetector, fill, h } from "../lib/dom.js";
import { figure } from "../lib/format.js";
import { scrollArea, tableHead } from "./parts.js";

/** @import { ShownTable } from "../protocol.js" */
/** @import { Panel } from "./tabs.js" */

/** @returns {Panel<ShownTable>} */
export function tablePanel() {
  const lead = h("p", { class: "lead" });
  const area = scrollArea("Table");
  const hasChanged = changeDetector();
  return {
    element: h("div", { class: "panel" }, lead, area),
    show(_, table) {
      if (!hasChanged(table)) return;
      const { columns, rows, note, cut } = table;
      lead.textContent = cut ? `${note} Only the first ${rows.length} rows are shown.` : note;
      const isNumeric = columns.map((_, index) =>
        rows.some((row) => typeof row[index] === "number"),
      );
      const body = rows.map((row) =>
        h(
          "tr",
          {},
          row.map((cell, index) => h("td", { class: isNumeric[index] && "number" }, content(cell))),
        ),
      );
      fill(
        area,
        rows.length > 0 &&
          h(
            "table",
            {},
            tableHead(columns.map((name, index) => [name, "", isNumeric[index]])),
            h("tbody", {}, body),
          ),
      );
    },
    rowsToSave: (_, { columns, rows }) =>
      rows.map((row) =>
        Object.fromEntries(
          row.map((cell, index) => [
            columns[index] ?? index,
            cell && typeof cell === "object" ? ACTION_NAMES[cell.action] : cell,
          ]),
        ),
      ),
  };
}

/** @param {ShownTable["rows"][0][0]} cell */
function content(cell) {
  if (typeof cell === "boolean") return cell && h("b", { role: "img", "aria-label": "yes" }, "✓");
  if (typeof cell === "number") return figure(cell);
  return cell && typeof cell === "object" ? actionChip(cell.action) : cell;
}
