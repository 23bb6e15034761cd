/** An exported page that app/export/camera.py can film. */

import { pictureAt, ticksToFilm } from "./film.js";
import { app } from "./main.js";

app.set({ tab: "" }); // A GIF shows the search, even of a run that was reviewed.

Object.assign(window, {
  gifPage: { ticksToFilm, pictureAt: (/** @type {number} */ tick) => pictureAt(app, tick) },
});
