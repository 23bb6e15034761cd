/** Canvases that are sharp on any screen, and a few strokes that several views share. */

/** @import { Theme } from "./theme.js" */
/** @typedef {{context: CanvasRenderingContext2D, width: number, height: number}} Surface */

/**
 * Clear a canvas and size it to its box. Drawing is then in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @returns {Surface}
 */
export function surfaceOf(canvas, width = canvas.clientWidth, height = canvas.clientHeight) {
  const [across, down] = [width, height].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down)
    Object.assign(canvas, { width: across, height: down });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
  context.textBaseline = "middle";
  context.lineCap = context.lineJoin = "round";
  return { context, width, height };
}

/**
 * @param {Element} element
 * @param {() => void} redraw
 */
export function onResize(element, redraw) {
  new ResizeObserver(redraw).observe(element);
}

/**
 * @param {Theme} theme
 * @param {number} size In rem.
 */
export function font(theme, size, weight = 400) {
  return `${weight} ${size * theme.rem}px ${theme.font}`;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number[][]} points
 * @param {string} color
 * @param {number} width
 */
export function strokeThrough(context, points, color, width) {
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x, y);
  context.strokeStyle = color;
  context.lineWidth = width;
  context.stroke();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {[x1: number, y1: number, x2: number, y2: number]} ends
 * @param {string} color
 * @param {number} width
 */
export function drawLine(context, ends, color, width) {
  strokeThrough(context, [ends.slice(0, 2), ends.slice(2)], color, width);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {{x: number, y: number, radius: number, fill?: string, stroke?: string, width?: number}} disc
 */
export function drawDisc(context, { x, y, radius, fill, stroke, width = 1 }) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  if (fill) {
    context.fillStyle = fill;
    context.fill();
  }
  if (stroke) {
    context.strokeStyle = stroke;
    context.lineWidth = width;
    context.stroke();
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {{x: number, y: number, radius: number, color: string, width: number}} cross
 */
export function drawCross(context, { x, y, radius, color, width }) {
  context.beginPath();
  for (const slope of [1, -1]) {
    context.moveTo(x - radius, y - slope * radius);
    context.lineTo(x + radius, y + slope * radius);
  }
  context.strokeStyle = color;
  context.lineWidth = width;
  context.stroke();
}

/**
 * Text with a rim, so that it can be read over lines.
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 * @param {{x: number, y: number, color: string, rim: string}} style
 */
export function drawLabel(context, text, { x, y, color, rim }) {
  context.strokeStyle = rim;
  context.lineWidth = 3;
  context.strokeText(text, x, y);
  context.fillStyle = color;
  context.fillText(text, x, y);
}

/**
 * Call back with the pointer's share of the way across, for as long as it is held down.
 * @param {HTMLElement} element
 * @param {number} inset Pixels at each end that are outside the scale.
 * @param {(share: number) => void} onScrub
 */
export function onScrubbing(element, inset, onScrub) {
  /** @param {PointerEvent} event */
  const report = (event) => {
    const share = (event.offsetX - inset) / (element.clientWidth - 2 * inset);
    onScrub(Math.max(0, Math.min(1, share)));
  };
  element.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    element.setPointerCapture(event.pointerId);
    report(event);
  });
  element.addEventListener("pointermove", (event) => {
    if (element.hasPointerCapture(event.pointerId)) report(event);
  });
}
