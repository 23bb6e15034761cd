/** The socket to the server. When it drops it comes back, and finds its run again. */

import {
  isLessonInAddress,
  openingCommand,
  problemInAddress,
  recordInAddress,
  textInAddress,
} from "./address.js";
import { changesFor, withNotice, withoutNotice } from "./messages.js";

/** @import { Command, Message } from "./protocol.js" */
/** @import { App, Notice } from "./types.js" */

/** @type {Command} */
export const FIRST_GAME = { type: "open" };

const RETRY_MILLISECONDS = 700;
const LOST = "The connection to the server is lost. Trying again… The run waits until it is back.";
const SHUT_OUT = "The class's links have been renewed. Open the new one, and your runs are there.";
const AS_STORED =
  "The connection was lost while this run could not be stored. Your latest changes may be missing.";

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {App | null} */
  #app = null;
  #unseenFrames = 0;
  #commandsSent = 0;
  #hasFallenBack = false;
  /** What was typed with no connection, by the type of command. @type {Map<string, Command>} */
  #unsent = new Map();

  /** @param {Command} command */
  send(command) {
    if (this.#socket?.readyState !== WebSocket.OPEN) {
      if (["bookmark", "breaks", "pins"].includes(command.type))
        this.#unsent.set(command.type, command);
      return;
    }
    this.#socket.send(JSON.stringify(command));
    if (!this.#app || ["seen", "preview", "browse"].includes(command.type)) return;
    this.#commandsSent++;
    const { run, notices } = this.#app.state;
    if (!run) return; // A refusal of the address stays over the game that stands in for it.
    this.#app.set({ isAwaitingFrame: true });
    if (command.type === "teach") return; // The page sends it by itself, on connecting.
    if (notices.some(isPassing)) this.#app.set({ notices: notices.filter((n) => !isPassing(n)) });
  }

  /** @param {App} app */
  start(app) {
    this.#app = app;
    app.onChange((state) => {
      recordInAddress(state);
      for (; this.#unseenFrames > 0; this.#unseenFrames--) this.send({ type: "seen" });
    });
    addEventListener("popstate", () => this.#followAddress(app));
    this.#connect(app);
  }

  /** @param {App} app */
  #followAddress(app) {
    if (isLessonInAddress()) return;
    const message = problemInAddress();
    if (message) this.#receive(app, JSON.stringify({ type: "refusal", message }));
    else this.send(openingCommand() ?? FIRST_GAME);
  }

  /** @param {App} app */
  #carryOn(app) {
    const { run, frame } = app.state;
    const isStillWanted = isLessonInAddress() || textInAddress("run") === run?.id;
    if (run && frame && isStillWanted) {
      this.send({ type: "attach", run: run.id, branch: frame.branch, tick: frame.clock });
      for (const command of this.#unsent.values()) this.send(command);
      if (frame.save_failure) app.set(withNotice(app.state, { id: "stored", text: AS_STORED }));
    } else {
      this.#followAddress(app);
    }
    this.#unsent.clear();
  }

  /** @param {App} app */
  #connect(app) {
    const server = location.origin.replace(/^http/, "ws");
    const socket = new WebSocket(`${server}/socket?tab=${tabSecret()}`);
    this.#socket = socket;
    socket.onopen = () => {
      this.#unseenFrames = 0;
      this.#commandsSent = 0;
      app.set(withoutNotice(app.state, "connection"));
      this.#carryOn(app);
    };
    socket.onmessage = ({ data }) => this.#receive(app, data);
    socket.onclose = async () => {
      app.set({ isAwaitingFrame: false });
      const text = (await isShutOut()) ? SHUT_OUT : LOST;
      if (!app.state.notices.some((notice) => notice.text === text)) {
        app.set(withNotice(app.state, { id: "connection", text, fault: true }));
      }
      setTimeout(() => this.#connect(app), RETRY_MILLISECONDS);
    };
  }

  /**
   * @param {App} app
   * @param {string} data
   */
  #receive(app, data) {
    try {
      /** @type {Message} */
      const message = JSON.parse(data);
      if (message.type === "frame") {
        this.#unseenFrames++;
        app.set({ isAwaitingFrame: (message.commands_handled ?? 0) < this.#commandsSent });
      }
      app.set(changesFor(app.state, message));
      if (message.type === "refusal" && !app.state.run && !app.state.missing) this.#fallBack(app);
    } catch (error) {
      const text = "A message from the server made no sense, and was skipped.";
      app.set(withNotice(app.state, { id: "message", text, detail: String(error) }));
    }
  }

  /**
   * A set-up that cannot be opened leaves its notice over the first game. A run has no stand-in.
   * @param {App} app
   */
  #fallBack(app) {
    if (textInAddress("run") ?? textInAddress("watch")) app.set({ missing: "refused" });
    else if (!this.#hasFallenBack) this.send(FIRST_GAME);
    this.#hasFallenBack = true;
  }
}

/** Whether it is about the last thing that was done, and so ends with the next. @param {Notice} notice */
function isPassing({ id }) {
  return ["refusal", "message", "stored", "link"].includes(id);
}

/** A socket is not told why it was refused, but a request is. */
async function isShutOut() {
  const signal = AbortSignal.timeout(RETRY_MILLISECONDS);
  const response = await fetch("/static/icon.svg", { signal }).catch(() => null);
  return response?.status === 403;
}

/** The server derives this tab's link for watching from it, so the link outlives a reload. */
function tabSecret() {
  const secret =
    sessionStorage.getItem("tab") ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  sessionStorage.setItem("tab", secret);
  return secret;
}
