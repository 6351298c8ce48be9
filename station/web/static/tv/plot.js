// A scene's throws as bars, with a mark on each at the height that the exact odds expect.

import { element } from "../lib/dom.js";
import { _, plural } from "../lib/language.js";

/**
 * @param {Api.Plot} plot
 * @param {string} [title]
 */
export function plot({ scene, axis, throws, bars }, title = scene) {
  const tallest = Math.max(1, ...bars.flatMap(({ seen, expected }) => [seen, expected]));
  /** @param {Api.Bar} bar */
  const bar = ({ value, seen, expected }) => {
    const column = element(
      "li",
      {
        role: "img",
        "aria-label": _("{axis} {value}: seen {seen}, expected {expected}", { axis, value, seen, expected }),
      },
      element("span", { className: "seen" }),
      element("span", { className: "expected" }),
      element("span", { className: "count" }, throws ? seen : ""),
      element("span", { className: "value" }, value),
    );
    column.style.setProperty("--seen", `${(100 * seen) / tallest}%`);
    column.style.setProperty("--expected", `${(100 * expected) / tallest}%`);
    return column;
  };
  return element(
    "figure",
    { className: "plot" },
    element("h3", {}, title),
    element("p", {}, plural("{axis}, in {count} first try", "{axis}, in {count} first tries", throws, { axis })),
    element("ol", { className: "bars" }, ...bars.map(bar)),
    element(
      "p",
      { className: "legend" },
      element("span", { className: "seen" }, _("Today")),
      element("span", { className: "expected" }, _("The exact odds")),
    ),
  );
}
