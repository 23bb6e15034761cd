/** One run in the list. Naming it and confirming its deletion happen in its row. */

import { button, fill, h } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { resultOf, scoreLine } from "../lib/seats.js";

/** @import { RunListing, RunSummary } from "../protocol.js" */
/** @typedef {{open: () => void, rename: (name: string) => void, remove: () => void}} RunActions */

const MAX_NAME = 100; // As in app/runs/routes.py.
const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {RunListing} run
 * @param {boolean} isOpen
 * @param {RunActions} actions
 */
export function runRow(run, isOpen, actions) {
  const row = h("li", { class: "run", "aria-current": String(isOpen) });
  const title = run.name || setupOf(run.summary);

  function showRun() {
    fill(
      row,
      button(describe(run, title), actions.open, { class: "open quiet" }),
      button(run.name ? "Rename" : "Name", askForName, { class: "small quiet" }),
      button("Delete", askBeforeDeleting, { class: "small quiet" }),
    );
  }

  function askForName() {
    const input = h("input", { value: run.name, maxlength: MAX_NAME, "aria-label": "Name" });
    input.placeholder = title;
    const onsubmit = (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      actions.rename(input.value);
    };
    const keep = h("button", { class: "small primary" }, "Keep the name");
    fill(row, h("form", { onsubmit }, input, keep, button("Cancel", showRun)));
    input.select();
    input.focus();
  }

  function askBeforeDeleting() {
    const cancel = button("Cancel", showRun);
    const question = h("span", {}, "Delete ", h("b", {}, title), "?");
    const confirm = button("Delete for good", actions.remove, { class: "small bad" });
    fill(row, h("form", {}, question, confirm, cancel));
    cancel.focus();
  }

  showRun();
  return row;
}

/** @param {RunSummary} summary */
function setupOf({ game, level, seed }) {
  return [game, level !== null && `level ${level}`, `seed ${seed}`].filter(Boolean).join(" · ");
}

/**
 * @param {RunListing} run
 * @param {string} title
 */
function describe({ name, guest, used, bytes, summary }, title) {
  const { agents, ticks, outcome, score, branches, bookmarks, forced_moves } = summary;
  const seats = summary.seats ?? [{ agents, outcome, score }]; // Older summaries have none.
  const nobody = agents.length ? "You" : "No agent";
  const outcomes = seats.map((seat) => seat.outcome);
  const tags = [
    guest && `guest ${guest}`,
    branches > 1 && `${branches} branches`,
    bookmarks > 0 && counted(bookmarks, "bookmark"),
    forced_moves > 0 && counted(forced_moves, "forced move"),
  ];
  const story = [
    name && setupOf(summary),
    seats.map((seat) => seat.agents.join(", then ") || nobody).join(" v "),
    outcome
      ? `${resultOf(summary, outcomes)} after ${counted(ticks, "tick")}`
      : `played to tick ${Math.max(0, ticks - 1)}`,
    `score ${scoreLine(seats.map((seat) => seat.score))}`,
  ];
  return [
    h(
      "span",
      { class: "title" },
      h("b", {}, title),
      tags.map((tag) => tag && h("span", { class: "tag" }, tag)),
    ),
    h("span", { class: "muted number" }, WHEN.format(used * 1000)),
    h("span", { class: "muted" }, story.filter(Boolean).join(" · ")),
    h("span", { class: "muted number" }, sizeOf(bytes)),
  ];
}

/** @param {number} bytes */
function sizeOf(bytes) {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
