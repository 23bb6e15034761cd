/** The page's one state. Each part of the page reads it; any number of changes are drawn in one animation frame. */

import { isPressing } from "./lib/pressing.js";
import { readTheme } from "./lib/theme.js";

/** @import { Command } from "./protocol.js" */
/** @import { App, State } from "./types.js" */

/**
 * @param {(command: Command) => void} send
 * @returns {App}
 */
export function createApp(send) {
  /** @type {((state: State) => void)[]} */
  const renderers = [];
  let isScheduled = false;

  function renderAll() {
    // A list that is drawn again between press and release loses the click.
    if (isPressing()) {
      requestAnimationFrame(renderAll);
      return;
    }
    isScheduled = false;
    for (const render of renderers) {
      try {
        render(app.state);
      } catch (error) {
        reportError(error); // One broken part must not freeze the others.
      }
    }
  }

  /** @type {App} */
  const app = {
    state: initialState(),
    set(changes) {
      app.state = { ...app.state, ...changes };
      if (!isScheduled) requestAnimationFrame(renderAll);
      isScheduled = true;
    },
    onChange: (render) => renderers.push(render),
    onFrame: (render) =>
      renderers.push(({ run, frame, ...rest }) => run && frame && render({ ...rest, run, frame })),
    send,
  };
  return app;
}

/** @returns {State} */
function initialState() {
  return {
    run: null,
    missing: null,
    watchedPlace: null,
    frame: null,
    whole: null,
    timeline: [],
    rivalTimeline: [],
    agents: [],
    problems: [],
    notices: [],
    hover: null,
    picked: null,
    preview: null,
    paged: null,
    variables: null,
    heldState: null,
    inspected: null,
    review: null,
    followed: null,
    awaitsReview: false,
    tab: "",
    showsAdviser: false,
    takenOver: false,
    isAwaitingFrame: false,
    overlays: {},
    theme: readTheme(),
    imagesLoaded: 0,
  };
}
