/** Which of a preview's futures the board shows. */

import { isSamePath } from "../lib/actions.js";
import { modelOf, nodeAt } from "../panels/tree/model.js";
import { illustratedSearch, shownEvidence, shownHeldState } from "../selectors.js";

/** @import { Action, Preview } from "../protocol.js" */
/** @import { State } from "../types.js" */

/**
 * What the board shows in place of the tick in view, if anything.
 * @param {State} state
 */
export function shownFuture(state) {
  const held = shownHeldState(state);
  return held ? { board: held.board, route: [] } : futureAfter(state, state.picked);
}

/**
 * Undefined until the path's preview has come.
 * @param {State} state
 * @param {Action[] | null | undefined} path
 */
export function futureAfter(state, path) {
  const { preview } = state;
  if (!preview || !isSamePath(preview.actions, path)) return undefined;
  return preview.futures[futureIndex(state, preview)];
}

/**
 * The one that the user paged to. Until then the first, or for a marked path one that was lost.
 * @param {State} state
 * @param {Preview} preview
 */
export function futureIndex(state, preview) {
  if (state.paged?.preview === preview) return state.paged.index;
  const lost = preview.futures.findIndex(({ board }) => board.outcome === "loss");
  return lost >= 0 && isMarked(state, preview.actions) ? lost : 0;
}

/**
 * Whether the page puts a cross on a path: among the decision's figures, or in the search in view.
 * @param {State} state
 * @param {Action[]} path
 */
function isMarked(state, path) {
  const evidence = shownEvidence(state);
  const value = evidence?.choice?.values.find(({ action }) => isSamePath([action], path));
  if (value?.marked) return true;
  const search = illustratedSearch(evidence, state.tab);
  switch (search?.kind) {
    case "tree":
      return Boolean(nodeAt(modelOf(search), path)?.marked);
    case "open_list":
      return search.entries.some(
        (entry) => ["unsafe", "lost"].includes(entry.status) && isSamePath(entry.path, path),
      );
    case "population":
      return search.individuals.some(({ refused, genes }) => refused && isSamePath(genes, path));
    default:
      return false;
  }
}
