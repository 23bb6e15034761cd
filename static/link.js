/** The socket to the server. When it drops it comes back, and finds its run again. */

import { isLessonInAddress, openingCommand, recordInAddress, setupInAddress } from "./address.js";
import { changesFor, withNotice, withoutNotice } from "./messages.js";

/** @import { App, Command, Message } from "./types.js" */

const RETRY_MILLISECONDS = 700;
const FIRST_GAME = { type: "open", game: "crypt" };

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  #unseenFrames = 0;
  #hasFallenBack = false;

  /** @param {Command} command */
  send(command) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(command));
  }

  /** @param {App} app */
  start(app) {
    app.onChange((state) => {
      recordInAddress(state);
      for (; this.#unseenFrames > 0; this.#unseenFrames--) this.send({ type: "seen" });
    });
    addEventListener("popstate", () => this.#followAddress());
    this.#connect(app);
  }

  #followAddress() {
    if (!isLessonInAddress()) this.send(openingCommand() ?? FIRST_GAME);
  }

  /** @param {App} app */
  #connect(app) {
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/socket`);
    this.#socket = socket;
    socket.onopen = () => {
      this.#unseenFrames = 0;
      app.set(withoutNotice(app.state, "connection"));
      this.#followAddress();
    };
    socket.onmessage = ({ data }) => this.#receive(app, data);
    socket.onclose = () => {
      const text =
        "The connection to the server is lost. Trying again… The run goes on from where it was.";
      if (!app.state.notices.some(({ id }) => id === "connection")) {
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
      if (message.type === "frame") this.#unseenFrames++;
      app.set(changesFor(app.state, message));
      if (message.type === "gone") this.#startOver(app);
      if (message.type === "refusal" && !app.state.run) this.#fallBack();
    } catch (error) {
      const text = "A message from the server made no sense, and was skipped.";
      app.set(withNotice(app.state, { id: "message", text, detail: String(error) }));
    }
  }

  /** @param {App} app */
  #startOver(app) {
    const setup = setupInAddress();
    const text = setup
      ? "The server no longer has that run, so it is played again from the address."
      : "The server no longer has that run.";
    app.set(withNotice(app.state, { id: "gone", text }));
    this.send(setup ?? FIRST_GAME);
  }

  /** An address that cannot be opened leaves its notice over the first game, not over an empty page. */
  #fallBack() {
    if (!this.#hasFallenBack) this.send(FIRST_GAME);
    this.#hasFallenBack = true;
  }
}
