/** Opening a saved run, by menu and by dropping a file on the page. */

import { find } from "../lib/dom.js";
import { request } from "../lib/requests.js";
import { withRefusalShown } from "../messages.js";

/** @import { App } from "../types.js" */

/** @param {App} app */
export function mountFiles(app) {
  const input = find("#file-input", HTMLInputElement);
  find("#open-file").addEventListener("click", () => input.click());
  input.addEventListener("change", async () => {
    for (const file of input.files ?? []) await openFile(app, file);
    input.value = "";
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
 * @param {App} app
 * @param {File} file
 */
function openFile(app, file) {
  const query = new URLSearchParams({ name: file.name, shown: app.state.run?.id ?? "" });
  return withRefusalShown(app, async () => {
    const response = await request(`runs?${query}`, { method: "POST", body: file });
    app.send(await response.json());
  });
}
