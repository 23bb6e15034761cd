/** Everything that shows a run and moves about in it, wherever its frames come from. */

import { mountBoards } from "./board/boards.js";
import { mountSurroundings } from "./board/surroundings.js";
import { mountChrome } from "./controls/chrome.js";
import { mountInside } from "./controls/inside.js";
import { mountKeys } from "./controls/keys.js";
import { mountNotices } from "./controls/notices.js";
import { mountSeats } from "./controls/seats.js";
import { mountTimeline } from "./controls/timeline.js";
import { mountTransport } from "./controls/transport.js";
import { mountCallouts } from "./decision/callouts.js";
import { mountDecision } from "./decision/decision.js";
import { mountExpectation } from "./decision/expectation.js";
import { mountFound } from "./panels/found.js";
import { mountTabs } from "./panels/tabs.js";

// Text comes before canvases, since it decides how much room they have.
const PARTS = [
  mountChrome,
  mountNotices,
  mountKeys,
  mountTransport,
  mountSeats,
  mountSurroundings,
  mountDecision,
  mountExpectation,
  mountCallouts,
  mountFound,
  mountTabs,
  mountBoards,
  mountTimeline,
  mountInside,
];

/** @param {import("./types.js").App} app */
export function mountViewer(app) {
  for (const mount of PARTS) mount(app);
}
