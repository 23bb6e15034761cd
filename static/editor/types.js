/** What the editor holds, and what app/editor/ sends it. */

/** @import { Cell, Figure, SpriteType } from "../types.js" */

/** @typedef {Record<string, string>} Texts A game's files, by part: "rules", or a level's number. */
/** @typedef {{game: string | null, name: string, texts: Texts, folder: string | null}} Files `folder` is null where they may not be overwritten. */
/**
 * @typedef {object} Work A game in the editor. This is what survives a reload.
 * @property {string | null} game Its id, unless it has no files.
 * @property {string} name
 * @property {string | null} folder
 * @property {Texts} texts
 * @property {Texts} loaded The files as they were last read or saved.
 * @property {string} level The one in view.
 */

/** @typedef {{severity: "error" | "warning", place: "rules" | "level", line: number | null, message: string}} Fault */
/** @typedef {{character: string, is_avatar: boolean, sprites: {itype: number, orientation: Cell, size: [Figure, Figure]}[]}} Character */
/** @typedef {{types: SpriteType[], images: Record<number, string[]>, characters: Character[]}} Art */

/** @typedef {{name: string, takes: string, required: boolean, default: string, note: string}} Parameter */
/** @typedef {{name: string, summary: string, example: string, parameters: Parameter[], defaults: Record<string, string>}} Declaration */
/** @typedef {"class" | "effect" | "termination"} Kind */
/** @typedef {Record<Kind, Declaration[]> & {common: Record<"game" | "sprite" | "rule" | "timer", Declaration>}} Vocabulary */
/** @typedef {{own_folder: string | null, vocabulary: Vocabulary}} Setting A guest has no folder. */

/** @typedef {{text: string, points?: string[], fault?: boolean}} Remark */
/**
 * @typedef {object} DeskState
 * @property {Work} work
 * @property {Setting | null} setting
 * @property {Fault[]} faults
 * @property {Art | null} art From the latest rules that loaded.
 * @property {Texts} clashes Files that have changed on disk, and here too.
 * @property {Remark | null} remark
 * @property {string} brush
 * @property {Cell} cursor
 * @property {Cell | null} corner Where a rectangle was begun.
 * @property {number} caret The place in the rules that is explained.
 */

export {};
