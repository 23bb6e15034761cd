/** An exported page. */

import { REVIEW_TAB } from "../review/reviewing.js";
import { createApp } from "../store.js";
import { mountViewer } from "../viewer.js";
import { mountBookmarks } from "./bookmarks.js";
import { OfflineConnection } from "./connection.js";
import { embedded } from "./embedded.js";

const run = await embedded();
export const app = createApp((command) => connection.send(command));
if (run.review) app.set({ tab: REVIEW_TAB });
mountBookmarks(app);
mountViewer(app);
const connection = new OfflineConnection(app, run);
