/** A best-first search: what waits, in the order in which it will be taken, and what has been dropped. */

import { isSamePath, pathText, pathWords } from "../lib/actions.js";
import { changeDetector, fill, h } from "../lib/dom.js";
import { count, figure, finite } from "../lib/format.js";
import { highlightRows, key, linkRows, scrollArea, tableHead } from "./parts.js";

/** @import { ShownOpenEntry, ShownOpenList } from "../protocol.js" */
/** @import { App } from "../types.js" */
/** @import { Panel } from "./tabs.js" */

/** @type {{statuses: string[], heading: string}[]} */
const SECTIONS = [
  { statuses: ["goal"], heading: "Reached the target" },
  { statuses: ["open"], heading: "Open, the next to be taken first" },
  { statuses: ["halved", "unsafe", "lost"], heading: "Dropped" },
  { statuses: ["expanded"], heading: "Closed, the latest first" },
];
/** @type {Record<string, [label: string, tone: string]>} */
const TAGS = {
  goal: ["goal", "good"],
  halved: ["by halving", ""],
  unsafe: ["✕ unsafe", "bad"],
  lost: ["✕ dead end", "bad"],
};
const ROWS_WHILE_PLAYING = 22;
const ROWS_A_SECTION = 250;

/**
 * @param {App} app
 * @returns {Panel<ShownOpenList>}
 */
export function openListPanel(app) {
  const lead = h("p", { class: "lead" });
  const area = scrollArea("Open list");
  const legend = key(
    [h("i", { class: "g-part" }), "g: the cost so far"],
    [h("i", { class: "h-part" }), "h: the estimate of the rest"],
    "f: what the list is ordered by",
    [h("i", { style: "width: 3px; background: var(--accent)" }), "new in this expansion"],
  );
  const hasChanged = changeDetector();
  /** @type {ShownOpenEntry[]} */
  let entries = [];
  /** @param {number} index */
  const pointingOf = (index) => ({ path: entries[index].path, cell: entries[index].cell });
  linkRows(app, area, pointingOf);

  return {
    element: h("div", { class: "panel open-list" }, lead, area, legend),
    show(state, list) {
      if (hasChanged(list)) {
        entries = list.entries;
        lead.textContent = list.note;
        fill(
          area,
          list.entries.length > 0 &&
            table(list, state.frame.playing ? ROWS_WHILE_PLAYING : ROWS_A_SECTION),
        );
      }
      highlightRows(area, state, pointingOf);
    },
    rowsToSave: (_, list) =>
      list.entries.map(({ status, f, g, h, cell, path }) => ({
        status,
        f,
        g,
        h,
        column: cell?.[0] ?? null,
        row: cell?.[1] ?? null,
        path: pathWords(path),
      })),
  };
}

/**
 * @param {ShownOpenList} list
 * @param {number} limit
 */
function table({ entries, totals, best }, limit) {
  const longest = Math.max(1e-9, ...entries.map(({ g, h }) => (finite(g) ?? 0) + (finite(h) ?? 0)));
  const rows = SECTIONS.flatMap(({ statuses, heading }) => {
    const total = statuses.reduce((sum, status) => sum + (totals[status] ?? 0), 0);
    const members = [...entries.entries()]
      .filter(([, { status }]) => statuses.includes(status))
      .slice(0, limit);
    if (!total && !statuses.includes("open")) return [];
    const rest = total - members.length;
    return [
      h(
        "tr",
        { class: "section" },
        h("th", { colspan: 7, scope: "rowgroup" }, `${heading} (${count(total)})`),
      ),
      ...members.map(([index, entry], rank) =>
        row(entry, {
          index,
          rank,
          longest,
          isBest: best.length > 0 && isSamePath(entry.path, best),
        }),
      ),
      rest > 0 && h("tr", {}, h("td", { colspan: 7, class: "muted" }, `+ ${count(rest)} more`)),
    ];
  });
  const head = tableHead([
    ["#", "3.2rem", true],
    ["f", "3.4rem", true],
    ["g", "3rem", true],
    ["h", "3.4rem", true],
    ["g + h", "20%"],
    ["path"],
    ["state", "7.4rem"],
  ]);
  return h("table", {}, head, h("tbody", {}, rows));
}

/**
 * @param {ShownOpenEntry} entry
 * @param {{index: number, rank: number, longest: number, isBest: boolean}} place
 */
function row(entry, { index, rank, longest, isBest }) {
  const isOpen = entry.status === "open";
  const isDropped = SECTIONS[2].statuses.includes(entry.status);
  /** @param {string} name @param {import("../protocol.js").Figure} cost */
  const part = (name, cost) =>
    h("span", { class: name, style: `width: ${(100 * (finite(cost) ?? 0)) / longest}%` });
  let [label, tone] = TAGS[entry.status] ?? [isOpen && rank === 0 ? "next" : "", ""];
  if (isBest && entry.status !== "goal") [label, tone] = ["closest", "accent"];
  return h(
    "tr",
    {
      "data-index": index,
      tabindex: rank < 10 && 0,
      class: `${entry.fresh ? "fresh" : ""} ${isDropped ? "dropped" : ""}`,
    },
    h("td", { class: "number muted" }, isOpen && rank + 1),
    h("td", { class: "number" }, h("b", {}, figure(entry.f))),
    h("td", { class: "number" }, figure(entry.g)),
    h("td", { class: "number" }, figure(entry.h)),
    h("td", {}, h("span", { class: "cost" }, part("g-part", entry.g), part("h-part", entry.h))),
    h("td", {}, entry.path.length ? pathText(entry.path) : h("span", { class: "muted" }, "start")),
    h("td", {}, label && h("span", { class: `tag ${tone}` }, label)),
  );
}
