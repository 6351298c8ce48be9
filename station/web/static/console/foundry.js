// The referee's card for Foundry VTT: where to get the module, its pairing code, and who is paired.

import { call } from "../lib/api.js";
import { element } from "../lib/dom.js";
import { button, row } from "../lib/widgets.js";
import { liveCard, note } from "./live-card.js";

const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\])$/;
const ONLY_HERE =
  "These work on this computer only. For another, open the station to phones, and pair from the console at that address.";

export const foundryCard = () => liveCard("Foundry VTT", () => call("/api/console/tabletops"), draw);

/**
 * @param {Api.Tabletops} tabletops
 * @param {(tabletops: Api.Tabletops) => void} show
 */
function draw({ origins, code }, show) {
  /** @param {string} origin */
  const paired = (origin) =>
    row(
      element("span", { className: "success" }, `Paired with ${origin}`),
      button("Unpair", () => call("/api/console/tabletops/unpair", { origin }).then(show), "quiet"),
    );
  const offer = () => call("/api/console/tabletops/offer", {}).then(show);
  return [...origins.map(paired), ...(code ? steps(code) : [button("Pair with Foundry", offer)])];
}

/** @param {string} code */
const steps = (code) => [
  toCopy("1. In Foundry, install a module from this manifest URL, and enable it", `${origin}/foundry/module.json`),
  element("a", { href: "/foundry/module.zip", className: "small" }, "Or download it as a ZIP, for a hosted Foundry"),
  toCopy("2. Paste this pairing code into the module's settings", code),
  note("The code waits ten minutes. It lets one website ask for dice, and nothing else."),
  LOOPBACK.test(location.hostname) && note(ONLY_HERE),
];

/**
 * @param {string} label
 * @param {string} value
 */
function toCopy(label, value) {
  const input = element("input", { value, readOnly: true, onfocus: () => input.select() });
  return element("label", { className: "stack" }, label, input);
}
