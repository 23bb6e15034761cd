/** Choosing the game, the level and the seed. Each starts a new run; Back returns to the old one. */

import { changeDetector, fill, find, h, walkWithArrows } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { requestJson } from "../lib/requests.js";
import { withNotice } from "../messages.js";
import { currentPlayers } from "./agent-choice.js";

/** @import { App } from "../types.js" */
/** @import { GameListing } from "../protocol.js" */

const NO_SEED = "A seed is a whole number of up to 15 digits, such as 7.";

/**
 * @param {App} app
 * @param {{game?: string, level?: number | null, seed?: number}} changes
 */
function open(app, changes) {
  const { run } = app.state;
  if (!run) return;
  const { name, rules_text, level_text, seed } = run.scene;
  const asItIs = { name, rules: rules_text.join("\n"), level: `${level_text.join("\n")}\n` };
  const isListed = run.level !== null || "level" in changes;
  app.send({
    type: "open",
    game: (isListed && run.game) || asItIs,
    level: run.level,
    seed,
    ...currentPlayers(app.state),
    keeps_breaks: true,
    ...changes,
  });
}

/** @param {App} app */
export function mountGameSetup(app) {
  const level = find("#level", HTMLSelectElement);
  const seed = find("#seed", HTMLInputElement);
  level.addEventListener("change", () => open(app, { level: Number(level.value) }));
  seed.addEventListener("change", () => {
    if (Number.isSafeInteger(seed.valueAsNumber)) open(app, { seed: seed.valueAsNumber });
    else app.set(withNotice(app.state, { id: "refusal", text: NO_SEED, fault: true }));
  });
  seed.addEventListener("keyup", ({ key }) => key === "Enter" && seed.blur());
  mountPicker(app);

  const hasChanged = changeDetector();
  app.onChange(({ run, notices }) => {
    if (!run || !hasChanged(run, notices)) return; // After a refusal, the controls go back.
    const game = run.game ?? run.scene.name;
    // Games that share a name are listed by their paths, which the bar has no room for.
    find("#game-button").textContent = game.slice(game.lastIndexOf("/") + 1);
    find("#game-button").title = `${game}\nChoose a game (G)`;
    fill(
      level,
      run.level === null && h("option", { value: "", disabled: true }, "other level"),
      run.levels.map((value) => h("option", { value }, `level ${value}`)),
    );
    level.value = String(run.level ?? "");
    seed.value = String(run.scene.seed);
  });
}

/** @param {App} app */
function mountPicker(app) {
  const dialog = find("#games", HTMLDialogElement);
  const search = find("#games input", HTMLInputElement);
  const list = find("#games ul");
  /** @type {Promise<GameListing[]>} */
  let listings = Promise.resolve([]);

  /** @param {GameListing} listing */
  function item({ id, levels, goal, problem }) {
    const onclick = () => {
      dialog.close();
      open(app, { game: id, level: null });
    };
    const about = problem
      ? h("span", { class: "bad" }, `Does not load: ${problem}`)
      : h("span", { class: "muted" }, goal || counted(levels.length, "level"));
    return h(
      "li",
      {},
      h(
        "button",
        { onclick, "aria-current": String(id === app.state.run?.game) },
        h("b", {}, id),
        about,
      ),
    );
  }

  async function showMatches() {
    const matches = matching(await listings, search.value);
    const collections = [...new Set(matches.map(({ collection }) => collection))];
    const items = collections.flatMap((name) => [
      h("li", {}, h("h3", {}, name)),
      ...matches.filter(({ collection }) => collection === name).map(item),
    ]);
    fill(list, items.length ? items : h("li", { class: "hint" }, "No game matches."));
  }

  find("#game-button").addEventListener("click", () => {
    search.value = "";
    listings = requestJson("GET", "games").catch(() => []);
    if (!list.children.length) fill(list, h("li", { class: "hint" }, "Reading the games…"));
    dialog.showModal();
    showMatches();
  });
  search.addEventListener("input", showMatches);
  walkWithArrows(dialog, "input, li button");
  search.addEventListener("keydown", async (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    await showMatches();
    list.querySelector("button")?.click();
  });
}

/**
 * Games that load come first, and among them those whose name begins with the query.
 * @param {GameListing[]} listings
 * @param {string} query
 */
function matching(listings, query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const has = (/** @type {GameListing} */ { id, collection, goal }) =>
    words.every((word) => `${id} ${collection} ${goal}`.toLowerCase().includes(word));
  const rank = (/** @type {GameListing} */ { name, problem }) => {
    const lower = name.toLowerCase();
    return (
      (problem ? 4 : 0) + (lower === words[0] ? 0 : 1) + (lower.startsWith(words[0] ?? "") ? 0 : 1)
    );
  };
  return listings.filter(has).sort((a, b) => rank(a) - rank(b));
}
