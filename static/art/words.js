/** Takes names such as "fastRtruck", "oryx/doorclosed1" and "sharkhole" apart into words. */

import { COLOUR_WORDS } from "./palette.js";
import { FILLER_WORDS, MOTIF_WORDS, ROLE_WORDS } from "./vocabulary.js";

const KNOWN = new Set([
  ...MOTIF_WORDS.keys(),
  ...ROLE_WORDS.keys(),
  ...COLOUR_WORDS,
  ...FILLER_WORDS,
]);
const LONGEST_FIRST = [...KNOWN].sort((first, second) => second.length - first.length);

/** Shorter words turn up inside others by accident: "cat" in "scatter", "rock" in "frock". */
const SAFE_LENGTH = 5;

/** Longer runs are not names, and would make the search for a split slow. */
const LONGEST_RUN = 32;

/**
 * The known words that make up the whole of `run`, if any do.
 * @type {(run: string) => string[] | undefined}
 */
function splitFully(run) {
  for (const word of LONGEST_FIRST.filter((known) => run.startsWith(known))) {
    const rest = run.slice(word.length);
    const isTagged = word.length > 3 && /^[udlrm]$/.test(rest); // A direction, or m for moving.
    if (rest === "" || rest === "s" || isTagged) return [word];
    const others = splitFully(rest);
    if (others) return [word, ...others];
  }
  return undefined;
}

/** @type {(run: string) => string[]} */
function splitRun(run) {
  const words = run.length <= LONGEST_RUN ? splitFully(run) : undefined;
  if (words) return words;
  const atAnEnd = LONGEST_FIRST.find(
    (word) => word.length >= SAFE_LENGTH && (run.startsWith(word) || run.endsWith(word)),
  );
  return [atAnEnd ?? run];
}

/**
 * The words of a name or a path, in order and in lower case.
 * @type {(text: string) => string[]}
 */
export function wordsOf(text) {
  const runs = text.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? [];
  return runs.flatMap((run) => {
    // In "slowRcar" the capital is a direction and the word starts after it.
    const hasDirection = /^[UDLR]/.test(run) && KNOWN.has(run.slice(1));
    const lower = run.toLowerCase();
    return hasDirection && !KNOWN.has(lower) ? [run.slice(1)] : splitRun(lower);
  });
}
