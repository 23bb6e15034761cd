/** A lesson that was saved as one page. app/lessons/handout.py put its runs and readings in it. */

import { clamp } from "../lib/format.js";
import { embedded } from "../offline/embedded.js";
import { OfflineLink } from "../offline/link.js";
import { createApp } from "../store.js";
import { mountViewer } from "../viewer.js";
import { keyOf } from "./director.js";
import { startOf } from "./place.js";
import { LessonPlayer } from "./player.js";
import { mountPresenting } from "./presenting.js";

/** @import { Tape } from "../offline/link.js" */
/** @import { TimelineEntry } from "../types.js" */
/** @import { Reading, Script } from "./types.js" */

/** @type {Script} */
const script = await embedded("script");
/** @type {Reading[][]} */
const readings = await embedded("readings");
/** @type {Record<string, Tape & {rival_timeline: TimelineEntry[]}>} */
const tapes = await embedded("tapes");

const app = createApp((command) => link.send(command));
mountViewer(app);
/** @type {OfflineLink} */
const link = new OfflineLink(app, Object.values(tapes)[0]);
/** @type {LessonPlayer} */
const player = new LessonPlayer(app, {
  open(_, cue) {
    const tape = tapes[keyOf(cue)];
    link.load({ ...tape, run: { ...tape.run } }); // A new run, even if the same tape is in.
    app.set({ rivalTimeline: tape.rival_timeline });
  },
  read: async (_, step, variant) => readings[step][variant],
});
mountPresenting(app, player);
app.onChange(({ frame }) => document.body.classList.toggle("no-inside", !frame?.kept_steps));

const step = Number.parseInt(location.hash.slice(1), 10) || 1;
player.onStep = (place) => location.replace(`#${place.step + 1}`);
player.go(startOf(script, clamp(step, 1, script.steps.length) - 1));
