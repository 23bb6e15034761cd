/** Requests to app/editor/routes.py. */

import { request, requestJson } from "../lib/requests.js";

/** @import { CheckedGame, EditorSetup, GameFiles, TakenPosition } from "../protocol.js" */
/** @import { Texts } from "./types.js" */

/** @type {typeof requestJson} */
const json = (method, path, body) => requestJson(method, `editor/${path}`, body);

/** @type {() => Promise<EditorSetup>} */
export const readSetting = () => json("GET", "setting");

/** @type {(game: string) => Promise<GameFiles>} */
export const readFiles = (game) => json("GET", `files?${new URLSearchParams({ game })}`);

/** @type {(game: string, texts: Texts, loaded: Texts, removed: string[]) => Promise<GameFiles>} */
export const saveFiles = (game, texts, loaded, removed) =>
  json("PUT", "files", { game, texts, loaded, removed });

/** @type {(name: string, texts: Texts) => Promise<GameFiles>} */
export const saveAsNew = (name, texts) => json("POST", "files", { name, texts });

/** @type {(game: string) => Promise<string | null>} */
export const readDraft = (game) => json("GET", `draft?${new URLSearchParams({ game })}`);

/** @type {(game: string, work: string | null, edited: number) => Promise<unknown>} */
export const writeDraft = (game, work, edited) => json("PUT", "draft", { game, work, edited });

/** @type {(name: string, texts: Texts) => Promise<Blob>} */
export const archive = async (name, texts) =>
  (
    await request("editor/archive", { method: "POST", body: JSON.stringify({ name, texts }) })
  ).blob();

/** @type {(game: string | null, rules: string, level: string) => Promise<CheckedGame>} */
export const check = (game, rules, level) => json("POST", "check", { game, rules, level });

/** @type {(run: string, rules: string) => Promise<TakenPosition>} */
export const takePosition = (run, rules) => json("POST", "position", { run, rules });
