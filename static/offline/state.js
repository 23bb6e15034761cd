/** One state's board, for a notebook. app/notebook.py writes what it shows. */

import { BoardView } from "../board/board.js";
import { legend } from "../board/surroundings.js";
import { onResize } from "../lib/canvas.js";
import { fill, find } from "../lib/dom.js";
import { createApp } from "../store.js";
import { embedded } from "./embedded.js";

/** @type {import("../protocol.js").OfflineState} */
const { scene, board } = await embedded();
const run = { scene, images: {} };
const { state } = createApp(() => {});
const view = new BoardView(find("#board", HTMLCanvasElement));
const itypes = new Set(board.sprites.map(([, itype]) => itype));
fill(find("#legend"), legend(state, run, [...itypes]));
onResize(view.canvas, () => view.draw(state, run, { board, evidence: null }));
