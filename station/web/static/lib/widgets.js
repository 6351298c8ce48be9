// Small parts that most pages have: buttons that show their refusals, and the station's faults.

import { messageOf } from "./api.js";
import { $, element, redraw } from "./dom.js";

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

/**
 * @param {HTMLElement} holder A list.
 * @param {Api.View["faults"]} faults
 */
export function showFaults(holder, faults) {
  redraw(holder, faults, () =>
    faults.map(({ part, message }) => element("li", { className: "problem" }, `${part}: ${message}`)),
  );
}
