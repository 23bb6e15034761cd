/** Plays a lesson: keeps the reader's place, has the debugger show it, and reads the run's figures. */

import { withNotice } from "../messages.js";
import { idOfPanel } from "../panels/tabs.js";
import { CueSeeker } from "./cue-seeker.js";
import { Pane } from "./pane.js";
import { cueOf, neighbour, stepOf, variantOf } from "./place.js";

/** @import { Frame } from "../protocol.js" */
/** @import { App } from "../types.js" */
/** @import { Place, Source } from "./types.js" */

export class LessonPlayer {
  /** @type {Place | null} */
  place = null;
  /** @type {(place: Place) => void} */
  onStep = () => {};
  /** What Next does after the last step. @type {(() => void) | null} */
  onFinish = null;

  #app;
  #source;
  #seeker;
  #pane;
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
    this.#pane = new Pane(this, tools);
    app.onChange(() => this.#update());
  }

  /** @param {Place} place */
  go(place) {
    const isNewStep = place.script !== this.place?.script || place.step !== this.place.step;
    const isNewView = isNewStep || place.isAsking !== this.place?.isAsking;
    this.place = place;
    if (isNewView) this.#arrangeView(place);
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
    this.#pane.element.hidden = true;
    document.body.classList.remove("in-lesson", "wide-board", "asking", "veiled");
    delete document.body.dataset.spotlight;
    this.#app.set({ overlays: {} });
  }

  /** While a prediction is open, nothing that would give it away is shown. @param {Place} place */
  #arrangeView(place) {
    const { point, tab, wide, overlays, predict } = stepOf(place);
    const isVeiled = place.isAsking && Boolean(predict?.hides);
    this.#pane.element.hidden = false;
    const { classList } = document.body;
    classList.add("in-lesson");
    classList.toggle("wide-board", wide);
    classList.toggle("asking", place.isAsking);
    classList.toggle("veiled", isVeiled);
    document.body.dataset.spotlight = isVeiled ? "board" : point;
    const bare = { heat: false, plan: false, search: false };
    this.#app.set({ tab: idOfPanel(tab), overlays: isVeiled ? bare : overlays, inspected: null });
  }

  #update() {
    const { place } = this;
    if (!place) return;
    const { frame } = this.#app.state;
    const { isAtCue } = this.#seeker;
    if (isAtCue && place.isAsking) this.#isReady = true;
    if (isAtCue && !this.#isReady && frame && frame !== this.#askedAt) this.#read(place, frame);

    const isHalted = this.#isReady || (cueOf(place).plays_out && isPausedMidway(frame));
    this.#pane.show(place, frame, { isReady: this.#isReady, hasStrayed: isHalted && !isAtCue });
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
      this.#isReady = true;
      this.#update();
    } catch (error) {
      const text = `The lesson's figures could not be read. ${error}`;
      this.#app.set(withNotice(this.#app.state, { id: "lesson", text, fault: true }));
    }
  }
}

/** @param {Frame | null} frame */
function isPausedMidway(frame) {
  return frame !== null && frame.clock > 0 && !frame.playing && frame.target_tick === null;
}
