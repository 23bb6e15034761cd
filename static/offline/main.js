/** An exported page. */

import { createApp } from "../store.js";
import { mountViewer } from "../viewer.js";
import { mountBookmarks } from "./bookmarks.js";
import { embedded } from "./embedded.js";
import { OfflineLink } from "./link.js";

const tape = await embedded("run");
export const app = createApp((command) => link.send(command));
mountBookmarks(app);
mountViewer(app);
const link = new OfflineLink(app, tape);
