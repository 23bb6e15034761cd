/** The File menu's slow exports. Each shows how it is getting on, and can be cancelled. */

import { button, download, find, h } from "../lib/dom.js";
import { noticeOf, withNotice } from "../messages.js";
import { lastTick } from "../selectors.js";
import { pictureAt, ticksToFilm } from "./film.js";

/** @import { App } from "../types.js" */
/** @typedef {(signal: AbortSignal, progress: HTMLProgressElement) => Promise<Response>} Job */

const FASTEST_GIF = 20; // Ticks a second. Browsers slow a much faster one down.

/** @param {App} app */
export function mountExports(app) {
  find("#save-page").addEventListener("click", () =>
    save(app, "Writing the page", (signal) => fetch(addressOf(app, "page"), { signal })),
  );
  find("#save-gif").addEventListener("click", () =>
    save(app, "Filming the run", async (signal, progress) => {
      const speed = app.state.frame?.speed ?? FASTEST_GIF;
      const address = addressOf(app, `gif?speed=${speed}`);
      const pictures = await film(app, signal, progress);
      return fetch(address, { method: "POST", body: pictures.join("\n"), signal });
    }),
  );
}

/**
 * @param {App} app
 * @param {string} kind
 */
function addressOf(app, kind) {
  return `/api/runs/${app.state.run?.id}/${kind}`;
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
  try {
    const response = await job(cancelling.signal, progress);
    const name = response.headers.get("content-disposition")?.split("''")[1];
    if (name) download(await response.blob(), decodeURIComponent(name));
    else app.set(withNotice(app.state, noticeOf(await response.json())));
  } catch (error) {
    const notice = noticeOf({ message: `Nothing was saved. ${error}` });
    if (!cancelling.signal.aborted) app.set(withNotice(app.state, notice));
  } finally {
    dialog.close();
    dialog.remove();
  }
}
