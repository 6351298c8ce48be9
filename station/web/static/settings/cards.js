// The cards of the form. A key that no card asks for still appears: on the first, or with the parts.

import { call, messageOf } from "../lib/api.js";
import { ask } from "../lib/dialog.js";
import { element } from "../lib/dom.js";
import { tick } from "../lib/forms.js";
import { button } from "../lib/widgets.js";
import { fieldsOf, inside, keysOf } from "./fields.js";
import { ownWords } from "./language.js";
import { lookControls } from "./look.js";
import { refusalInWords } from "./words.js";

/** @typedef {import("./fields.js").Slot} Slot */

const ROLES = [
  ["table", "Table", "Players pick a roll from a menu"],
  ["workstation", "Workstation", "Players show a badge, and take a job"],
  ["booth", "Booth", "Passers-by play one short scene"],
];
const PLACED = ["workstation", "booth", "look", "menu", "mqtt", "discord", "outputs", "pulse"];
const FIRST = ["name", "language", "event"];

/** @param {Api.Setting[]} parts */
const mainOnesFirst = (parts) => [
  ...parts.filter(({ name }) => FIRST.includes(name)),
  ...parts.filter(({ name }) => !FIRST.includes(name)),
];

/** @param {...Child} words */
const note = (...words) => element("p", { className: "muted" }, ...words);

/**
 * @param {string} id
 * @param {string} link Its name in the page's contents.
 * @param {string} title
 * @param {...Child} children
 */
const card = (id, link, title, ...children) =>
  element("section", { id, className: "card", "data-link": link }, element("h2", {}, title), ...children);

/**
 * @param {Api.Settings} settings
 * @param {Slot} values
 * @param {Slot} games
 */
export function cards(settings, values, games) {
  const form = settings.form.map((setting) => ({ ...setting, parts: mainOnesFirst(setting.parts) }));
  /** @param {...string} names */
  const named = (...names) => names.flatMap((name) => form.filter((setting) => setting.name === name));
  const others = mainOnesFirst(form.filter(({ name }) => !PLACED.includes(name)));
  const parts = others.filter(({ kind }) => kind === "section" || kind === "named");
  const plain = others.filter((setting) => !parts.includes(setting));
  const [booth] = named("booth");
  return [
    card(
      "station",
      "Station",
      "This station",
      fieldsOf(
        plain.filter(({ kind }) => kind !== "flag"),
        values,
      ),
      roles(
        booth,
        plain.filter(({ kind }) => kind === "flag"),
        values,
      ),
    ),
    card("look", "Look", "Look", ...lookControls),
    card("words", "Words", "Your own words", ...ownWords()),
    card("games", "Games", "Games on the menu", ...menu(settings.game_titles, inside(values, "menu"))),
    ...settings.game_forms.map(({ name, parts }, index) =>
      card(
        `game-${name}`,
        index ? "" : "Bag",
        `${settings.game_titles[name]}: house rules`,
        note("Every station at an event needs the same."),
        fieldsOf(parts, inside(games, name)),
      ),
    ),
    card(
      "event",
      "Event",
      "The event and its broker",
      note("Stations share characters and results through a broker. One station alone needs none."),
      fieldsOf(named("mqtt"), values),
      tryButton("mqtt", values, "Try the broker", "The broker works."),
    ),
    card(
      "discord",
      "Discord",
      "Discord",
      fieldsOf(named("discord"), values),
      tryButton("discord", values, "Post a test message", "It is in the channel."),
    ),
    card(
      "outputs",
      "Outputs",
      "Outputs",
      note("A door's lock, a lamp or a smoke machine, on a relay that is wired to the Pi."),
      fieldsOf(named("outputs", "pulse"), values),
      outputTrials(settings.values),
    ),
    element(
      "details",
      { id: "parts", className: "card", "data-link": "Parts" },
      element("summary", {}, element("h2", {}, "Keys, displays and other parts")),
      note("Tick what this box has. The numbers suit the wiring in the build guides."),
      fieldsOf(
        parts.sort((one, other) => Number(other.optional) - Number(one.optional)),
        values,
      ),
    ),
  ];
}

/**
 * One choice, which the file holds as two keys. A new workstation gets quick keys, as its build does.
 * @param {Api.Setting} setting The booth's.
 * @param {Api.Setting[]} flags Drawn below the choice.
 * @param {Slot} values
 */
function roles(setting, flags, values) {
  const [workstation, booth] = [inside(values, "workstation"), inside(values, "booth")];
  const quickKeys = inside(values, "quick_keys");
  const [boothFields, flagFields] = [element("div"), element("div")];
  const tiles = ROLES.map(([value, name, about]) =>
    element(
      "button",
      { type: "button", value, onclick: () => choose(value) },
      element("b", {}, name),
      element("small", {}, about),
    ),
  );
  /** @param {string} role */
  function choose(role) {
    const isChange = (role === "workstation") !== Boolean(workstation.get());
    if (isChange && !workstation.saved && quickKeys.saved === undefined)
      quickKeys.set(role === "workstation" || undefined);
    workstation.set(role === "workstation" || (workstation.saved === false ? false : undefined));
    booth.set(role === "booth" ? (booth.get() ?? booth.saved ?? {}) : undefined);
    show();
  }
  function show() {
    const role = booth.get() ? "booth" : workstation.get() ? "workstation" : "table";
    for (const tile of tiles) tile.ariaPressed = String(tile.value === role);
    boothFields.hidden = role !== "booth";
    if (role === "booth") boothFields.replaceChildren(fieldsOf(setting.parts, booth));
    flagFields.replaceChildren(fieldsOf(flags, values));
  }
  show();
  const group = element("div", { className: "tiles", role: "group", "aria-label": "Role" }, ...tiles);
  return element("div", { className: "stack" }, group, boothFields, flagFields);
}

/**
 * A box for each game, and one for each line that the file has for a single roll.
 * @param {Record<string, string>} titles
 * @param {Slot} slot
 */
function menu(titles, slot) {
  const saved = /** @type {{ play: string, label?: string }[]} */ (slot.saved ?? []);
  const absent = Object.keys(titles).filter((game) => !saved.some(({ play }) => play === game));
  const lines = [...saved, ...absent];
  const boxes = element("div", { className: "ticks" });
  function onchange() {
    const inputs = [...boxes.querySelectorAll("input")];
    const chosen = lines.filter((_, index) => inputs[index].checked);
    inputs[0].setCustomValidity(chosen.length ? "" : "Keep at least one game on the menu.");
    // With no menu at all, a game that is added later is offered too.
    const isEveryGame = chosen.length === lines.length && !saved.length;
    slot.set(isEveryGame ? slot.saved : chosen);
  }
  for (const line of lines) {
    const label = typeof line === "string" ? titles[line] : line.label || titles[line.play] || line.play;
    boxes.append(tick(label, { checked: !saved.length || typeof line !== "string", onchange }));
  }
  return [boxes, note("Add a game of your own in the ", element("a", { href: "/console#games" }, "console"), ".")];
}

/**
 * Tries a section as it is typed. The style sheet hides it while the section is off.
 * @param {"mqtt" | "discord"} service
 * @param {Slot} values
 * @param {string} label
 * @param {string} success
 */
function tryButton(service, values, label, success) {
  const said = element("p", { role: "status" });
  const start = element("button", { type: "button", onclick: run }, label);
  /**
   * @param {string} className
   * @param {string} textContent
   */
  const say = (className, textContent) => Object.assign(said, { className, textContent });
  async function run() {
    start.disabled = true;
    say("muted", "Trying…");
    await call("/api/settings/try", { service, values: keysOf(inside(values, service).get()) }).then(
      () => say("success", success),
      (error) => say("failure", refusalInWords(messageOf(error))),
    );
    start.disabled = false;
  }
  return element("div", { className: "row try-it" }, start, said);
}

/** @param {Api.Keys} saved */
function outputTrials(saved) {
  const names = [...Object.keys(keysOf(saved.outputs)), ...(saved.pulse ? ["pulse"] : [])];
  /** @param {string} name */
  const confirm = (name) =>
    ask(`Fire ${name}`, [], () => call("/api/settings/try-output", { name }), {
      note: "Whatever is wired to it will switch on. Check that nobody is in its way.",
    });
  return element(
    "div",
    { className: "row try-it" },
    ...names.map((name) => button(`Try ${name}…`, () => confirm(name))),
    element("small", {}, "An output can be tried once it is saved."),
  );
}
