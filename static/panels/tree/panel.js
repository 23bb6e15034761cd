/** A search tree: it zooms and pans, and is linked to the board. */

import { ACTION_NAMES, isAt, isSamePath, pathWords } from "../../lib/actions.js";
import { Camera, ZOOM_STEP } from "../../lib/camera.js";
import { onResize, surfaceOf } from "../../lib/canvas.js";
import { button, changeDetector, fill, h } from "../../lib/dom.js";
import { clamp } from "../../lib/format.js";
import { canSteer, isAdviserShown } from "../../selectors.js";
import { nodeCard, outline, repliesInWords } from "./card.js";
import { TreeKey } from "./key.js";
import { layOut } from "./layout.js";
import { lineTo, modelOf, nodeAt, pathTo, playedLine, routeTo } from "./model.js";
import { paintTree } from "./paint.js";

/** @import { ShownReply, ShownTree } from "../../protocol.js" */
/** @import { App, LoadedState } from "../../types.js" */
/** @import { Panel } from "../tabs.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Linked, Model } from "./model.js" */
/** @import { Picture, Point } from "./paint.js" */

const MOST_ZOOM = 30;

// In rem.
const ROW_HEIGHT = 1.05;
const MARGIN = { left: 3.2, right: 4.6, top: 0.7 };
const COLUMN_WIDTH = { least: 7, most: 11 };

/**
 * @param {App} app
 * @returns {Panel<ShownTree>}
 */
export function treePanel(app) {
  const view = new TreeView(app);
  return {
    element: view.element,
    show: (state, tree) => view.show(state, tree),
    rowsToSave: (_, tree) =>
      [...modelOf(tree).byKey.values()].map((node) => ({
        path: pathWords(pathTo(node)),
        visits: node.visits,
        mean: node.value,
        wins: node.wins ?? 0,
        deaths: node.deaths ?? 0,
        marked: node.marked ?? false,
        ...node.terms,
        ...(node.replies && { replies: repliesToSave(node.replies) }),
      })),
  };
}

/** @param {ShownReply[]} replies */
function repliesToSave(replies) {
  return replies.map(({ action, visits }) => `${ACTION_NAMES[action]} ${visits}`).join(", ");
}

class TreeView {
  #canvas = h("canvas", {
    tabindex: 0,
    role: "img",
    "aria-label": "The search tree. Arrow keys walk it, and Enter shows a node's board.",
  });
  #card = h("div", { class: "card", "aria-live": "polite", hidden: true });
  #text = h("div", { class: "for-readers" });
  #lead = h("p", { class: "lead" });
  #key = new TreeKey();
  /** How far it can be panned to the right. */
  #overhang = 0;
  /** Zooming in makes the columns taller, so that more nodes get a row. @type {Camera} */
  #camera = new Camera(
    this.#canvas,
    {
      mostZoom: () => MOST_ZOOM,
      scaleAt: (zoom) => [1, zoom],
      limits: () => [
        [0, this.#overhang],
        [0, this.#canvas.clientHeight * (this.#camera.zoom - 1)],
      ],
    },
    () => this.#draw(),
  );
  #isNewTree = changeDetector();
  #layoutIsStale = changeDetector();
  /** @type {{state: LoadedState, tree: ShownTree} | null} */
  #shown = null;
  /** @type {Layout | null} */
  #layout = null;
  /** @type {Picture["nodes"]} */
  #placed = new Map();

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    const zoom = h(
      "div",
      { class: "zoom" },
      button("+", () => this.#camera.zoomBy(ZOOM_STEP), { "aria-label": "Zoom in" }),
      button("−", () => this.#camera.zoomBy(1 / ZOOM_STEP), { "aria-label": "Zoom out" }),
      button("Fit", () => this.#camera.reset()),
    );
    const frame = h("div", { class: "frame" }, this.#canvas, zoom, this.#card, this.#text);
    this.element = h("div", { class: "panel tree" }, this.#lead, frame, this.#key.element);
    this.#camera.listen();
    onResize(this.#canvas, () => this.#draw());
    this.#canvas.addEventListener("pointermove", (event) => this.#pointAt(this.#nodeUnder(event)));
    this.#canvas.addEventListener("pointerleave", () => this.#pointAt(undefined));
    this.#canvas.addEventListener(
      "click",
      (event) => this.#camera.isDragging || this.#pick(this.#nodeUnder(event)),
    );
    this.#canvas.addEventListener("keydown", (event) => this.#walk(event));
  }

  /**
   * @param {LoadedState} state
   * @param {ShownTree} tree
   */
  show(state, tree) {
    this.#shown = { state, tree };
    if (this.#isNewTree(tree)) {
      this.#lead.textContent = state.frame.moment ? "" : tree.note; // Its height must not change while stepping.
      const { root } = modelOf(tree);
      const predicts = predictsReplies(tree);
      if (!state.frame.playing)
        fill(this.#text, repliesInWords(root, predicts), outline(root.children, 2, predicts));
    }
    this.#draw();
  }

  #draw() {
    if (!this.#shown || !this.#canvas.clientHeight) return;
    const { state, tree } = this.#shown;
    const { context, width, height } = surfaceOf(this.#canvas);
    const model = modelOf(tree);
    const layout = this.#currentLayout(state, tree, height);
    const strong = state.frame.moment
      ? keysOnTheWay(nodeAt(model, tree.path))
      : playedLine(model.root, chosenAction(state));
    const { nodes, folds } = this.#place(model, layout, strong, width, state.theme.rem);
    this.#placed = nodes;
    this.#canvas.classList.toggle("zoomed", this.#camera.zoom > 1);

    const focus = nodeAt(model, state.hover?.path ?? state.picked);
    const atCell = [...nodes.keys()].filter(
      ({ cell }) => !state.hover?.path && isAt(cell, state.hover?.cell),
    );
    const pointed = new Set([...keysOnTheWay(focus), ...atCell.map((node) => node.key)]);
    const smallRadius = clamp(
      layout.spacing * 0.38,
      0.25 * state.theme.rem,
      0.55 * state.theme.rem,
    );
    const painted = paintTree(
      context,
      {
        nodes,
        folds,
        strong,
        pointed,
        smallRadius,
        heedsMarks: tree.heeds_marks !== false,
        predictsReplies: predictsReplies(tree),
      },
      state.theme,
    );
    this.#key.show(state, finishedTree(state, tree), layout, painted);
    // Of the current iteration's choices, the one at the root decides the move.
    this.#showCard(
      focus ?? (state.frame.moment ? nodeAt(model, tree.path.slice(0, 1)) : undefined),
      tree,
      height,
      focus ? "" : tree.note,
    );
  }

  /**
   * While stepping, nodes keep the places that they have in the finished tree.
   * @param {LoadedState} state
   * @param {ShownTree} tree
   * @param {number} height
   */
  #currentLayout(state, tree, height) {
    const model = modelOf(finishedTree(state, tree));
    const { picked } = state;
    const { rem } = state.theme;
    if (this.#layoutIsStale(model, height, this.#camera.zoom, picked, rem) || !this.#layout) {
      const opened = nodeAt(model, picked);
      const pinned = new Set([
        ...playedLine(model.root, chosenAction(state)),
        ...keysOnTheWay(opened),
        ...(opened?.children ?? []).map((child) => child.key),
      ]);
      this.#layout = layOut(model.root, {
        height: height * this.#camera.zoom - 2 * MARGIN.top * rem,
        rowHeight: ROW_HEIGHT * rem,
        pinned,
      });
    }
    return this.#layout;
  }

  /**
   * @param {Model} model
   * @param {Layout} layout
   * @param {Set<string>} strong These are shown even where the layout has folded them away.
   * @param {number} width
   * @param {number} rem
   */
  #place(model, layout, strong, width, rem) {
    const usable = width - (MARGIN.left + MARGIN.right) * rem;
    const column = clamp(
      usable / Math.max(3, layout.depth),
      COLUMN_WIDTH.least * rem,
      COLUMN_WIDTH.most * rem,
    );
    const camera = this.#camera;
    this.#overhang = Math.max(0, column * layout.depth - usable);
    camera.keepWithinLimits();
    /** @param {{depth: number, y: number}} place */
    const toPoint = ({ depth, y }) => ({
      x: MARGIN.left * rem + depth * column - camera.x,
      y: y + MARGIN.top * rem - camera.y,
    });

    /** @type {Map<Linked, Point>} */
    const nodes = new Map();
    /** @type {Map<Linked, Point>} */
    const folds = new Map();
    for (const node of model.byKey.values()) {
      const place = layout.nodes.get(node.key);
      const fold = layout.folds.get(node.key);
      const from = node.above && nodes.get(node.above);
      if (place && (from || !node.above)) nodes.set(node, toPoint(place));
      else if (node.above && from && strong.has(node.key))
        nodes.set(node, folds.get(node.above) ?? { x: from.x + column * 0.7, y: from.y });
      if (fold) folds.set(node, toPoint(fold));
      if (node.above && !place && nodes.has(node)) folds.delete(node.above);
    }
    return { nodes, folds };
  }

  /**
   * @param {Linked | undefined} node
   * @param {ShownTree} tree
   * @param {number} height
   * @param {string} note
   */
  #showCard(node, tree, height, note) {
    this.#card.hidden = !node;
    if (!node) return;
    this.#card.classList.toggle("low", (this.#placed.get(node)?.y ?? 0) < height / 2);
    fill(
      this.#card,
      nodeCard(node, predictsReplies(tree)),
      note && h("p", { class: "muted" }, note),
    );
  }

  /** @param {MouseEvent} event */
  #nodeUnder({ offsetX, offsetY }) {
    const { theme } = this.app.state;
    const isUnder = (/** @type {[Linked, Point]} */ [node, { x, y }]) => {
      const radius = theme.rem * (node.depth > 1 ? 0.55 : 1);
      return (
        Math.abs(offsetY - y) <= radius &&
        offsetX >= x - radius - 4 &&
        offsetX <= x + radius + 2 * theme.rem
      );
    };
    return [...this.#placed].find(isUnder)?.[0];
  }

  /** @param {Linked | undefined} node */
  #pointAt(node) {
    this.#canvas.style.cursor = node ? "pointer" : "";
    const hovered = this.app.state.hover?.path;
    if (node ? isSamePath(pathTo(node), hovered) : !hovered) return;
    this.app.set({ hover: node ? { path: pathTo(node), route: routeTo(node) } : null });
  }

  /** A picked node shows its board and its children, which the agent may have to decide again for. @param {Linked | undefined} node */
  #pick(node) {
    const { state } = this.app;
    const path = node?.above && !isSamePath(pathTo(node), state.picked) ? pathTo(node) : null;
    this.app.set({ picked: path });
    if (path && node?.folded && canSteer(state) && !isAdviserShown(state))
      this.app.send({ type: "unfold", path });
  }

  /** @param {KeyboardEvent} event */
  #walk(event) {
    if (!this.#shown) return;
    const model = modelOf(this.#shown.tree);
    const node = nodeAt(model, this.app.state.hover?.path) ?? model.root;
    const siblings = node.above?.children ?? [node];
    const next = {
      ArrowLeft: node.above ?? node,
      ArrowRight: node.children.toSorted((a, b) => b.visits - a.visits)[0] ?? node,
      ArrowUp: siblings[siblings.indexOf(node) - 1] ?? node,
      ArrowDown: siblings[siblings.indexOf(node) + 1] ?? node,
      Enter: node,
    }[event.key];
    if (!next) return;
    event.preventDefault();
    if (event.key === "Enter") this.#pick(next);
    else this.#pointAt(next);
  }
}

/**
 * @param {LoadedState} state
 * @param {ShownTree} tree It may be that of a moment inside the decision.
 */
function finishedTree({ frame, whole }, tree) {
  const finished = frame.moment && whole?.views.find(({ id }) => id === tree.id);
  return finished?.kind === "tree" ? finished : tree;
}

/** @param {ShownTree} tree */
function predictsReplies(tree) {
  return tree.predicts_replies !== false;
}

/** @param {LoadedState} state */
function chosenAction(state) {
  return (
    (isAdviserShown(state) ? state.frame.adviser?.decision : state.frame.decision)?.action ?? null
  );
}

/** @param {Linked | undefined} node */
function keysOnTheWay(node) {
  return new Set(node ? lineTo(node).map((each) => each.key) : []);
}
