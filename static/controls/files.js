/** Opening and saving runs, by menu and by dropping a file on the page. */

import { download, find } from "../lib/dom.js";
import { noticeOf, withNotice } from "../messages.js";

/** @import { App } from "../types.js" */

/** @param {App} app */
export function mountFiles(app) {
  const input = find("#file-input", HTMLInputElement);
  find("#open-file").addEventListener("click", () => input.click());
  input.addEventListener("change", async () => {
    for (const file of input.files ?? []) await openFile(app, file);
    input.value = "";
  });
  find("#files").addEventListener("click", ({ target }) => {
    const kind = target instanceof HTMLElement && target.dataset.download;
    if (kind) save(app, kind);
  });

  addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dropping");
    const file = event.dataTransfer?.files[0];
    if (file) openFile(app, file);
  });
}

/**
 * The response, or null after a notice has said why there is none.
 * @param {App} app
 * @param {string} url
 * @param {RequestInit} [options]
 */
export async function request(app, url, options) {
  try {
    const response = await fetch(url, options);
    if (response.ok) return response;
    app.set(withNotice(app.state, noticeOf(await response.json())));
  } catch (error) {
    app.set(withNotice(app.state, noticeOf({ message: `The server did not answer. ${error}` })));
  }
  return null;
}

/**
 * @param {App} app
 * @param {File} file
 */
async function openFile(app, file) {
  const query = new URLSearchParams({ name: file.name, shown: app.state.run?.id ?? "" });
  const response = await request(app, `/api/runs?${query}`, {
    method: "POST",
    body: file,
  });
  if (response) app.send({ type: "attach", ...(await response.json()) });
}

/**
 * @param {App} app
 * @param {string} kind
 */
async function save(app, kind) {
  const response = await request(app, `/api/runs/${app.state.run?.id}/${kind}`);
  const name = response?.headers.get("content-disposition")?.split("''")[1];
  if (response && name) download(await response.blob(), decodeURIComponent(name));
}
