// Calling the station's routes.

import { around } from "./dom.js";

// The first click of a double click may change the page, so the second would press a button that
// nobody chose. It counts only within one `data-repeats`, such as a keypad, whose buttons stay put.
/** @type {HTMLElement | null} */
let repeating;
document.addEventListener(
  "click",
  (event) => {
    const within = around(event, "[data-repeats]");
    if (event.detail < 2) repeating = within;
    else if (around(event, "button") && !(within && within === repeating)) {
      event.preventDefault();
      event.stopPropagation();
      if (document.activeElement instanceof HTMLButtonElement) document.activeElement.blur();
    }
  },
  { capture: true },
);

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
 * @returns {Promise<Api.Reply<P>>}
 */
export async function call(path, body) {
  const isJson = body !== undefined && !(body instanceof Blob);
  const response = await fetch(path, {
    method: body === undefined ? "GET" : "POST",
    headers: { ...credentials, "Content-Type": isJson ? "application/json" : "application/octet-stream" },
    body: isJson ? JSON.stringify(body) : body,
  }).catch(() => {
    throw new Error("The station is not answering.");
  });
  const answer = await response.json().catch(() => ({ error: response.statusText }));
  if (!response.ok) throw new Refusal(answer.error, response.status);
  return answer;
}
