/** The File menu's ways to save a run. Each shows how it is getting on, and can be cancelled. */

import { button, find, h } from "../lib/dom.js";
import { request, saveResponse } from "../lib/requests.js";
import { withRefusalShown } from "../messages.js";
import { pictureAt, ticksToFilm } from "../offline/film.js";
import { lastTick } from "../selectors.js";

/** @import { App } from "../types.js" */
/** @typedef {(signal: AbortSignal, progress: HTMLProgressElement) => Promise<Response>} Job */

const FASTEST_GIF = 20; // Ticks a second. Browsers slow a much faster one down.

/** @param {App} app */
export function mountExports(app) {
  find("#files").addEventListener("click", ({ target }) => {
    const kind = target instanceof HTMLElement && target.dataset.download;
    if (kind) save(app, "Writing the file", (signal) => request(addressOf(app, kind), { signal }));
  });
  find("#save-gif").addEventListener("click", () =>
    save(app, "Filming the run", async (signal, progress) => {
      const speed = app.state.frame?.speed ?? FASTEST_GIF;
      const address = addressOf(app, `gif?speed=${speed}`);
      const pictures = await film(app, signal, progress);
      return request(address, { method: "POST", body: pictures.join("\n"), signal });
    }),
  );
}

/**
 * @param {App} app
 * @param {string} kind
 */
function addressOf(app, kind) {
  return `runs/${app.state.run?.id}/${kind}`;
}

/**
 * Go through the ticks played so far, and come back.
 * @param {App} app
 * @param {AbortSignal} signal
 * @param {HTMLProgressElement} progress
 */
async function film(app, signal, progress) {
  const home = app.state.frame?.clock ?? 0;
  const ticks = ticksToFilm(0, lastTick(app.state));
  const pictures = [];
  try {
    for (const tick of ticks) {
      progress.value = pictures.length / ticks.length;
      pictures.push(await pictureAt(app, tick, signal));
    }
  } finally {
    app.send({ type: "seek", tick: home });
  }
  progress.removeAttribute("value");
  return pictures;
}

/**
 * @param {App} app
 * @param {string} title
 * @param {Job} job
 */
async function save(app, title, job) {
  const cancelling = new AbortController();
  const progress = h("progress", { "aria-label": title });
  const dialog = h(
    "dialog",
    { id: "exporting", "aria-label": title, onclose: () => cancelling.abort() },
    h("h2", {}, `${title}…`),
    progress,
    button("Cancel", () => dialog.close()),
  );
  document.body.append(dialog);
  dialog.showModal();
  await withRefusalShown(app, async () => {
    try {
      await saveResponse(await job(cancelling.signal, progress));
    } catch (error) {
      if (!cancelling.signal.aborted) throw error;
    } finally {
      dialog.remove();
    }
  });
}
