/** What each message from the server does to the state. */

import { attempt } from "./lib/requests.js";
import { REVIEW_TAB } from "./review/reviewing.js";

/** @import { Frame, Message, Refusal, TimelineEntry, TimelineUpdate } from "./protocol.js" */
/** @import { App, Notice, State } from "./types.js" */

const NOTHING_POINTED_AT = { hover: null, picked: null, preview: null };

/**
 * @param {State} state
 * @param {Message} message
 * @returns {Partial<State>}
 */
export function changesFor(state, message) {
  switch (message.type) {
    case "agents":
      return { agents: message.agents, problems: message.problems };
    case "run":
      return {
        ...NOTHING_POINTED_AT,
        run: message,
        missing: null,
        frame: null,
        whole: null,
        timeline: [],
        rivalTimeline: [],
        inspected: null,
        variables: null,
        heldState: null,
        review: null,
        followed: null,
        awaitsReview: state.awaitsReview && !state.run,
        notices: isFirstRun(state) ? state.notices : state.notices.filter(outlastsRun),
      };
    case "lesson":
      return { watchedPlace: message.place };
    case "gone":
      return { ...NOTHING_POINTED_AT, run: null, frame: null, whole: null, missing: "gone" };
    case "frame":
      return frameChanges(state, message);
    case "preview":
      return message.tick === state.frame?.tick ? { preview: message } : {};
    case "variables":
      return { variables: message };
    case "refusal":
      return withNotice(state, noticeOf(message));
    default:
      return {};
  }
}

/** @param {Notice} notice */
function outlastsRun({ id }) {
  return id !== "refusal" && id !== "link";
}

/** A refusal from before the first run is about the address, and stays. @param {State} state */
function isFirstRun({ run, missing }) {
  return run === null && missing !== "gone";
}

/**
 * @param {State} state
 * @param {Frame} frame
 * @returns {Partial<State>}
 */
function frameChanges(state, frame) {
  const before = state.frame;
  const isSameDecision = before?.decision?.id === frame.decision?.id;
  const isSamePlace =
    isSameDecision &&
    before?.tick === frame.tick &&
    before.branch === frame.branch &&
    before.board.seat === frame.board.seat;
  const kept = isSameDecision ? state.whole : null;
  const content = frame.review?.content ?? state.review?.content;
  const isReviewResumed = !before && !state.tab && frame.review?.is_under_way; // After a reload.
  return {
    ...(isReviewResumed ? { tab: REVIEW_TAB } : {}),
    ...(isSamePlace ? {} : { ...NOTHING_POINTED_AT, heldState: null }),
    frame,
    whole: frame.moment ? (frame.whole ?? kept) : frame.evidence,
    timeline: updated(state.timeline, frame.timeline),
    rivalTimeline: updated(state.rivalTimeline, frame.rival_timeline),
    review: frame.review && content ? { ...frame.review, content } : null,
    showsAdviser: state.showsAdviser && frame.adviser !== null,
  };
}

/**
 * @param {TimelineEntry[]} timeline
 * @param {TimelineUpdate | null} [update]
 */
function updated(timeline, update) {
  const { kept = timeline.length, entries = [] } = update ?? {};
  if (kept === timeline.length && entries.length === 0) return timeline;
  return [...timeline.slice(0, kept), ...entries];
}

/**
 * @param {App} app
 * @param {() => Promise<unknown>} job
 */
export function withRefusalShown(app, job) {
  return attempt(job, (refusal) => app.set(withNotice(app.state, noticeOf(refusal))));
}

/**
 * @param {Omit<Refusal, "type">} refusal
 * @returns {Notice}
 */
function noticeOf({ message, diagnostics = [] }) {
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  const lines = errors.map(
    ({ file, line, message }) => `${file}${line ? `:${line}` : ""}: ${message}`,
  );
  return { id: "refusal", text: message, detail: lines.join("\n"), fault: true };
}

/**
 * A notice replaces the earlier one with its id.
 * @param {State} state
 * @param {Notice} notice
 */
export function withNotice(state, notice) {
  return { notices: [...withoutNotice(state, notice.id).notices, notice] };
}

/**
 * @param {State} state
 * @param {string} id
 */
export function withoutNotice(state, id) {
  return { notices: state.notices.filter((notice) => notice.id !== id) };
}
