/** What the words on a line of the rules mean, by the engine's own declarations. */

import { KIND_IN_BLOCK, wordAt } from "./syntax.js";

/** @import { Line, Word } from "./syntax.js" */
/** @import { DeclaredParameter, ShownDeclaration, Vocabulary } from "../protocol.js" */

/** @type {Record<string, {summary: string, example: string}>} */
export const BLOCKS = {
  BasicGame: {
    summary:
      "The first line. The blocks are indented under it. Put the caret on any word to have it explained.",
    example: "BasicGame square_size=24",
  },
  GameSpace: {
    summary: "The first line of a game that has a ParameterSet.",
    example: "GameSpace square_size=24",
  },
  SpriteSet: {
    summary: "The types, drawn in this order. An indented line is a subtype, and inherits.",
    example: "name > Class key=value",
  },
  InteractionSet: {
    summary: "What happens to the first sprite when it meets a partner, the edge (EOS) or TIME.",
    example: "first partner > effect key=value",
  },
  TerminationSet: {
    summary: "How the game ends. The first line that holds decides.",
    example: "SpriteCounter stype=avatar win=False",
  },
  LevelMapping: {
    summary: "The sprites that each character of a level makes. Each line adds one to the palette.",
    example: "c > type type",
  },
  ParameterSet: {
    summary: "Named values for the other blocks, in a GameSpace.",
    example: "SPEED > values=0.1:0.1:1 value=0.5",
  },
};

/**
 * @param {Vocabulary} vocabulary
 * @param {Line} line
 */
export function declarationOf(vocabulary, { block, subject }) {
  const kind = KIND_IN_BLOCK[block];
  return kind && vocabulary[kind].find(({ name }) => name === subject);
}

/**
 * The parameters that a line can have: those of its class or effect, and those that all share.
 * @param {Vocabulary} vocabulary
 * @param {Line} line
 * @returns {{own: DeclaredParameter[], shared: DeclaredParameter[]}}
 */
export function parametersOf(vocabulary, line) {
  const declaration = declarationOf(vocabulary, line);
  const { game, sprite, rule, timer } = vocabulary.common;
  const hasArrow = line.words.some(({ role }) => role === "arrow");
  const isTimed = line.words.some(({ text }) => /^(TIME|addTimer)$/i.test(text));

  if (line.block.includes("Game")) return { own: game.parameters, shared: [] };
  /** @type {ShownDeclaration[]} */
  const others = [];
  if (line.block === "SpriteSet" && hasArrow) others.push(sprite);
  if (line.block === "InteractionSet" && declaration) {
    // addTimer passes its line's other settings to the effect that it delays.
    const delayed = line.words.find(({ text }) => text.startsWith("ftype="))?.text.split("=")[1];
    others.push(...vocabulary.effect.filter(({ name }) => name === delayed));
    others.push(...(isTimed ? [timer, rule] : [rule]));
  }

  const own = (declaration?.parameters ?? []).toSorted(
    (a, b) => Number(b.required) - Number(a.required),
  );
  const shared = others
    .flatMap(({ parameters }) => parameters)
    .filter(({ name }) => !own.some((parameter) => parameter.name === name))
    .map((each) => ({ ...each, default: declaration?.defaults[each.name] ?? each.default }));
  return { own, shared };
}

/** @param {Word | undefined} word */
export function keyOf(word) {
  return word?.role === "setting" ? word.text.split("=")[0] : undefined;
}

/**
 * One word in a sentence or two, or nothing where there is nothing to say.
 * @param {Vocabulary} vocabulary
 * @param {Line[]} lines
 * @param {number} place
 */
export function describe(vocabulary, lines, place) {
  const { line, word } = wordAt(lines, place);
  if (word?.role === "heading") return BLOCKS[line.block].summary;
  if (word?.text === line.subject) return declarationOf(vocabulary, line)?.summary ?? "";
  const { own, shared } = parametersOf(vocabulary, line);
  return [...own, ...shared].find(({ name }) => name === keyOf(word))?.note ?? "";
}
