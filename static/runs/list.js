/** The list of kept runs: reopening, naming and deleting them. */

import { button, fill, find, h, walkWithArrows } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { attempt, requestJson } from "../lib/requests.js";
import { runRow } from "./row.js";

/** @import { App } from "../types.js" */
/** @import { RunList, RunListing } from "../protocol.js" */

const PAGE = 100;

/** @param {App} app */
export function mountRunList(app) {
  const dialog = find("#runs", HTMLDialogElement);
  const search = find("#runs [type=search]", HTMLInputElement);
  const list = find("#runs ul");
  const problem = find("#runs [role=alert]");
  let limit = PAGE;
  let latestRequest = 0;

  /** @param {() => Promise<unknown>} [change] It is made first. */
  async function refresh(change) {
    const number = ++latestRequest;
    const query = new URLSearchParams({ search: search.value, limit: String(limit) });
    const load = async () => {
      await change?.();
      const found = await requestJson("GET", `runs?${query}`);
      if (number === latestRequest) show(found);
    };
    fill(problem);
    await attempt(load, ({ message }) => fill(problem, message));
  }

  /** @param {RunListing} run */
  function rowOf(run) {
    return runRow(run, run.id === app.state.run?.id, {
      open() {
        dialog.close();
        app.send({ type: "attach", run: run.id });
      },
      rename(name) {
        refresh(() => requestJson("PATCH", `runs/${run.id}?${new URLSearchParams({ name })}`));
      },
      remove: () =>
        refresh(() => requestJson("DELETE", `runs/${run.id}`)).then(() => search.focus()),
    });
  }

  /** @param {RunList} found */
  function show({ runs, total, quota }) {
    const groups = groupsOf(runs, quota).filter((group) => group.runs.length);
    const items = groups.flatMap((group) => [
      h("li", { class: "heading" }, h("h3", {}, group.title), h("span", {}, group.rule)),
      ...group.runs.map(rowOf),
    ]);
    const showMore = () => {
      limit += PAGE;
      refresh();
    };
    const more = `Show more (${count(total - runs.length)} left)`;
    fill(
      list,
      items.length ? items : h("li", { class: "hint" }, "No run matches."),
      total > runs.length && h("li", {}, button(more, showMore)),
    );
  }

  find("#runs-button").addEventListener("click", () => {
    search.value = "";
    limit = PAGE;
    fill(list);
    dialog.showModal();
    refresh();
  });
  search.addEventListener("input", () => refresh());
  walkWithArrows(dialog, "[type=search], .open");
}

/**
 * @param {RunListing[]} runs
 * @param {string} quota
 */
function groupsOf(runs, quota) {
  const own = runs.filter((run) => !run.guest);
  return [
    {
      title: "Your work",
      rule: "Kept until you delete it",
      runs: own.filter((run) => run.is_lasting),
    },
    {
      title: "Only played",
      rule: `The oldest go past ${quota}. Name one to keep it`,
      runs: own.filter((run) => !run.is_lasting),
    },
    {
      title: "The class's runs",
      rule: "Opening one makes you a copy",
      runs: runs.filter((run) => run.guest),
    },
  ];
}
