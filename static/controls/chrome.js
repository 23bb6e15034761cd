/** What concerns the page as a whole: its theme and title, popovers' places, and focus. */

import { changeDetector, fill, find, findVisible, h } from "../lib/dom.js";
import { budgetName } from "../lib/format.js";
import { readTheme } from "../lib/theme.js";
import { canMove, canSteer } from "../selectors.js";

/** @import { App } from "../types.js" */

const GAP = 6;

/** @param {App} app */
export function mountChrome(app) {
  mountTheme(app);
  for (const popover of document.querySelectorAll("[popover]"))
    anchor(/** @type {HTMLElement} */ (popover));
  releaseFocusAfterPointing();

  const hasChanged = changeDetector();
  app.onFrame((state) => {
    const { run, frame } = state;
    document.body.classList.toggle("watching", !canSteer(state));
    document.body.classList.toggle("following", !canMove(state));
    document.body.classList.toggle("playing", frame.playing);
    document.body.classList.toggle("wide-level", run.scene.width > 1.9 * run.scene.height);
    const { name, seed } = run.scene;
    const controller =
      frame.seats.length === 1 &&
      frame.controller &&
      `${frame.controller.title}, ${budgetName(frame.controller.budget)}`;
    if (!hasChanged(run, controller)) return;
    document.body.style.setProperty("--level-shape", `${run.scene.width} / ${run.scene.height}`);
    document.title = `${name} · tickscope`;
    fill(
      find("#caption"),
      run.id && !run.can_steer && "Watching ",
      h("b", {}, name),
      run.level !== null && ` · level ${run.level}`,
      ` · seed ${seed}`,
      controller && ` · ${controller}`,
    );
  });
}

/** @param {App} app */
function mountTheme(app) {
  const { dataset } = document.documentElement;
  const refresh = () => app.set({ theme: readTheme() });
  const storage = origin === "null" ? null : localStorage; // A sandboxed frame may not touch it.
  const chosen = storage?.getItem("theme");
  if (chosen === "light" || chosen === "dark") dataset.theme = chosen;
  refresh();
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", refresh);
  addEventListener("resize", refresh); // The size of type follows the window's.
  find("#theme").addEventListener("click", () => {
    dataset.theme = app.state.theme.name === "dark" ? "light" : "dark";
    storage?.setItem("theme", dataset.theme);
    refresh();
  });
}

/**
 * Open a popover beside its button, towards the middle of the window. A menu closes on a choice.
 * @param {HTMLElement} popover
 */
function anchor(popover) {
  popover.addEventListener("beforetoggle", () => {
    const openers = `[popovertarget="${popover.id}"]`;
    // Safari does not focus a button that is clicked.
    const used = findVisible(`${openers}:focus`) ?? findVisible(`${openers}:hover`);
    const opener = used ?? findVisible(openers) ?? find(openers);
    const box = opener.getBoundingClientRect();
    const across =
      box.left < innerWidth / 2 ? `left: ${box.left}px` : `right: ${innerWidth - box.right}px`;
    const down =
      box.top < innerHeight / 2
        ? `top: ${box.bottom + GAP}px; max-height: min(85dvh, 100dvh - ${box.bottom + 2 * GAP}px)`
        : `bottom: ${innerHeight - box.top + GAP}px`;
    popover.style.cssText = `${across}; ${down}`;
  });
  if (popover.classList.contains("menu"))
    popover.addEventListener("click", () => popover.hidePopover());
}

/** A control that was used with the mouse lets go, so that Space and the arrows still steer the run. */
function releaseFocusAfterPointing() {
  let isPointing = false;
  addEventListener(
    "pointerdown",
    () => {
      isPointing = true;
    },
    { capture: true },
  );
  addEventListener(
    "keydown",
    () => {
      isPointing = false;
    },
    { capture: true },
  );
  /** @param {string} selector */
  const release = (selector) => {
    const active = document.activeElement;
    if (
      isPointing &&
      active instanceof HTMLElement &&
      active.matches(selector) &&
      !active.closest("dialog, [popover]")
    )
      active.blur();
  };
  addEventListener("click", () => release("button, [type=checkbox], [tabindex]"));
  addEventListener("change", () => release("select"));
  addEventListener("close", () => release("button"), { capture: true });
}
