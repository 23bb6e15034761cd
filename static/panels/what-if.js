/** Other futures: questions to ask at this tick, and the run's branches and bookmarks. */

import { agentOptions, choiceOf } from "../controls/agent-choice.js";
import { ACTION_NAMES, actionChip, NIL } from "../lib/actions.js";
import { button, changeDetector, fill, h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { resultOf, scoreLine, seatBadge } from "../lib/seats.js";
import { scrollArea, tableHead } from "./parts.js";

/** @import { ShownBranch } from "../protocol.js" */
/** @import { App, LoadedState } from "../types.js" */
/** @import { Panel } from "./tabs.js" */

/**
 * @param {App} app
 * @returns {Panel}
 */
export function whatIfPanel(app) {
  const questions = h("div", { class: "questions padded" });
  const lists = h("div");
  const area = scrollArea("What if");
  area.append(questions, lists);
  const [questionsChanged, listsChanged] = [changeDetector(), changeDetector()];
  return {
    element: h("div", { class: "panel what-if" }, area),
    show(state) {
      const { frame } = state;
      if (
        questionsChanged(
          String(frame.board.actions),
          frame.board.outcome,
          frame.board.seat,
          Boolean(frame.decision) && !frame.lags,
          state.agents,
          state.takenOver,
        )
      ) {
        fill(questions, questionRows(app, state));
      }
      // The buttons stay as they are while the run plays, so that they can be clicked.
      const origins = frame.branches.map(({ parent, fork, title, forced }) => [
        parent,
        fork,
        title,
        forced,
      ]);
      if (listsChanged(JSON.stringify([origins, frame.branch, frame.bookmarks]))) {
        fill(lists, branchTable(app, state), bookmarkTable(app, state));
      }
      showResults(lists, frame.branches);
    },
    rowsToSave: ({ frame }) =>
      frame.branches.map(({ outcomes, scores, forced_seat, ...branch }, number) => ({
        branch: number,
        ...branch,
        forced: branch.forced === null ? null : ACTION_NAMES[branch.forced],
      })),
  };
}

/**
 * @param {App} app
 * @param {LoadedState} state
 */
function questionRows(app, state) {
  const { board, decision, lags } = state.frame;
  const disabled = board.outcome !== null;
  const force = [...new Set([...board.actions, NIL])].sort().map((action) =>
    button(actionChip(action), () => app.send({ type: "force", actions: [action] }), {
      disabled,
      title: `Play ${ACTION_NAMES[action]}`,
    }),
  );
  const takeOver = () => app.set({ takenOver: !app.state.takenOver });
  const second = h("select", { "aria-label": "A second agent" }, agentOptions(state.agents));
  second.value = state.agents.find(({ id }) => id !== state.frame.controller?.agent)?.id ?? "";
  return [
    h(
      "span",
      {},
      "Play something else",
      board.players.length > 1 && [" for ", seatBadge(board.seat)],
    ),
    h(
      "div",
      { class: "buttons" },
      force,
      button("Take over (T)", takeOver, { disabled, "aria-pressed": String(state.takenOver) }),
    ),
    h("span", {}, "A second agent"),
    h(
      "div",
      { class: "buttons" },
      second,
      button(
        "Ask it",
        () => app.send({ type: "consult", controller: choiceOf(app.state, second.value) }),
        { title: "Its opinion on each tick in view" },
      ),
      button(
        "Side by side",
        () => app.send({ type: "compare", rival: choiceOf(app.state, second.value) }),
        { title: "It plays on from here, on a second board" },
      ),
    ),
    h("span", {}, "Bug or bad luck?"),
    h(
      "div",
      {},
      button(
        "Decide this 100 times, on other seeds",
        () => app.send({ type: "inquire", into: "luck" }),
        { disabled: !decision || lags },
      ),
    ),
  ];
}

/**
 * @param {App} app
 * @param {LoadedState} state
 */
function branchTable(app, { frame }) {
  const rows = frame.branches.map((branch, number) => {
    const isCurrent = number === frame.branch;
    const tools = [
      button("Go there", () => goTo(app, number)),
      " ",
      button("Compare", () => app.send({ type: "compare", rival: number })),
    ];
    return h(
      "tr",
      { class: isCurrent && "picked" },
      h("td", { class: "number" }, number),
      h("td", {}, origin(branch)),
      h("td", { class: "result" }),
      h("td", { class: "number" }),
      h("td", { class: "number" }, isCurrent ? h("span", { class: "muted" }, "in view") : tools),
    );
  });
  return h(
    "table",
    {},
    tableHead([
      ["branch", "3rem", true],
      ["began with"],
      ["result"],
      ["score", "", true],
      ["show", "", true],
    ]),
    h("tbody", {}, rows),
  );
}

/**
 * @param {App} app
 * @param {number} branch
 */
function goTo(app, branch) {
  const { frame } = app.state;
  if (!frame) return;
  app.send({ type: "seek", branch, tick: Math.min(frame.tick, frame.branches[branch].ticks) });
}

/**
 * @param {HTMLElement} lists
 * @param {ShownBranch[]} branches
 */
function showResults(lists, branches) {
  for (const [number, cell] of lists.querySelectorAll("td.result").entries()) {
    const { outcome, outcomes, ticks, scores } = branches[number];
    cell.classList.toggle("good", outcome === "win");
    cell.classList.toggle("bad", outcome === "loss");
    cell.textContent = outcome
      ? `${resultOf(branches[number], outcomes)} at ${count(ticks)}`
      : `open at ${count(Math.max(0, ticks - 1))}`;
    cell.nextElementSibling?.replaceChildren(scoreLine(scores));
  }
}

/** @param {ShownBranch} branch */
function origin({ parent, fork, title, forced, forced_seat, scores }) {
  if (parent === null) return [title];
  const whose = scores.length > 1 ? [seatBadge(forced_seat), " "] : [];
  const start = forced === null ? [title] : [...whose, actionChip(forced)];
  return [...start, ` at tick ${fork} of branch ${parent}`];
}

/**
 * @param {App} app
 * @param {LoadedState} state
 */
function bookmarkTable(app, { frame }) {
  const rows = frame.bookmarks.map(({ tick, note, branch, here }) =>
    h(
      "tr",
      {},
      h(
        "td",
        {},
        button(`⚑ tick ${tick}`, () =>
          app.send({ type: "seek", tick, branch: here ? null : branch }),
        ),
      ),
      h(
        "td",
        { style: "overflow-wrap: anywhere" },
        note,
        !here && h("span", { class: "muted" }, ` (branch ${branch})`),
      ),
    ),
  );
  return (
    rows.length > 0 &&
    h(
      "table",
      { style: "margin-top: 0.6rem" },
      tableHead([["bookmark", "8rem"], ["note"]]),
      h("tbody", {}, rows),
    )
  );
}
