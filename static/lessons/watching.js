/** The lesson of a page that this one watches. The run comes by itself; this adds the words. */

import { changeDetector } from "../lib/dom.js";
import { attempt } from "../lib/requests.js";
import { withNotice, withoutNotice } from "../messages.js";
import { arrangeView, clearView, veil } from "./arrangement.js";

/** @import { LessonPlace, Script } from "../protocol.js" */
/** @import { App } from "../types.js" */
/** @import { LessonPlayer } from "./player.js" */
/** @import { Place } from "./types.js" */

/**
 * @param {Place} place
 * @returns {LessonPlace}
 */
export function placeForWatchers({ script, step, choices, isAsking, answer, reading }) {
  return { lesson: script.id, step, choices, is_asking: isAsking, answer, reading };
}

/**
 * @param {App} app
 * @param {LessonPlayer} player Whose pane it uses, while this page plays no lesson of its own.
 * @param {(id: string) => Promise<Script>} readScript
 */
export function followWatchedLesson(app, player, readScript) {
  const { pane } = player;
  /** @type {Script | null} */
  let script = null;
  /** @type {Place | null} */
  let place = null;
  let isFollowing = false;
  const [isNewLesson, isNewPlace] = [changeDetector(), changeDetector()];

  /** @param {string} id */
  async function load(id) {
    const loaded = await readScript(id);
    if (app.state.watchedPlace?.lesson !== id) return;
    script = loaded;
    app.set(withoutNotice(app.state, "lesson"));
  }

  /** @param {{message: string}} refusal */
  function explain({ message }) {
    const text = `The lesson's text cannot be shown. ${message}`;
    app.set(withNotice(app.state, { id: "lesson", text, fault: true }));
  }

  app.onChange(({ run, frame, watchedPlace, agents }) => {
    const watched = run?.can_steer || player.place ? null : watchedPlace;
    // Each connection brings a new list of agents, and another try at the script.
    if (isNewLesson(watched?.lesson, agents) && watched)
      attempt(() => load(watched.lesson), explain);
    if (isNewPlace(watched, script)) {
      const before = place;
      place = watched && script && placeIn(script, watched);
      if (place) {
        arrangeView(app, pane, place, before);
      } else if (watched || (isFollowing && !player.place)) {
        clearView(app, pane);
        if (watched?.is_asking) veil(app); // The script has not come, and the answer must wait.
      }
      isFollowing = watched !== null;
    }
    const isReady = Boolean(place?.isAsking || place?.reading);
    if (place) pane.show(place, frame, { isReady, hasStrayed: false, isWatching: true });
  });
}

/**
 * @param {Script} script
 * @param {LessonPlace} watched
 * @returns {Place | null} Null if it is of another lesson, or of another version of this one.
 */
function placeIn(script, { lesson, step, choices, is_asking, answer, reading }) {
  const controls = script.steps[step]?.controls;
  const fits =
    lesson === script.id &&
    controls?.every(({ labels }, index) => choices[index] in labels) &&
    (reading?.remarks ?? []).every((index) => index in script.steps[step].remarks);
  return fits ? { script, step, choices, isAsking: is_asking, answer, reading } : null;
}
