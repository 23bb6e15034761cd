/** What a board shows, as layers from back to front. The page and the saved pictures draw the same. */

import { drawMoves, drawRoutes } from "../review/mistake.js";
import { shownMistake } from "../review/reviewing.js";
import { illustratedSearch, plannedRoute, shownEvidence } from "../selectors.js";
import { shownFuture } from "./futures.js";
import { CORNER_RADIUS } from "./overlays.js";
import { routeWalked } from "./route-walked.js";
import { isAvatarWithheld } from "./secrets.js";
import { rendererOf } from "./sprites.js";
import { isShown, MARKS, shownMarks } from "./toggles.js";

/** @import { Board, Cell, Evidence, Mistake, ShownPlayer, ShownSeat, ShownTick, TimelineEntry } from "../protocol.js" */
/** @import { LoadedState, State } from "../types.js" */
/** @import { Overlays } from "./overlays.js" */
/** @import { RouteWalked } from "./route-walked.js" */
/** @import { Level } from "./sprites.js" */
/**
 * @typedef {object} ShownBoard
 * @property {Board} board
 * @property {Evidence | null} evidence
 * @property {ShownSeat[]} [seats]
 * @property {RouteWalked} [walked] After the first tick, while its overlay is on.
 * @property {{board: Board, route: Cell[]}} [future] It is drawn in place of the board and its evidence.
 * @property {Mistake} [mistake]
 */
/** @typedef {{name: string, paint: (overlays: Overlays) => void}} Layer */

/**
 * The board in view, and the rival's if there is one.
 * @param {LoadedState} state
 * @returns {ShownBoard[]}
 */
export function shownBoards(state) {
  const { run, frame } = state;
  /** @type {(view: ShownTick, timeline: TimelineEntry[]) => ShownBoard} */
  const boardOf = ({ board, evidence, seats, tick }, timeline) => ({
    board,
    evidence,
    seats,
    walked:
      tick > 0 && isShown(state, null, "route")
        ? routeWalked(timeline, tick, cellOf(board, run))
        : undefined,
  });
  const mistake = shownMistake(state);
  const main = {
    ...boardOf(frame, state.timeline),
    evidence: mistake ? null : shownEvidence(state),
    future: shownFuture(state),
    mistake,
  };
  const boards = frame.rival ? [main, boardOf(frame.rival, state.rivalTimeline)] : [main];
  return boards.map((shown) =>
    isAvatarWithheld(state, shown.board) ? withoutRoutes(shown) : shown,
  );
}

/** They would show where the avatar is. @type {(shown: ShownBoard) => ShownBoard} */
function withoutRoutes({ board, seats, future }) {
  return { board, seats, evidence: null, future: future && { ...future, route: [] } };
}

/** The evidence that goes over a board's sprites. @param {ShownBoard} shown */
export function drawnEvidence({ evidence, future }) {
  return future ? null : evidence;
}

/**
 * All but the sprites, which change less often and cost the most.
 * @param {State} state
 * @param {Level} run
 * @param {ShownBoard} shown
 * @param {HTMLCanvasElement[]} pictures The agent's own.
 * @returns {Layer[]}
 */
export function layersOver(state, run, shown, pictures) {
  const { walked, future, mistake } = shown;
  const { width, height } = run.scene;
  const evidence = drawnEvidence(shown);
  /** @param {string} overlay */
  const shows = (overlay) => isShown(state, evidence, overlay);
  const heat = shows("heat") ? (evidence?.heat ?? []) : [];
  const search = shows("search") ? illustratedSearch(evidence, state.tab) : undefined;
  const plans = shows("plan") ? plansOn(state, run, shown) : [];
  const board = future?.board ?? shown.board;
  const marks = shownMarks(state, evidence);

  /** @type {Layer[]} */
  const layers = [];
  /** @type {(name: string, paint: Layer["paint"]) => void} */
  const add = (name, paint) => {
    layers.push({ name, paint });
  };
  if (search?.kind === "open_list" && rendererOf(run).usesPictures(state))
    add("dimming", (on) => on.dim(width, height));
  if (shows("grid")) add("grid", (on) => on.grid(width, height));
  if (heat.length) add("heat", (on) => on.heat(heat));
  for (const each of marks) add(`${MARKS}${each.title}`, (on) => on.marks(each));
  if (search?.kind === "open_list") add("search", (on) => on.openList(search));
  if (search?.kind === "population") add("search", (on) => on.population(search));
  if (walked) add("route", (on) => on.routeWalked(walked));
  for (const plan of plans) {
    if (board.players.length > 1) add(`plan ${plan.seat}`, (on) => on.plan(plan));
    else add("plan", (on) => on.route(plan.route, on.theme.accent));
  }
  if (heat.some(([, , , deaths]) => deaths)) add("deaths", (on) => on.deaths(heat));
  if (future) add("future", (on) => on.route(future.route, on.theme.ink, { dashed: true }));
  else if (mistake) add("mistake", (on) => drawRoutes(on, mistake));
  for (const picture of pictures)
    add("agent's picture", ({ context, cell }) =>
      context.drawImage(picture, 0, 0, width * cell, height * cell),
    );
  add("avatar", (on) => paintAvatars(on, state, run, board));
  if (mistake) add("moves", (on) => drawMoves(on, mistake));
  // The figure under the avatar is the one that a learning search has just changed.
  for (const each of marks.filter(({ labels }) => labels.length))
    add(`labels ${each.title}`, (on) => on.labels(each));
  return layers;
}

/**
 * The plan of the seat in view is that of the search in view.
 * @param {State} state
 * @param {Level} run
 * @param {ShownBoard} shown
 */
export function plansOn(state, run, { board, evidence, seats, future, mistake }) {
  if (future || mistake) return [];
  const plans = board.players.map((player, seat) => ({
    seat,
    start: cellOf(player, run),
    route: seat === board.seat ? plannedRoute(evidence, state.tab) : (seats?.[seat].plan ?? []),
  }));
  return plans.filter(
    ({ seat, route }) => route.length && !isAvatarWithheld(state, board.players[seat]),
  );
}

/**
 * Over the overlays, so that none hides it. A dead one stays where it died, crossed out.
 * @param {Overlays} overlays
 * @param {State} state
 * @param {Level} run
 * @param {Board} board
 */
function paintAvatars(overlays, state, run, { players }) {
  const shown = [...players.entries()].filter(([, player]) => !isAvatarWithheld(state, player));
  for (const [, player] of shown) {
    const place = cellOf(player, run);
    paintAvatarAt(overlays, state, run, player, place, player.alive ? 1 : 0.45);
    if (!player.alive && player.outcome !== "win") overlays.cross(place, 0.3);
  }
  if (players.length > 1)
    for (const [seat, player] of shown) overlays.badge(seat, cellOf(player, run));
}

/**
 * @param {Overlays} overlays
 * @param {State} state
 * @param {Level} run
 * @param {ShownPlayer} player
 * @param {Cell} place
 * @param {number} alpha
 */
export function paintAvatarAt(overlays, state, run, { avatar }, [column, row], alpha) {
  const { context, pixelRatio } = overlays;
  const renderer = rendererOf(run);
  const cell = overlays.cell * pixelRatio;
  const box = {
    ...renderer.boxOf(avatar, cell),
    x: Math.round(column * cell),
    y: Math.round(row * cell),
  };
  context.save();
  context.scale(1 / pixelRatio, 1 / pixelRatio);
  context.globalAlpha = alpha;
  renderer.draw(context, avatar[1], box, state);
  context.restore();
}

/**
 * All but the avatars, which have a layer of their own.
 * @param {Overlays} overlays
 * @param {State} state
 * @param {Level} run
 * @param {Board} board
 * @param {number[]} [view] Only what is between these cells is drawn: left, top, right and bottom.
 */
export function paintSprites({ context, cell, pixelRatio }, state, run, board, view) {
  const { width, height } = run.scene;
  const others = board.sprites.filter(([id]) =>
    board.players.every(({ avatar }) => id !== avatar[0]),
  );
  const pixels = Math.round(cell * pixelRatio * 1000) / 1000;
  context.save();
  context.beginPath();
  context.roundRect(0, 0, width * cell, height * cell, CORNER_RADIUS);
  context.clip();
  context.scale(1 / pixelRatio, 1 / pixelRatio);
  rendererOf(run).drawBoard(context, others, pixels, state, view);
  context.restore();
}

/**
 * Where a player's avatar is. A board stands for the player in view.
 * @param {ShownPlayer} player
 * @param {Level} run
 * @returns {Cell}
 */
export function cellOf({ avatar: [, , x, y] }, { scene }) {
  return [x / scene.block_size, y / scene.block_size];
}
