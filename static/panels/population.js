/** A generation of plans: one row an individual, one glyph a gene. */

import { drawGlyph, isSamePath, pathWords } from "../lib/actions.js";
import { drawCross, onResize, surfaceOf } from "../lib/canvas.js";
import { Chart } from "../lib/chart.js";
import { changeDetector, fill, h } from "../lib/dom.js";
import { count, figure, finite } from "../lib/format.js";
import { mix } from "../lib/theme.js";
import { isAdviserShown } from "../selectors.js";
import { numberPlot } from "./charts.js";
import { highlightRows, key, linkRows, scrollArea, tableHead } from "./parts.js";

/** @import { Theme } from "../lib/theme.js" */
/** @import { Action, ShownIndividual, ShownPopulation } from "../protocol.js" */
/** @import { App, LoadedState } from "../types.js" */
/** @import { Panel } from "./tabs.js" */
/** @typedef {{genes: Action[], isStrong: (place: number) => boolean, refused?: boolean}} Strip */

const WIDEST_GENE_REM = 1.5;

/**
 * @param {App} app
 * @returns {Panel<ShownPopulation>}
 */
export function populationPanel(app) {
  const area = scrollArea("Population");
  const fitness = new Chart((generation) => app.send({ type: "inside", step: generation }));
  const length = new Chart((tick) => app.send({ type: "seek", tick }));
  const charts = h("div", { class: "charts" }, fitness.element, length.element);
  const legend = key();
  const hasChanged = changeDetector();
  /** @type {ShownIndividual[]} */
  let individuals = [];
  let paint = () => {};
  /** @param {number} index */
  const pointingOf = (index) => {
    const { genes, route } = individuals[index];
    return { path: genes, route: route ?? undefined };
  };
  /** Plans with the same genes share a path, so the row that was clicked is kept too. */
  let clicked = "";
  /** @param {Event} event */
  const noteRow = (event) => {
    const row = event.target instanceof Element && event.target.closest("tr[data-index]");
    if (!row) return;
    const identity = identityOf(individuals, Number(row.getAttribute("data-index")));
    // Picking the picked path again would close it, where this only moves on to its twin.
    if (identity !== clicked) app.set({ picked: null });
    clicked = identity;
  };
  area.addEventListener("click", noteRow);
  area.addEventListener("keydown", (event) => event.key === "Enter" && noteRow(event));
  linkRows(app, area, pointingOf);
  onResize(area, () => paint());

  return {
    element: h("div", { class: "panel population" }, area, charts, legend),
    show(state, population) {
      individuals = population.individuals;
      const opened = individuals.findIndex(
        ({ genes }, index) =>
          identityOf(individuals, index) === clicked && isSamePath(genes, state.picked),
      );
      if (hasChanged(population, opened, state.theme)) {
        /** @type {Map<HTMLCanvasElement, Strip>} */
        const strips = new Map();
        fill(area, table(population, opened, strips));
        fill(legend, [...keyTo(individuals).children]);
        paint = () => paintStrips(strips, state.theme);
        paint();
        const plot = fitnessPlot(population, state);
        fitness.element.hidden = plot.series[0].points.length === 0;
        length.element.hidden =
          isAdviserShown(state) || !state.timeline.some(({ numbers }) => numbers?.["path length"]);
        charts.hidden = fitness.element.hidden && length.element.hidden;
        fitness.show(plot, state.theme);
        length.show(numberPlot("path length", state), state.theme);
      }
      highlightRows(area, { ...state, picked: null }, pointingOf);
      area.querySelector(`tr[data-index="${opened}"]`)?.classList.add("picked");
    },
    rowsToSave: (_, population) =>
      population.individuals.map((each, index) => ({
        rank: index + 1,
        fitness: each.fitness,
        origin: each.origin,
        elite: each.elite,
        refused: each.refused,
        genes: pathWords(each.genes),
        id: each.id ?? null,
        parents: (each.parent_ids ?? []).join(" "),
      })),
  };
}

/** Only the signs that these rows have. @param {ShownIndividual[]} individuals */
function keyTo(individuals) {
  const entries = [];
  if (individuals.some(({ elite }) => elite)) entries.push("★ elite: kept for the next generation");
  if (individuals.some(({ changed }) => changed.length))
    entries.push(
      [h("i", { style: "background: var(--action-1)" }), "changed gene"],
      [h("i", { style: "background: var(--action-1); opacity: 0.25" }), "inherited"],
    );
  if (individuals.some(({ refused }) => refused))
    entries.push([h("b", { class: "bad" }, "✕"), "refused as unsafe"]);
  return key(...entries);
}

/**
 * @param {ShownIndividual[]} individuals
 * @param {number} index
 */
function identityOf(individuals, index) {
  const id = individuals[index].id ?? null;
  return id === null ? `row ${index}` : `plan ${id}`;
}

/**
 * @param {ShownPopulation} population
 * @param {number} opened The row that shows its ancestry under it, or −1.
 * @param {Map<HTMLCanvasElement, Strip>} strips Gets the canvases to paint.
 */
function table({ individuals, size, history, note }, opened, strips) {
  const hasOrigins = individuals.some(({ origin }) => origin);
  const rows = individuals.flatMap((individual, index) => [
    row(individual, index, hasOrigins, strips),
    ...(index === opened ? ancestry(individual, hasOrigins ? 3 : 2, strips) : []),
  ]);
  const isBeingBred =
    individuals.some(({ fitness }) => fitness === null) ||
    individuals.every(({ origin }) => origin === "kept");
  const generation = (history.at(-1)?.[0] ?? 0) + Number(isBeingBred);
  const title =
    note || `${generation ? `generation ${count(generation)}: ` : ""}actions, from this tick on`;
  /** @type {Parameters<typeof tableHead>[0]} */
  const columns = [
    ["plan", hasOrigins ? "5.2rem" : "6.4rem", true],
    ["fitness", "3.9rem", true],
  ];
  if (hasOrigins) columns.push(["origin", "5.2rem"]);
  columns.push([title]);
  const rest = size - individuals.length;
  return h(
    "table",
    {},
    tableHead(columns),
    h(
      "tbody",
      {},
      rows,
      rest > 0 &&
        h("tr", {}, h("td", { colspan: columns.length, class: "muted" }, `+ ${count(rest)} more`)),
    ),
  );
}

/**
 * @param {ShownIndividual} individual
 * @param {number} index
 * @param {boolean} hasOrigins Whether the table has that column.
 * @param {Map<HTMLCanvasElement, Strip>} strips
 */
function row(
  { id, genes, fitness, origin, parents, changed, elite, refused, chosen },
  index,
  hasOrigins,
  strips,
) {
  const played = chosen && h("span", { class: "tag accent" }, "played");
  return h(
    "tr",
    {
      "data-index": index,
      tabindex: 0,
      title: parents.length > 0 && "Click for its parents, and the board that it leads to",
    },
    h(
      "td",
      { class: "number muted" },
      !hasOrigins && played && [played, " "],
      elite && h("span", { style: "color: var(--warn)", title: "elite" }, "★ "),
      typeof id === "number" ? `#${id}` : index + 1,
    ),
    h("td", { class: "number" }, h("b", {}, figure(fitness) || "?")),
    hasOrigins && h("td", {}, played || h("span", { class: "muted" }, origin)),
    stripCell({ genes, isStrong: (place) => changed.includes(place), refused }, strips),
  );
}

/**
 * @param {ShownIndividual} individual
 * @param {number} before How many columns come before the genes.
 * @param {Map<HTMLCanvasElement, Strip>} strips
 */
function ancestry({ birth, parents, parent_ids = [], changed }, before, strips) {
  const rows = parents.map((genes, number) => {
    const id = parent_ids[number];
    const name = id === undefined ? (parents.length > 1 ? number + 1 : "") : `#${id}`;
    return h(
      "tr",
      { class: "parent" },
      h("td", { colspan: before, class: "number" }, `↳ parent ${name}`),
      stripCell({ genes, isStrong: (place) => number > 0 && changed.includes(place) }, strips),
    );
  });
  return birth
    ? [...rows, h("tr", { class: "parent" }, h("td", { colspan: before + 1 }, birth))]
    : rows;
}

/**
 * @param {Strip} strip
 * @param {Map<HTMLCanvasElement, Strip>} strips
 */
function stripCell(strip, strips) {
  const canvas = h("canvas", { class: "genes", role: "img", "aria-label": pathWords(strip.genes) });
  strips.set(canvas, strip);
  return h("td", {}, canvas);
}

/**
 * @param {Map<HTMLCanvasElement, Strip>} strips
 * @param {Theme} theme
 */
function paintStrips(strips, theme) {
  const { clientWidth: width = 0, clientHeight: height = 0 } = [...strips.keys()][0] ?? {};
  const longest = Math.max(1, ...[...strips.values()].map(({ genes }) => genes.length));
  const step = Math.min(WIDEST_GENE_REM * theme.rem, width / longest);
  const pale = theme.actions.map((color) => mix(theme.surface, color, 0.17));

  for (const [canvas, { genes, isStrong, refused }] of strips) {
    const { context } = surfaceOf(canvas, width, height);
    for (const [place, action] of genes.entries()) {
      const at = {
        x: (place + 0.5) * step - 0.5,
        y: height / 2,
        radius: Math.min(step, height) * 0.28,
      };
      const isRefused = refused && place === 0;
      context.fillStyle = isRefused
        ? theme.bad
        : isStrong(place)
          ? theme.actions[action]
          : pale[action];
      context.fillRect(place * step, 0, Math.max(1, step - 1), height);
      if (isRefused) drawCross(context, { ...at, color: theme.surface, width: 1.6 });
      else if (step > 5)
        drawGlyph(context, action, {
          ...at,
          color: isStrong(place) ? theme.surface : theme.actions[action],
        });
    }
  }
}

/**
 * @param {ShownPopulation} population
 * @param {LoadedState} state
 * @returns {import("../lib/chart.js").Plot}
 */
function fitnessPlot({ history, id }, state) {
  const whole = state.frame.moment && state.whole?.views.find((view) => view.id === id);
  const all = whole?.kind === "population" ? whole.history : history;
  return {
    title: "fitness by generation",
    cursor: whole ? history.at(-1)?.[0] : null,
    series: [
      {
        label: "best",
        color: state.theme.accent,
        points: all.map(([generation, best]) => [generation, finite(best)]),
      },
      {
        label: "mean",
        color: state.theme.muted,
        dashed: true,
        points: all.map(([generation, , mean]) => [generation, finite(mean)]),
      },
    ],
  };
}
