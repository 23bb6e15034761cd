/** Requests to app/editor/routes.py. A refusal is thrown, with the server's own words. */

/** @import { CheckedGame, EditorSetup, GameFiles, TakenPosition } from "../protocol.js" */
/** @import { Texts } from "./types.js" */

export class Refusal extends Error {}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
async function request(method, path, body) {
  const options = { method, body: body && JSON.stringify(body) };
  const response = await fetch(`/api/editor/${path}`, options).catch(() => {
    throw new Refusal("The server did not answer. Your work is kept in this browser.");
  });
  if (response.ok) return response;
  const { message } = await response.json().catch(() => ({ message: response.statusText }));
  throw new Refusal(message);
}

/** @type {(...args: Parameters<typeof request>) => Promise<any>} */
const json = async (...args) => (await request(...args)).json();

/** @type {() => Promise<EditorSetup>} */
export const readSetting = () => json("GET", "setting");

/** @type {(game: string) => Promise<GameFiles>} */
export const readFiles = (game) => json("GET", `files?${new URLSearchParams({ game })}`);

/** @type {(game: string, texts: Texts, loaded: Texts) => Promise<GameFiles>} */
export const saveFiles = (game, texts, loaded) => json("PUT", "files", { game, texts, loaded });

/** @type {(name: string, texts: Texts) => Promise<GameFiles>} */
export const saveAsNew = (name, texts) => json("POST", "files", { name, texts });

/** @type {(game: string) => Promise<string | null>} */
export const readDraft = (game) => json("GET", `draft?${new URLSearchParams({ game })}`);

/** @type {(game: string, work: string | null, edited: number) => Promise<unknown>} */
export const writeDraft = (game, work, edited) => request("PUT", "draft", { game, work, edited });

/** @type {(name: string, texts: Texts) => Promise<Blob>} */
export const archive = async (name, texts) =>
  (await request("POST", "archive", { name, texts })).blob();

/** @type {(game: string | null, rules: string, level: string) => Promise<CheckedGame>} */
export const check = (game, rules, level) => json("POST", "check", { game, rules, level });

/** @type {(run: string, rules: string) => Promise<TakenPosition>} */
export const takePosition = (run, rules) => json("POST", "position", { run, rules });
