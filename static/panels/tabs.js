/** The tabs: one for each view that the agent returned, and then those about the game and the run. */

import { changeDetector, download, fill, find, h } from "../lib/dom.js";
import { pictureOf, toCsv } from "../lib/saving.js";
import { canSteer, isAdviserShown, shownEvidence, stepsInside } from "../selectors.js";
import { chartsPanel } from "./charts.js";
import { consolePanel } from "./console.js";
import { openListPanel } from "./open-list.js";
import { populationPanel } from "./population.js";
import { progressPanel } from "./progress.js";
import { rulesPanel } from "./rules.js";
import { spritesPanel } from "./sprites.js";
import { tablePanel } from "./table.js";
import { treePanel } from "./tree/panel.js";
import { whatIfPanel } from "./what-if.js";

/** @import { Row } from "../lib/saving.js" */
/** @import { App, Frame, Run, State, View } from "../types.js" */
/** @typedef {State & {run: Run, frame: Frame}} Shown */
/**
 * @template [Data=undefined]
 * @typedef {object} Panel
 * @property {HTMLElement} element
 * @property {(state: Shown, view: Data) => void} show
 * @property {(state: Shown, view: Data) => Row[]} figures
 */
/** @typedef {{title: string, make: (app: App) => Panel<any>, view?: View}} Tab */

const VIEW_PANELS = {
  tree: treePanel,
  open_list: openListPanel,
  population: populationPanel,
  table: tablePanel,
};

/** @type {{title: string, make: (app: App) => Panel, when: (state: Shown) => unknown}[]} */
const OTHER_PANELS = [
  {
    title: "Progress",
    make: progressPanel,
    when: (state) =>
      state.frame.decision?.values.length &&
      stepsInside(state).count &&
      !isAdviserShown(state) &&
      (!state.run.offline || state.frame.is_whole),
  },
  {
    title: "Charts",
    make: chartsPanel,
    when: ({ timeline }) => timeline.some(({ numbers }) => numbers),
  },
  { title: "Rules", make: rulesPanel, when: () => true },
  { title: "Sprites", make: spritesPanel, when: () => true },
  {
    title: "Console",
    make: consolePanel,
    when: ({ timeline, frame }) => frame.decision?.output || timeline.some(({ output }) => output),
  },
  { title: "What if", make: whatIfPanel, when: canSteer },
];

/** @param {App} app */
export function mountTabs(app) {
  /** @type {Map<Tab["make"], Panel<any>>} */
  const panels = new Map();
  const barChanged = changeDetector();
  /** @type {{state: Shown, tab: Tab, panel: Panel<any>} | undefined} */
  let open;

  app.onChange((latest) => {
    if (!latest.run || !latest.frame) return;
    const state = /** @type {Shown} */ (latest);
    const tabs = tabsFor(state);
    const tab = tabs.find(({ title }) => title === state.tab) ?? tabs[0];
    const panel = panels.get(tab.make) ?? tab.make(app);
    panels.set(tab.make, panel);
    if (barChanged(tab.title, JSON.stringify(tabs.map(({ title }) => title)))) {
      fill(
        find("#tabs"),
        tabs.map((each) => tabButton(app, each.title, each === tab)),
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
 * @param {Shown} state
 * @returns {Tab[]}
 */
function tabsFor(state) {
  const others = OTHER_PANELS.filter(({ when }) => when(state));
  const taken = new Set(OTHER_PANELS.map(({ title }) => title));
  const views = (shownEvidence(state)?.panels ?? []).map((view) => {
    let title = view.title;
    for (let number = 2; taken.has(title); number++) title = `${view.title} ${number}`;
    taken.add(title);
    return { title, make: VIEW_PANELS[view.kind], view };
  });
  // Beside the agent's own search, what it tried is worked out only while paused. It goes last, so
  // that its coming and going moves no other tab.
  const late = views.filter(({ title }, index) => index > 0 && title === "Tried");
  return [...views.filter((tab) => !late.includes(tab)), ...others, ...late];
}

/**
 * @param {App} app
 * @param {string} title
 * @param {boolean} isOpen
 */
function tabButton(app, title, isOpen) {
  const onclick = () => app.set({ tab: title, hover: null });
  return h(
    "button",
    { role: "tab", "aria-selected": String(isOpen), "aria-controls": "panel", onclick },
    title,
  );
}

/**
 * @param {string} format
 * @param {{state: Shown, tab: Tab, panel: Panel<any>}} open
 */
async function save(format, { state, tab, panel }) {
  const stem = `${state.run.scene.name}_tick${state.frame.tick}_${tab.title.toLowerCase()}`;
  const name = `${stem.replace(/[^\p{L}\p{N}_]+/gu, "-")}.${format}`;
  if (format === "png") {
    download(await pictureOf(panel.element, state.theme.name), name);
    return;
  }
  const rows = panel.figures(state, tab.view);
  // The byte-order mark tells spreadsheets that it is UTF-8.
  download(
    new Blob(format === "csv" ? ["\ufeff", toCsv(rows)] : [JSON.stringify(rows, null, 1)]),
    name,
  );
}
