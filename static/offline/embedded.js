/** The data that app/export/page.py has put in the page. */

import { find } from "../lib/dom.js";

/**
 * @param {string} name
 * @returns {Promise<any>}
 */
export function embedded(name) {
  const packed = atob(find(`script[data-name="${CSS.escape(name)}"]`).textContent ?? "");
  const bytes = new Uint8Array(packed.length).map((_, index) => packed.charCodeAt(index));
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(text).json();
}
