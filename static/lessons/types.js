/** A lesson as app/lessons/script.py writes it, and what the player needs around it. */

/** @import { Action, Command, Moment } from "../types.js" */

/** @typedef {{words?: string, strong?: string, action?: Action, fact?: string}} Piece */
/** @typedef {Piece[][]} Prose Paragraphs. */
/** @typedef {{run: string, tick: number, preparing: boolean, plays_out: boolean, moment: Moment | null}} Cue A place in a run. */
/** @typedef {{label: string, labels: string[], start: number, is_slider: boolean, paced: boolean}} Control */
/** @typedef {{question: Prose, answers: Piece[][], explanation: Prose, hides: boolean}} Prediction */
/**
 * @typedef {object} Step
 * @property {string} title
 * @property {Prose} text
 * @property {string} point
 * @property {string} tab
 * @property {boolean} wide
 * @property {Record<string, boolean>} overlays
 * @property {string} line
 * @property {Prose[]} remarks
 * @property {Control[]} controls
 * @property {Prediction | null} predict
 * @property {{cue: Cue, before: Cue | null}[]} variants The last control's value changes fastest.
 */
/**
 * @typedef {object} Script
 * @property {string} id
 * @property {string} title
 * @property {[name: string, text: string][]} pseudocode
 * @property {Record<string, Command[]>} runs The commands that set each one up.
 * @property {Step[]} steps
 */
/** @typedef {Record<string, boolean | number | string | null>} Facts */
/** @typedef {{facts: Facts, remarks: number[], right_answers: number[], faults: string[]}} Reading */
/** @typedef {{id: string, title: string, is_own: boolean, summary?: string, problem?: string}} Listing */
/**
 * Where runs and readings come from: the server, or a handout's own data.
 * @typedef {object} Source
 * @property {(script: Script, cue: Cue) => void} open Start the cue's run.
 * @property {(script: Script, step: number, variant: number) => Promise<Reading | null>} read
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
