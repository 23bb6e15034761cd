/** The list of lessons. */

import { button, fill, find, h } from "../lib/dom.js";

/** @import { LessonListing } from "../protocol.js" */

/** @param {(id: string) => void} onChoose */
export function lessonList(onChoose) {
  const items = h("div");
  const dialog = h(
    "dialog",
    { id: "lessons", "aria-labelledby": "lessons-title", closedby: "any" },
    h(
      "header",
      {},
      h("h2", { id: "lessons-title" }, "Lessons"),
      h("form", { method: "dialog" }, h("button", {}, "Close")),
    ),
    items,
    h("p", { class: "hint" }, "Add your own with ", h("code", {}, "--lessons DIR"), "."),
  );
  find("body").append(dialog);

  /**
   * @param {LessonListing} listing
   * @param {string | undefined} current
   */
  function item({ id, title, summary, problem }, current) {
    const label = [
      h("b", {}, title),
      h("span", { class: problem ? "bad" : "muted" }, problem ?? summary),
    ];
    if (problem) return h("li", {}, h("div", {}, label));
    const choose = () => {
      dialog.close();
      onChoose(id);
    };
    return h(
      "li",
      {},
      button(label, choose, { class: "", "aria-current": id === current && "true" }),
    );
  }

  /**
   * @param {LessonListing[]} listings
   * @param {string | undefined} current The lesson in view. The one after it gets the focus.
   */
  return (listings, current) => {
    const groups = [true, false].map((own) => listings.filter(({ is_own }) => is_own === own));
    const lists = groups.map(
      (group) =>
        group.length > 0 &&
        h(
          "ol",
          {},
          group.map((each) => item(each, current)),
        ),
    );
    fill(items, lists);
    dialog.showModal();
    const next = items.querySelector("li:has([aria-current]) + li")?.querySelector("button");
    (next ?? items.querySelector("button"))?.focus();
  };
}
