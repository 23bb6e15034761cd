/** A search's open list: what waits, in the order in which it will be taken, and what has left it. */

import { isSamePath, pathText, pathWords } from "../lib/actions.js";
import { changeDetector, fill, h } from "../lib/dom.js";
import { count, figure, finite } from "../lib/format.js";
import { justTaken, routeOnGrid } from "../lib/open-list.js";
import { shownEvidence } from "../selectors.js";
import { highlightRows, key, linkRows, scrollArea, tableHead } from "./parts.js";

/** @import { ShownOpenEntry, ShownOpenList } from "../protocol.js" */
/** @import { App, Pointing } from "../types.js" */
/** @import { Panel } from "./tabs.js" */

/**
 * What the table of one list has. A breadth-first search has no f and no h.
 * @typedef {object} Layout
 * @property {("f" | "g" | "h")[]} figures
 * @property {number} longest The highest g + h, or 0 if there are no bars.
 * @property {boolean} hasCells
 * @property {boolean} hasPaths
 * @property {boolean} isFound In the agent's own variables.
 */

const DROPPED = ["halved", "unsafe", "lost"];
const OPEN_HEADINGS = {
  taken: "Open, the next to be taken first",
  stored: "Open, as they are stored",
  calls: "On the call stack, the deepest first",
};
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
  const legend = h("div");
  const hasChanged = changeDetector();
  /** @type {ShownOpenList} */
  let shown;
  /** @param {number} index @returns {Pointing} */
  const pointingOf = (index) => {
    const entry = shown.entries[index];
    const { path, cell } = entry;
    if (shown.is_simulated === false) return { cell, trail: routeOnGrid(entry) };
    return { path: path ?? undefined, cell };
  };
  linkRows(app, area, pointingOf);

  return {
    element: h("div", { class: "panel open-list" }, lead, area, legend),
    show(state, list) {
      if (hasChanged(list)) {
        shown = list;
        const isFound = Boolean(shownEvidence(state)?.found?.some(({ id }) => id === list.id));
        const layout = layoutOf(list, isFound);
        const limit = state.frame.playing ? ROWS_WHILE_PLAYING : ROWS_A_SECTION;
        lead.textContent = list.note;
        fill(area, list.entries.length > 0 && table(list, layout, limit));
        fill(legend, legendOf(list, layout));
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
        path: path && pathWords(path),
      })),
  };
}

/** @param {ShownOpenEntry} entry */
function addsUp({ f, g, h }) {
  return Math.abs(Number(f) - Number(g) - Number(h)) < 1e-4;
}

/**
 * @param {ShownOpenList} list
 * @param {boolean} isFound
 * @returns {Layout}
 */
function layoutOf({ entries }, isFound) {
  const figures = /** @type {const} */ (["f", "g", "h"]).filter((name) =>
    entries.some((entry) => entry[name] !== null),
  );
  const costs = entries.map(({ g, h }) => [finite(g) ?? 0, finite(h) ?? 0]);
  // Bars of g + h would pass a greedy or a weighted search off as a plain A*.
  const isMisleading = isFound && figures.includes("h") && !entries.every(addsUp);
  const hasBars = !isMisleading && costs.flat().every((cost) => cost >= 0);
  const hasPaths = entries.some(({ path }) => path);
  return {
    figures,
    longest: hasBars ? Math.max(0, ...costs.map(([g, h]) => g + h)) : 0,
    hasCells: (isFound || !hasPaths) && entries.some(({ cell }) => cell),
    hasPaths,
    isFound,
  };
}

/**
 * @param {ShownOpenList} list
 * @param {Layout} layout
 */
function legendOf({ entries, order }, { figures, longest }) {
  const waiting = entries.filter(({ status }) => status === "open").map(({ f }) => Number(f));
  const isSortedBy = (/** @type {number} */ sign) =>
    waiting.every((f, index) => !index || !(sign * (f - waiting[index - 1]) < 0));
  const isKey = !order && (isSortedBy(1) || isSortedBy(-1));
  const isSum = entries.every(addsUp);
  const meanings = {
    g: [longest > 0 && h("i", { class: "g-part" }), "g: the cost so far"],
    h: [longest > 0 && h("i", { class: "h-part" }), "h: the estimate of the rest"],
    f: !isKey && isSum ? "f: g + h" : "f: what the list is ordered by",
  };
  const freshSign = [
    h("i", { style: "width: 3px; background: var(--accent)" }),
    "new in this step",
  ];
  return key(
    ...figures.map((name) => meanings[name]),
    ...(entries.some(({ fresh }) => fresh) ? [freshSign] : []),
  );
}

/**
 * @param {ShownOpenList} list
 * @param {Layout} layout
 * @param {number} limit
 */
function table(list, layout, limit) {
  const { entries, totals } = list;
  const columns = columnsOf(layout);
  const latest = justTaken(list);
  /** @param {string[]} statuses */
  const having = (...statuses) =>
    entries.filter((entry) => statuses.includes(entry.status) && entry !== latest);
  /** @param {string[]} statuses */
  const totalOf = (...statuses) => statuses.reduce((sum, each) => sum + (totals[each] ?? 0), 0);
  const closed = layout.isFound ? (list.taken ?? 0) - totalOf("goal") : totalOf("expanded");
  /** @type {[heading: string, members: ShownOpenEntry[], total: number][]} */
  const sections = [
    ["Reached the target", having("goal"), totalOf("goal")],
    ["Just taken", latest ? [latest] : [], Number(Boolean(latest))],
    [OPEN_HEADINGS[list.order ?? "taken"], having("open"), totalOf("open")],
    ["Dropped", having(...DROPPED), totalOf(...DROPPED)],
    ["Taken before, the latest first", having("expanded"), closed - Number(Boolean(latest))],
  ];
  const colspan = columns.length;
  const rows = sections.flatMap(([heading, all, total], section) => {
    if (!all.length && section !== 2) return [];
    const members = all.slice(0, limit);
    const rest = total - members.length;
    const title = members[0] === latest && latest ? heading : `${heading} (${count(total)})`;
    return [
      h("tr", { class: "section" }, h("th", { colspan, scope: "rowgroup" }, title)),
      ...members.map((entry, rank) => row(list, layout, entry, rank)),
      rest > 0 && h("tr", {}, h("td", { colspan, class: "muted" }, `+ ${count(rest)} more`)),
    ];
  });
  return h("table", {}, tableHead(columns), h("tbody", {}, rows));
}

/** @param {Layout} layout */
function columnsOf({ figures, longest, hasCells, hasPaths }) {
  /** @type {Parameters<typeof tableHead>[0]} */
  const columns = [["#", "3.2rem", true]];
  if (hasCells) columns.push(["cell", "4.6rem"]);
  for (const name of figures) columns.push([name, "3.4rem", true]);
  if (longest) columns.push([figures.includes("g") && figures.includes("h") ? "g + h" : "", "18%"]);
  columns.push([hasPaths ? "path" : ""], ["state", hasCells ? "4.6rem" : "7.4rem"]);
  return columns;
}

/**
 * @param {ShownOpenList} list
 * @param {Layout} layout
 * @param {ShownOpenEntry} entry
 * @param {number} rank
 */
function row(list, { figures, longest, hasCells, isFound }, entry, rank) {
  const { status, path, cell } = entry;
  const isOpen = status === "open";
  /** @param {string} name @param {import("../protocol.js").Figure} cost */
  const part = (name, cost) =>
    h("span", { class: name, style: `width: ${(100 * (finite(cost) ?? 0)) / longest}%` });
  let [label, tone] = TAGS[status] ?? [isOpen && rank === 0 && !list.order ? "next" : "", ""];
  if (list.best.length > 0 && isSamePath(path, list.best) && status !== "goal")
    [label, tone] = [isFound ? "plan" : "closest", "accent"];
  return h(
    "tr",
    {
      "data-index": list.entries.indexOf(entry),
      tabindex: rank < 10 && 0,
      class: `${entry.fresh ? "fresh" : ""} ${DROPPED.includes(status) ? "dropped" : ""}`,
    },
    h("td", { class: "number muted" }, isOpen && rank + 1),
    hasCells && h("td", {}, cell?.join(", ")),
    figures.map((name) =>
      h("td", { class: "number" }, h(name === "f" ? "b" : "span", {}, figure(entry[name]))),
    ),
    longest > 0 &&
      h("td", {}, h("span", { class: "cost" }, part("g-part", entry.g), part("h-part", entry.h))),
    h("td", {}, path && (path.length ? pathText(path) : h("span", { class: "muted" }, "start"))),
    h("td", {}, label && h("span", { class: `tag ${tone}` }, label)),
  );
}
