/**
 * As much of a canvas's context as the board's drawing code uses, writing SVG shapes in place of pixels.
 * Text only ever becomes text nodes and attributes, never markup.
 */

import { roundRectData, short } from "./paths.js";

/** @import { Path } from "./paths.js" */
/** @typedef {Record<string, string | number | false | undefined>} Attributes */

const SVG = "http://www.w3.org/2000/svg";
const XLINK = "http://www.w3.org/1999/xlink"; // Word processors do not all know a plain `href`.
/** app/export/board_picture.py knows its own files by this. */
const PROLOGUE = '<?xml version="1.0" encoding="UTF-8"?>\n<!-- Made by tickscope -->\n';
const NOT_IN_XML = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;
/** In pixels. Tiles overlap by this, or a viewer would show seams between them. */
const TILE_OVERLAP = 0.4;

export class SvgContext {
  // The public fields are the state that `save` keeps.
  fillStyle = "#000";
  strokeStyle = "#000";
  lineWidth = 1;
  lineCap = "round";
  lineJoin = "round";
  globalAlpha = 1;
  globalCompositeOperation = "source-over";
  imageSmoothingEnabled = true;
  font = "400 10px sans-serif";
  textAlign = "start";
  textBaseline = "middle";
  /** @type {number[]} */
  dashes = [];
  matrix = new DOMMatrix();
  /** Where shapes are put. @type {Element} */
  parent;

  #root;
  #definitions = element("defs");
  /** The ids of what is in the definitions. @type {Map<unknown, string>} */
  #defined = new Map();
  /** @type {Set<string>} */
  #groupIds = new Set();
  /** @type {object[]} */
  #saved = [];
  #path = "";

  /**
   * @param {number} width
   * @param {number} height
   * @param {string} title
   */
  constructor(width, height, title) {
    this.#root = element("svg", { width, height, viewBox: `0 0 ${width} ${height}` });
    this.#root.setAttributeNS("http://www.w3.org/2000/xmlns/", "xmlns:xlink", XLINK);
    this.#root.append(element("title", {}, title), this.#definitions);
    this.parent = this.#root;
  }

  /** Itself, for code that is written for a canvas. */
  get asCanvas() {
    return /** @type {CanvasRenderingContext2D} */ (/** @type {unknown} */ (this));
  }

  toString() {
    const markup = new XMLSerializer().serializeToString(this.#root);
    return PROLOGUE + markup.replace(NOT_IN_XML, "\ufffd");
  }

  /**
   * Put all that `paint` draws in one named group.
   * @param {string} name
   * @param {() => void} paint
   */
  group(name, paint) {
    let id = name.toLowerCase().replace(/[^a-z0-9]+/g, "-");
    while (this.#groupIds.has(id)) id += "_";
    this.#groupIds.add(id);
    this.save();
    this.parent = this.#add("g", { id, "data-layer": name });
    this.matrix = new DOMMatrix();
    paint();
    this.restore();
  }

  /**
   * A drawing that is defined once, and used wherever its key comes again.
   * @param {string} key
   * @param {{x: number, y: number, width: number, height: number}} box
   * @param {() => void} paint With the origin at the box's corner.
   */
  drawTile(key, { x, y, width, height }, paint) {
    const id = this.#define(key, () => {
      const tile = element("g");
      const [across, down] = [width, height].map((side) => side + 2 * TILE_OVERLAP);
      this.save();
      Object.assign(this, { parent: tile, matrix: new DOMMatrix(), globalAlpha: 1 });
      this.#clipTo(roundRectData(-TILE_OVERLAP, -TILE_OVERLAP, across, down, 0));
      paint();
      this.restore();
      return tile;
    });
    this.#use(id, { x: short(x), y: short(y) });
  }

  /** @type {(image: HTMLImageElement | HTMLCanvasElement, x: number, y: number, width: number, height: number) => void} */
  drawImage(image, x, y, width, height) {
    const id = this.#define(image, () => {
      const whole = element("image", { width: 1, height: 1, preserveAspectRatio: "none" });
      whole.setAttributeNS(XLINK, "xlink:href", "src" in image ? image.src : image.toDataURL());
      return whole;
    });
    this.save();
    this.transform(width, 0, 0, height, x, y);
    this.#use(id, { "image-rendering": !this.imageSmoothingEnabled && "optimizeSpeed" });
    this.restore();
  }

  save() {
    this.#saved.push({ ...this });
  }

  restore() {
    Object.assign(this, this.#saved.pop());
  }

  /** @param {...number} entries */
  transform(...entries) {
    this.matrix = this.matrix.multiply(new DOMMatrix(entries));
  }

  /** @type {(x: number, y: number) => void} */
  translate(x, y) {
    this.transform(1, 0, 0, 1, x, y);
  }

  /** @type {(across: number, down: number) => void} */
  scale(across, down) {
    this.transform(across, 0, 0, down, 0, 0);
  }

  /** @param {number} angle */
  rotate(angle) {
    this.matrix = this.matrix.rotate((angle * 180) / Math.PI);
  }

  /** @param {number[]} dashes */
  setLineDash(dashes) {
    this.dashes = dashes;
  }

  beginPath() {
    this.#path = "";
  }

  /** @type {(x: number, y: number) => void} */
  moveTo(x, y) {
    this.#path += `M${short(x, y)}`;
  }

  /** @type {(x: number, y: number) => void} */
  lineTo(x, y) {
    this.#path += `${this.#path ? "L" : "M"}${short(x, y)}`;
  }

  /** Always a whole circle. @type {(x: number, y: number, radius: number) => void} */
  arc(x, y, radius) {
    this.lineTo(x + radius, y);
    for (const end of [x - radius, x + radius])
      this.#path += `A${short(radius, radius, 0, 0, 1, end, y)}`;
  }

  /** @type {(x: number, y: number, width: number, height: number, radius: number) => void} */
  roundRect(x, y, width, height, radius) {
    this.#path += roundRectData(x, y, width, height, radius);
  }

  /** @param {Path} [path] */
  fill(path) {
    const d = path?.data ?? this.#path;
    if (d) this.#add("path", { d, fill: this.fillStyle });
  }

  /** @param {Path} [path] */
  stroke(path) {
    const d = path?.data ?? this.#path;
    if (d) this.#add("path", { d, ...this.#strokeAttributes() });
  }

  /** @param {Path} [path] */
  clip(path) {
    this.#clipTo(path?.data ?? this.#path);
  }

  /** With "destination-in", it fades all that the tile has so far. @type {(x: number, y: number, width: number, height: number) => void} */
  fillRect(x, y, width, height) {
    if (this.globalCompositeOperation === "destination-in") {
      const faded = element("g", { opacity: this.globalAlpha }, ...this.parent.children);
      this.parent.append(faded);
    } else this.#add("rect", { x, y, width, height, fill: this.fillStyle });
  }

  /** @type {(text: string, x: number, y: number) => void} */
  fillText(text, x, y) {
    this.#text(text, x, y, { fill: this.fillStyle });
  }

  /** @type {(text: string, x: number, y: number) => void} */
  strokeText(text, x, y) {
    this.#text(text, x, y, { ...this.#strokeAttributes(), "aria-hidden": "true" });
  }

  /** @type {(text: string, x: number, y: number, paint: Attributes) => void} */
  #text(text, x, y, paint) {
    const [, weight, size, family] = this.font.match(/^(\S+) (\S+)px (.+)$/) ?? [];
    const drop = this.textBaseline === "middle" ? 0.35 * Number(size) : 0;
    this.#add("text", {
      x: short(x),
      y: short(y + drop),
      "font-family": family,
      "font-size": size,
      "font-weight": weight,
      "text-anchor": this.textAlign === "center" && "middle",
      ...paint,
    }).append(text);
  }

  #strokeAttributes() {
    return {
      fill: "none",
      stroke: this.strokeStyle,
      "stroke-width": short(this.lineWidth),
      "stroke-linecap": this.lineCap,
      "stroke-linejoin": this.lineJoin,
      "stroke-dasharray": this.dashes.length > 0 && short(...this.dashes),
    };
  }

  /** @param {string} d */
  #clipTo(d) {
    const transform = this.#transformText();
    const id = this.#define(`${d} ${transform}`, () =>
      element("clipPath", {}, element("path", { d, transform })),
    );
    this.parent = this.parent.appendChild(element("g", { "clip-path": `url(#${id})` }));
  }

  /** @type {(key: unknown, make: () => Element) => string} */
  #define(key, make) {
    const known = this.#defined.get(key);
    if (known) return known;
    const id = `d${this.#defined.size}`;
    this.#defined.set(key, id);
    this.#definitions.appendChild(make()).id = id;
    return id;
  }

  /** @type {(id: string, attributes: Attributes) => void} */
  #use(id, attributes) {
    this.#add("use", attributes).setAttributeNS(XLINK, "xlink:href", `#${id}`);
  }

  /** @type {(tag: string, attributes: Attributes) => Element} */
  #add(tag, attributes) {
    const opacity = this.globalAlpha < 1 && short(this.globalAlpha);
    const transform = this.#transformText();
    return this.parent.appendChild(element(tag, { ...attributes, transform, opacity }));
  }

  #transformText() {
    const { a, b, c, d, e, f, isIdentity } = this.matrix;
    return !isIdentity && `matrix(${short(a, b, c, d, e, f)})`;
  }
}

/**
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {...(Node | string)} children
 */
function element(tag, attributes = {}, ...children) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes))
    if (value !== false && value !== undefined) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}
