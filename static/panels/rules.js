/** What the game did: the rules that fired on the way to this tick, lit in the game's text. */

import { actionChip } from "../lib/actions.js";
import { changeDetector, fill, h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { seatBadge } from "../lib/seats.js";
import { scrollArea, tableHead } from "./parts.js";

/** @import { FiredRule, Frame, Scene } from "../protocol.js" */
/** @import { App, LoadedState } from "../types.js" */
/** @import { Panel } from "./tabs.js" */

/**
 * @param {App} app
 * @returns {Panel}
 */
export function rulesPanel(app) {
  const fired = h("div", {
    class: "fired-list",
    tabindex: 0,
    role: "group",
    "aria-label": "Rules that fired",
  });
  const area = scrollArea("The game's text");
  const isNewRun = changeDetector();
  const hasChanged = changeDetector();
  /** @param {number} line */
  const reveal = (line) => {
    const item = area.querySelectorAll("li")[line - 1];
    area.scrollTop +=
      item.getBoundingClientRect().top - area.getBoundingClientRect().top - area.clientHeight / 2;
  };

  return {
    element: h("div", { class: "panel" }, fired, area),
    show(state) {
      const { run, frame } = state;
      const isNew = isNewRun(run);
      if (isNew) fill(area, source(run.scene));
      if (!hasChanged(frame, state.inspected)) return;
      fill(fired, firedList(app, state, reveal));
      light(area, state);
      const { ending, fired: all } = frame.arrival;
      const line =
        all.find(({ fatal }) => fatal)?.line ?? ending ?? (isNew ? run.scene.rules[0]?.line : null);
      if (line) reveal(line);
    },
    rowsToSave: ({ run, frame }) =>
      frame.arrival.fired.map((each) => ({
        line: each.line,
        effect: each.effect,
        sprites: sprites(each, run.scene),
        times: each.times,
        ...Object.fromEntries(each.scores.map((score, seat) => [scoreName(frame, seat), score])),
        fatal: each.fatal,
      })),
  };
}

/** @param {Scene} scene */
function source({ rules_text, warnings, name }) {
  const lines = rules_text.map((text, index) => {
    const own = warnings.filter(({ file, line }) => line === index + 1 && file === `${name}.txt`);
    return h(
      "li",
      { value: index + 1, class: own.length > 0 && "warned" },
      text.replaceAll("\t", "    "),
      own.map(({ message }) => h("p", {}, `⚠ ${message}`)),
    );
  });
  const others = warnings.filter(({ file }) => file !== `${name}.txt`);
  return [
    h("ol", { class: "source" }, lines),
    ...others.map(({ file, line, message }) =>
      h("p", { class: "lead" }, `⚠ ${file}:${line}: ${message}`),
    ),
  ];
}

/**
 * @param {App} app
 * @param {LoadedState} state
 * @param {(line: number) => void} reveal
 */
function firedList(app, { run, frame, timeline }, reveal) {
  const { fired } = frame.arrival;
  const previous = timeline[frame.tick - 1];
  if (!previous)
    return [
      h(
        "p",
        { class: "lead" },
        "The game has not begun. After each tick, the rules that fired are listed here.",
      ),
    ];
  const lead = h(
    "p",
    { class: "lead" },
    `After tick ${frame.tick - 1}'s `,
    frame.seats.length > 1 && [seatBadge(frame.board.seat), " "],
    actionChip(previous.action),
    frame.withheld.length > 0 && ", as far as you can see,",
    fired.length ? " these rules fired, in this order:" : " no rule fired.",
  );
  const rows = fired.map((each) =>
    h(
      "tr",
      {
        style: "cursor: pointer",
        onclick: () => reveal(each.line),
        onpointerenter: () => app.set({ hover: { cell: each.places[0] } }),
        onpointerleave: () => app.set({ hover: null }),
      },
      h("td", { class: "number" }, each.line),
      h("td", {}, sprites(each, run.scene)),
      h(
        "td",
        {},
        h("code", {}, each.effect),
        " ",
        each.fatal && h("span", { class: "tag bad" }, "✕ killed the avatar"),
      ),
      h("td", { class: "number" }, count(each.times)),
      each.scores.map((score) =>
        h("td", { class: "number" }, score !== 0 && `${score > 0 ? "+" : ""}${count(score)}`),
      ),
    ),
  );
  const head = tableHead([
    ["line", "3rem", true],
    ["sprites"],
    ["effect"],
    ["times", "", true],
    ...frame.seats.map(
      (_, seat) => /** @type {[string, string, boolean]} */ ([scoreName(frame, seat), "", true]),
    ),
  ]);
  return [lead, rows.length > 0 && h("table", {}, head, h("tbody", {}, rows))];
}

/** @type {(frame: Frame, seat: number) => string} */
function scoreName({ seats }, seat) {
  return seats.length > 1 ? `score ${seat}` : "score";
}

/**
 * @param {FiredRule} fired
 * @param {Scene} scene
 */
function sprites({ first, second }, { types }) {
  return [types[first]?.name ?? "a timer", types[second]?.name].filter(Boolean).join(" + ");
}

/**
 * Light the lines that fired, and flag those that concern the sprite being inspected.
 * @param {HTMLElement} area
 * @param {LoadedState} state
 */
function light(area, { run, frame, inspected }) {
  const { fired, ending } = frame.arrival;
  const itype = [...frame.board.sprites, ...run.scene.scenery].find(
    ([id]) => id === inspected?.ids[0],
  )?.[1];
  const about = itype === undefined ? [] : linesAbout(itype, run.scene);
  for (const item of area.querySelectorAll("li")) {
    const here = fired.filter(({ line }) => line === item.value);
    item.classList.toggle("fired", here.length > 0 || item.value === ending);
    item.classList.toggle(
      "fatal",
      here.some(({ fatal }) => fatal),
    );
    item.classList.toggle("about", about.includes(item.value));
  }
}

/**
 * The lines of the rules that cover a type, as first sprite or as partner.
 * @param {number} itype
 * @param {Scene} scene
 */
export function linesAbout(itype, { rules, types }) {
  const covers = (/** @type {number | null} */ named) =>
    named !== null && types[named]?.family.includes(itype);
  return [
    ...new Set(
      rules
        .filter(({ pairs, subject }) => [...pairs.flat(), subject].some(covers))
        .map(({ line }) => line),
    ),
  ];
}
