/** Lessons on the live page: their list, their place in the address, and the server's part. */

import { isLessonInAddress } from "../address.js";
import { button, changeDetector, download, find } from "../lib/dom.js";
import { clamp } from "../lib/format.js";
import { attempt, request, requestJson } from "../lib/requests.js";
import { withNotice, withoutNotice } from "../messages.js";
import { lessonList } from "./list.js";
import { startOf } from "./place.js";
import { LessonPlayer } from "./player.js";
import { mountPresenting } from "./presenting.js";
import { followWatchedLesson, placeForWatchers } from "./watching.js";

/** @import { Script } from "../protocol.js" */
/** @import { App } from "../types.js" */
/** @import { Source } from "./types.js" */

/** @param {App} app */
export function mountLessons(app) {
  const player = new LessonPlayer(app, serverSource(app), [
    button("Save", () => orExplain(saveHandout), {
      class: "small quiet setup",
      title: "Save this lesson as a page that works offline",
    }),
    button("✕", leave, {
      class: "small quiet",
      "aria-label": "Leave the lesson",
      title: "Leave the lesson, and keep its game",
    }),
  ]);
  const showList = lessonList((id) => {
    history.pushState(null, "", addressOf(id, 0));
    orExplain(followAddress);
  });
  const openList = () =>
    orExplain(async () => showList(await requestJson("GET", "lessons"), player.place?.script.id));

  /** @param {() => Promise<void>} job */
  function orExplain(job) {
    attempt(job, ({ message: text }) =>
      app.set(withNotice(app.state, { id: "lesson", text, fault: true })),
    );
  }

  async function followAddress() {
    const query = new URLSearchParams(location.search);
    const id = query.get("lesson");
    if (id === null) {
      // Until the address's own run arrives, the lesson's must not be written over it.
      if (player.place) app.set({ frame: null });
      return player.close();
    }
    try {
      const script = await readScript(id);
      app.set(withoutNotice(app.state, "lesson"));
      const step = Number.parseInt(query.get("step") ?? "", 10) || 1;
      player.go(startOf(script, clamp(step, 1, script.steps.length) - 1));
    } catch (error) {
      player.close();
      player.onPlace(null);
      history.replaceState(null, "", "/");
      dispatchEvent(new PopStateEvent("popstate")); // Has the first game opened under the notice.
      throw error;
    }
  }

  function leave() {
    history.pushState(null, "", "/");
    player.close();
    find("#lessons-button").focus();
  }

  async function saveHandout() {
    const id = player.place?.script.id ?? "";
    app.set(withNotice(app.state, { id: "lesson", text: "Playing every choice of the lesson…" }));
    download(await (await request(`${pathOf(id)}/page`)).blob(), `${id}.html`);
    app.set(withoutNotice(app.state, "lesson"));
  }

  player.onStep = ({ script, step }) => history.replaceState(null, "", addressOf(script.id, step));
  player.onPlace = (place) => app.send({ type: "teach", place: place && placeForWatchers(place) });
  player.onFinish = openList;
  find("#lessons-button").addEventListener("click", openList);
  addEventListener("popstate", () => orExplain(followAddress));
  mountPresenting(app, player);
  followWatchedLesson(app, player, readScript);

  // The server lists its agents first on every connection, so that is when commands can be sent.
  const isNewConnection = changeDetector();
  app.onChange(({ agents }) => {
    if (!agents.length || !isNewConnection(agents)) return;
    // A lesson that is still to be opened says where it is once it has been.
    if (player.place || !isLessonInAddress()) player.onPlace(player.place);
    if (player.place) player.reconnect();
    else orExplain(followAddress);
  });
}

/**
 * @param {App} app
 * @returns {Source}
 */
function serverSource(app) {
  return {
    open(script, cue) {
      for (const command of script.runs[cue.run]) app.send(command);
    },
    read: (script, step, variant, frame) =>
      requestJson("POST", `${pathOf(script.id)}/reading?step=${step}&variant=${variant}`, frame),
  };
}

/**
 * @param {string} id
 * @param {number} step
 */
function addressOf(id, step) {
  return `/?${new URLSearchParams({ lesson: id, step: String(step + 1) })}`;
}

/**
 * @param {string} id
 * @returns {Promise<Script>}
 */
function readScript(id) {
  return requestJson("GET", pathOf(id));
}

/** @param {string} id */
function pathOf(id) {
  return `lessons/${encodeURIComponent(id)}`;
}
