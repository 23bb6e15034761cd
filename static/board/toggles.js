/** The overlays that can be switched on and off, and the signs that each puts on the board. */

import { figure } from "../lib/format.js";
import { justTaken } from "../lib/open-list.js";
import { illustratedSearch, plannedRoute } from "../selectors.js";
import { rendererOf } from "./sprites.js";

/** @import { Evidence, Figure, ShownMarks, ShownSeat } from "../protocol.js" */
/** @import { State } from "../types.js" */
/** @import { RouteWalked } from "./route-walked.js" */
/** @import { Level } from "./sprites.js" */

// With a title after it, each is the name of one of an agent's own overlays.
export const PICTURE = "picture ";
export const MARKS = "marks ";

/** What each overlay may draw: its words for that, and a character that looks like it. @type {Record<string, Record<string, string[]>>} */
export const SIGNS = {
  heat: { looked: ["where it looked"], died: ["died", "✕"] },
  plan: { plan: ["plan"] },
  search: {
    open: ["open", "□"],
    calls: ["on the stack", "□"],
    fresh: ["new", "⊡"],
    closed: ["closed", "■"],
    taken: ["just taken", "▣"],
    halved: ["halved", "⬚"],
    dropped: ["dropped", "✕"],
    target: ["target", "◯"],
    routes: ["each plan's route"],
  },
  route: { walked: ["route walked"], again: ["more than once", "━"], jumped: ["jump", "┄"] },
};

/**
 * Heat would only hide the cells of an open list, so there it starts switched off. So do tables by cell,
 * and elsewhere all but the first, since a cell has room for one figure.
 * @param {State} state
 * @param {Evidence | null} evidence
 * @param {string} overlay
 */
export function isShown(state, evidence, overlay) {
  const isOpenList = illustratedSearch(evidence, state.tab)?.kind === "open_list";
  const tables = evidence?.marks.filter(({ scale }) => scale) ?? [];
  const table = tables.findIndex(({ title }) => overlay === `${MARKS}${title}`);
  const startsOff =
    ["grid", "route"].includes(overlay) ||
    table > 0 ||
    (isOpenList && (overlay === "heat" || table === 0));
  return state.overlays[overlay] ?? !startsOff;
}

/**
 * @param {State} state
 * @param {Evidence | null} evidence
 */
export function shownMarks(state, evidence) {
  return evidence?.marks.filter(({ title }) => isShown(state, evidence, `${MARKS}${title}`)) ?? [];
}

/**
 * @param {State} state
 * @param {Evidence | null} evidence
 */
export function shownPictures(state, evidence) {
  const pictures = evidence?.pictures ?? [];
  return pictures.filter(({ title }) => isShown(state, evidence, `${PICTURE}${title}`));
}

/**
 * Those of SIGNS that a board has.
 * @param {{evidence: Evidence | null, walked?: RouteWalked, seats?: ShownSeat[]}} board
 * @param {string} tab
 */
export function signsIn({ evidence, walked, seats }, tab) {
  const search = illustratedSearch(evidence, tab);
  const list = search?.kind === "open_list" ? search : null;
  const drawn = {
    looked: evidence?.heat.length,
    died: evidence?.heat.some(([, , , deaths]) => deaths),
    plan: plannedRoute(evidence, tab).length || seats?.some(({ plan }) => plan.length),
    open: list?.order !== "calls" && list?.totals.open,
    calls: list?.order === "calls" && list.totals.open,
    fresh: list?.entries.some(({ status, fresh }) => status === "open" && fresh),
    taken: list && justTaken(list)?.cell,
    closed: list?.closed.length,
    halved: list?.totals.halved,
    dropped: list?.totals.unsafe || list?.totals.lost,
    target: list?.target,
    routes: search?.kind === "population",
    walked,
    again: walked?.again.length,
    jumped: walked?.jumps.length,
  };
  return Object.entries(drawn).flatMap(([sign, isDrawn]) => (isDrawn ? [sign] : []));
}

/**
 * The name and the label of each.
 * @param {Level} run
 * @param {Evidence | null} evidence
 * @param {Set<string>} signs With the names of the agents' pictures.
 */
export function togglesFor(run, evidence, signs) {
  const toggles = Object.entries(SIGNS).flatMap(([overlay, labels]) => {
    const present = Object.entries(labels).filter(([sign]) => signs.has(sign));
    return present.length
      ? [[overlay, present.map(([, label]) => label.join(" ")).join(", ")]]
      : [];
  });
  for (const marks of evidence?.marks ?? [])
    toggles.push([`${MARKS}${marks.title}`, marksLabel(marks)]);
  for (const sign of signs)
    if (sign.startsWith(PICTURE)) toggles.push([sign, sign.slice(PICTURE.length)]);
  toggles.push(["grid", "grid"]);
  if (rendererOf(run).loading) toggles.push(["pictures", "the game's pictures"]);
  return toggles;
}

/** @param {ShownMarks} marks */
export function marksLabel({ title, scale }) {
  return scale ? `${title}: ${scaleText(scale)}` : title;
}

/** @param {[Figure, Figure]} scale */
function scaleText([low, high]) {
  return low === high ? figure(low) : `${figure(low)} ░ to ${figure(high)} █`;
}
