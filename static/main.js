/** The live page. */

import { Connection } from "./connection.js";
import { mountAgentSetup } from "./controls/agent-setup.js";
import { mountBookmark } from "./controls/bookmark.js";
import { mountBreaks } from "./controls/breaks.js";
import { mountExports } from "./controls/export-menu.js";
import { mountFiles } from "./controls/files.js";
import { mountGameSetup } from "./controls/game-setup.js";
import { mountInvitation } from "./controls/invitation.js";
import { mountSharing } from "./controls/sharing.js";
import { mountEditor } from "./editor/editor.js";
import { mountLessons } from "./lessons/lessons.js";
import { mountReviewButton } from "./review/button.js";
import { mountRunList } from "./runs/list.js";
import { mountMissingRun } from "./runs/missing.js";
import { createApp } from "./store.js";
import { mountViewer } from "./viewer.js";

const connection = new Connection();
const app = createApp((command) => connection.send(command));
mountViewer(app);
const LIVE_PARTS = [
  mountGameSetup,
  mountAgentSetup,
  mountReviewButton,
  mountBreaks,
  mountBookmark,
  mountFiles,
  mountSharing,
  mountInvitation,
  mountRunList,
  mountMissingRun,
  mountEditor,
  mountExports,
  mountLessons,
];
for (const mount of LIVE_PARTS) mount(app);
connection.start(app);
