/** An exported page. */

import { createApp } from "../store.js";
import { mountViewer } from "../viewer.js";
import { mountBookmarks } from "./bookmarks.js";
import { OfflineConnection } from "./connection.js";
import { embedded } from "./embedded.js";

const run = await embedded();
export const app = createApp((command) => connection.send(command));
mountBookmarks(app);
mountViewer(app);
const connection = new OfflineConnection(app, run);
