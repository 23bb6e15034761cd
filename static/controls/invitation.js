/** The guests' link as a QR code, for a projector. */

import { fill, find, h } from "../lib/dom.js";
import { requestJson } from "../lib/requests.js";
import { withRefusalShown } from "../messages.js";

/** @import { Invitation } from "../protocol.js" */
/** @import { App } from "../types.js" */

/** @param {App} app */
export function mountInvitation(app) {
  if (!document.querySelector("#invitation")) return; // A guest's page has none.
  const dialog = find("#invitation", HTMLDialogElement);
  // Without a class there is no code, and the dialog says how to have one.
  const prepare = document.body.dataset.guestLink ? mountCode(app) : async () => {};
  for (const opener of document.querySelectorAll(".invites"))
    opener.addEventListener("click", () =>
      withRefusalShown(app, async () => {
        await prepare();
        dialog.showModal();
      }),
    );
}

/**
 * @param {App} app
 * @returns {() => Promise<void>} Call it at each opening: the laptop may have changed networks.
 */
function mountCode(app) {
  const address = find("#invitation select", HTMLSelectElement);
  const follows = find("#invitation input", HTMLInputElement);
  let chosenHost = "";
  let isFollowingChosen = false;

  async function refresh() {
    const query = new URLSearchParams({ watch: (follows.checked && app.state.run?.channel) || "" });
    /** @type {Invitation[]} */
    const invitations = await requestJson("GET", `class/invitations?${query}`);
    const shown = invitations.find(({ host }) => host === chosenHost) ?? invitations[0];
    find("#invitation .offline").hidden = Boolean(shown);
    for (const part of document.querySelectorAll("#invitation .online"))
      part.toggleAttribute("hidden", !shown);
    if (!shown) return;

    const options = invitations.map(({ host, adapter }) =>
      h("option", { value: host, selected: host === shown.host }, `${host} (${adapter})`),
    );
    fill(address, options);
    find("#invitation .addresses").hidden = invitations.length < 2;
    find("#invitation img", HTMLImageElement).src = shown.qr_code;
    // A line may break only between the link's parts, so that no hyphen is in doubt.
    const parts = shown.link.split(/(?=[?&])/).map((part) => h("span", {}, part));
    fill(find("#invitation .link"), parts);

    const link = new URL(shown.link); // Links for watching take the same address.
    link.searchParams.delete("watch");
    document.body.dataset.guestLink = link.href;
  }

  address.addEventListener("change", () => {
    chosenHost = address.value;
    withRefusalShown(app, refresh);
  });
  follows.addEventListener("change", () => {
    isFollowingChosen = true;
    withRefusalShown(app, refresh);
  });
  return () => {
    const isPresenting = document.documentElement.classList.contains("presenting");
    if (!isFollowingChosen) follows.checked = isPresenting;
    return refresh();
  };
}
