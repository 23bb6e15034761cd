/** The page's one state. Views read it; any number of changes are drawn in one animation frame. */

import { readTheme } from "./lib/theme.js";

/** @import { Command } from "./protocol.js" */
/** @import { App, State } from "./types.js" */

/**
 * @param {(command: Command) => void} send
 * @returns {App}
 */
export function createApp(send) {
  /** @type {((state: State) => void)[]} */
  const views = [];
  let isScheduled = false;

  function render() {
    isScheduled = false;
    for (const view of views) {
      try {
        view(app.state);
      } catch (error) {
        reportError(error); // One broken view must not freeze the others.
      }
    }
  }

  /** @type {App} */
  const app = {
    state: initialState(),
    set(changes) {
      app.state = { ...app.state, ...changes };
      if (!isScheduled) requestAnimationFrame(render);
      isScheduled = true;
    },
    onChange: (view) => views.push(view),
    onFrame: (view) =>
      views.push(({ run, frame, ...rest }) => run && frame && view({ ...rest, run, frame })),
    send,
  };
  return app;
}

/** @returns {State} */
function initialState() {
  return {
    run: null,
    missing: null,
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
    inspected: null,
    tab: "",
    showsAdviser: false,
    takenOver: false,
    overlays: {},
    theme: readTheme(),
    imagesLoaded: 0,
  };
}
