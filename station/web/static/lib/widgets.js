// Buttons that show their refusals, and ways to redraw a page while someone is using it.

import { messageOf } from "./api.js";
import { $, element, fill } from "./dom.js";

const PROBLEM_MS = 8000;
let clearing = 0;

/**
 * Run `work`, and show its refusal if there is one. Resolves to whether it went through.
 * @param {() => unknown} work
 */
export async function attempt(work) {
  clearTimeout(clearing);
  $("problem").textContent = "";
  try {
    await work();
    return true;
  } catch (error) {
    $("problem").textContent = messageOf(error);
    clearing = setTimeout(() => ($("problem").textContent = ""), PROBLEM_MS);
    return false;
  }
}

/**
 * @param {string} label
 * @param {() => unknown} work
 * @param {string} [className]
 */
export const button = (label, work, className) =>
  element("button", { type: "button", className, onclick: () => attempt(work) }, label);

/** @param {...Child} children */
export const row = (...children) => element("div", { className: "row" }, ...children);

const drawn = new WeakMap();

/**
 * Fill `holder` only when `what` has changed, so that typing, focus and scrolling survive.
 * @param {Element} holder
 * @param {unknown} what
 * @param {() => Child[]} draw
 */
export function redraw(holder, what, draw) {
  const snapshot = JSON.stringify(what);
  if (drawn.get(holder) === snapshot) return;
  drawn.set(holder, snapshot);
  const hadFocus = holder.contains(document.activeElement);
  fill(holder, draw());
  if (hadFocus) holder.querySelector("button")?.focus({ preventScroll: true });
}

/**
 * `look`, but never two at once. A call made meanwhile is answered by one more look.
 * @param {() => Promise<void>} look
 */
export function oneAtATime(look) {
  /** @type {Promise<void> | null} */
  let running;
  /** @type {Promise<void> | null} */
  let next;
  const run = () => (running = look().finally(() => (running = null)));
  return () => {
    if (!running) return run();
    next ??= running
      .catch(() => {})
      .then(() => {
        next = null;
        return run();
      });
    return next;
  };
}
