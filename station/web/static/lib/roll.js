// A roll as a phone shows it: the sum so far, and the outcome.

import { element, list } from "./dom.js";
import { drawnRoll, headline, linesOf, track } from "./roll-view.js";

/** @param {number} seconds */
export const clockFace = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/**
 * All that has been said and thrown.
 * @param {Api.RollToDraw & Pick<Api.Roll, "result" | "picture"> & { confided?: string[] }} roll
 */
export function rollSoFar(roll) {
  return element(
    "div",
    { className: "stack" },
    roll.result && headline(roll.result),
    drawnRoll(roll),
    list("lines", linesOf(roll)),
    list("lines secret", roll.confided),
    track(roll.picture),
  );
}
