/** A review: its verdict, the mistakes, the findings and the notes, each with a link to its place. */

import { ACTION_NAMES, actionChip, pathText } from "../lib/actions.js";
import { button, changeDetector, fill, h } from "../lib/dom.js";
import { count, counted } from "../lib/format.js";
import { chancesInView } from "../review/chances.js";
import { routeSample } from "../review/mistake.js";
import {
  followFinding,
  goToReviewed,
  isSameFinding,
  showMistake,
  shownMistake,
  startReview,
} from "../review/reviewing.js";
import { certaintyTag, chanceWords, kindWords } from "../review/words.js";
import { canMove, canSteer } from "../selectors.js";
import { scrollArea } from "./parts.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Finding, Mistake, Review } from "../protocol.js" */
/** @import { App, HeldReview, LoadedState } from "../types.js" */
/** @import { Panel } from "./tabs.js" */

const FEW_DECISIONS = 10;
const CHAMPION = "The moves are judged by the champion, tickscope's strongest agent.";
const AWARENESS = {
  "never-simulated": "did not see it",
  "saw-and-went-on": "saw it, and went on",
  unlucky: "unlucky",
  unknown: "",
};

/**
 * @param {App} app
 * @returns {Panel}
 */
export function reviewPanel(app) {
  const area = scrollArea("Review");
  const [warning, status] = [h("div"), h("div", { class: "status" })];
  const here = h("span", { class: "here" });
  const progress = h("progress", { "aria-label": "Reviewing" });
  const [listChanged, warningChanged, statusChanged, chosenChanged] = [1, 2, 3, 4].map(
    changeDetector,
  );
  let scrolled = 0; // An element forgets this while another panel is open.
  area.addEventListener("scroll", () => {
    scrolled = area.scrollTop;
  });

  return {
    element: h("div", { class: "panel review" }, warning, area, status),
    show(state) {
      const { review, frame, followed } = state;
      if (!review) return;
      const { content, is_under_way, place_in_queue } = review;
      const chosen = shownMistake(state);
      const isOver = Boolean(frame.branches[review.branch].outcome);
      if (!area.scrollTop && scrolled) area.scrollTop = scrolled;
      if (warningChanged(String(review.outdated), is_under_way, state.run))
        fill(warning, outdatedWarning(app, state, review));
      if (listChanged(content, is_under_way, chosen, followed, state.run))
        fill(area, sections(app, state, review));
      if (chosenChanged(chosen?.tick))
        area.querySelector(".mistake[aria-current]")?.scrollIntoView({ block: "nearest" });
      if (statusChanged(is_under_way || content, place_in_queue, isOver, state.run))
        fill(
          status,
          is_under_way ? underWay(app, review, progress) : covered(app, review, isOver, here),
        );
      progress.value = content.progress ?? 0;
      const chance = chancesInView(state).find(({ tick }) => tick === frame.tick);
      fill(here, chance && [`Tick ${chance.tick}: ${chanceWords(chance)} `, certaintyTag(chance)]);
    },
    rowsToSave: ({ review }) => (review ? rowsOf(review.content) : []),
  };
}

/**
 * @param {App} app
 * @param {LoadedState} state
 * @param {HeldReview} review
 */
function outdatedWarning(app, state, { outdated, is_under_way }) {
  if (!outdated.length) return null;
  return h(
    "div",
    { class: "callout warn" },
    h("p", {}, h("b", {}, "This review is not up to date. "), outdated.join(" ")),
    canSteer(state) &&
      button(is_under_way ? "Start again" : "Review again", () => startReview(app)),
  );
}

/**
 * @param {App} app
 * @param {HeldReview} review
 * @param {HTMLElement} progress
 */
function underWay(app, { place_in_queue: place }, progress) {
  const waiting = `Waiting for other reviews on this server. This is number ${place} in the queue.`;
  return [
    h("span", { role: "status" }, place ? waiting : "Reviewing…"),
    !place && progress,
    canSteer(app.state) && button("Cancel", () => app.send({ type: "cancel_review" })),
  ];
}

/**
 * @param {App} app
 * @param {HeldReview} review
 * @param {boolean} isOver
 * @param {HTMLElement} here
 */
function covered(app, { content, is_from_file }, isOver, here) {
  const playOn = () => {
    goToReviewed(app, content.ticks - 1);
    app.send({ type: "play", hurry: true });
    app.set({ awaitsReview: true });
  };
  const ticks = counted(content.ticks, "tick");
  const isOffered = canSteer(app.state);
  return [
    h(
      "span",
      {},
      is_from_file ? `A review of ${ticks}, as its file has it.` : `Reviewed ${ticks}.`,
    ),
    isOffered && is_from_file && button("Review afresh", () => startReview(app)),
    isOffered && !is_from_file && !isOver && button("Play on, then review", playOn),
    here,
  ];
}

/**
 * @param {App} app
 * @param {LoadedState} state
 * @param {HeldReview} review
 */
function sections(app, state, { content, branch, is_under_way }) {
  const { verdict, mistakes, findings, notes, remarks = [] } = content;
  const isSeveral = new Set(findings.map(({ agent }) => agent)).size > 1;
  const noteItems = notes.map(({ tick, text }) =>
    item(
      "note",
      false,
      header(
        text,
        link(app, `Tick ${tick}`, () => goToReviewed(app, tick)),
      ),
    ),
  );
  const remarkItems = remarks.map((remark) => h("li", { class: "muted" }, remark));
  const search = section(
    "What is wrong with the search",
    findings.map((finding) => findingItem(app, state, finding, isSeveral)),
    noFindings(content, is_under_way),
  );
  const isWon = state.frame?.branches[branch].outcome === "win";
  const play = section(
    isWon ? "Where it could have played better" : "Where it went wrong",
    mistakes.map((mistake, index) => mistakeItem(app, state, mistake, index + 1)),
    noMistakes(content, is_under_way),
  );
  play.append(h("p", { class: "muted" }, CHAMPION));
  return [
    verdict && h("p", { class: "verdict" }, verdict),
    // A fault in the code explains the mistakes, and must not lie out of sight below them.
    ...(findings.length ? [search, play] : [play, search]),
    notes.length > 0 && section("Notes", noteItems),
    remarks.length > 0 && section("Remarks", remarkItems),
  ];
}

/**
 * @param {Review} review
 * @param {boolean} isUnderWay
 */
function noFindings({ examined = 0 }, isUnderWay) {
  if (isUnderWay) return "Nothing so far.";
  if (!examined) return "No decision could be made again, so the search was not checked.";
  if (examined < FEW_DECISIONS)
    return "No fault was found, but so few decisions may not show one. Review a longer game.";
  return "No fault was found. The agent made some decisions again, and its search was checked.";
}

/**
 * @param {Review} review
 * @param {boolean} isUnderWay
 */
function noMistakes({ chances }, isUnderWay) {
  if (isUnderWay) return "Nothing so far.";
  if (!chances.length) return "No position was judged.";
  const unknown = chances.filter(({ chance }) => chance === null).length;
  const judged = `The champion judged ${counted(chances.length, "position")}`;
  if (unknown === chances.length) return `${judged}, and cannot tell if any of them can be won.`;
  const doubt = unknown ? ` It cannot tell in ${count(unknown)} of them.` : "";
  return `${judged}, and found no move that threw much away.${doubt}`;
}

/**
 * @param {App} app
 * @param {LoadedState} state
 * @param {Mistake} mistake
 * @param {number} rank
 */
function mistakeItem(app, state, mistake, rank) {
  const { tick, text, awareness = "unknown", awareness_text } = mistake;
  const seen = AWARENESS[awareness] && h("span", { class: "tag bad" }, AWARENESS[awareness]);
  return item(
    "mistake",
    mistake === shownMistake(state),
    header(
      [h("span", { class: "rank" }, rank), " ", h("b", {}, `Tick ${tick} `), seen],
      link(app, "Show on the board", () => showMistake(app, mistake)),
    ),
    h("div", { class: "moves" }, move(mistake, "played"), move(mistake, "better")),
    h("p", {}, text),
    awareness_text && h("p", { class: "muted" }, awareness_text),
  );
}

/**
 * @param {Mistake} mistake
 * @param {"played" | "better"} which
 */
function move(mistake, which) {
  const line = mistake[which];
  const words = [
    routeSample(which),
    ` ${which} `,
    actionChip(line.action),
    ` ${chanceWords(line, mistake.measure)} `,
  ];
  return h("span", {}, words, certaintyTag(line));
}

/**
 * @param {App} app
 * @param {LoadedState} state
 * @param {Finding} finding
 * @param {boolean} namesAgent
 */
function findingItem(app, state, finding, namesAgent) {
  const { kind, text, cause, tick, preparing, step = null, path = [], agent } = finding;
  const place = [
    preparing ? `Show before tick ${tick}` : `Show tick ${tick}`,
    step !== null && `, step ${count(step)}`,
    path.length > 0 && ", ",
    path.length > 0 && pathText(path),
  ];
  return item(
    "fault",
    isSameFinding(finding, state.followed),
    header(
      [h("b", {}, kindWords(kind)), namesAgent && ` in ${agent}`],
      link(app, place, () => followFinding(app, finding)),
    ),
    h("p", {}, text),
    cause && h("p", { class: "muted" }, h("b", {}, "Usual cause. "), cause),
  );
}

/**
 * @param {string} title
 * @param {HTMLElement[]} items
 * @param {string} [otherwise]
 */
function section(title, items, otherwise) {
  const body = items.length ? h("ol", {}, items) : h("p", { class: "muted" }, otherwise);
  return h("section", {}, h("h3", {}, title), body);
}

/**
 * @param {string} kind
 * @param {boolean} isCurrent
 * @param {...Child} parts
 */
function item(kind, isCurrent, ...parts) {
  return h("li", { class: kind, "aria-current": isCurrent && "true" }, ...parts);
}

/**
 * @param {Child | Child[]} title
 * @param {HTMLElement} link
 */
function header(title, link) {
  return h("div", { class: "head" }, h("span", {}, title), link);
}

/**
 * A watcher goes only where the run's owner does.
 * @param {App} app
 * @param {Child | Child[]} label
 * @param {() => void} follow
 */
function link(app, label, follow) {
  return button(label, follow, { class: "link", disabled: !canMove(app.state) });
}

/** @param {Review} review */
function rowsOf({ findings, mistakes, notes, chances }) {
  return [
    ...findings.map(({ kind, tick, step = null, text }) => ({
      part: "finding",
      kind,
      tick,
      step,
      text,
    })),
    ...mistakes.map(({ tick, text, awareness = "unknown", played, better }) => ({
      part: "mistake",
      kind: awareness,
      tick,
      text,
      played: ACTION_NAMES[played.action],
      better: ACTION_NAMES[better.action],
    })),
    ...notes.map((note) => ({ part: "note", ...note })),
    ...chances.map((chance) => ({ part: "chance", is_proved: false, ...chance })),
  ];
}
