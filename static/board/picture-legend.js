/** The legend of a saved picture. Each sample is drawn by the code that draws the real thing. */

import { drawnEvidence, plansOn } from "./layers.js";
import { routeWalked } from "./route-walked.js";
import { withoutWithheld } from "./secrets.js";
import { legendTypes, rendererOf } from "./sprites.js";
import { isShown, marksLabel, SIGNS, shownMarks, shownPictures, signsIn } from "./toggles.js";

/** @import { Cell } from "../protocol.js" */
/** @import { LoadedState } from "../types.js" */
/** @import { ShownBoard } from "./layers.js" */
/** @import { Overlays } from "./overlays.js" */
/** @typedef {(overlays: Overlays) => void} Sample It draws in the cell (0, 0). */

// A sample of a line goes from one of these to the other.
/** @type {Cell} */
export const LINE_START = [-0.4, 0];
/** @type {Cell} */
const LINE_END = [0.4, 0];
/** @type {Cell} */
const HERE = [0, 0];

const STRETCH = { from: LINE_START, to: LINE_END, times: 1, isTwoWay: false };
const NO_ROUTE = routeWalked([], 0, LINE_START);

/** By the names in SIGNS. @type {Record<string, Sample>} */
const SAMPLES = {
  looked: (on) => on.heat([[0, 0, 1, 0]]),
  died: (on) => on.cross(HERE, 0.2),
  plan: (on) => on.route([LINE_END], on.theme.accent),
  open: (on) => on.openCells([HERE]),
  calls: (on) => on.openCells([HERE]),
  fresh: (on) => on.openCells([HERE], [HERE]),
  closed: (on) => on.closedCells([HERE]),
  taken: (on) => on.takenCell(HERE),
  halved: (on) => on.halvedCells([HERE]),
  dropped: (on) => on.cross(HERE, 0.12),
  target: (on) => on.target(HERE),
  routes: (on) => on.stretches([STRETCH], on.theme.actions[1], on.size(0.035)),
  walked: (on) => on.routeWalked({ ...NO_ROUTE, once: [STRETCH] }),
  again: (on) => on.routeWalked({ ...NO_ROUTE, again: [STRETCH] }),
  jumped: (on) => on.routeWalked({ ...NO_ROUTE, jumps: [STRETCH] }),
};

/**
 * The words and the sample of each entry: first the layers, and then the sprites.
 * @param {LoadedState} state
 * @param {ShownBoard[]} boards
 * @returns {[string, Sample][]}
 */
export function legendOf(state, boards) {
  const layers = new Map(boards.flatMap((shown) => layerEntries(state, shown)));
  const { run } = state;
  const sprites = boards.flatMap(({ board, future }) => (future?.board ?? board).sprites);
  const itypes = new Set(
    withoutWithheld(state, [...run.scene.scenery, ...sprites]).map(([, itype]) => itype),
  );
  /** @type {(itype: number) => [string, Sample]} */
  const spriteEntry = (itype) => [
    run.scene.types[itype].name,
    ({ context, cell, pixelRatio }) => {
      const side = cell * pixelRatio;
      context.scale(1 / pixelRatio, 1 / pixelRatio);
      rendererOf(run).draw(context, itype, { x: 0, y: 0, width: side, height: side }, state);
    },
  ];
  return [...layers, ...legendTypes(run, [...itypes]).map(spriteEntry)];
}

/**
 * @param {LoadedState} state
 * @param {ShownBoard} shown
 */
function layerEntries(state, shown) {
  const evidence = drawnEvidence(shown);
  const signs = signsIn({ evidence, walked: shown.walked }, state.tab);
  const hasSeats = shown.board.players.length > 1;
  /** @type {[string, Sample][]} */
  const entries = [];
  for (const [overlay, labels] of Object.entries(SIGNS))
    for (const [sign, [words]] of Object.entries(labels))
      if (
        signs.includes(sign) &&
        isShown(state, evidence, overlay) &&
        !(hasSeats && sign === "plan")
      )
        entries.push([words, SAMPLES[sign]]);
  if (hasSeats && isShown(state, evidence, "plan"))
    for (const { seat } of plansOn(state, state.run, shown))
      entries.push([
        `player ${seat}'s plan`,
        (on) => on.plan({ seat, start: LINE_START, route: [LINE_END] }),
      ]);
  for (const marks of shownMarks(state, evidence)) {
    /** @type {Pick<typeof marks, "cells" | "lines">} */
    const sample = marks.cells.length
      ? { cells: [[0, 0, 1]], lines: [] }
      : { cells: [], lines: [[LINE_START, LINE_END]] };
    entries.push([marksLabel(marks), (on) => on.marks({ ...marks, ...sample })]);
  }
  for (const { title } of shownPictures(state, evidence))
    entries.push([title, (on) => on.square(HERE, { stroke: on.theme.muted })]);
  if (shown.mistake && !shown.future)
    entries.push(
      ["played", (on) => on.route([LINE_END], on.theme.bad, { dashed: true })],
      ["better", (on) => on.route([LINE_END], on.theme.good)],
    );
  return entries;
}
