/**
 * Finds text that overlaps other text or is cut off, in elements and on canvases.
 * It must run before the page's own scripts, to see what they draw.
 */

(() => {
  const SLACK = 1; // Pixels. Layout rounds.
  const LEAST_GAP = 2.5; // Pixels. Two figures any closer read as one.
  const INK_HEIGHT = 0.72; // Of the font's size. A line's box is taller than its letters.
  const MOST_ROWS = 30;
  const FLOATING = ".tree .card, #banner, #notices, [popover], dialog"; // Opaque, and meant to cover.

  /** What each canvas has written on it, in its own pixels. */
  const written = new WeakMap();
  const drawing = CanvasRenderingContext2D.prototype;
  const { fillText, reset } = drawing;
  drawing.reset = function () {
    written.delete(this.canvas);
    reset.call(this);
  };
  drawing.fillText = function (text, x, y, ...rest) {
    const ink = this.measureText(text);
    const corner = (across, down) =>
      this.getTransform().transformPoint({ x: x + across, y: y + down });
    const from = corner(-ink.actualBoundingBoxLeft, -ink.actualBoundingBoxAscent);
    const to = corner(ink.actualBoundingBoxRight, ink.actualBoundingBoxDescent);
    if (!written.has(this.canvas)) written.set(this.canvas, []);
    written.get(this.canvas).push({ text, from, to });
    fillText.call(this, text, x, y, ...rest);
  };

  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) && !element.closest(".for-readers");

  function* canvasTexts() {
    for (const element of [...document.querySelectorAll("canvas")].filter(isShown)) {
      const { left, top, width } = element.getBoundingClientRect();
      const scale = width / element.width;
      for (const { text, from, to } of written.get(element) ?? []) {
        const size = [(to.x - from.x) * scale, (to.y - from.y) * scale];
        const box = new DOMRect(left + from.x * scale, top + from.y * scale, ...size);
        if (text.trim()) yield { text, element, box };
      }
    }
  }

  /** Measuring every row of a long table would be slow, and its later rows are like the first. */
  const isFarDownAList = (node) => node instanceof HTMLTableRowElement && node.rowIndex > MOST_ROWS;

  function* elementTexts() {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_ALL, (node) =>
      isFarDownAList(node) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT,
    );
    const range = new Range();
    while (walker.nextNode()) {
      const node = walker.currentNode;
      const { data: text, parentElement: element } = node;
      if (!(node instanceof Text) || !text.trim() || !isShown(element)) continue;
      const height = INK_HEIGHT * Number.parseFloat(getComputedStyle(element).fontSize);
      range.selectNode(node);
      for (const line of range.getClientRects()) {
        const box = new DOMRect(line.x, line.y + (line.height - height) / 2, line.width, height);
        yield { text, element, box, node };
      }
    }
  }

  /** A closed select has no text nodes to measure, so it is compared with one that has room. */
  function* cutSelects() {
    for (const select of [...document.querySelectorAll("select")].filter(isShown)) {
      const text = select.selectedOptions[0]?.label ?? "";
      const roomy = select.cloneNode();
      roomy.append(new Option(text));
      roomy.style.cssText = "position: fixed; width: auto; min-width: 0; max-width: none";
      select.after(roomy);
      const lacking = roomy.offsetWidth - select.offsetWidth;
      roomy.remove();
      if (lacking > SLACK) yield `${named({ text, element: select })} is cut off`;
    }
  }

  function intersection(a, b) {
    const [left, top] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
    const [right, bottom] = [Math.min(a.right, b.right), Math.min(a.bottom, b.bottom)];
    return new DOMRect(left, top, Math.max(0, right - left), Math.max(0, bottom - top));
  }

  /** The part of a text that is in view, and whether the rest is out of the reader's reach. */
  function inView({ text, element, box, node }) {
    let [seen, isCut] = [box, false];
    for (let frame = element; frame; frame = frame.parentElement) {
      const { overflowX, overflowY, textOverflow } = getComputedStyle(frame);
      const isWindow = frame === document.documentElement;
      if (overflowX === "visible" && !isWindow) continue;
      const edges = isWindow
        ? new DOMRect(0, 0, innerWidth, innerHeight)
        : frame.getBoundingClientRect();
      const part = intersection(seen, edges);
      const isInTooltip =
        textOverflow === "ellipsis" && frame.matches(".goal, .variables span") && frame.title.includes(text.trim());
      if (seen.width - part.width > SLACK && !isInTooltip)
        isCut = true;
      if (seen.height - part.height > SLACK && overflowY !== "auto") isCut = true;
      seen = part;
      if (!seen.width || !seen.height) break;
    }
    return { text, element, node, box: seen, isCut, layer: element.closest(FLOATING), block: blockOf(element) };
  }

  function blockOf(element) {
    const isInline = getComputedStyle(element).display.startsWith("inline");
    return isInline ? blockOf(element.parentElement) : element;
  }

  function named({ text, element }) {
    return `“${text.trim().slice(0, 40)}” in #${element.closest("[id]")?.id} ${element.localName}`;
  }

  function overprints(a, b) {
    if (a.box.bottom - b.box.top <= SLACK || b.box.bottom - a.box.top <= SLACK) return false;
    if (a.node && a.node === b.node) return false; // An ellipsis gives one text two boxes.
    const gap = Math.max(a.box.left, b.box.left) - Math.min(a.box.right, b.box.right);
    const isOneLine = a.block === b.block && a.element.localName !== "canvas";
    return a.layer === b.layer && gap < (isOneLine ? -SLACK : LEAST_GAP);
  }

  window.illegibleTexts = () => {
    const texts = [...elementTexts(), ...canvasTexts()].map(inView);
    const faults = texts.filter(({ isCut }) => isCut).map((text) => `${named(text)} is cut off`);
    const seen = texts.filter(({ box }) => box.width && box.height);
    for (const [index, text] of seen.entries())
      for (const other of seen.slice(index + 1))
        if (overprints(text, other)) faults.push(`${named(text)} overlaps ${named(other)}`);
    return [...new Set([...faults, ...cutSelects()])];
  };

  window.drawn = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

  window.illegibleTextsByTab = async () => {
    const faults = {};
    const tabs = () => document.querySelectorAll("#tabs :enabled");
    await drawn();
    for (let index = 0; index < tabs().length; index++) {
      tabs()[index].click();
      await drawn();
      faults[tabs()[index].textContent] = illegibleTexts();
    }
    return faults;
  };
})();
