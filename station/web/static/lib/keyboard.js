// The computer's keyboard as the station's keys.

import { around } from "./dom.js";
import { holdToStop } from "./safety-stop.js";

/** @type {Record<string, string>} */
const KEYS = {
  Enter: "ok",
  "#": "ok",
  Backspace: "back",
  Escape: "back",
  "*": "back",
  ArrowUp: "up",
  ArrowDown: "down",
};

/**
 * As on the real keypad, Back counts when it comes up, so a safety stop does nothing else first.
 * @param {(key: string) => void} press
 * @param {object} page
 * @param {HTMLElement} page.stopButton Holding it is a safety stop too.
 * @param {(event: KeyboardEvent) => unknown} page.keeps Whether the page has its own use for this press.
 * @param {Record<string, string>} [page.moreKeys]
 */
export function useKeyboard(press, { stopButton, keeps, moreKeys = {} }) {
  const keys = { ...KEYS, ...moreKeys };
  /** @type {string | undefined} The code of the Back key that is down. */
  let heldBack;

  function releaseBack() {
    if (heldBack !== undefined) press("back");
    heldBack = undefined;
  }

  document.addEventListener("keydown", (event) => {
    const key = /^[0-9]$/.test(event.key) ? event.key : (keys[event.key] ?? keys[event.key.toLowerCase()]);
    if (!key || keeps(event) || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    event.preventDefault();
    releaseBack();
    if (key === "back") heldBack = event.code;
    else press(key);
  });
  document.addEventListener("keyup", (event) => event.code === heldBack && releaseBack());
  addEventListener("blur", () => (heldBack = undefined));
  holdToStop(stopButton, () => {
    heldBack = undefined;
    press("pause");
  });
  // After a click, Enter must mean OK and not "that button again".
  document.addEventListener("click", (event) => event.detail && around(event, "button")?.blur());
}
