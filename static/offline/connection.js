/** In place of the socket: answers the page's commands from the run that the page holds. */

import { isSamePath } from "../lib/actions.js";
import { clamp } from "../lib/format.js";
import { changesFor } from "../messages.js";
import { momentNear, momentTowards } from "./moments.js";

/** @import { Action, Command, KeptMoment, Message, OfflineRun, OfflineSeat } from "../protocol.js" */
/** @import { App } from "../types.js" */

export class OfflineConnection {
  #app;
  #offline;
  /** @type {OfflineSeat} */
  #view;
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
   * @param {OfflineRun} offline
   */
  constructor(app, offline) {
    this.#app = app;
    this.#offline = this.#view = offline;
    this.load(offline);
  }

  /**
   * Show another run.
   * @param {OfflineRun} offline
   */
  load(offline) {
    this.#offline = this.#view = offline;
    this.#stop();
    this.#goTo(offline.start);
    this.#deliver({ type: "agents", agents: offline.agents, problems: [] });
    this.#deliver(offline.run);
    this.#viewFrom(offline.seat);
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
      seat: ({ seat }) => this.#viewFrom(seat),
      inside: ({ step = null, phase }) => this.#goInside(step, phase),
    };
    if (command.type === "preview") this.#preview(command.actions);
    if (!(command.type in handlers)) return;
    handlers[command.type](command);
    this.#show();
  }

  get #here() {
    const tick = this.#view.ticks[this.#tick];
    return (this.#isPreparing && tick.preparation) || tick;
  }

  get #isAtEnd() {
    return this.#tick === this.#view.ticks.length - 1;
  }

  /** @param {number} seat */
  #viewFrom(seat) {
    const view = this.#offline.other_seats.find((each) => each.seat === seat) ?? this.#offline;
    this.#view = view;
    this.#goTo(this.#tick);
    this.#app.set({ timeline: view.timeline, rivalTimeline: view.rival_timeline });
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
    this.#isPreparing = preparing && Boolean(this.#here.preparation);
  }

  /** @param {number} tick */
  #goTo(tick) {
    this.#tick = clamp(tick, 0, this.#view.ticks.length - 1);
    this.#isPreparing = false;
    this.#moment = null;
  }

  /**
   * @param {number | null} step
   * @param {number | null | undefined} phase Scrubbing names none.
   */
  #goInside(step, phase) {
    const { moments } = this.#here;
    if (!moments.length) return;
    this.#stop();
    if (step === null) this.#moment = null;
    else if (phase === undefined) this.#moment = momentNear(moments, step) ?? null;
    else this.#moment = momentTowards(moments, this.#moment, { step, phase }) ?? null;
  }

  /** @param {Action[]} actions */
  #preview(actions) {
    const preview = this.#here.previews.find((each) => isSamePath(each.actions, actions));
    if (preview) this.#deliver(preview);
  }

  #show() {
    const kept = this.#moment;
    const { frame } = this.#here;
    const moment = kept && { step: kept.step, phase: kept.phase };
    this.#deliver({
      ...frame,
      playing: this.#timer !== undefined,
      speed: this.#speed,
      moment,
      wanted_moment: moment,
      evidence: kept?.evidence ?? frame.evidence,
      whole: frame.evidence,
      review: this.#view.review,
    });
  }

  /** @param {Message} message */
  #deliver(message) {
    this.#app.set(changesFor(this.#app.state, message));
  }
}
