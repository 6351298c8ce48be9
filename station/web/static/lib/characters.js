// Small things that the roster page and the printed pages all show.

import { element } from "./api.js";

export const labelOf = (field) => field[0].toUpperCase() + field.slice(1).replaceAll("_", " ");

export const counted = (count, thing) => `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;

export const statsInWords = (stats) =>
  Object.entries(stats).map(([field, value]) => `${labelOf(field)}\u00a0${value}`).join(" · ");

export const nameAndNumber = ({ name, badge }) =>
  element("span", {}, element("b", {}, name), " ", badge && element("span", { className: "number" }, badge));

export const tick = (properties, ...label) =>
  element("label", { className: "tick" }, element("input", { type: "checkbox", ...properties }), element("span", {}, ...label));
