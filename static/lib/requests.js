/** Requests to the server, beside the socket. */

import { download } from "./dom.js";

/** @import { Diagnostic } from "../protocol.js" */

/** Something that cannot be done, with the words to show. Any other error is a fault of ours. */
export class Refused extends Error {
  /** @type {Diagnostic[]} */
  diagnostics = [];
}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function request(path, options) {
  const response = await fetch(`/api/${path}`, options).catch(() => {
    throw new Refused("The server did not answer.");
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  const error = new Refused(refusal.message ?? `The server answered: ${response.statusText}.`);
  error.diagnostics = refusal.diagnostics ?? [];
  throw error;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function requestJson(method, path, body) {
  return (await request(path, { method, body: body && JSON.stringify(body) })).json();
}

/** Under the name that the server gives it. @param {Response} response */
export async function saveResponse(response) {
  const name = response.headers.get("content-disposition")?.split("''")[1] ?? "";
  download(await response.blob(), decodeURIComponent(name));
}

/**
 * @param {() => Promise<unknown>} job
 * @param {(refusal: Refused) => void} onRefusal
 */
export async function attempt(job, onRefusal) {
  try {
    await job();
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    onRefusal(error);
  }
}
