/** Takes the debugger to a cue, with the commands that a person would give it. */

/** @import { Frame, ShownCue } from "../protocol.js" */
/** @import { App, State } from "../types.js" */

const PLAYING_SPEED = 10; // Ticks a second.

export class CueSeeker {
  #app;
  /** @type {{cue: ShownCue, open: () => void} | null} */
  #wanted = null;
  /** What has been asked for. The next thing is asked once a frame shows that. */
  #stage = /** @type {"nothing" | "tick" | "moment"} */ ("nothing");
  /** @type {{key: string, before: State} | null} */
  #opened = null;
  /** How the run stood at the last cue, to tell whether the reader has changed it since. */
  #shape = "";

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    app.onChange(() => this.#proceed());
  }

  /**
   * @param {ShownCue} cue
   * @param {() => void} open Starts its run.
   */
  show(cue, open) {
    this.#wanted = { cue, open };
    this.#stage = "nothing";
    this.#proceed();
  }

  /** The run in view is no longer the lesson's. */
  forget() {
    this.#wanted = this.#opened = null;
  }

  get isAtCue() {
    const { frame } = this.#app.state;
    if (!this.#wanted || !frame || this.#stage !== "moment") return false;
    const { cue } = this.#wanted;
    return (
      hasReachedTick(frame, cue) &&
      frame.preparing === cue.preparing &&
      frame.moment?.step === cue.moment?.step &&
      frame.moment?.phase === cue.moment?.phase &&
      shapeOf(this.#app.state) === this.#shape
    );
  }

  /** One opening at a time, or there would be no telling which run a frame is of. */
  get #isOpening() {
    return this.#opened !== null && this.#opened.before.run === this.#app.state.run;
  }

  /** By a server that is full, say. The page shows why, and the next cue tries again. */
  get #wasRefused() {
    const known = this.#opened?.before.notices ?? [];
    const { notices } = this.#app.state;
    return (
      this.#isOpening && notices.some((each) => each.id === "refusal" && !known.includes(each))
    );
  }

  #proceed() {
    if (this.#wasRefused) this.forget();
    if (!this.#wanted || this.#isOpening) return;
    const { cue, open } = this.#wanted;
    const { frame } = this.#app.state;
    if (this.#stage === "nothing") {
      this.#stage = "tick";
      if (!this.#canReuseRun(cue)) this.#open(cue, open);
      this.#headFor(cue);
    } else if (this.#stage === "tick" && frame && hasReachedTick(frame, cue)) {
      this.#stage = "moment";
      this.#shape = shapeOf(this.#app.state);
      if (cue.preparing) this.#app.send({ type: "seek", tick: cue.tick, preparing: true });
      this.#app.send({ type: "inside", ...cue.moment });
    }
  }

  /** @param {ShownCue} cue */
  #canReuseRun(cue) {
    return this.#opened?.key === cue.run && shapeOf(this.#app.state) === this.#shape;
  }

  /**
   * @param {ShownCue} cue
   * @param {() => void} open
   */
  #open(cue, open) {
    this.#opened = { key: cue.run, before: this.#app.state };
    this.#shape = "";
    open();
  }

  /** @param {ShownCue} cue */
  #headFor({ tick, plays_out, moment }) {
    const { send, state } = this.#app;
    if (plays_out && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      send({ type: "seek", tick: 0 });
      send({ type: "speed", ticks_a_second: PLAYING_SPEED });
      send({ type: "play" });
      return;
    }
    // Seeking leaves the decision, which would flash its end between two of its moments.
    const staysInside = moment && this.#shape && state.frame?.moment && state.frame.clock === tick;
    if (!staysInside) send({ type: "seek", tick });
  }
}

/** @param {State} state */
function shapeOf({ run, frame }) {
  const seat = frame?.board.seat;
  return [run?.id, seat, frame?.branch, frame?.branches.length, frame?.rival?.branch].join();
}

/**
 * A game may end before the tick.
 * @param {Frame} frame
 * @param {ShownCue} cue
 */
function hasReachedTick({ playing, target_tick, thinking, clock, board, rival }, { tick }) {
  if (playing || target_tick !== null || thinking) return false;
  const hasEnded = Boolean(board.outcome && (!rival || rival.board.outcome));
  return clock === tick || (hasEnded && clock < tick);
}
