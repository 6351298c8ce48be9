// Choosing the theme, the event's name and logo, and the TV's sound.

import { call } from "../lib/api.js";
import { $, element } from "../lib/dom.js";
import { watch } from "../lib/feed.js";
import { followLook, showLook } from "../lib/look.js";
import { die } from "../lib/pieces.js";
import { ask } from "../lib/referee.js";
import { pieceRow } from "../lib/roll-view.js";
import { refereeSignedIn } from "../lib/sign-in.js";
import { attempt, redraw } from "../lib/widgets.js";

const [name, logo, sound] = ["event", "logo", "sound"].map((id) => $(id, HTMLInputElement));

/** @param {Partial<Api.Look>} changes */
const change = (changes) => attempt(() => call("/api/look", changes).then(showLook));

/** @param {string} theme */
function sample(theme) {
  const dice = pieceRow([die("d20", 20), die("d6", 5)]);
  dice.ariaHidden = "true";
  const label = element("b", {}, theme[0].toUpperCase() + theme.slice(1).replace("-", " "));
  const made = element("button", { value: theme, onclick: () => change({ theme }) }, dice, label);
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

$("naming").onsubmit = (event) => {
  event.preventDefault();
  change({ event: name.value });
};
sound.onchange = () => change({ sound: sound.checked });
$("choose-logo").onclick = () => logo.click();
logo.onchange = () => {
  const [picture] = logo.files ?? [];
  if (picture) attempt(() => call("/api/look/logo", picture).then(showLook));
  logo.value = "";
};
$("reset").onclick = () => {
  const note =
    "The theme, name, logo and sound go back to the configuration's. A logo that was chosen here is not kept.";
  ask("Reset", [], () => call("/api/look/reset", {}).then(showLook), { note });
};

await refereeSignedIn();
watch(() => {}); // Only for its banner, which says when the station is not answering.
let savedName = "";
followLook((look) => {
  redraw($("themes"), look.themes, () => look.themes.map(sample));
  for (const each of $("themes").querySelectorAll("button")) each.ariaPressed = String(each.value === look.theme);
  if (look.event !== savedName) name.value = savedName = look.event;
  sound.checked = look.sound;
});
