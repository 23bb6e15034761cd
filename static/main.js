/** The live page. */

import { mountAgentSetup } from "./controls/agent-setup.js";
import { mountBookmark } from "./controls/bookmark.js";
import { mountBreaks } from "./controls/breaks.js";
import { mountFiles } from "./controls/files.js";
import { mountGameSetup } from "./controls/game-setup.js";
import { mountEditor } from "./editor/editor.js";
import { mountLessons } from "./lessons/lessons.js";
import { Link } from "./link.js";
import { mountExports } from "./offline/saving.js";
import { createApp } from "./store.js";
import { mountViewer } from "./viewer.js";

const link = new Link();
const app = createApp((command) => link.send(command));
mountViewer(app);
for (const mount of [mountGameSetup, mountAgentSetup, mountBreaks, mountBookmark, mountFiles]) {
  mount(app);
}
mountEditor(app);
mountExports(app);
mountLessons(app);
link.start(app);
