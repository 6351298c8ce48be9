// What the console and a player's page share: saying what went wrong, and redrawing gently.

import { $, element } from "./api.js";

const PROBLEM_MS = 8000;
let clearing;

/** Run `work`, and show its refusal if there is one. Resolves to whether it went through. */
export async function attempt(work) {
  clearTimeout(clearing);
  $("problem").textContent = "";
  try {
    await work();
    return true;
  } catch (error) {
    $("problem").textContent = error.message;
    clearing = setTimeout(() => ($("problem").textContent = ""), PROBLEM_MS);
    return false;
  }
}

export const button = (label, work, className) =>
  element("button", { type: "button", className, onclick: () => attempt(work) }, label);

export const row = (...children) => element("div", { className: "row" }, ...children);

const drawn = new WeakMap();

/** Fill `holder` only when `what` has changed, so that typing, focus and scrolling survive. */
export function redraw(holder, what, draw) {
  const snapshot = JSON.stringify(what);
  if (drawn.get(holder) === snapshot) return;
  drawn.set(holder, snapshot);
  const hadFocus = holder.contains(document.activeElement);
  holder.replaceChildren(...draw().filter(Boolean));
  if (hadFocus) holder.querySelector("button")?.focus({ preventScroll: true });
}

/** `look`, but never two at once. A call made meanwhile is answered by one more look. */
export function oneAtATime(look) {
  let running, next;
  const run = () => (running = look().finally(() => (running = null)));
  return () => {
    if (!running) return run();
    return (next ??= running.catch(() => {}).then(() => ((next = null), run())));
  };
}
