// A gauge as a bar. None is coloured as good or bad, since a full one may be air or may be fire.

import { element, redraw } from "./dom.js";

/** @param {Api.Gauge} gauge */
export function gaugeBar({ name, level, full }) {
  const filled = element("div");
  filled.style.width = `${(100 * level) / full}%`;
  const meter = { role: "meter", ariaLabel: name, ariaValueNow: `${level}`, ariaValueMax: `${full}` };
  return element(
    "div",
    { className: "gauge", ...meter },
    element("b", {}, name),
    element("span", {}, level, element("small", {}, ` / ${full}`)),
    element("div", {}, filled),
  );
}

/**
 * @param {Element} holder
 * @param {Api.Gauge[]} gauges
 */
export const showGauges = (holder, gauges) => redraw(holder, gauges, () => gauges.map(gaugeBar));
