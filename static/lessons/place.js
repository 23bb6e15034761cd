/** Where the reader is in a lesson, and where Back and Next lead. */

/** @import { Script, ShownCue } from "../protocol.js" */
/** @import { Place } from "./types.js" */

/**
 * @param {Script} script
 * @param {number} step
 * @returns {Place}
 */
export function startOf(script, step) {
  const { stops, predict } = script.steps[step];
  const [choices] = stops;
  return { script, step, choices, isAsking: predict !== null, answer: null, reading: null };
}

/**
 * Where Next leaves the step from.
 * @param {Script} script
 * @param {number} step
 * @returns {Place}
 */
function endOf(script, step) {
  const { stops } = script.steps[step];
  return { ...revealed(startOf(script, step), null), choices: stops[stops.length - 1] };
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
 * Next first reveals a prediction, then goes through the step's stops, and only then leaves it.
 * Back takes the same way in reverse.
 * @param {Place} place
 * @param {1 | -1} direction
 * @returns {Place | null} Null beyond either end of the lesson.
 */
export function neighbour(place, direction) {
  const { script, step, isAsking } = place;
  const { stops, paced, predict } = stepOf(place);
  if (isAsking && direction > 0) return revealed(place, null);
  const stop = stops[nearestStop(place) + direction];
  if (stop) return paced.reduce((moved, at) => withChoice(moved, at, stop[at]), place);
  if (direction > 0) return step + 1 in script.steps ? startOf(script, step + 1) : null;
  if (predict && !isAsking) return startOf(script, step);
  return step > 0 ? endOf(script, step - 1) : null;
}

/** The reader may have set a control to a value between two stops. @param {Place} place */
function nearestStop(place) {
  const { stops, paced } = stepOf(place);
  const distances = stops.map((stop) =>
    paced.reduce((sum, at) => sum + Math.abs(stop[at] - place.choices[at]), 0),
  );
  return distances.indexOf(Math.min(...distances));
}
