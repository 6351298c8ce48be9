// The safety stop on a page: hold * for as long as on the real keypad, by mouse, finger or keyboard.

import { around } from "./dom.js";

const HOLD_MS = 3000;
const BACK_KEYS = ["*", "Backspace", "Escape"];

/**
 * Call `stop` once `button`, or a key that stands for *, has been held. The button then does not click.
 * @param {HTMLElement} button
 * @param {() => void} stop
 */
export function holdToStop(button, stop) {
  let timer = 0;
  let holder = "";
  let stopped = false;

  /** @param {string} by */
  function hold(by) {
    release(holder);
    [holder, stopped] = [by, false];
    button.classList.add("held");
    timer = setTimeout(() => {
      release(by);
      stopped = by === "pointer" || document.activeElement === button;
      stop();
    }, HOLD_MS);
  }

  /** @param {string} by */
  function release(by) {
    if (by !== holder) return;
    clearTimeout(timer);
    button.classList.remove("held");
  }

  button.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    button.setPointerCapture(event.pointerId); // A finger that slides off is still holding.
    hold("pointer");
  });
  button.addEventListener("lostpointercapture", () => release("pointer"));
  button.addEventListener("contextmenu", (event) => event.preventDefault()); // A long touch opens one.
  button.addEventListener("click", (event) => {
    if (stopped) event.stopPropagation();
    if (event.detail) button.blur(); // Enter must go on meaning OK.
    stopped = false;
  });

  document.addEventListener("keydown", (event) => {
    const onButton = event.target === button && [" ", "Enter"].includes(event.key);
    const typing = around(event, "input") && event.key !== "*";
    if (!onButton && (typing || !BACK_KEYS.includes(event.key))) return;
    if (event.repeat) event.preventDefault();
    else hold(event.code);
  });
  // By its code, since * comes up as 8 if Shift is let go first.
  document.addEventListener("keyup", (event) => release(event.code));
  addEventListener("blur", () => release(holder));
}
