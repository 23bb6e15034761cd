/** Where the reader is in a lesson, and where Back and Next lead. */

/** @import { Script, ShownCue } from "../protocol.js" */
/** @import { Place } from "./types.js" */

/**
 * @param {Script} script
 * @param {number} step
 * @returns {Place}
 */
export function startOf(script, step) {
  const { controls, predict } = script.steps[step];
  const choices = controls.map(({ start }) => start);
  return { script, step, choices, isAsking: predict !== null, answer: null, reading: null };
}

/** @param {Place} place */
export function stepOf({ script, step }) {
  return script.steps[step];
}

/** @param {Place} place */
export function variantOf(place) {
  const { controls } = stepOf(place);
  return place.choices.reduce(
    (index, choice, at) => index * controls[at].labels.length + choice,
    0,
  );
}

/**
 * @param {Place} place
 * @returns {ShownCue}
 */
export function cueOf(place) {
  const { cue, before } = stepOf(place).variants[variantOf(place)];
  return (place.isAsking && before) || cue;
}

/**
 * A game that is played out would have its ending told too early, so its reading does not linger.
 * @param {Place} place
 * @param {number} control
 * @param {number} choice
 * @returns {Place}
 */
export function withChoice(place, control, choice) {
  const reading = cueOf(place).plays_out ? null : place.reading;
  return { ...place, choices: place.choices.with(control, choice), reading };
}

/**
 * @param {Place} place
 * @param {number | null} answer
 * @returns {Place}
 */
export function revealed(place, answer) {
  return { ...place, isAsking: false, answer, reading: null };
}

/**
 * Next first reveals a prediction, then goes through a paced control, and only then leaves the step.
 * @param {Place} place
 * @param {1 | -1} direction
 * @returns {Place | null} Null beyond either end of the lesson.
 */
export function neighbour(place, direction) {
  if (place.isAsking && direction > 0) return revealed(place, null);
  const { controls } = stepOf(place);
  const paced = controls.findIndex((control) => control.paced);
  const choice = place.choices[paced] + direction;
  if (paced >= 0 && choice in controls[paced].labels) return withChoice(place, paced, choice);
  const step = place.step + direction;
  return step in place.script.steps ? startOf(place.script, step) : null;
}
