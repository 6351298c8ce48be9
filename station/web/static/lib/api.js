// Calling the station's routes.

import { _ } from "./language.js";
import { sendOnce } from "./once.js";

/**
 * Headers sent with every call. A player's page puts its key here.
 * @type {Record<string, string>}
 */
export const credentials = {};

/** The station answered, and said no. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * GET, or POST a JSON value or a Blob. Throws an Error that carries the station's own message.
 * @template {Api.Path} P
 * @param {P} path
 * @param {object} [body]
 * @param {AbortSignal} [signal] Gives a POST up.
 * @returns {Promise<Api.Reply<P>>}
 */
export async function call(path, body, signal) {
  const { response, text } = await (body === undefined ? send(path, {}) : post(path, body, signal));
  const isJson = response.headers.get("Content-Type")?.includes("json");
  const answer = isJson ? JSON.parse(text) : { error: response.statusText };
  // The station's own words for this tell a script which header to send.
  if (response.status === 401) throw new Refusal(_("This takes the referee. Sign in with the PIN."), 401);
  if (!response.ok) throw new Refusal(answer.error, response.status);
  return answer;
}

/**
 * @param {string} path
 * @param {object} value
 * @param {AbortSignal} [signal]
 */
function post(path, value, signal) {
  const body = value instanceof Blob ? value : JSON.stringify(value);
  const type = value instanceof Blob ? "application/octet-stream" : "application/json";
  return sendOnce(path, body, (headers) => send(path, { ...headers, "Content-Type": type }, body, signal));
}

/**
 * Rejects unless the whole reply arrives.
 * @param {string} path
 * @param {Record<string, string>} headers
 * @param {string | Blob} [body]
 * @param {AbortSignal} [signal]
 */
async function send(path, headers, body, signal) {
  try {
    const response = await fetch(path, {
      method: body ? "POST" : "GET",
      headers: { ...credentials, ...headers },
      body,
      signal,
    });
    return { response, text: await response.text() };
  } catch {
    throw new Error(_("The station is not answering."));
  }
}

/**
 * POST, and then tell the page to look again, with an `acted` event.
 * @template {Api.Path} P
 * @param {P} path
 * @param {object} body
 */
export async function act(path, body) {
  const answer = await call(path, body);
  dispatchEvent(new Event("acted"));
  return answer;
}
