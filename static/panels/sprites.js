/** The sprites that were clicked on, with their properties and rules, and a census of all types. */

import { withoutWithheld } from "../board/secrets.js";
import { swatch } from "../board/sprites.js";
import { changeDetector, fill, h } from "../lib/dom.js";
import { count, figure } from "../lib/format.js";
import { spritesOn } from "../selectors.js";
import { scrollArea, tableHead } from "./parts.js";
import { linesAbout } from "./rules.js";

/** @import { Board, ShownSprite } from "../protocol.js" */
/** @import { App, LoadedState } from "../types.js" */
/** @import { Panel } from "./tabs.js" */

/**
 * @param {App} app
 * @returns {Panel}
 */
export function spritesPanel(app) {
  const area = scrollArea("Sprites");
  const hasChanged = changeDetector();
  return {
    element: h("div", { class: "panel" }, area),
    show(state) {
      if (!hasChanged(state.frame, state.inspected, state.theme, state.overlays)) return;
      const sprites = allSprites(state);
      const chosen = (state.inspected?.ids ?? []).flatMap((wanted) =>
        sprites.filter(([id]) => id === wanted),
      );
      const hint = state.inspected
        ? "Nothing is there at this tick."
        : "Click a sprite on the board for its properties and its rules.";
      const cards = chosen.map((sprite, index) => card(state, sprite, index === 0));
      fill(
        area,
        cards.length ? h("div", { class: "padded" }, cards) : h("p", { class: "lead" }, hint),
        census(app, state, sprites),
      );
    },
    rowsToSave: (state) =>
      allSprites(state).map(([id, itype, x, y, details]) => ({
        id,
        type: state.run.scene.types[itype].name,
        x,
        y,
        health: details?.health?.[0] ?? null,
      })),
  };
}

/** @type {(board: Board, id: number) => boolean} */
function isDead({ players }, id) {
  return players.some(({ avatar, alive }) => avatar[0] === id && !alive);
}

/** @param {LoadedState} state */
function allSprites(state) {
  return withoutWithheld(state, [...spritesOn(state.frame.board), ...state.run.scene.scenery]);
}

/**
 * @param {LoadedState} state
 * @param {ShownSprite} sprite
 * @param {boolean} withRules
 */
function card(state, [id, itype, x, y, sent], withRules) {
  const details = sent ?? {};
  const { scene } = state.run;
  const { board } = state.frame;
  const type = scene.types[itype];
  const viewer = board.players.length > 1 ? `player ${board.seat}` : "agents";
  const facts = {
    id,
    itype,
    cell: `${figure(x / scene.block_size)}, ${figure(y / scene.block_size)}`,
    pixels: `${x}, ${y}`,
    size: details.size?.join(" × "),
    orientation: details.orientation?.map(figure).join(", "),
    speed: figure(details.speed),
    rotation: figure(details.rotation),
    health: details.health?.join(" of "),
    category: type.category,
    "a kind of": type.ancestors.join(", "),
  };
  const known = [...Object.entries(facts), ...Object.entries(details.resources ?? {})].filter(
    ([, value]) => value || value === 0,
  );
  const lines = [type.line ?? [], linesAbout(itype, scene)].flat();
  return h(
    "div",
    { class: "sprite-card" },
    h(
      "h3",
      {},
      swatch(state.run, itype, state),
      type.name,
      h("span", { class: "tag" }, type.sprite_class),
      type.line === null && h("span", { class: "tag" }, "built in: the game does not declare it"),
      type.hidden_from.includes(board.seat) && h("span", { class: "tag" }, `hidden from ${viewer}`),
      isDead(board, id) && h("span", { class: "tag bad" }, "dead"),
    ),
    h(
      "dl",
      { class: "facts" },
      known.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))),
    ),
    withRules &&
      h(
        "ol",
        { class: "source" },
        lines.map((line) => h("li", { value: line }, scene.rules_text[line - 1].trim())),
      ),
  );
}

/**
 * @param {App} app
 * @param {LoadedState} state
 * @param {ShownSprite[]} sprites
 */
function census(app, state, sprites) {
  const { run, frame } = state;
  const block = run.scene.block_size;
  const viewer = frame.seats.length > 1 ? `player ${frame.board.seat} sees` : "agents see";
  const rows = run.scene.types.flatMap((type, itype) => {
    const members = sprites.filter((sprite) => sprite[1] === itype);
    if (!members.length) return [];
    const living = members.filter(([id]) => !isDead(frame.board, id));
    /** Each press goes on to the next sprite of the type. */
    const onclick = () => {
      const [id, , x, y] =
        members[
          (members.findIndex(([each]) => each === app.state.inspected?.ids[0]) + 1) % members.length
        ];
      app.set({ inspected: { ids: [id], cell: [Math.round(x / block), Math.round(y / block)] } });
    };
    const name = h(
      "button",
      { class: "quiet small", onclick },
      swatch(run, itype, state),
      ` ${type.name}`,
    );
    const cells = [
      type.sprite_class + (type.line === null ? " (built in)" : ""),
      type.hidden_from.includes(frame.board.seat) ? "hidden" : type.category,
    ];
    return [
      h(
        "tr",
        {},
        h("td", {}, name),
        cells.map((text) => h("td", { class: "muted" }, text)),
        h("td", { class: "number" }, count(living.length)),
      ),
    ];
  });
  return h(
    "table",
    {},
    tableHead([["type"], ["class"], [`${viewer} it as`], ["alive", "", true]]),
    h("tbody", {}, rows),
  );
}
