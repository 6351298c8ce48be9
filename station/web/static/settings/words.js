// What the settings are called on the page. A key that is not listed here goes by its own name.

import { labelOf } from "../lib/words.js";

/**
 * A label, and perhaps a hint. A key is found by its path, or by its own name under any section.
 * `*` stands for any one entry's name.
 * @type {Record<string, [label: string, hint?: string]>}
 */
const WORDS = {
  name: ["Name", "On its display, and in every result. Each box at an event needs its own."],
  language: ["Language", "Of what players see. The referee's pages stay in English."],
  samples: ["Sample crew", "Ready-made characters to try it with. They stay away from an event."],
  just_throw: ["Just throw", "Dice that land under the camera are logged, with no press."],
  quick_keys: ["Quick keys", "Leaves out the presses that only confirm."],
  workstation: ["Workstation"],
  booth: ["Booth"],
  "booth.title": ["The booth's title", "On the TV, while nobody is playing."],
  "booth.walk_off": ["Seconds to wait", "For a visitor who has walked off."],
  "booth.one_button": ["It has one big button"],
  menu: ["Games on the menu"],
  look: ["Look"],
  "look.event": ["The event's title"],
  "look.sound": ["The TV plays a few notes at each result"],
  bag: ["Beads in the bag"],
  "bag.name": ["Colour"],
  "bag.*": ["How many"],
  fails: ["The colour that fails"],
  third: ["A third colour", "Add it to the bag too."],
  "third.effect": ["What it does"],
  "third.label": ["What it is called"],
  mqtt: ["Share an event with other stations"],
  "mqtt.event": ["Event name", "The same on every station, and new for each event."],
  "mqtt.host": ["Broker's address", "A Pi that runs the broker lists these in broker.txt, on its card."],
  "mqtt.port": ["Port", "Usually left empty."],
  "mqtt.username": ["User"],
  "mqtt.tls": ["Encrypt with TLS"],
  discord: ["Post results to Discord"],
  "discord.webhook": ["Webhook address", "In Discord: Edit Channel, Integrations, Webhooks, Copy Webhook URL."],
  outputs: ["Named outputs", "A job fires one by its name."],
  "outputs.name": ["Name"],
  pulse: ["One output for any success"],
  "pulse.jobs": ["Only for these jobs", "With commas between. Leave it empty for any job."],
  pin: ["GPIO pin"],
  seconds: ["Seconds on"],
  invert: ["On when low"],
  gpio: ["The Pi's pins"],
  "buttons.name": ["Key"],
  "buttons.*": ["GPIO pin"],
  usb_keys: ["USB number pads and badge readers"],
  "usb_keys.gap_ms": ["Longest gap in a badge, in ms", "Raise it if a reader's digits count as presses."],
  eink: ["E-ink display"],
  oled: ["OLED display"],
  matrix: ["LED matrix"],
  lights: ["Status lights"],
  "camera.source": ["Which camera", "0 for the first USB camera, or pi for one on the ribbon cable."],
  pixels: ["Pixels Bluetooth dice"],
  serial: ["A Pico, or another prop on USB"],
};
const SHORT_FORMS = ["bcm", "cs", "dc", "pwr", "rst", "spi"];

/** @param {string} name */
export const spelt = (name) => (SHORT_FORMS.includes(name) ? name.toUpperCase() : labelOf(name));

/**
 * @param {string[]} path
 * @returns {[label: string, hint?: string]}
 */
export function wordsFor(path) {
  const keys = path.map((_, from) => path.slice(from).join("."));
  return WORDS[keys.find((key) => Object.hasOwn(WORDS, key)) ?? ""] ?? [spelt(path.at(-1) ?? "")];
}

/** The short names of sections whose label is a sentence. */
const SECTIONS = new Map([
  ["mqtt", "Event"],
  ["discord", "Discord"],
  ["pulse", "Output"],
  ["games", ""],
]);

/**
 * As in 'Event: Port'.
 * @param {string[]} path
 */
export function placeOf(path) {
  const names = path.map((name, index) => SECTIONS.get(name) ?? wordsFor(path.slice(0, index + 1))[0]);
  return names.filter(Boolean).join(": ");
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function inWords(value) {
  if (Array.isArray(value)) return value.map((each) => inWords(each.play ?? each.title ?? each)).join(", ") || "all";
  if (value === true || (value && typeof value === "object")) return "on";
  return value === false ? "off" : String(value ?? "") || "none";
}

/**
 * A line for each change, but only one for a whole section that is added.
 * @param {Api.Difference[]} changes
 */
export function changesInWords(changes) {
  const lines = changes.map(({ path, before, after }) => {
    const section = changes.filter((other) => other.path[0] === path[0]);
    if (section.length > 2 && section.every((other) => other.before === null)) return `${placeOf([path[0]])}: on`;
    if (before === after) return `${placeOf(path)}: another one`; // Both are a secret's stars.
    if (after === null && typeof before === "object") return `${placeOf(path)}: off`;
    return `${placeOf(path)}: ${inWords(before)} → ${inWords(after)}`;
  });
  return [...new Set(lines)];
}

/** How a refusal starts when it is about one key, as in `mqtt.port: `. */
export const KEY_AT_FAULT = /^([a-z_]+(?:\.[^:\n]+)?): /gm;

/** @param {string} message */
export const refusalInWords = (message) => message.replace(KEY_AT_FAULT, (_, key) => `${placeOf(key.split("."))}: `);
