/** The line above the panel: which of the agent's variables were taken for what, and a way to correct it. */

import { button, changeDetector, fill, find, h } from "../lib/dom.js";
import { canSteer, isAdviserShown, isMoving, shownEvidence } from "../selectors.js";

/** @import { Advice, Evidence, FoundView, ShownRole } from "../protocol.js" */
/** @import { App } from "../types.js" */

const MAX_ANSWERS = 4;
const OPEN_MENU = CSS.supports("selector(:open)") ? "select:open" : "select:active";

/** By the role's name. @type {Record<string, string>} */
const QUESTIONS = {
  variable: "Which variable holds the search?",
  f: "What is the list ordered by (f)?",
  g: "Which is the cost so far (g)?",
  h: "Which estimates the rest (h)?",
  cell: "Which is an entry's cell?",
  path: "Which is an entry's path?",
  closed: "Which holds the closed cells?",
  visits: "Which counts a node's visits?",
  value: "Which is a node's value?",
  action: "Which is a node's action?",
  fitness: "Which is a plan's fitness?",
  "better if": "Is a higher or a lower fitness better?",
  "read as": "Which way round is the table?",
};

/**
 * While ticks go by the line is one row, and neither comes nor goes, so that the panel stays put.
 * @param {App} app
 */
export function mountFound(app) {
  const line = find("#found");
  const [contentChanged, placeChanged] = [changeDetector(), changeDetector()];

  function draw() {
    if (line.querySelector(OPEN_MENU)) {
      requestAnimationFrame(draw); // Drawing it again would close the menu.
      return;
    }
    const { state } = app;
    const evidence = shownEvidence(state);
    const found = foundFor(evidence, state.tab);
    const advice = evidence?.advice;
    const isStill = !isMoving(state);
    if (placeChanged(state.run?.id, state.tab) || isStill) line.hidden = !found && !advice;
    const canCorrect = canSteer(state) && !isAdviserShown(state);
    if (!contentChanged(JSON.stringify([found, advice]), canCorrect, isStill)) return;
    if (found)
      fill(line, summary(app, found, canCorrect), canCorrect && isStill && question(app, found));
    else fill(line, advice ? offer(advice) : h("p", {}, "No search was found in this decision."));
  }
  app.onFrame(draw);
}

/**
 * That of the open tab. Beside any other tab it is that of the marks on the board, or of a dismissed search.
 * @param {Evidence | null} evidence
 * @param {string} tab
 */
function foundFor(evidence, tab) {
  const [views, all] = [evidence?.views ?? [], evidence?.found ?? []];
  const open =
    tab === "" || tab.startsWith("view:")
      ? (views.find(({ id }) => id === tab) ?? views[0])
      : undefined;
  return (
    all.find(({ id }) => id === open?.id) ??
    all.find(({ id }) => !views.some((view) => view.id === id))
  );
}

/**
 * @param {App} app
 * @param {FoundView} found
 * @param {boolean} canCorrect
 */
function summary(app, { roles }, canCorrect) {
  const parts = roles.map((role, index) =>
    h(
      "label",
      { class: role.is_corrected ? "corrected" : !role.is_sure && "unsure" },
      h("span", {}, index ? role.name : "Found in", !role.is_sure && "?"),
      canCorrect ? chooser(app, role) : h("code", { title: role.chosen }, role.chosen),
    ),
  );
  const corrected = roles.filter(({ is_corrected }) => is_corrected);
  const findAgain = () => {
    for (const { key } of new Set([roles[0], ...corrected]))
      app.send({ type: "correct", role: key, choice: null });
  };
  const title = "Take back all your corrections of this search";
  const undo = canCorrect && corrected.length > 0 && button("Find it again", findAgain, { title });
  return h("p", {}, parts, undo);
}

/**
 * @param {App} app
 * @param {ShownRole} role
 */
function chooser(app, { key, chosen, choices }) {
  const offered = [...new Set([chosen, ...choices])];
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) =>
    app.send({ type: "correct", role: key, choice: offered[target.selectedIndex] });
  return h(
    "select",
    { onchange, title: `${chosen}\nChoose another, if this is not the right one` },
    offered.map((choice) => h("option", {}, shortened(choice, offered))),
  );
}

/**
 * A local is named without its function, unless that tells it from another.
 * @param {string} name
 * @param {string[]} all
 */
function shortened(name, all) {
  const bare = (/** @type {string} */ each) => each.replace(/ in \S+\(\)$/, "");
  return all.filter((each) => bare(each) === bare(name)).length > 1 ? name : bare(name);
}

/**
 * One at a time, so that it takes one row at most.
 * @param {App} app
 * @param {FoundView} found
 */
function question(app, { roles }) {
  const role = roles.find(({ is_sure }) => !is_sure);
  if (!role) return null;
  const answers = [...new Set([role.chosen, ...role.choices])].slice(0, MAX_ANSWERS);
  return h(
    "p",
    { class: "question" },
    h("span", {}, QUESTIONS[role.name] ?? `Which is right for “${role.name}”?`),
    answers.map((choice) =>
      button(choice, () => app.send({ type: "correct", role: role.key, choice }), {
        class: "small choice",
        title: choice,
      }),
    ),
  );
}

/** @param {Advice} advice */
function offer({ text, code }) {
  fill(find("#advice"), h("p", {}, text), h("pre", { tabindex: 0 }, h("code", {}, code)));
  return h(
    "p",
    {},
    h("span", {}, "No tree, open list or population was found in this decision."),
    h("button", { class: "small", popovertarget: "advice" }, "Show your own figures"),
  );
}
