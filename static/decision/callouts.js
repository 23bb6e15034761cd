/** Under the decision: why the run stopped, what an edit changed, and the answers to questions. */

import { actionChip, isSameMove, NIL, pathText, plays, wouldPlay } from "../lib/actions.js";
import { button, changeDetector, fill, find, h } from "../lib/dom.js";
import { count, figure, inFull } from "../lib/format.js";
import { tracebackBlock } from "../lib/traceback.js";
import { backToReview, findingInView } from "../review/reviewing.js";
import { agentInView, canSteer, shownEvidence } from "../selectors.js";
import { sourceExcerpt } from "./source.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Frame, Rescue, ShownDecision, ShownInquiry } from "../protocol.js" */
/** @import { App, State } from "../types.js" */

const CLEAR_MAJORITY = 0.8;

/** @param {App} app */
export function mountCallouts(app) {
  const root = find("#callouts");
  const hasChanged = changeDetector();
  app.onFrame((state) => {
    const { frame } = state;
    const followed = findingInView(state);
    if (!hasChanged(frame, state.showsAdviser, followed)) return;
    const tools = (/** @type {Child[]} */ ...buttons) => (canSteer(state) ? buttons : []);
    const dismiss = () => button("Close", () => app.send({ type: "inquire", into: null }));
    const { catching_up: progress, inquiry, superseded, decision, evidence } = frame;
    const omissions = shownEvidence(state)?.omissions ?? [];
    fill(
      root,
      followed &&
        callout(
          followed.text,
          button("Back to the review", () => backToReview(app)),
        ),
      pseudocode(state, frame),
      frame.stopped_by && callout([h("b", {}, "Stopped. "), frame.stopped_by]),
      progress &&
        callout(
          `Taking the agent through its earlier ticks: ${progress.map(count).join(" of ")}`,
          h("progress", { value: progress[0], max: progress[1], "aria-label": "Catching up" }),
          tools(button("Cancel", () => app.send({ type: "cancel" }))),
        ),
      superseded && decision && callout(whatChanged(superseded, decision)),
      frame.rival && partingCallout(app, state, frame.rival.parting, frame.clock),
      frame.adviser && adviceCallout(app, state, frame),
      inquiry?.kind === "luck" && callout(luckWords(inquiry, frame), tools(dismiss())),
      inquiry?.kind === "rescue" &&
        callout(
          rescueWords(inquiry, frame),
          tools(inquiry.rescue && escapeButton(app, inquiry.rescue), dismiss()),
        ),
      frame.detail_remark &&
        h(
          "div",
          { class: "callout warn" },
          h("p", {}, frame.detail_remark),
          frame.is_outdated &&
            tools(button("Decide with the new code", () => app.send({ type: "renew" }))),
        ),
      omissions.length > 0 && callout(omissions.join(" ")),
      evidence?.error &&
        h(
          "div",
          { class: "callout warn" },
          h("p", {}, "The decision stands, but its explain() or draw() failed:"),
          tracebackBlock(evidence.error),
        ),
    );
  });
}

/**
 * @param {Child | Child[]} words
 * @param {...(Child | Child[])} controls
 */
function callout(words, ...controls) {
  return h("div", { class: "callout" }, h("p", {}, words), ...controls);
}

/**
 * An agent that declares none has its own source in its place.
 * @param {State} state
 * @param {Frame} frame
 */
function pseudocode(state, { moment, evidence }) {
  const phases = evidence?.iteration?.phases ?? [];
  const declared = agentInView(state)?.pseudocode ?? {};
  const names = [...new Set([...Object.keys(declared), ...phases])];
  if (!moment) return null;
  const current = phases.at(moment.phase ?? -1);
  if (evidence?.source && !Object.keys(declared).length)
    return sourceExcerpt(evidence.source, current);
  if (!names.length) return null;
  const lines = names.map((name) =>
    h("li", { "aria-current": name === current && "step" }, declared[name] ?? name),
  );
  return h("ol", { class: "pseudocode" }, lines);
}

/**
 * @param {ShownDecision} before
 * @param {ShownDecision} now
 * @returns {Child[]}
 */
function whatChanged(before, now) {
  const changes = now.values.flatMap(({ action, visits, value }) => {
    const old = before.values.find((each) => each.action === action);
    const parts = [
      (old?.visits ?? null) !== visits &&
        `${figure(visits)} ${now.visits_name} (was ${figure(old?.visits) || "none"})`,
      inFull(old?.value) !== inFull(value) &&
        `${now.value_name} ${inFull(value)} (was ${inFull(old?.value) || "none"})`,
    ].filter(Boolean);
    return parts.length
      ? [
          h(
            "span",
            { style: "display: inline-block; margin-right: 1em" },
            actionChip(action),
            ` ${parts.join(", ")}`,
          ),
        ]
      : [];
  });
  const earlier = before.gave_up ? ["gave up"] : ["played ", actionChip(before.action ?? NIL)];
  const verdict = isSameMove(before, now)
    ? ["It still ", ...plays(now), changes.length ? ". " : ", with the same figures."]
    : ["It now ", ...plays(now), ", where it ", ...earlier, ". "];
  return [h("b", {}, "Reloaded. "), ...verdict, h("br"), ...changes];
}

/**
 * @param {App} app
 * @param {State} state
 * @param {number | null} parting
 * @param {number} clock
 */
function partingCallout(app, state, parting, clock) {
  if (parting === null) return callout("The two have played the same actions so far.");
  if (parting === clock) return callout("The two part here.");
  const jump = button("Go there", () => app.send({ type: "seek", tick: parting }));
  return callout(`The two part at tick ${parting}.`, canSteer(state) && jump);
}

/**
 * @param {App} app
 * @param {State} state
 * @param {Frame} frame
 */
function adviceCallout(app, state, frame) {
  const { adviser, decision, board } = frame;
  if (!adviser) return null;
  const advice = adviser.decision;
  /** @type {Child[]} */
  let words = [
    adviser.problem
      ? ` failed: ${adviser.problem}`
      : board.outcome || (frame.action === null && !frame.thinking)
        ? " has nothing to decide."
        : " is thinking…",
  ];
  if (advice && advice.action !== null) {
    const agreed = advice.gave_up ? "it gives up" : actionChip(advice.action);
    const choice = isSameMove(advice, frame) ? ["agrees: ", agreed] : wouldPlay(advice);
    words = [" ", ...choice, advice.reason && `, ${advice.reason}`];
  }
  const show = () => app.set({ showsAdviser: !state.showsAdviser });
  return callout(
    [h("b", {}, adviser.controller.title), ...words],
    decision && button("Its search", show, { "aria-pressed": String(state.showsAdviser) }),
    canSteer(state) && button("Close", () => app.send({ type: "consult", controller: null })),
  );
}

/**
 * @param {ShownInquiry} luck
 * @param {Frame} frame
 * @returns {Child[]}
 */
function luckWords({ chosen, is_open, problem }, { decision }) {
  if (problem) return [problem];
  const times = (/** @type {number | null | undefined} */ action) =>
    chosen.filter((each) => each === action).length;
  const tally = [...new Set(chosen)]
    .sort((a, b) => times(b) - times(a))
    .flatMap((action) => [
      " ",
      action === null ? "gives up" : actionChip(action),
      ` ${times(action)} `,
    ]);
  const share = times(decision?.gave_up ? null : decision?.action) / chosen.length;
  let verdict = "This is a close call, which luck decides.";
  if (share >= CLEAR_MAJORITY)
    verdict = "This is no accident. If the move is wrong, look for a fault in the agent.";
  if (share <= 1 - CLEAR_MAJORITY) verdict = "It seldom chooses as it did here: that was luck.";
  return [
    h("b", {}, `On ${chosen.length} other seeds:`),
    ...tally,
    is_open ? "…" : h("span", { style: "display: block" }, verdict),
  ];
}

/**
 * @param {ShownInquiry} inquiry
 * @param {Frame} frame
 * @returns {Child[]}
 */
function rescueWords({ rescue, problem }, { branches, branch }) {
  if (problem) return [problem];
  if (!rescue) return ["Searching back from the end for a way out…"];
  const { tick, proved_from: provedFrom } = rescue;
  const whatever = rescue.has_opponent ? ", whatever the other player does" : "";
  const proof =
    provedFrom < branches[branch].ticks
      ? `From tick ${provedFrom} on, every sequence of actions loses${whatever}. `
      : "";
  if (tick === null) {
    const cause = rescue.died ? "" : " The avatar did not die, so only a win would have helped.";
    return [
      h("b", {}, `No way out was found, back to tick ${rescue.searched_from}. `),
      proof,
      cause,
    ];
  }
  const result = rescue.wins ? " wins" : " outlives the loss by 10 ticks";
  const survival = `the same moves get through ${Math.round(100 * rescue.survival)}% of the time.`;
  if (rescue.has_opponent) {
    return [
      h("b", {}, `Tick ${tick} is the last at which an answer to the other player was found: `),
      pathText(rescue.actions),
      `${result} against the moves that the other player made, with NIL after its last. `,
      `A player that reacts may stop it. ${proof}`,
      `Against random moves ${survival}`,
    ];
  }
  const isCertain = provedFrom === tick + 1;
  return [
    h(
      "b",
      {},
      `Tick ${tick} is the last ${isCertain ? "way out" : "at which a way out was found"}: `,
    ),
    pathText(rescue.actions),
    `${result}. `,
    isCertain
      ? "That is certain, with this game's luck: every later sequence was tried. "
      : `The search of later ticks was cut short, so one may have been missed. ${proof}`,
    `On fresh luck ${survival}`,
  ];
}

/**
 * @param {App} app
 * @param {Rescue} rescue
 */
function escapeButton(app, { tick, actions }) {
  if (typeof tick !== "number") return null;
  return button("Play it", () => {
    app.send({ type: "seek", tick });
    app.send({ type: "force", actions });
  });
}
