/** Plays a lesson: keeps the reader's place, has the debugger show it, and reads the run's figures. */

import { withNotice, withoutNotice } from "../messages.js";
import { arrangeView, clearView } from "./arrangement.js";
import { CueSeeker } from "./cue-seeker.js";
import { Pane } from "./pane.js";
import { cueOf, neighbour, variantOf } from "./place.js";

/** @import { Frame } from "../protocol.js" */
/** @import { App } from "../types.js" */
/** @import { Place, Source } from "./types.js" */

export class LessonPlayer {
  /** @type {Place | null} */
  place = null;
  /** @type {(place: Place) => void} */
  onStep = () => {};
  /** @type {(place: Place | null) => void} */
  onPlace = () => {};
  /** What Next does after the last step. @type {(() => void) | null} */
  onFinish = null;
  pane;

  #app;
  #source;
  #seeker;
  #isReady = false; // The view has been at the cue, and the figures are of that.
  /** The frame for which a reading was last asked. @type {Frame | null} */
  #askedAt = null;

  /**
   * @param {App} app
   * @param {Source} source
   * @param {HTMLElement[]} tools
   */
  constructor(app, source, tools = []) {
    this.#app = app;
    this.#source = source;
    this.#seeker = new CueSeeker(app);
    this.pane = new Pane(this, tools);
    app.onChange(() => this.#update());
  }

  /** @param {Place} place */
  go(place) {
    const isNewStep = place.script !== this.place?.script || place.step !== this.place.step;
    arrangeView(this.#app, this.pane, place, this.place);
    this.place = place;
    this.onPlace(place); // Before the run changes, so that watchers have hidden an answer in time.
    if (isNewStep) this.onStep(place);
    this.restage();
  }

  /** @param {1 | -1} direction */
  move(direction) {
    const next = this.place && neighbour(this.place, direction);
    if (next) this.go(next);
    else if (direction > 0) this.onFinish?.();
  }

  /** Show the step's scene, again if the reader has wandered off. */
  restage() {
    const { place } = this;
    if (!place) return;
    const cue = cueOf(place);
    this.#isReady = false;
    this.#askedAt = null;
    this.#seeker.show(cue, () => this.#source.open(place.script, cue));
    this.#app.set({ picked: null, takenOver: false });
  }

  /** The run comes back by itself, but commands that were on their way to the scene are lost. */
  reconnect() {
    if (this.#isReady) return;
    this.#seeker.forget();
    this.restage();
  }

  /** The run stays, for the reader to go on with. */
  close() {
    if (!this.place) return;
    this.place = null;
    this.#seeker.forget();
    clearView(this.#app, this.pane);
    this.onPlace(null);
    this.#app.set(withoutNotice(this.#app.state, "reading"));
  }

  #update() {
    const { place } = this;
    if (!place) return;
    const { frame } = this.#app.state;
    const { isAtCue } = this.#seeker;
    if (isAtCue && place.isAsking) this.#isReady = true;
    if (isAtCue && !this.#isReady && frame && frame !== this.#askedAt) this.#read(place, frame);

    const isHalted = this.#isReady || (cueOf(place).plays_out && isPausedMidway(frame));
    this.pane.show(place, frame, { isReady: this.#isReady, hasStrayed: isHalted && !isAtCue });
  }

  /**
   * @param {Place} place
   * @param {Frame} frame
   */
  async #read(place, frame) {
    this.#askedAt = frame;
    try {
      const reading = await this.#source.read(place.script, place.step, variantOf(place), frame);
      if (this.place !== place) return;
      this.place = { ...place, reading };
      this.onPlace(this.place);
      this.#isReady = true;
      this.#app.set(withoutNotice(this.#app.state, "reading"));
    } catch (error) {
      const text = `The lesson's figures could not be read. ${error}`;
      this.#app.set(withNotice(this.#app.state, { id: "reading", text, fault: true }));
    }
  }
}

/** @param {Frame | null} frame */
function isPausedMidway(frame) {
  return frame !== null && frame.clock > 0 && !frame.playing && frame.target_tick === null;
}
