/** The board, and beside it the rival's when two futures are compared. */

import { actionChip } from "../lib/actions.js";
import { ZOOM_STEP } from "../lib/camera.js";
import { onResize } from "../lib/canvas.js";
import { button, changeDetector, download, fill, find, h } from "../lib/dom.js";
import { pairing, resultOn, scoresOn } from "../lib/seats.js";
import { canSteer, isAdviserShown, spritesOn } from "../selectors.js";
import { BoardView } from "./board.js";
import { shownBoards } from "./layers.js";
import { boardPicture } from "./picture.js";
import { isAvatarWithheld, withoutWithheld } from "./secrets.js";
import { rendererOf } from "./sprites.js";

/** @import { Cell, ShownRun, ShownTick } from "../protocol.js" */
/** @import { App, State } from "../types.js" */

const CAPTION_REM = 2;

/** @param {App} app */
export function mountBoards(app) {
  // The camera may move many times between two animation frames.
  const drawSoon = () => app.set({});
  const views = ["#board", "#rival-board"].map(
    (figure) => new BoardView(find(`${figure} canvas`, HTMLCanvasElement), draw, drawSoon),
  );
  const isNewRun = changeDetector();
  const isNewFrame = changeDetector();
  const previewIsStale = changeDetector();

  function draw() {
    const { state } = app;
    const { run, frame } = state;
    if (!run || !frame) return;
    for (const [index, shown] of shownBoards({ ...state, run, frame }).entries())
      views[index].draw(state, run, shown, { withPointing: index === 0 });
  }

  app.onFrame((state) => {
    const { run, frame, hover, picked } = state;
    if (isNewRun(run))
      rendererOf(run).loading?.then(() => app.set({ imagesLoaded: app.state.imagesLoaded + 1 }));
    if (isNewFrame(frame)) arrange(app, state, run);
    if (frame.rival) chooseLayout(run, state.theme.rem);
    const wanted = picked ?? (hover?.route && frame.playing ? null : hover?.path);
    const advisers = isAdviserShown(state);
    // Each moment has its own futures, and the full evidence has more than the summary.
    const asked = [wanted, advisers, frame.decision?.id, frame.moment, frame.has_full_evidence];
    if (previewIsStale(JSON.stringify(asked)) && wanted)
      app.send({ type: "preview", actions: wanted, advisers });
    draw();
  });
  onResize(views[0].canvas, draw);
  onResize(find("#boards"), drawSoon);
  for (const { viewport } of views) viewport.camera.listen();
  listen(app, views[0]);
  mountTools(app, views);
}

/**
 * The buttons serve both boards.
 * @param {App} app
 * @param {BoardView[]} views
 */
function mountTools(app, views) {
  for (const { viewport } of views) {
    find("#zoom-in").addEventListener("click", () => viewport.zoomBy(ZOOM_STEP));
    find("#zoom-out").addEventListener("click", () => viewport.zoomBy(1 / ZOOM_STEP));
    find("#zoom-fit").addEventListener("click", () => viewport.camera.reset());
  }
  find("#board-menu").addEventListener("click", async ({ target }) => {
    const { run, frame } = app.state;
    const format = target instanceof HTMLElement && target.dataset.format;
    if (!format || !run || !frame) return;
    const picture = await boardPicture({ ...app.state, run, frame }, format);
    download(picture, `${run.scene.name}-tick-${frame.tick}.${format}`);
  });
}

/**
 * @param {App} app
 * @param {BoardView} view
 */
function listen(app, view) {
  /** @param {MouseEvent} event @returns {Cell | null} */
  const cellUnder = (event) => {
    const [column, row] = view.viewport.placeOf(event).map(Math.floor);
    const { width = 0, height = 0 } = app.state.run?.scene ?? {};
    return column >= 0 && row >= 0 && column < width && row < height ? [column, row] : null;
  };
  /** @param {MouseEvent} event */
  const hover = (event) => {
    const cell = cellUnder(event);
    if (String(cell) !== String(app.state.hover?.cell ?? null))
      app.set({ hover: cell && { cell } });
  };
  view.canvas.addEventListener("pointermove", hover);
  view.canvas.addEventListener("wheel", hover, { passive: true });
  view.canvas.addEventListener("pointerleave", () => app.set({ hover: null }));
  view.canvas.addEventListener("click", (event) => {
    if (view.viewport.camera.isDragging) return;
    const cell = cellUnder(event);
    const ids = spritesUnder(app.state, view.viewport.placeOf(event));
    app.set(
      cell && !app.state.picked && !app.state.heldState
        ? { inspected: { ids, cell }, tab: "sprites" }
        : { inspected: null, picked: null, heldState: null },
    );
  });
}

/**
 * Their ids, topmost first.
 * @param {State} state
 * @param {Cell} place
 */
function spritesUnder(state, [column, row]) {
  const { run, frame } = state;
  if (!run || !frame) return [];
  const block = run.scene.block_size;
  const sprites = withoutWithheld(state, [...run.scene.scenery, ...spritesOn(frame.board)]);
  const under = sprites.filter(([, , x, y, details]) => {
    const [width, height] = details?.size ?? [block, block];
    return (
      x <= column * block &&
      column * block < x + width &&
      y <= row * block &&
      row * block < y + height
    );
  });
  const { looks } = rendererOf(run);
  return under.sort((a, b) => looks[b[1]].layer - looks[a[1]].layer).map(([id]) => id);
}

/**
 * @param {App} app
 * @param {State} state
 * @param {ShownRun} run
 */
function arrange(app, state, { scene }) {
  const { frame } = state;
  if (!frame) return;
  const { rival } = frame;
  find("#rival-board").hidden = !rival;
  find("#board canvas").ariaLabel = describe(state, frame, scene.block_size);
  fill(find("#board figcaption"), rival && captionOf(frame));
  if (!rival) return;

  find("#rival-board canvas").ariaLabel = describe(state, rival, scene.block_size);
  const swap = () => app.send({ type: "seek", branch: rival.branch, tick: frame.clock });
  const tools = [
    button("Examine", swap, { title: "Show this one's decisions in the panels" }),
    button("Close", () => app.send({ type: "compare", rival: null })),
  ];
  fill(find("#rival-board figcaption"), captionOf(rival), canSteer(state) && tools);
}

/**
 * Two boards go abreast or one above the other, whichever gives them the larger cells.
 * @param {ShownRun} run
 * @param {number} rem
 */
function chooseLayout({ scene }, rem) {
  const boards = find("#boards");
  /** @type {(columns: number, rows: number) => number} */
  const cellWith = (columns, rows) =>
    Math.min(
      boards.clientWidth / columns / scene.width,
      (boards.clientHeight / rows - CAPTION_REM * rem) / scene.height,
    );
  boards.classList.toggle("abreast", cellWith(2, 1) >= cellWith(1, 2));
}

/** @param {ShownTick} view */
function captionOf({ seats, action, gave_up, board }) {
  const result =
    board.outcome &&
    h(
      "b",
      { class: board.outcome === "win" ? "good" : "bad" },
      `${resultOn(board)} at ${board.tick}`,
    );
  return [
    h("b", {}, pairing(seats)),
    action !== null && (gave_up ? "gives up" : actionChip(action)),
    result,
    h("span", { class: "muted" }, `score ${scoresOn(board)}`),
  ];
}

/**
 * @param {State} state
 * @param {ShownTick} view
 * @param {number} block
 */
function describe(state, { tick, board }, block) {
  const sentences = board.players.map(({ avatar, alive }, seat) => {
    const [column, row] = [avatar[2], avatar[3]].map((pixels) => Math.round(pixels / block));
    const whose = board.players.length > 1 ? `Player ${seat}'s` : "The";
    if (isAvatarWithheld(state, board.players[seat])) return `${whose} avatar is hidden.`;
    return `${whose} avatar ${alive ? "is" : "died"} in column ${column}, row ${row}.`;
  });
  return `The board at tick ${tick}. ${sentences.join(" ")}`;
}
