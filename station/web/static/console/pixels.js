// The referee's card for Pixels dice: it finds them, and pairs each to the table or to a character.

import { call } from "../lib/api.js";
import { element } from "../lib/dom.js";
import { attempt, button } from "../lib/widgets.js";
import { liveCard, note } from "./live-card.js";

const NOT_FITTED =
  'For Bluetooth dice, install the station with its extra: uv tool install ".[pixels]". A configuration file also needs “pixels:”.';

export const pixelsCard = () => liveCard("Pixels dice", () => call("/api/console/pixels"), draw);

/**
 * @param {Api.Pixels} pixels
 * @param {(pixels: Api.Pixels) => void} show
 */
function draw({ fitted, searching, fault, dice, owners }, show) {
  if (!fitted) return [note(NOT_FITTED)];
  return [
    fault && element("p", { className: "problem" }, fault),
    ...dice.map((die) => ownerOf(die, owners, show)),
    searching
      ? element("p", { className: "muted", role: "status" }, "Looking… Wake each die, and close the Pixels app.")
      : button("Look for dice", () => call("/api/console/pixels/search", {}).then(show)),
  ];
}

/**
 * @param {Api.Pixel} die
 * @param {Record<string, string>} owners
 * @param {(pixels: Api.Pixels) => void} show
 */
function ownerOf({ id, name, kind, owner, connected, battery }, owners, show) {
  const choices = { "": "Not paired", ...(owner && !owners[owner] && { [owner]: "Someone who has left" }), ...owners };
  const menu = element(
    "select",
    {},
    ...Object.entries(choices).map(([value, label]) => element("option", { value, selected: value === owner }, label)),
  );
  const pair = () => call("/api/console/pixels/pair", { die: id, owner: menu.value || null }).then(show);
  menu.onchange = async () => {
    if (!(await attempt(pair))) menu.value = owner ?? "";
  };
  const facts = [kind, battery !== null && `battery ${battery}%`, owner && (connected ? "connected" : "not connected")];
  const about = element("span", { className: "muted small" }, ` ${facts.filter(Boolean).join(", ")}`);
  return element("label", { className: "stack" }, element("span", {}, name, about), menu);
}
