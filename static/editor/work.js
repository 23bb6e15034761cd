/** A game in the editor, and how it stands to its files. Nothing here touches the page. */

/** @import { GameFiles } from "../protocol.js" */
/** @import { Texts, Work } from "./types.js" */

/**
 * @param {GameFiles} files
 * @returns {Work}
 */
export function workFrom({ game, name, folder, texts }) {
  return { game, name, folder, texts, loaded: texts, level: levelsOf(texts)[0] ?? "0" };
}

/** @param {Texts} texts */
export function levelsOf(texts) {
  return Object.keys(texts).filter((part) => part !== "rules");
}

/** @param {Work} work */
export function levelText({ texts, level }) {
  return texts[level] ?? "";
}

/** @param {Work} work */
export function nextLevel({ texts }) {
  return String(Math.max(-1, ...levelsOf(texts).map(Number)) + 1);
}

/** @param {Work} work */
export function unsavedParts({ texts, loaded }) {
  return Object.keys({ ...texts, ...loaded }).filter((part) => texts[part] !== loaded[part]);
}

/**
 * @param {Texts} texts
 * @param {string[]} parts
 * @returns {Texts}
 */
export function only(texts, parts) {
  return Object.fromEntries(Object.entries(texts).filter(([part]) => parts.includes(part)));
}

/**
 * @param {Texts} texts
 * @param {string[]} parts
 * @returns {Texts}
 */
export function without(texts, parts) {
  return Object.fromEntries(Object.entries(texts).filter(([part]) => !parts.includes(part)));
}

/**
 * @param {{name: string}} game
 * @param {string[]} parts
 */
export function fileNames({ name }, parts) {
  return parts
    .map((part) => (part === "rules" ? `${name}.txt` : `${name}_lvl${part}.txt`))
    .join(", ");
}

/**
 * Sort the files that have changed on disk: `fresh` ones have no edits here, and `clashes` do.
 * A clash keeps its old `loaded` text, so that the server refuses to save over it.
 * A file that is gone stays in the editor, as unsaved.
 * @param {Work} work
 * @param {Texts} onDisk
 */
export function compareWithDisk({ texts, loaded }, onDisk) {
  const changed = Object.keys(onDisk).filter(
    (part) => onDisk[part] !== loaded[part] && onDisk[part] !== texts[part],
  );
  const fresh = changed.filter((part) => texts[part] === loaded[part]);
  const clashing = changed.filter((part) => !fresh.includes(part));
  const settled = Object.keys(onDisk).filter((part) => !clashing.includes(part));
  return {
    fresh: only(onDisk, fresh),
    clashes: only(onDisk, clashing),
    loaded: { ...only(loaded, clashing), ...only(onDisk, settled) },
  };
}
