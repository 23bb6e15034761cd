/** The board, and beside it the rival's when two futures are compared. */

import { actionChip } from "../lib/actions.js";
import { onResize } from "../lib/canvas.js";
import { button, changeDetector, fill, find, h } from "../lib/dom.js";
import { endingOf } from "../lib/format.js";
import { shownMistake } from "../review/reviewing.js";
import { canSteer, isAdviserShown, shownEvidence } from "../selectors.js";
import { BoardView } from "./board.js";
import { rendererOf } from "./sprites.js";

/** @import { Cell, ShownRun, ShownTick } from "../protocol.js" */
/** @import { App, State } from "../types.js" */

/** @param {App} app */
export function mountBoards(app) {
  const main = new BoardView(find("#board canvas", HTMLCanvasElement), draw);
  const rival = new BoardView(find("#rival-board canvas", HTMLCanvasElement), draw);
  const isNewRun = changeDetector();
  const isNewFrame = changeDetector();
  const previewIsStale = changeDetector();

  function draw() {
    const { state } = app;
    const { run, frame } = state;
    if (!run || !frame) return;
    const evidence = shownMistake(state) ? null : shownEvidence(state);
    main.draw(state, run, { board: frame.board, evidence, isMain: true });
    if (frame.rival)
      rival.draw(state, run, {
        board: frame.rival.board,
        evidence: frame.rival.evidence,
        isMain: false,
      });
  }

  app.onFrame((state) => {
    const { run, frame, hover, picked } = state;
    if (isNewRun(run))
      rendererOf(run).loading?.then(() => app.set({ imagesLoaded: app.state.imagesLoaded + 1 }));
    if (isNewFrame(frame)) arrange(app, state, run);
    const wanted = picked ?? (hover?.route && frame.playing ? null : hover?.path);
    const advisers = isAdviserShown(state);
    // Each moment has its own futures, and the full evidence has more than the summary.
    const asked = [wanted, advisers, frame.decision?.id, frame.moment, frame.has_full_evidence];
    if (previewIsStale(JSON.stringify(asked)) && wanted)
      app.send({ type: "preview", actions: wanted, advisers });
    draw();
  });
  onResize(main.canvas, draw);
  listen(app, main);
}

/**
 * @param {App} app
 * @param {BoardView} view
 */
function listen(app, view) {
  /** @param {MouseEvent} event @returns {Cell | null} */
  const cellUnder = (event) => {
    const [column, row] = view.placeOf(event).map(Math.floor);
    const { width = 0, height = 0 } = app.state.run?.scene ?? {};
    return column >= 0 && row >= 0 && column < width && row < height ? [column, row] : null;
  };
  view.canvas.addEventListener("pointermove", (event) => {
    const cell = cellUnder(event);
    if (String(cell) !== String(app.state.hover?.cell ?? null))
      app.set({ hover: cell && { cell } });
  });
  view.canvas.addEventListener("pointerleave", () => app.set({ hover: null }));
  view.canvas.addEventListener("click", (event) => {
    const cell = cellUnder(event);
    const ids = spritesUnder(app.state, view.placeOf(event));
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
function spritesUnder({ run, frame }, [column, row]) {
  if (!run || !frame) return [];
  const block = run.scene.block_size;
  const { sprites, avatar, alive } = frame.board;
  const under = [...run.scene.scenery, ...sprites, ...(alive ? [] : [avatar])].filter(
    ([, , x, y, details]) => {
      const [width, height] = details?.size ?? [block, block];
      return (
        x <= column * block &&
        column * block < x + width &&
        y <= row * block &&
        row * block < y + height
      );
    },
  );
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
  const boards = find("#boards");
  boards.classList.toggle(
    "abreast",
    scene.width / scene.height < boards.clientWidth / boards.clientHeight,
  );
  find("#rival-board").hidden = !rival;
  find("#board canvas").ariaLabel = describe(frame, scene.block_size);
  fill(find("#board figcaption"), rival && captionOf(frame));
  if (!rival) return;

  find("#rival-board canvas").ariaLabel = describe(rival, scene.block_size);
  const swap = () => app.send({ type: "seek", branch: rival.branch, tick: frame.clock });
  const tools = [
    button("Examine", swap, { title: "Show this one's decisions in the panels" }),
    button("Close", () => app.send({ type: "compare", rival: null })),
  ];
  fill(find("#rival-board figcaption"), captionOf(rival), canSteer(state) && tools);
}

/** @param {ShownTick} view */
function captionOf({ controller, action, gave_up, board }) {
  const result =
    board.outcome &&
    h(
      "b",
      { class: board.outcome === "win" ? "good" : "bad" },
      `${endingOf(board)} at ${board.tick}`,
    );
  return [
    h("b", {}, controller?.title ?? "No agent"),
    action !== null && (gave_up ? "gives up" : actionChip(action)),
    result,
    h("span", { class: "muted" }, `score ${board.score}`),
  ];
}

/**
 * @param {ShownTick} view
 * @param {number} block
 */
function describe({ tick, board }, block) {
  const [column, row] = [board.avatar[2], board.avatar[3]].map((pixels) =>
    Math.round(pixels / block),
  );
  return `The board at tick ${tick}. The avatar ${board.alive ? "is" : "died"} in column ${column}, row ${row}.`;
}
