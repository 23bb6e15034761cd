/** In place of the socket: answers the page's commands from a tape, which app/export/tape.py wrote. */

import { keyOf } from "../lib/actions.js";
import { clamp } from "../lib/format.js";
import { changesFor } from "../messages.js";
import { momentNear, momentTowards } from "./moments.js";

/** @import { Action, AgentInfo, App, Command, Evidence, Frame, Message, Moment, Preview, Run, TimelineEntry } from "../types.js" */
/** @typedef {Moment & {evidence: Evidence}} KeptMoment */
/** @typedef {{frame: Frame, preparation: Frame | null, previews: Preview[], moments: KeptMoment[]}} TapeTick */
/** @typedef {{run: Run, agents: AgentInfo[], timeline: TimelineEntry[], start: number, ticks: TapeTick[]}} Tape */

export class OfflineLink {
  #app;
  #tape;
  #tick = 0;
  #isPreparing = false;
  /** @type {KeptMoment | null} */
  #moment = null;
  /** @type {number | null} */
  #speed = 5;
  /** Set while it plays. @type {number | undefined} */
  #timer;

  /**
   * @param {App} app
   * @param {Tape} tape
   */
  constructor(app, tape) {
    this.#app = app;
    this.#tape = tape;
    this.load(tape);
  }

  /**
   * Show another run.
   * @param {Tape} tape
   */
  load(tape) {
    this.#tape = tape;
    this.#stop();
    this.#goTo(tape.start);
    this.#deliver({ type: "agents", agents: tape.agents, problems: [] });
    this.#deliver(tape.run);
    this.#app.set({ timeline: tape.timeline });
    this.#show();
  }

  /** @param {Command} command One that would change the run does nothing. */
  send(command) {
    /** @type {Record<string, (command: any) => void>} */
    const handlers = {
      play: () => this.#play(),
      pause: () => this.#stop(),
      speed: ({ ticks_a_second }) => this.#setSpeed(ticks_a_second),
      step: ({ by = 1 }) => this.#step(by),
      seek: ({ tick, preparing = false }) => this.#seek(tick, preparing),
      inside: ({ step = null, phase }) => this.#goInside(step, phase),
    };
    if (command.type === "preview") this.#preview(/** @type {Action[]} */ (command.actions));
    if (!(command.type in handlers)) return;
    handlers[command.type](command);
    this.#show();
  }

  get #here() {
    return this.#tape.ticks[this.#tick];
  }

  get #isAtEnd() {
    return this.#tick === this.#tape.ticks.length - 1;
  }

  #play() {
    this.#stop();
    this.#goTo(this.#isAtEnd ? 0 : this.#tick);
    const advance = () => {
      this.#goTo(this.#tick + 1);
      if (this.#isAtEnd) this.#stop();
      this.#show();
    };
    this.#timer = setInterval(advance, 1000 / (this.#speed ?? 60));
  }

  #stop() {
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  /** @param {number | null} speed */
  #setSpeed(speed) {
    this.#speed = speed;
    if (this.#timer !== undefined) this.#play();
  }

  /** A preparation stands before its tick. @param {number} by */
  #step(by) {
    if (by === 1 && this.#isPreparing) this.#seek(this.#tick, false);
    else if (by === -1 && !this.#isPreparing && this.#here.preparation)
      this.#seek(this.#tick, true);
    else if (this.#tick + by >= 0 || !this.#isPreparing) this.#seek(this.#tick + by, false);
  }

  /**
   * @param {number} tick
   * @param {boolean} preparing
   */
  #seek(tick, preparing) {
    this.#stop();
    this.#goTo(tick);
    this.#isPreparing = preparing && this.#here.preparation !== null;
  }

  /** @param {number} tick */
  #goTo(tick) {
    this.#tick = clamp(tick, 0, this.#tape.ticks.length - 1);
    this.#isPreparing = false;
    this.#moment = null;
  }

  /**
   * @param {number | null} step
   * @param {number | null | undefined} phase Scrubbing names none.
   */
  #goInside(step, phase) {
    const { moments } = this.#here;
    if (this.#isPreparing || !moments.length) return;
    this.#stop();
    if (step === null) this.#moment = null;
    else if (phase === undefined) this.#moment = momentNear(moments, step) ?? null;
    else this.#moment = momentTowards(moments, this.#moment, { step, phase }) ?? null;
  }

  /** @param {Action[]} actions */
  #preview(actions) {
    const preview = this.#here.previews.find((each) => keyOf(each.actions) === keyOf(actions));
    if (preview) this.#deliver({ ...preview, type: "preview", tick: this.#tick });
  }

  #show() {
    const kept = this.#moment;
    const { frame, preparation, moments } = this.#here;
    const stored = (this.#isPreparing && preparation) || frame;
    const moment = kept && { step: kept.step, phase: kept.phase };
    this.#deliver({
      ...stored,
      playing: this.#timer !== undefined,
      speed: this.#speed,
      timeline: { kept: this.#tape.timeline.length, entries: [] },
      moment,
      wanted_moment: moment,
      evidence: kept?.evidence ?? stored.evidence,
      kept_steps: this.#isPreparing ? 0 : new Set(moments.map(({ step }) => step)).size,
    });
  }

  /** @param {Message} message */
  #deliver(message) {
    this.#app.set(changesFor(this.#app.state, message));
  }
}
