/** The data that app/export/page.py has put in the page. */

import { find } from "../lib/dom.js";

/** @returns {Promise<any>} */
export function embedded() {
  const packed = atob(find("#data").textContent ?? "");
  const bytes = new Uint8Array(packed.length).map((_, index) => packed.charCodeAt(index));
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(text).json();
}
