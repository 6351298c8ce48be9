// Small things that the roster page and the printed pages all show.

import { element } from "./dom.js";

/** @param {string} field */
export const labelOf = (field) => field[0].toUpperCase() + field.slice(1).replaceAll("_", " ");

/**
 * @param {number} count
 * @param {string} thing
 */
export const counted = (count, thing) => `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;

/** @param {{ name: string, badge: string | null }} character */
export const nameAndNumber = ({ name, badge }) =>
  element("span", {}, element("b", {}, name), " ", badge && element("span", { className: "number" }, badge));

/**
 * @param {Properties<HTMLInputElement>} properties
 * @param {...Child} label
 */
export const tick = (properties, ...label) =>
  element(
    "label",
    { className: "tick" },
    element("input", { type: "checkbox", ...properties }),
    element("span", {}, ...label),
  );
