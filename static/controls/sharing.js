/** The links that let others in: one for watching this tab, and the class's own. */

import { find } from "../lib/dom.js";
import { requestJson } from "../lib/requests.js";
import { withNotice, withRefusalShown } from "../messages.js";

/** @import { App } from "../types.js" */

const RENEWAL =
  "Everyone in the class is shut out until they open the new link. Their runs are kept.";

/** @param {App} app */
export function mountSharing(app) {
  find("#watch-link").addEventListener("click", () => shareWatchLink(app));
  document.querySelector("#renew-links")?.addEventListener("click", () => renewLinks(app));
}

/** @param {App} app */
function shareWatchLink(app) {
  const { guestLink } = document.body.dataset;
  const { run } = app.state;
  if (!run) return;
  const link = new URL(guestLink || "/", location.href);
  link.searchParams.set("watch", run.channel ?? "");
  const reach = guestLink
    ? ""
    : " It works on this computer alone, unless tickscope is started with --host.";
  const text = `Whoever opens this link follows this tab from game to game, and cannot steer.${reach}`;
  offer(app, "link", text, link.href);
}

/** @param {App} app */
async function renewLinks(app) {
  if (!confirm(RENEWAL)) return;
  await withRefusalShown(app, async () => {
    const link = await requestJson("POST", "class/links");
    document.body.dataset.guestLink = link;
    // Under its own id it outlasts the reconnection that follows, which clears passing notices.
    const text = "The old links no longer work. This is the new one for the class:";
    offer(app, "renewed-link", text, link);
  });
}

/**
 * @param {App} app
 * @param {string} id
 * @param {string} text
 * @param {string} link
 */
function offer(app, id, text, link) {
  navigator.clipboard?.writeText(link).catch(() => {}); // The notice shows it in any case.
  app.set(withNotice(app.state, { id, text, detail: link }));
}
