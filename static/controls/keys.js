/** The keyboard, and the list of keys that `?` shows. */

import { NIL, USE } from "../lib/actions.js";
import { fill, find, findVisible, h } from "../lib/dom.js";
import { backToReview, findingInView, openReview } from "../review/reviewing.js";
import { canSteer, isPersonPlaying, lastTick } from "../selectors.js";
import { knowsItsPhases, stepInside } from "./inside.js";
import { viewNextSeat } from "./seats.js";
import { changeSpeed, togglePlaying } from "./transport.js";
import { hasWaitingTurns, inTurn, mountTurns } from "./turns.js";

/** @import { App, State } from "../types.js" */
/** @typedef {{keys: string[], shown: string[], does: string, act: (app: App, index: number, event: KeyboardEvent) => void, needs?: string, isForSeats?: boolean, isReady?: (state: State) => boolean}} Binding */

/** @type {Record<string, number>} */
const MOVES = { ArrowUp: 1, ArrowLeft: 2, ArrowDown: 3, ArrowRight: 4, Enter: USE, ".": NIL };
/** Against an agent, Space still plays and pauses. @type {Record<string, number>} */
const TAKEN_OVER_MOVES = { ...MOVES, " ": USE };

/**
 * A binding that presses a control, if the page has it.
 * @param {string} key
 * @param {string} does
 * @param {string} selector
 * @returns {Binding}
 */
function control(key, does, selector) {
  const act = () => {
    const element = findVisible(selector); // Lessons and presenting hide the set-up.
    if (element instanceof HTMLButtonElement) element.click();
    else if (element instanceof HTMLElement) element.focus();
  };
  return { keys: [key], shown: [key.toUpperCase()], does, act, needs: selector };
}

/** @type {Binding[]} */
const BINDINGS = [
  { keys: [" "], shown: ["Space"], does: "Play or pause", act: togglePlaying },
  {
    keys: ["-", "+", "="],
    shown: ["−", "+"],
    does: "Slower, faster",
    act: (app, index) => changeSpeed(app, index ? 1 : -1),
  },
  {
    keys: ["ArrowLeft", "ArrowRight"],
    shown: ["←", "→"],
    does: "A tick back or on; with Shift, ten",
    act: (app, index, { shiftKey }) =>
      app.send({ type: "step", by: (index ? 1 : -1) * (shiftKey ? 10 : 1) }),
  },
  {
    keys: ["ArrowUp", "ArrowDown"],
    shown: ["↑", "↓"],
    does: "Inside the decision; with Shift, by whole steps",
    act: (app, index, { shiftKey }) => stepInside(app, index ? 1 : -1, shiftKey),
    isReady: knowsItsPhases,
  },
  {
    keys: ["Home", "End"],
    shown: ["Home", "End"],
    does: "The first or the latest tick",
    act: (app, index) => app.send({ type: "seek", tick: index ? lastTick(app.state) : 0 }),
  },
  { keys: ["Escape"], shown: ["Esc"], does: "Leave a preview or a decision", act: leave },
  {
    keys: [..."123456789"],
    shown: ["1", "9"],
    does: "The first to the ninth panel",
    act: (_, index) => find("#tabs").querySelectorAll("button")[index]?.click(),
  },
  {
    keys: ["i", "o", "0"],
    shown: ["I", "O", "0"],
    does: "Zoom the board in or out, or fit it",
    act: (_, index) => find(["#zoom-in", "#zoom-out", "#zoom-fit"][index]).click(),
  },
  {
    keys: ["s"],
    shown: ["S"],
    does: "Show the other player's search",
    act: viewNextSeat,
    isForSeats: true,
  },
  control("r", "Restart with this agent", "#restart"),
  control("g", "Choose a game", "#game-button"),
  control("l", "Choose a level", "#level"),
  control("a", "Swap the agent", "#agent, .seat.in-view .agent"),
  control("p", "The agent's parameters", "#parameters-button, .seat.in-view .tune"),
  control("e", "Edit the game", "#editor-button"),
  control("f", "Present, in large type", "#present-button"),
  { keys: ["v"], shown: ["V"], does: "Review the game, or back to its review", act: openReview },
  control("b", "Bookmark this tick", "#bookmark-button"),
  {
    keys: ["t"],
    shown: ["T"],
    does: "Take over, or hand back",
    act: (app) => app.set({ takenOver: canSteer(app.state) && !app.state.takenOver }),
    needs: "#agent",
  },
  control("?", "This list", "#help-button"),
];

/** @param {App} app */
function leave(app) {
  const { picked, heldState, takenOver, inspected, frame } = app.state;
  if (picked || heldState || takenOver)
    app.set({ picked: null, heldState: null, takenOver: false });
  else if (frame?.wanted_moment) app.send({ type: "inside" });
  else if (findingInView(app.state)) backToReview(app);
  else if (inspected) app.set({ inspected: null });
}

/** @param {App} app */
export function mountKeys(app) {
  mountTurns(app);
  const bindings = BINDINGS.filter(
    ({ needs }) => !needs || document.querySelector(needs)?.checkVisibility(),
  );
  const rows = bindings.flatMap(({ shown, does, isForSeats }) => [
    h(
      "dt",
      { class: isForSeats && "for-seats" },
      shown.flatMap((key) => [" ", h("kbd", {}, key)]),
    ),
    h("dd", { class: isForSeats && "for-seats" }, does),
  ]);
  fill(find("#help dl"), rows);
  find("#help-button").addEventListener("click", () =>
    find("#help", HTMLDialogElement).showModal(),
  );

  let isMoveHeld = false; // A key that is held to reach the latest tick must not go on to play.
  addEventListener("keydown", (event) => {
    if (isForAControl(event)) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const binding = bindings.find(({ keys }) => keys.includes(key));
    const isForced = app.state.takenOver && key in TAKEN_OVER_MOVES;
    const isPersons = isPersonPlaying(app.state) && key in MOVES && !event.shiftKey;
    if (!isForced && !isPersons && !binding) return;
    event.preventDefault();
    if (!event.repeat) isMoveHeld = isPersons;
    // Letting go of a key must stop it at once.
    if (event.repeat && (hasWaitingTurns() || isMoveHeld !== isPersons)) return;
    if (event.repeat && (isForced || isPersons) && !hasCaughtUp(app.state)) return;
    const force = () => app.send({ type: "force", actions: [TAKEN_OVER_MOVES[key]] });
    if (isPersons) app.send({ type: "press", action: MOVES[key] });
    else if (isForced) inTurn(app, force, hasCaughtUp);
    else if (binding) press(app, binding, key, event);
  });
}

/** With the moves so far, for which another seat may have had to decide. @param {State} state */
function hasCaughtUp({ frame, isAwaitingFrame }) {
  return !isAwaitingFrame && (frame?.seats.length === 1 || frame?.target_tick === null);
}

/**
 * @param {App} app
 * @param {Binding} binding
 * @param {string} key
 * @param {KeyboardEvent} event
 */
function press(app, { keys, act, needs, isReady }, key, event) {
  const perform = () => act(app, keys.indexOf(key), event);
  // What is typed next may be meant for the dialog that this opens.
  if (needs && !hasWaitingTurns()) perform();
  else inTurn(app, perform, isReady);
}

/** @param {KeyboardEvent} event */
function isForAControl(event) {
  const { target, key } = event;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return true;
  if (!(target instanceof HTMLElement) || document.querySelector("dialog:modal, :popover-open"))
    return true;
  if (target.matches("select, textarea, input:not([type=checkbox])")) {
    if (key === "Escape") target.blur();
    return true;
  }
  if (target.matches(".scroll, pre")) return key === "ArrowUp" || key === "ArrowDown";
  return [" ", "Enter"].includes(key) && target.matches("button, input, a, summary");
}
