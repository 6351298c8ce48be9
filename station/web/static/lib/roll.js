// A roll as a phone shows it: the sum so far, and the outcome.

import { element, list } from "./dom.js";

/** @param {number} seconds */
export const clockFace = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/**
 * All that has been said and thrown.
 * @param {Pick<Api.Roll, "result" | "thrown" | "picture" | "lines"> & { confided?: string[] }} roll
 */
export function rollSoFar({ result, thrown, picture, lines, confided }) {
  return element(
    "div",
    { className: "stack" },
    result && element("p", { className: `headline ${result.tone}` }, result.headline),
    list("muted", lines),
    list("secret", confided),
    picture && track(picture),
    ...(thrown?.groups.map((group, index) => group.length > 0 && thrownRow(thrown, index)) ?? []),
  );
}

const piece = (text = "") => element("span", { className: "piece" }, text);

/**
 * @param {Api.Thrown} thrown
 * @param {number} index Which of its groups.
 */
function thrownRow({ kind, groups, names }, index) {
  const label = groups.length > 1 && element("span", { className: "muted" }, names[index]);
  return element("p", { className: `pieces ${kind}` }, ...groups[index].map((face) => piece(face)), label);
}

/** @param {Api.Track} track */
function track({ places, markers }) {
  const drawn = places.map((name, index) => {
    const here = markers.filter(([, at]) => at === index).map(([label]) => element("b", {}, label));
    return element("li", {}, name, ...here);
  });
  return element("ul", { className: "track" }, ...drawn);
}
