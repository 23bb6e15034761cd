/** What each word of the rules is, to colour and explain it. Faults are the server's business. */

/** @import { Kind } from "./types.js" */
/** @typedef {Kind | "heading" | "type" | "character" | "arrow" | "setting" | "comment"} Role */
/** @typedef {{text: string, start: number, role: Role}} Word `start` counts from the start of the file. */
/**
 * @typedef {object} Line
 * @property {string} text
 * @property {number} start
 * @property {string} block The heading that it is, or that it stands under.
 * @property {Word[]} words
 * @property {string} subject Its class, effect or termination.
 */

const HEADING =
  /^(BasicGame|GameSpace|(Sprite|Interaction|Termination|Parameter)Set|LevelMapping)$/;

/** @type {Record<string, Kind | undefined>} */
export const KIND_IN_BLOCK = {
  SpriteSet: "class",
  InteractionSet: "effect",
  TerminationSet: "termination",
};

/**
 * @param {string} rules
 * @returns {Line[]}
 */
export function readLines(rules) {
  const lines = [];
  let [start, block] = [0, "BasicGame"];
  /** @type {{indent: number, written: string}[]} */
  let ancestors = [];

  for (const text of rules.split("\n")) {
    const matches = [...text.matchAll(/#.*|[^\s#]+/g)];
    const texts = matches.map(([word]) => word);
    if (HEADING.test(texts[0])) block = texts[0];
    const words = matches.map((match, index) => ({
      text: match[0],
      start: start + match.index,
      role: roleOf(texts, index, block),
    }));

    let subject = words.findLast(({ role }) => role === KIND_IN_BLOCK[block])?.text ?? "";
    if (words.length && words[0].role !== "comment") {
      const indent = text.slice(0, matches[0].index).replaceAll("\t", "    ").length;
      ancestors = ancestors.filter((ancestor) => ancestor.indent < indent);
      // As in the reference, the class of an ancestor wins over a type's own.
      const inherited = block === "SpriteSet" && ancestors.findLast(({ written }) => written);
      ancestors.push({ indent, written: subject });
      if (inherited) subject = inherited.written;
    }
    lines.push({ text, start, block, words, subject });
    start += text.length + 1;
  }
  return lines;
}

/**
 * @param {string[]} words
 * @param {number} index
 * @param {string} block
 * @returns {Role}
 */
function roleOf(words, index, block) {
  const word = words[index];
  const arrow = words.indexOf(">", 1);
  if (word.startsWith("#")) return "comment";
  if (index === 0 && HEADING.test(word)) return "heading";
  if (index === arrow) return "arrow";
  if (block === "LevelMapping") return index === 0 ? "character" : "type";
  if (word.includes("=")) return "setting";
  if (block === "TerminationSet") return index === 0 ? "termination" : "setting";
  if (arrow < 0 || index < arrow) return "type";
  return KIND_IN_BLOCK[block] ?? "setting";
}

/**
 * @param {Line[]} lines
 * @param {number} place
 */
export function wordAt(lines, place) {
  const line = lines.findLast(({ start }) => start <= place) ?? lines[0];
  const word = line.words.find(({ start, text }) => start <= place && place <= start + text.length);
  return { line, word };
}
