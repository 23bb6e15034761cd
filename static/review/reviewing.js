/** Starting a review, and following its links. */

import { inTurn } from "../controls/turns.js";
import { canSteer } from "../selectors.js";

/** @import { Finding, Mistake } from "../protocol.js" */
/** @import { App, State } from "../types.js" */

export const REVIEW_TAB = "review";

/**
 * Show the review of the branch in view, and start one unless there is one that still holds.
 * @param {App} app
 */
export function openReview(app) {
  const { review } = app.state;
  const isWanted = !review || (review.outdated.length > 0 && !review.is_under_way);
  if (isWanted && canSteer(app.state)) startReview(app);
  else if (review) backToReview(app);
}

/** @param {App} app */
export function startReview(app) {
  app.send({ type: "review" });
  app.set({ tab: REVIEW_TAB, followed: null });
}

/** @param {App} app */
export function backToReview(app) {
  app.set({ tab: REVIEW_TAB, picked: null, hover: null });
}

/**
 * To a tick of the moves that were judged, which may be on another branch.
 * @param {App} app
 * @param {number} tick
 */
export function goToReviewed(app, tick, preparing = false) {
  app.send({ type: "seek", tick, preparing, branch: app.state.review?.branch });
}

/**
 * @param {App} app
 * @param {Mistake} mistake
 */
export function showMistake(app, { tick }) {
  goToReviewed(app, tick);
  app.set({ tab: REVIEW_TAB, picked: null, heldState: null, takenOver: false, followed: null });
}

/**
 * @param {App} app
 * @param {Mistake} mistake
 */
export function playBetter(app, { tick, better }) {
  goToReviewed(app, tick);
  app.send({ type: "force", actions: [better.action] });
}

/**
 * @param {App} app
 * @param {Finding} finding
 */
export function followFinding(app, finding) {
  const { tick, preparing, step = null, view = "", path = [] } = finding;
  goToReviewed(app, tick, preparing);
  if (path.length) app.send({ type: "unfold", path });
  if (step !== null) app.send({ type: "inside", step });
  app.set({ tab: view, followed: finding, showsAdviser: false, picked: null, hover: null });
  // Arriving at another tick drops whatever is picked.
  if (path.length) inTurn(app, () => app.set({ picked: path }));
}

/**
 * Those that were made on the branch in view, the worst first.
 * @param {State} state
 */
export function mistakesInView({ review }) {
  return review?.content.mistakes.filter(({ tick }) => tick < review.shared_ticks) ?? [];
}

/**
 * The one that the board shows: that of the tick in view, while the Review panel is open.
 * @param {State} state
 */
export function shownMistake(state) {
  const { frame, tab, picked, heldState, takenOver } = state;
  if (!frame || tab !== REVIEW_TAB || picked || heldState || takenOver) return undefined;
  if (frame.playing || frame.preparing || frame.wanted_moment) return undefined;
  return mistakesInView(state).find(({ tick }) => tick === frame.tick);
}

/**
 * The finding whose link led to the decision in view.
 * @param {State} state
 */
export function findingInView({ followed, review, frame, tab }) {
  if (!followed || !review || tab === REVIEW_TAB || frame?.playing) return undefined;
  if (frame?.tick !== followed.tick || frame.branch !== review.branch) return undefined;
  const stillHolds = review.content.findings.some((each) => isSameFinding(each, followed));
  return stillHolds ? followed : undefined;
}

/**
 * Its figures change while a review is under way.
 * @param {Finding} first
 * @param {Finding | null} second
 */
export function isSameFinding(first, second) {
  return first.kind === second?.kind && first.agent === second.agent;
}
