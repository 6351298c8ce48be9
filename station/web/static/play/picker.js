// Picking what to roll: a character's skill, any dice, or any roll of any game.

import { act, call } from "../lib/api.js";
import { beginRoll, portrait, rollButtons } from "../lib/character-sheet.js";
import { $, element, redraw } from "../lib/dom.js";
import { formulaBuilder } from "../lib/formula-builder.js";
import { _ } from "../lib/language.js";
import { attempt, button } from "../lib/widgets.js";
import { isFound } from "../lib/words.js";

const MOST_PEOPLE = 11;

const search = $("find", HTMLInputElement);

/** @type {Api.Offer} */
let offer = { characters: [], games: [] };
/** The id of the character who rolls, or "" for anyone. */
let who = "";
/** @type {Api.SheetRoll[]} */
let skills = [];
let anyDice = formulaBuilder({ tablesOnly: true });
/** @type {keyof typeof WAYS} */
let way = "dice";
let openGame = "";

const WAYS = {
  skills: { label: _("Skills"), draw: () => rollButtons(skills, begin) },
  dice: { label: _("Any dice"), draw: () => [anyDice.favourites, anyDice.builder] },
  games: { label: _("Games"), draw: () => [element("div", {}, ...offer.games.map(gameMenu))] },
};

/** @param {string} formula */
export const rollFormula = (formula) => act("/api/favourites/roll", { formula, who: who || null });

export async function refreshPicker() {
  offer = await call("/api/play/offer");
  await choose(offer.characters.some(([id]) => id === who) ? who : "");
}

/** @param {string} character */
async function choose(character) {
  if (character !== who) {
    [who, way] = [character, way === "games" ? way : "skills"];
    anyDice = formulaBuilder(who ? { who } : { tablesOnly: true });
  }
  const asked = who ? call(`/api/play/rolls?${new URLSearchParams({ who })}`) : [];
  const [rolls] = await Promise.all([asked, anyDice.refresh()]);
  if (who !== character) return;
  skills = rolls;
  showWay(way === "skills" && !skills.length ? "dice" : way);
  showPeople();
}

/** @param {keyof typeof WAYS} chosen */
function showWay(chosen) {
  way = chosen;
  const ways = /** @type {(keyof typeof WAYS)[]} */ (Object.keys(WAYS)).filter(
    (each) => each !== "skills" || skills.length,
  );
  redraw($("ways"), ways, () => ways.map((each) => button(WAYS[each].label, () => showWay(each))));
  for (const each of $("ways").children) each.ariaPressed = String(each.textContent === WAYS[way].label);
  redraw($("rolls"), [way, who, way === "skills" && skills, way === "games" && offer.games], WAYS[way].draw);
}

function showPeople() {
  const { characters } = offer;
  search.hidden = characters.length <= MOST_PEOPLE;
  $("who-rolls").hidden = $("people").hidden = !characters.length;
  $("no-people").hidden = characters.length > 0;
  const found = characters.filter(([, name]) => search.hidden || isFound(search.value, name));
  const shown = found.slice(0, MOST_PEOPLE);
  shown.unshift(["", _("Anyone")], ...characters.filter((each) => each[0] === who && !shown.includes(each)));
  redraw($("people"), shown, () => shown.map(person));
  for (const each of $("people").querySelectorAll("button")) each.ariaPressed = String(each.value === who);
}

/** @param {[string, string]} character */
function person([id, name]) {
  const face = id ? portrait(name) : element("span", { className: "portrait anyone", ariaHidden: "true" }, "?");
  const onclick = () => attempt(() => choose(id));
  return element("button", { value: id, onclick }, face, element("span", { className: "name" }, name));
}

/** @param {[string, Api.SheetRoll[]]} game */
function gameMenu([title, rolls]) {
  return element(
    "details",
    { className: "fold", name: "game", open: title === openGame || offer.games.length === 1 },
    element("summary", { onclick: () => (openGame = title) }, title),
    element("div", { className: "tiles" }, ...rolls.map((roll) => button(roll.label, () => begin(roll)))),
  );
}

/** @param {Api.SheetRoll} roll */
function begin(roll) {
  const { procedure, actor } = roll;
  return beginRoll(
    { ...roll, picks: { ...roll.picks, ...(who && actor && { [actor]: who }) } },
    (given) => call("/api/play/form", { procedure, given }),
    (given) => act("/api/begin", { procedure, given }),
  );
}

search.oninput = showPeople;
