/** What is drawn over the board: where the search looked, and what it plans. Sizes are in cells. */

import { drawCross, drawDisc, drawLabel, drawLine, strokeThrough } from "../lib/canvas.js";
import { justTaken } from "../lib/open-list.js";
import { isJump } from "./route-walked.js";

/** @import { Theme } from "../lib/theme.js" */
/** @import { Cell, Evidence, ShownMarks, ShownOpenList, ShownPopulation } from "../protocol.js" */
/** @import { RouteWalked, Stretch } from "./route-walked.js" */
/** @typedef {{seat: number, start: Cell, route: Cell[]}} Plan */
/** @typedef {{fill?: string, stroke?: string, width?: number, alpha?: number, inset?: number, dashed?: boolean}} SquareStyle */

// In pixels.
export const CORNER_RADIUS = 6;
const [SMALLEST_FIGURE, LARGEST_FIGURE] = [8, 22];
const SMALLEST_OPEN_CELL = 7; // Any smaller, it would not look hollow.
const SMALLEST_CELL_WITH_ARROWS = 10;
const SMALLEST_BADGE = 6; // Its radius.

const PLAN_SHIFT = 0.1; // In cells.

export class Overlays {
  /**
   * @param {CanvasRenderingContext2D} context With its origin at the level's corner.
   * @param {number} cell Pixels a cell.
   * @param {Theme} theme
   * @param {Cell} start Where the avatar is, and every route begins.
   * @param {{pixelRatio: number, isOverPictures: boolean}} surface
   */
  constructor(context, cell, theme, start, { pixelRatio, isOverPictures }) {
    this.pixelRatio = pixelRatio;
    this.isOverPictures = isOverPictures;
    this.context = context;
    this.cell = cell;
    this.theme = theme;
    this.start = start;
  }

  /** @param {Evidence["heat"]} heat */
  heat(heat) {
    const most = Math.log(1 + Math.max(1, ...heat.map(([, , steps]) => steps)));
    for (const [column, row, steps] of heat) {
      const strength = Math.log(1 + steps) / most;
      this.square([column, row], {
        fill: this.theme.heat,
        alpha: 0.06 + 0.42 * strength ** 2,
        inset: 0.04,
      });
    }
  }

  /** @param {Evidence["heat"]} heat */
  deaths(heat) {
    const most = Math.max(1, ...heat.map(([, , , deaths]) => deaths));
    for (const [column, row, , deaths] of heat.filter((entry) => entry[3] > 0)) {
      this.cross([column + 0.26, row - 0.26], 0.05 + 0.08 * Math.sqrt(deaths / most));
    }
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  grid(width, height) {
    const { context, cell, theme } = this;
    context.globalAlpha = 0.35;
    for (let column = 0; column <= width; column++) {
      drawLine(context, [column * cell, 0, column * cell, height * cell], theme.muted, 1);
    }
    for (let row = 0; row <= height; row++) {
      drawLine(context, [0, row * cell, width * cell, row * cell], theme.muted, 1);
    }
    context.globalAlpha = 1;
  }

  /** @param {ShownOpenList} list */
  openList(list) {
    const { closed, entries, target } = list;
    // Several nodes may share a cell, facing different ways. It shows the first of these that it has.
    const taken = new Set();
    /** @param {(Cell | null)[]} places */
    const free = (places) =>
      places
        .filter((place) => place !== null)
        .filter((place) => !taken.has(String(place)) && taken.add(String(place)));
    /** @param {string} wanted */
    const withStatus = (wanted) =>
      entries.filter(({ status }) => status === wanted).map(({ cell }) => cell);
    this.closedCells(free(closed));
    const waiting = withStatus("open").filter((place) => place !== null);
    const fresh = entries.flatMap(({ status, fresh, cell }) =>
      status === "open" && fresh && cell ? [cell] : [],
    );
    // A recursion's calls have closed their cells already.
    this.openCells(list.order === "calls" ? waiting : free(waiting), fresh);
    this.halvedCells(free(withStatus("halved")));
    for (const place of free([...withStatus("unsafe"), ...withStatus("lost")]))
      this.cross(place, 0.12);
    const latest = justTaken(list);
    if (latest?.cell) this.takenCell(latest.cell);
    if (target) this.target(target);
  }

  /**
   * A game's own pictures may have any colour. Once they are darker, a pale tile stands out on all.
   * @param {number} width
   * @param {number} height
   */
  dim(width, height) {
    const { context, cell } = this;
    context.save();
    context.globalAlpha = 0.35;
    context.fillStyle = "#000";
    context.beginPath();
    context.roundRect(0, 0, width * cell, height * cell, CORNER_RADIUS);
    context.fill();
    context.restore();
  }

  /** Flat tiles. @param {Cell[]} places */
  closedCells(places) {
    const inset = 0.08;
    if (this.isOverPictures) this.squares(places, { fill: "#fff", alpha: 0.62, inset });
    this.squares(places, { fill: this.theme.accent, alpha: 0.34, inset });
  }

  /**
   * Hollow frames with a rim, which outgrow the cells of a large level.
   * @param {Cell[]} places
   * @param {Cell[]} fresh These get a dot.
   */
  openCells(places, fresh = []) {
    const { theme } = this;
    const inset = Math.min(0.14, (1 - SMALLEST_OPEN_CELL / this.cell) / 2);
    const width = this.size(0.07);
    // In a small cell there is no sprite to make out, and the floor would blur the frame.
    const fill = inset < 0.14 ? theme.surface : undefined;
    this.squares(places, { fill, stroke: theme.surface, width: width + 2, inset });
    this.squares(places, {
      stroke: theme.name === "dark" ? theme.ink : theme.accent,
      width,
      inset,
    });
    this.squares(fresh, { fill: theme.accent, inset: 0.36 });
  }

  /** @param {Cell[]} places */
  halvedCells(places) {
    this.squares(places, { stroke: this.theme.muted, inset: 0.2, dashed: true });
  }

  /** @param {Cell} place */
  takenCell(place) {
    this.square(place, { fill: this.theme.accent, alpha: 0.75, inset: 0.08 });
    this.square(place, { stroke: this.theme.ink, inset: 0.04 });
  }

  /** From a dot at its start: thick where it was walked again, and dotted where it jumps. @param {RouteWalked} route */
  routeWalked({ start, once, again, jumps, arrows }) {
    const { context, theme } = this;
    const [thin, thick] = [this.size(0.09), 2.4 * this.size(0.09)];
    const heads = this.cell < SMALLEST_CELL_WITH_ARROWS ? [] : arrows.flatMap(arrowhead);
    /** @type {[string, number][]} */
    const coats = [
      [theme.surface, Math.min(2.5, thin)],
      [theme.route, 0],
    ];
    for (const [color, rim] of coats) {
      context.setLineDash([0.1, 2.5 * thin]);
      this.stretches(jumps, color, thin + rim);
      context.setLineDash([]);
      this.stretches([...once, ...heads], color, thin + rim);
      this.stretches(again, color, thick + rim);
    }
    const [x, y] = this.centre(start);
    drawDisc(context, { x, y, radius: 2 * thin, fill: theme.route, stroke: theme.surface });
  }

  /**
   * @param {{from: number[], to: number[]}[]} stretches
   * @param {string} color
   * @param {number} width
   */
  stretches(stretches, color, width) {
    const { context } = this;
    context.beginPath();
    for (const { from, to } of stretches) {
      context.moveTo(...this.centre(from));
      context.lineTo(...this.centre(to));
    }
    context.strokeStyle = color;
    context.lineWidth = width;
    context.stroke();
  }

  /** Each plan is shifted a little, so that those which share a way stay apart. @param {ShownPopulation} population */
  population({ individuals }) {
    this.context.globalAlpha = 0.75;
    for (const [rank, { route, genes }] of [...individuals.entries()].reverse()) {
      const shift = 0.5 * (((rank * 0.618) % 1) - 0.5);
      const places = [this.start, ...(route ?? [])].map(([column, row]) => [
        column + shift,
        row - shift,
      ]);
      for (const run of unbroken(places)) {
        strokeThrough(
          this.context,
          run.map((place) => this.centre(place)),
          this.theme.actions[genes[0]],
          this.size(0.035),
        );
      }
    }
    this.context.globalAlpha = 1;
  }

  /**
   * In the cell's lower left corner, clear of its sprite's face and of the heat map's cross.
   * @param {Cell} place
   * @param {string} color
   * @param {number} strength
   */
  dot(place, color, strength) {
    const { context } = this;
    const [x, y] = this.centre(place);
    const offset = this.cell * 0.3;
    context.fillStyle = color;
    context.globalAlpha = 0.5;
    context.beginPath();
    context.arc(x - offset, y + offset, this.cell * (0.03 + 0.11 * strength), 0, 2 * Math.PI);
    context.fill();
    context.globalAlpha = 1;
  }

  /** @param {ShownMarks} marks */
  marks({ cells, lines, tone, dots, scale }) {
    const { context, theme } = this;
    const color = { good: theme.good, bad: theme.bad, neutral: theme.muted }[tone] ?? theme.accent;
    for (const [column, row, strength] of cells) {
      if (dots) this.dot([column, row], color, strength);
      else {
        // The lowest figure of a table still differs from none.
        const alpha = scale ? 0.14 + 0.56 * strength : 0.55 * strength;
        this.square([column, row], { fill: color, alpha, inset: 0.06 });
      }
    }
    for (const line of lines)
      strokeThrough(
        context,
        line.map((place) => this.centre(place)),
        color,
        this.size(0.07),
      );
  }

  /** A table whose figures would not fit their cells is left to its shades. @param {ShownMarks} marks */
  labels({ labels, scale }) {
    const { context, theme, cell } = this;
    const longest = Math.max(1, ...labels.map(([, , text]) => text.length));
    const fitting = Math.min(cell * 0.6, (cell * 1.45) / longest, LARGEST_FIGURE);
    if (scale && fitting < SMALLEST_FIGURE) return;
    context.font = `600 ${scale ? fitting : Math.max(9, cell * 0.32)}px ${theme.font}`;
    context.textAlign = "center";
    for (const [column, row, text] of labels) {
      const [x, y] = this.centre([column, row]);
      drawLabel(context, text, { x, y, color: theme.ink, rim: theme.surface });
    }
  }

  /**
   * A line from the avatar, with a dot for each tick and a ring at its end.
   * @param {Cell[]} route
   * @param {string} color
   */
  route(route, color, { dashed = false } = {}) {
    const { context, theme } = this;
    if (!route.length) return;
    const width = this.size(dashed ? 0.07 : 0.1);
    for (const run of unbroken([this.start, ...route])) {
      const points = run.map((place) => this.centre(place));
      strokeThrough(context, points, theme.surface, width * 1.8);
      context.setLineDash(dashed ? [width, width * 1.8] : []);
      strokeThrough(context, points, color, width);
      context.setLineDash([]);
    }
    for (const [index, place] of route.entries()) {
      const [x, y] = this.centre(place);
      const isLast = index === route.length - 1;
      const radius = width * (isLast ? 1.4 : 0.85);
      drawDisc(context, {
        x,
        y,
        radius,
        fill: isLast ? theme.surface : color,
        stroke: color,
        width: isLast ? width * 0.8 : 1,
      });
    }
  }

  /**
   * Seat 0's is solid with round steps, and seat 1's dashed with square ones. Each keeps to its own
   * side of the cells, so that both show where they share a way.
   * @param {Plan} plan
   */
  plan({ seat, start, route }) {
    const { context, theme } = this;
    const [color, width] = [this.#colorOf(seat), this.size(0.09)];
    const shift = seat ? PLAN_SHIFT : -PLAN_SHIFT;
    const places = [start, ...route].map(([column, row]) => [column + shift, row + shift]);
    for (const run of unbroken(places)) {
      const points = run.map((place) => this.centre(place));
      strokeThrough(context, points, theme.surface, width * 1.8);
      context.setLineDash(seat ? [width * 1.2, width * 2] : []);
      strokeThrough(context, points, color, width);
      context.setLineDash([]);
    }
    for (const place of places.slice(1, -1)) this.#seatShape(seat, place, width * 0.9, color);
    const end = places[places.length - 1];
    this.#seatShape(seat, end, width * 1.9, color);
    this.#seatShape(seat, end, width, theme.surface);
  }

  /**
   * On a corner of an avatar's cell, a different one for each seat.
   * @param {number} seat
   * @param {Cell} place
   */
  badge(seat, [column, row]) {
    const { context, theme } = this;
    const radius = Math.max(SMALLEST_BADGE, 0.22 * Math.min(this.cell, 60));
    const offset = 0.2 + (0.8 * radius) / this.cell;
    const corner = [column + (seat ? offset : -offset), row - offset];
    this.#seatShape(seat, corner, radius + 1.5, theme.surface);
    this.#seatShape(seat, corner, radius, this.#colorOf(seat));
    context.font = `700 ${1.55 * radius}px ${theme.font}`;
    context.textAlign = "center";
    context.fillStyle = theme["on-accent"];
    const [x, y] = this.centre(corner);
    context.fillText(String(seat), x, y + 0.08 * radius);
  }

  /** @param {number} seat */
  #colorOf(seat) {
    return this.theme[seat ? "second-seat" : "first-seat"];
  }

  /** @type {(seat: number, place: number[], radius: number, fill: string) => void} */
  #seatShape(seat, place, radius, fill) {
    const { context } = this;
    const [x, y] = this.centre(place);
    context.beginPath();
    context.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, radius * (seat ? 0.2 : 1));
    context.fillStyle = fill;
    context.fill();
  }

  /** @param {Cell} place */
  target(place) {
    const [x, y] = this.centre(place);
    const ring = { x, y, radius: this.cell * 0.6 };
    drawDisc(this.context, { ...ring, stroke: this.theme.surface, width: this.size(0.16) });
    drawDisc(this.context, { ...ring, stroke: this.theme.good, width: this.size(0.09) });
  }

  /**
   * @param {number[]} place
   * @param {number} radius
   */
  cross(place, radius) {
    const [x, y] = this.centre(place);
    const cross = { x, y, radius: Math.max(2, radius * this.cell) };
    const width = this.size(radius * 0.55);
    drawCross(this.context, { ...cross, color: this.theme.surface, width: width + 2.5 });
    drawCross(this.context, { ...cross, color: this.theme.bad, width });
  }

  /**
   * @param {number[]} place
   * @param {SquareStyle} style
   */
  square(place, style) {
    this.squares([place], style);
  }

  /**
   * @param {number[][]} places
   * @param {SquareStyle} style
   */
  squares(places, { fill, stroke, width = this.size(0.055), alpha = 1, inset = 0, dashed }) {
    const { context, cell } = this;
    const side = cell * (1 - 2 * inset);
    context.save();
    context.globalAlpha = alpha;
    context.beginPath();
    for (const [column, row] of places)
      context.roundRect((column + inset) * cell, (row + inset) * cell, side, side, cell * 0.14);
    if (fill) {
      context.fillStyle = fill;
      context.fill();
    }
    if (stroke) {
      context.setLineDash(dashed ? [3, 4] : []);
      context.strokeStyle = stroke;
      context.lineWidth = width;
      context.stroke();
    }
    context.restore();
  }

  /**
   * @param {number[]} place
   * @returns {[number, number]}
   */
  centre([column, row]) {
    return [(column + 0.5) * this.cell, (row + 0.5) * this.cell];
  }

  /** A thickness that stays visible on a large level. @param {number} cells */
  size(cells) {
    return Math.max(1.4, cells * Math.min(this.cell, 60));
  }
}

/** Its two strokes, in the middle of a stretch. @param {Stretch} stretch */
function arrowhead({ from, to }) {
  const [length, spread] = [0.26, 0.7]; // In cells, and in radians.
  const heading = Math.atan2(to[1] - from[1], to[0] - from[0]);
  const tip = from.map((at, axis) => at + 0.6 * (to[axis] - at));
  return [heading - spread, heading + spread].map((angle) => ({
    from: [tip[0] - length * Math.cos(angle), tip[1] - length * Math.sin(angle)],
    to: tip,
  }));
}

/**
 * A route in pieces, cut where a portal or the screen's edge makes it jump.
 * @param {number[][]} places
 */
function unbroken(places) {
  const runs = [[places[0]]];
  for (const [index, place] of places.slice(1).entries()) {
    if (isJump(places[index], place)) runs.push([]);
    runs[runs.length - 1].push(place);
  }
  return runs;
}
