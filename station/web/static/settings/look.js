// Choosing the theme, the event's name and logo, and the TV's sound. Each counts at once, with no restart.

import { call } from "../lib/api.js";
import { ask } from "../lib/dialog.js";
import { element, redraw } from "../lib/dom.js";
import { followLook, showLook } from "../lib/look.js";
import { die } from "../lib/pieces.js";
import { pieceRow } from "../lib/roll-view.js";
import { attempt, button, row } from "../lib/widgets.js";
import { labelOf } from "../lib/words.js";

/** @param {Partial<Api.Look>} changes */
const change = (changes) => attempt(() => call("/api/look", changes).then(showLook));

/** @param {string} theme */
function sample(theme) {
  const dice = pieceRow([die("d20", 20), die("d6", 5)]);
  dice.ariaHidden = "true";
  const label = element("b", {}, labelOf(theme));
  const made = element("button", { type: "button", value: theme, onclick: () => change({ theme }) }, dice, label);
  attempt(async () => (made.style.cssText = await valuesOf(theme)));
  return made;
}

/**
 * A theme's style sheet is one rule, and this is what lies between its braces.
 * @param {string} theme
 */
async function valuesOf(theme) {
  const sheet = await (await fetch(`/static/themes/${theme}.css`)).text();
  return sheet.slice(sheet.indexOf("{") + 1, sheet.lastIndexOf("}"));
}

function uploadLogo() {
  const [picture] = logo.files ?? [];
  if (picture) attempt(() => call("/api/look/logo", picture).then(showLook));
  logo.value = "";
}

function reset() {
  const note = "The theme, name and sound go back to those last saved. A logo that was chosen here is not kept.";
  ask("Reset", [], () => call("/api/look/reset", {}).then(showLook), { note });
}

const themes = element("div", { id: "themes", role: "group", "aria-label": "Theme" });
const name = element("input", { maxLength: 60, autocomplete: "off" });
name.onchange = () => change({ event: name.value });
const sound = element("input", { type: "checkbox" });
sound.onchange = () => change({ sound: sound.checked });
const logo = element("input", {
  type: "file",
  accept: "image/png, image/jpeg, image/webp, image/gif",
  hidden: true,
  onchange: uploadLogo,
});

export const lookControls = [
  element("p", { className: "muted" }, "Every page of this station follows at once, with the TV and the overlay."),
  themes,
  element(
    "div",
    { className: "fields" },
    element("label", { className: "wide" }, element("span", {}, "The event's title, at the top of every page"), name),
  ),
  element("label", { className: "tick" }, sound, "The TV plays a few notes at each result"),
  row(
    button("Choose a logo", () => logo.click()),
    logo,
    button("Reset…", reset, "quiet"),
  ),
];

let savedName = "";
followLook((look) => {
  redraw(themes, look.themes, () => look.themes.map(sample));
  for (const each of themes.querySelectorAll("button")) each.ariaPressed = String(each.value === look.theme);
  if (look.event !== savedName) name.value = savedName = look.event;
  sound.checked = look.sound;
});
