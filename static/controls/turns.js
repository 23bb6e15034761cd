/** What a key means can depend on the frame: Space plays or pauses. So a press waits for the frame of the one before. */

/** @import { App, State } from "../types.js" */
/** @typedef {{act: () => void, isReady: (state: State) => boolean}} Turn */

/** @type {Turn[]} */
const waiting = [];

/** @param {App} app */
export function mountTurns(app) {
  app.onChange(() => takeTurns(app));
}

/**
 * Act once the frame reflects every command so far.
 * @param {App} app
 * @param {Turn["act"]} act
 * @param {Turn["isReady"]} [isReady] Anything else that it waits for.
 */
export function inTurn(app, act, isReady = () => true) {
  // One that is stuck on something slow must not hold up a key that could end that.
  while (waiting.length && waiting[0].isReady !== isReady && isStuck(app, waiting[0]))
    waiting.shift();
  waiting.push({ act, isReady });
  takeTurns(app);
}

export const hasWaitingTurns = () => waiting.length > 0;

/**
 * @param {App} app
 * @param {Turn} turn
 */
function isStuck({ state }, turn) {
  return !state.isAwaitingFrame && !turn.isReady(state);
}

/** @param {App} app */
function takeTurns(app) {
  while (waiting.length && !app.state.isAwaitingFrame && waiting[0].isReady(app.state)) {
    waiting.shift()?.act();
  }
}
