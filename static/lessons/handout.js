/** A lesson that was saved as one page. app/lessons/handout.py put its runs and readings in it. */

import { clamp } from "../lib/format.js";
import { OfflineConnection } from "../offline/connection.js";
import { embedded } from "../offline/embedded.js";
import { createApp } from "../store.js";
import { mountViewer } from "../viewer.js";
import { startOf } from "./place.js";
import { LessonPlayer } from "./player.js";
import { mountPresenting } from "./presenting.js";

/** @type {import("../protocol.js").Handout} */
const { script, readings, runs } = await embedded();

const app = createApp((command) => connection.send(command));
mountViewer(app);
/** @type {OfflineConnection} */
const connection = new OfflineConnection(app, Object.values(runs)[0]);
/** @type {LessonPlayer} */
const player = new LessonPlayer(app, {
  open(_, cue) {
    const offline = runs[cue.run];
    connection.load({ ...offline, run: { ...offline.run } }); // A new run, even if it is in view.
  },
  read: async (_, step, variant) => readings[step][variant],
});
mountPresenting(app, player);
app.onChange(({ frame }) => document.body.classList.toggle("no-inside", !frame?.kept_steps));

const step = Number.parseInt(location.hash.slice(1), 10) || 1;
player.onStep = (place) => location.replace(`#${place.step + 1}`);
player.go(startOf(script, clamp(step, 1, script.steps.length) - 1));
