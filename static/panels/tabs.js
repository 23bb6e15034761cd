/** The tabs: one for each view that the agent returned, and then those about the game and the run. */

import { changeDetector, download, fill, find, h } from "../lib/dom.js";
import { pictureOf, toCsv } from "../lib/panel-files.js";
import { REVIEW_TAB } from "../review/reviewing.js";
import {
  canSteer,
  hasOutput,
  isAdviserShown,
  isMoving,
  shownEvidence,
  stepsInside,
} from "../selectors.js";
import { chartsPanel } from "./charts.js";
import { consolePanel } from "./console.js";
import { openListPanel } from "./open-list.js";
import { populationPanel } from "./population.js";
import { progressPanel } from "./progress.js";
import { reviewPanel } from "./review.js";
import { rulesPanel } from "./rules.js";
import { spritesPanel } from "./sprites.js";
import { tablePanel } from "./table.js";
import { treePanel } from "./tree/panel.js";
import { variablesPanel } from "./variables/panel.js";
import { whatIfPanel } from "./what-if.js";

/** @import { Row } from "../lib/panel-files.js" */
/** @import { ShownView } from "../protocol.js" */
/** @import { App, LoadedState } from "../types.js" */
/**
 * @template [Data=undefined]
 * @typedef {object} Panel
 * @property {HTMLElement} element
 * @property {(state: LoadedState, view: Data) => void} show
 * @property {(state: LoadedState, view: Data) => Row[]} rowsToSave For CSV and JSON.
 */
/** @typedef {{id: string, title: string, make: (app: App) => Panel<any>, view?: ShownView, isEmpty?: boolean}} Tab */
/** @typedef {{id: string, title: string, isEmpty: boolean}} Place A tab's place in the bar. */

const TRIED = { id: "tried", title: "Tried" };
const VIEW_PANELS = {
  tree: treePanel,
  open_list: openListPanel,
  population: populationPanel,
  table: tablePanel,
};

/** @type {{id: string, title: string, make: (app: App) => Panel, when: (state: LoadedState) => unknown, mayCome?: (state: LoadedState) => unknown}[]} */
const OTHER_PANELS = [
  {
    id: "progress",
    title: "Progress",
    make: progressPanel,
    when: (state) =>
      (state.whole?.found_leaders ? state.whole.choice : state.frame.decision)?.values.length &&
      stepsInside(state).count &&
      !state.frame.lags &&
      !isAdviserShown(state) &&
      (!state.run.offline || state.frame.has_full_evidence),
  },
  {
    id: "charts",
    title: "Charts",
    make: chartsPanel,
    when: ({ frame, timeline }) => frame.pins?.length || timeline.some(({ numbers }) => numbers),
    mayCome: hasVariables, // With the first pin.
  },
  { id: "rules", title: "Rules", make: rulesPanel, when: () => true },
  { id: "sprites", title: "Sprites", make: spritesPanel, when: () => true },
  {
    id: "console",
    title: "Console",
    make: consolePanel,
    when: hasOutput,
  },
  {
    id: "variables",
    title: "Variables",
    make: variablesPanel,
    when: hasVariables,
  },
  { id: "what-if", title: "What if", make: whatIfPanel, when: canSteer },
  { id: REVIEW_TAB, title: "Review", make: reviewPanel, when: ({ review }) => review },
];

/** @param {LoadedState} state */
function hasVariables(state) {
  return canSteer(state) && state.frame.has_variables && !isAdviserShown(state);
}

/** A lesson names a panel as its reader sees it. @param {string} title */
export function idOfPanel(title) {
  return [TRIED, ...OTHER_PANELS].find((panel) => panel.title === title)?.id ?? `view:${title}`;
}

/** @param {App} app */
export function mountTabs(app) {
  /** @type {Map<Tab["make"], Panel<any>>} */
  const panels = new Map();
  const barChanged = changeDetector();
  const placesOf = tabPlaces();
  /** @type {{state: LoadedState, tab: Tab, panel: Panel<any>} | undefined} */
  let open;

  app.onFrame((state) => {
    const all = tabsFor(state);
    const tabs = all.filter(({ isEmpty }) => !isEmpty);
    const tab = tabs.find(({ id }) => id === state.tab) ?? tabs[0];
    const panel = panels.get(tab.make) ?? tab.make(app);
    panels.set(tab.make, panel);
    const places = placesOf(state, all);
    if (barChanged(tab.id, JSON.stringify(places))) {
      fill(
        find("#tabs"),
        places.map((place) => tabButton(app, place, place.id === tab.id)),
      );
      find("#panel").ariaLabel = tab.title;
    }
    if (open?.panel !== panel) find("#panel").replaceChildren(panel.element);
    open = { state, tab, panel };
    panel.show(state, tab.view);
  });

  find("#panel-menu").addEventListener("click", ({ target }) => {
    const format = target instanceof HTMLElement && target.dataset.save;
    if (format && open) save(format, open);
  });
}

/**
 * @param {LoadedState} state
 * @returns {Tab[]}
 */
function tabsFor(state) {
  const others = OTHER_PANELS.filter(({ when, mayCome }) => when(state) || mayCome?.(state)).map(
    (panel) => ({ ...panel, isEmpty: !panel.when(state) }),
  );
  const taken = new Set(OTHER_PANELS.map(({ title }) => title));
  const views = (shownEvidence(state)?.views ?? []).map((view) => {
    let title = view.title;
    for (let number = 2; taken.has(title); number++) title = `${view.title} ${number}`;
    taken.add(title);
    return { id: view.id, title, make: VIEW_PANELS[view.kind], view };
  });
  // Beside the agent's own search, what it tried is worked out only while paused. It goes last, so
  // that its coming and going moves no other tab.
  const late = views.filter(({ id }, index) => index > 0 && id === TRIED.id);
  return [...views.filter((tab) => !late.includes(tab)), ...others, ...late];
}

/**
 * While one agent plays one run no tab moves: a new one goes last, and one with nothing to show is greyed.
 * Only a search that is first found while paused lays the bar out anew, as a reload would.
 * @returns {(state: LoadedState, tabs: Tab[]) => Place[]}
 */
function tabPlaces() {
  const [runChanged, agentChanged] = [changeDetector(), changeDetector()];
  /** @type {Map<string, string>} */
  const titles = new Map();
  let hasSeenAgent = false;
  return (state, tabs) => {
    const { run, frame } = state;
    const controller = isAdviserShown(state) ? frame.adviser?.controller : frame.controller;
    const isNewRun = runChanged(run.id);
    const isNewAgent = controller && agentChanged(controller.agent, frame.board.seat); // A game's end has none.
    if (isNewRun || isNewAgent) hasSeenAgent = false;
    const found = new Set(shownEvidence(state)?.found?.map(({ id }) => id));
    const isNewSearch = tabs.some(({ id }) => found.has(id) && !titles.has(id));
    if (!hasSeenAgent || (isNewSearch && !isMoving(state))) titles.clear();
    hasSeenAgent ||= shownEvidence(state) !== null;
    for (const { id, title } of tabs) titles.set(id, title);
    const filled = new Set(tabs.filter(({ isEmpty }) => !isEmpty).map(({ id }) => id));
    return [...titles].map(([id, title]) => ({ id, title, isEmpty: !filled.has(id) }));
  };
}

/**
 * @param {App} app
 * @param {Place} place
 * @param {boolean} isOpen
 */
function tabButton(app, { id, title, isEmpty }, isOpen) {
  const onclick = () => app.set({ tab: id, hover: null });
  return h(
    "button",
    {
      role: "tab",
      "aria-selected": String(isOpen),
      "aria-controls": "panel",
      disabled: isEmpty,
      title: isEmpty && "Nothing to show at this moment",
      onclick,
    },
    title,
  );
}

/**
 * @param {string} format
 * @param {{state: LoadedState, tab: Tab, panel: Panel<any>}} open
 */
async function save(format, { state, tab, panel }) {
  const stem = `${state.run.scene.name}_tick${state.frame.tick}_${tab.title.toLowerCase()}`;
  const name = `${stem.replace(/[^\p{L}\p{N}_]+/gu, "-")}.${format}`;
  if (format === "png") {
    download(await pictureOf(panel.element, state.theme.name), name);
    return;
  }
  const rows = panel.rowsToSave(state, tab.view);
  // The byte-order mark tells spreadsheets that it is UTF-8.
  download(
    new Blob(format === "csv" ? ["\ufeff", toCsv(rows)] : [JSON.stringify(rows, null, 1)]),
    name,
  );
}
