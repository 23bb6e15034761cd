/** The top of the side: what was played and why, or what stands in the way of that. */

import { agentOptions, choiceOf } from "../controls/agent-choice.js";
import {
  ACTION_NAMES,
  actionChip,
  isSameMove,
  NIL,
  pathText,
  plays,
  wouldPlay,
} from "../lib/actions.js";
import { button, changeDetector, fill, find, h } from "../lib/dom.js";
import { count, counted } from "../lib/format.js";
import { hasAgent, resultOn, scoresOn, seatBadge } from "../lib/seats.js";
import { tracebackBlock } from "../lib/traceback.js";
import { openReview } from "../review/reviewing.js";
import { canSteer, figuresInView, isAdviserShown, stepsInside } from "../selectors.js";
import { valuesGrid } from "./values.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Action, Frame, ShownRun } from "../protocol.js" */
/** @import { App, State } from "../types.js" */

/** @param {App} app */
export function mountDecision(app) {
  const root = find("#decision");
  const hasChanged = changeDetector();
  app.onChange((state) => {
    const { run, frame } = state;
    if (run && frame && hasChanged(frame, state.showsAdviser))
      fill(root, content(app, state, run, frame), slowSign(frame));
    for (const row of root.querySelectorAll("button[data-action]")) {
      row.classList.toggle(
        "hot",
        row.getAttribute("data-action") === String(state.hover?.path?.[0]),
      );
    }
  });
}

/**
 * @param {App} app
 * @param {State} state
 * @param {ShownRun} run
 * @param {Frame} frame
 * @returns {Child[]}
 */
function content(app, state, run, frame) {
  const { decision, adviser, evidence, action } = frame;
  if (frame.failure) return failureCard(app, state, frame.failure);
  if (frame.board.outcome) return endingCard(app, state, run, frame);
  if (isAdviserShown(state) && adviser?.decision && adviser.decision.action !== null) {
    const advice = adviser.decision;
    const played = action !== null && ["; the run ", ...plays(frame)];
    return [
      headline(
        frame,
        `${adviser.controller.title} `,
        wouldPlay(advice),
        because(advice.reason),
        played,
      ),
      valuesGrid(app, advice, advice.gave_up ? null : advice.action),
    ];
  }
  if (!decision)
    return [
      action === null
        ? waiting(app, state, frame)
        : headline(frame, plays(frame), frame.controller && ", by your choice"),
    ];

  const figures = figuresInView(state);
  return [
    decisionHeadline(state, frame),
    figures && valuesGrid(app, figures, frame.moment || decision.gave_up ? null : decision.action),
    evidence?.found_leaders && bestPath(evidence.choice?.plan ?? []),
    !decision.calls && !decision.values.length && !evidence?.views.length && noSearch(frame),
  ];
}

/**
 * A playing run shows a tick only once it is decided. This appears if that takes a while.
 * @param {Frame} frame
 */
function slowSign({ playing, target_tick, tick, branches, branch, thinking }) {
  const { ticks, outcome } = branches[branch];
  const awaitsNext =
    (playing || target_tick !== null) && ticks === tick + 1 && !outcome && !thinking;
  return awaitsNext && h("p", { class: "slow" }, `Still deciding tick ${tick + 1}…`);
}

/** An open list rates no action, so this is all that it has to say. @param {Action[]} path */
function bestPath(path) {
  const words = `The path that it found has ${counted(path.length, "step")}: `;
  return path.length > 0 && h("p", { class: "muted" }, words, pathText(path));
}

/** Such as an agent that plans on a map of its own, or follows an earlier plan. @param {Frame} frame */
function noSearch({ has_preparation }) {
  const earlier = has_preparation && " Press ← to see its preparation.";
  return h("p", { class: "muted" }, "It simulated nothing at this tick.", earlier);
}

/**
 * @param {State} state
 * @param {Frame} frame
 */
function decisionHeadline(state, frame) {
  const { decision, action, moment, board } = frame;
  const chosen = decision?.action ?? null;
  if (moment) {
    const { count: total, name } = stepsInside(state);
    const share = frame.evidence?.iteration?.share;
    const where = moment.step
      ? `${name} ${count(moment.step)} of ${count(total)}`
      : `before the first ${name}`;
    return headline(
      frame,
      frame.preparing ? "preparing, " : "deciding, ",
      where,
      share && ` (${share})`,
    );
  }
  if (frame.preparing || chosen === null || action === null) {
    return headline(frame, `${frame.controller?.title} prepares`);
  }
  if (decision?.gave_up) {
    const words = isSameMove(frame, decision)
      ? because(decision.reason)
      : " where the agent gave up";
    return headline(frame, plays(frame), words);
  }
  if (action !== chosen)
    return headline(
      frame,
      "plays ",
      actionChip(action),
      " in place of the agent's ",
      actionChip(chosen),
    );
  const isLacking = chosen !== NIL && !frame.lags && !board.actions.includes(chosen);
  const lack = isLacking && `. This avatar has no ${ACTION_NAMES[chosen]}, so nothing is done`;
  return headline(
    frame,
    "plays ",
    actionChip(chosen),
    ` ${ACTION_NAMES[chosen]}`,
    because(decision?.reason),
    lack,
  );
}

/**
 * @param {Frame} frame
 * @param {...(Child | Child[])} words
 */
function headline({ tick, preparing, lags, seats, board }, ...words) {
  const place = lags ? `Last tick (${tick - 1})` : `${preparing ? "Before tick" : "Tick"} ${tick}`;
  const when = h("b", {}, `${place}: `);
  return h("h2", {}, when, seats.length > 1 && [seatBadge(board.seat), " "], ...words);
}

/** @param {string | undefined} reason */
function because(reason) {
  return reason ? `, ${reason}` : "";
}

/**
 * @param {App} app
 * @param {State} state
 * @param {Frame} frame
 */
function waiting(app, state, frame) {
  if (frame.person !== null && !frame.thinking) {
    const isOwn = frame.person === frame.board.seat;
    return headline(
      frame,
      isOwn ? "your move." : "has chosen. Its search is shown once you have moved too.",
    );
  }
  if (!frame.controller && hasAgent(frame.seats))
    return headline(frame, "your move. The agent is thinking…");
  if (!frame.controller)
    return headline(frame, "the recorded actions end here. Choose an agent to play on.");
  const command = frame.is_cancelled ? "retry" : "cancel";
  const control =
    canSteer(state) &&
    button(frame.is_cancelled ? "Decide" : "Cancel", () => app.send({ type: command }));
  return headline(
    frame,
    frame.is_cancelled ? "not decided yet. " : `${frame.controller.title} is thinking… `,
    control,
  );
}

/**
 * @param {App} app
 * @param {State} state
 * @param {NonNullable<Frame["failure"]>} failure
 */
function failureCard(app, state, { title, tick, message, traceback, output, is_rivals, seat }) {
  const who = state.frame?.seats.length === 1 ? title : `${title}, player ${seat},`;
  const offers = [
    button("Retry", () => app.send({ type: "retry" })),
    is_rivals
      ? button("Stop comparing", () => app.send({ type: "compare", rival: null }))
      : button("Play NIL", () => app.send({ type: "force", actions: [NIL], seat })),
    !is_rivals && agentSwapper(app, seat),
  ];
  return [
    h(
      "h2",
      { role: "alert" },
      h("b", { class: "bad" }, `Tick ${tick}: ${who} did not decide. `),
      message,
    ),
    traceback && tracebackBlock(traceback),
    output && h("pre", { class: "output", tabindex: 0 }, `It had printed:\n${output}`),
    h(
      "div",
      { class: "buttons" },
      canSteer(state) && offers,
      h("span", { class: "muted" }, "Nothing was played, and the run is kept."),
    ),
  ];
}

/**
 * @param {App} app
 * @param {number} seat
 */
function agentSwapper(app, seat) {
  const label = "Swap the agent";
  const picker = h(
    "select",
    { class: "swap", "aria-label": label },
    h("option", { value: "", disabled: true, selected: true }, label),
    agentOptions(app.state.agents),
  );
  picker.addEventListener("change", () =>
    app.send({ type: "swap", seat, controller: choiceOf(app.state, picker.value, seat) }),
  );
  return picker;
}

/**
 * @param {App} app
 * @param {State} state
 * @param {ShownRun} run
 * @param {Frame} frame
 */
function endingCard(app, state, { scene }, { board, arrival, tick, inquiry }) {
  const isWin = board.outcome === "win";
  const isAlone = board.players.length === 1;
  const verdict = (!isAlone && resultOn(board)) || (isWin ? "won" : "lost");
  const whose = isAlone ? "The" : `Player ${board.seat}'s`;
  const fatal = arrival.fired.find((each) => each.fatal);
  /** @param {number} line */
  const quote = (line) => [
    `line ${line}: `,
    h("code", {}, scene.rules_text[line - 1].split("#")[0].trim()),
  ];
  const [, avatarType] = board.avatar;
  const met = fatal ? (fatal.second === avatarType ? fatal.first : fatal.second) : -1;
  const partner = met >= 0 ? ` on meeting ${scene.types[met].name}` : "";
  const cause = () => {
    if (board.gave_up)
      return `${isAlone ? "The" : "A"} player gave up at tick ${tick - 1}, with ACTION_ESCAPE.`;
    if (arrival.ending) return ["The game was ended by ", ...quote(arrival.ending)];
    if (tick <= scene.max_ticks) return "The game was stopped at GVGAI's limit on sprites.";
    return `The game reached the limit on ticks (--max-ticks ${scene.max_ticks}).`;
  };
  const wayOut = board.gave_up
    ? button("Go to that tick", () => app.send({ type: "seek", tick: tick - 1 }))
    : button("Find the last way out", () => app.send({ type: "inquire", into: "rescue" }), {
        disabled: inquiry?.is_open,
      });
  return [
    h(
      "h2",
      {},
      h(
        "b",
        { class: board.players.some(({ outcome }) => outcome === "win") ? "good" : "bad" },
        `${verdict[0].toUpperCase()}${verdict.slice(1)} after ${counted(tick, "tick")}`,
      ),
      `, with a score of ${scoresOn(board)}`,
    ),
    fatal && !isWin && h("p", {}, `${whose} avatar was killed${partner}, by `, quote(fatal.line)),
    h("p", {}, cause()),
    canSteer(state) &&
      h(
        "div",
        { class: "buttons" },
        button("Review the game", () => openReview(app), { class: "small primary review-offer" }),
        !isWin && wayOut,
        button("Restart", () => app.send({ type: "restart" })),
      ),
  ];
}
