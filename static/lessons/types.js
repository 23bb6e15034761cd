/** What the lesson's player needs around a script. */

/** @import { Frame, Reading, Script, ShownCue } from "../protocol.js" */

/**
 * Where runs and readings come from: the server, or a handout's own data.
 * @typedef {object} Source
 * @property {(script: Script, cue: ShownCue) => void} open Start the cue's run.
 * @property {(script: Script, step: number, variant: number, frame: Frame) => Promise<Reading>} read
 */
/**
 * Where the reader is in a lesson.
 * @typedef {object} Place
 * @property {Script} script
 * @property {number} step
 * @property {number[]} choices For each control, the index of its value.
 * @property {boolean} isAsking Whether a prediction is still open.
 * @property {number | null} answer
 * @property {Reading | null} reading The latest, which may be of the choices before these.
 */

export {};
