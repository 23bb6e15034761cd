/** What the editor holds. */

/** @import { Art, Cell, EditorSetup, Fault } from "../protocol.js" */

/** @typedef {Record<string, string>} Texts A game's files, by part: "rules", or a level's number. */
/**
 * @typedef {object} Work A game in the editor. This is what survives a reload.
 * @property {string | null} game Its id, unless it has no files.
 * @property {string} name
 * @property {string | null} folder
 * @property {Texts} texts
 * @property {Texts} loaded The files as they were last read or saved.
 * @property {string[]} [removed] The levels that the user has taken out. Saving deletes their files.
 * @property {string} level The one in view.
 */

/** @typedef {"class" | "effect" | "termination"} Kind */
/** @typedef {{text: string, points?: string[], fault?: boolean}} Remark */
/**
 * @typedef {object} EditorState
 * @property {Work} work
 * @property {EditorSetup | null} setting
 * @property {Fault[]} faults
 * @property {Art | null} art From the latest rules that loaded.
 * @property {Cell[]} avatars Where each of two players starts, as of the latest check.
 * @property {Record<number, string>} notes What each line of the rules means for two players.
 * @property {Texts} clashes Files that have changed on disk, and here too.
 * @property {Remark | null} remark
 * @property {string} brush
 * @property {Cell} cursor
 * @property {Cell | null} corner Where a rectangle was begun.
 * @property {number} caret The place in the rules that is explained.
 */

export {};
