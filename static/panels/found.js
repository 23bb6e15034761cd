/** The line above the panel: which of the agent's variables were taken for what, and a way to correct it. */

import { button, changeDetector, fill, find, h } from "../lib/dom.js";
import { canSteer, isAdviserShown, shownEvidence } from "../selectors.js";

/** @import { Advice, Evidence, FoundView, ShownRole } from "../protocol.js" */
/** @import { App } from "../types.js" */

const FIND_AGAIN = "Find it again";
const MAX_ANSWERS = 4;

/** @param {App} app */
export function mountFound(app) {
  const line = find("#found");
  const changed = changeDetector();
  app.onFrame((state) => {
    const evidence = shownEvidence(state);
    const found = foundFor(evidence, state.tab);
    const advice = evidence?.advice;
    const canCorrect = canSteer(state) && !isAdviserShown(state);
    if (!changed(JSON.stringify([found, advice]), canCorrect)) return;
    line.hidden = !found && !advice;
    if (found) fill(line, summary(app, found, canCorrect), canCorrect && question(app, found));
    else if (advice) fill(line, offer(advice));
  });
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
    all.find(({ id }) => !views.some((view) => view.id === id)) ??
    all[0]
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
      { class: role.is_corrected && "corrected" },
      index ? `${role.name} ` : "Found in ",
      canCorrect ? chooser(app, role) : h("code", {}, role.chosen),
      !role.is_sure && " ?",
    ),
  );
  return h("p", {}, parts);
}

/**
 * @param {App} app
 * @param {ShownRole} role
 */
function chooser(app, { key, chosen, choices, is_corrected }) {
  const offered = [...new Set([chosen, ...choices])];
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) =>
    app.send({ type: "correct", role: key, choice: offered[target.selectedIndex] ?? null });
  return h(
    "select",
    { onchange, title: "Choose another, if this is not the right one" },
    offered.map((choice) => h("option", {}, choice)),
    is_corrected && h("option", {}, FIND_AGAIN),
  );
}

/**
 * One at a time, so that it takes one line.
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
    role === roles[0] ? "Which variable holds the search?" : `Which gives the ${role.name}?`,
    answers.map((choice) =>
      button(choice, () => app.send({ type: "correct", role: role.key, choice }), {
        class: "small choice",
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
    "No tree, open list or population was found in this decision.",
    h("button", { class: "small", popovertarget: "advice" }, "Show your own figures"),
  );
}
