// Keeps an open page in the event's theme. A TV or an overlay is never reloaded, so it has to ask.

import { call } from "./api.js";
import { element } from "./dom.js";
import { poll } from "./timing.js";

const POLL_MS = 5000;

/** @type {((look: Api.Look) => void)[]} */
const followers = [];
/** @type {Api.Look | undefined} */
let current;

/**
 * Call `onChange` with the look, and again whenever it changes.
 * @param {(look: Api.Look) => void} onChange
 */
export function followLook(onChange) {
  followers.push(onChange);
  if (current) onChange(current);
}

/** @param {Api.Look} look */
export function showLook(look) {
  if (JSON.stringify(look) === JSON.stringify(current)) return;
  // The page came with its first theme. A later style sheet overrides every one of that theme's values.
  if (current && look.theme !== current.theme) {
    document.head.append(element("link", { rel: "stylesheet", href: `/static/themes/${look.theme}.css` }));
  }
  current = look;
  for (const onChange of followers) onChange(look);
}

const refresh = () => call("/api/look").then(showLook, () => {});
poll(refresh, POLL_MS);
refresh();
