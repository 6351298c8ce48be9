// What the parts of the roster page share.

import { element } from "../lib/dom.js";
import { tick } from "../lib/forms.js";

/** @param {{ name: string, badge: string | null }} character */
export const nameAndNumber = ({ name, badge }) =>
  element("span", {}, element("b", {}, name), " ", badge && element("span", { className: "number" }, badge));

/**
 * A box to tick, whose label may have a line of small print under it.
 * @param {Properties<HTMLInputElement>} properties
 * @param {...Child} label
 */
export const tickBox = (properties, ...label) => tick(element("span", {}, ...label), properties);
