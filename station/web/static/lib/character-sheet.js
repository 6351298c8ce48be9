// The parts of a character's sheet: meters, marks, rolls to tap and owed rolls. They go with character-sheet.css.

import { ask } from "./dialog.js";
import { element, find, redraw } from "./dom.js";
import { liveForm } from "./forms.js";
import { _ } from "./language.js";
import { attempt, button } from "./widgets.js";
import { clockFace } from "./words.js";

/** A value this long has a line of its own. */
const WIDE_FROM = 12;

/**
 * A character's initials, in a colour that their name always gets.
 * @param {string} name
 */
export function portrait(name) {
  const initials = (name.match(/[\p{L}\p{N}]\S*/gu) ?? []).slice(0, 2).map(([first]) => first);
  const made = element("span", { className: "portrait", "aria-hidden": "true" }, initials.join("").toUpperCase());
  const hue = [...name].reduce((sum, letter) => (sum * 67 + letter.charCodeAt(0)) % 360, 0);
  made.style.setProperty("--hue", String(hue));
  return made;
}

/** @param {string[]} marks */
export const markTags = (marks) => marks.map((mark) => element("span", { className: "tag alarm" }, mark));

/**
 * Numbers change in place, so that a button is still there for the next of several quick taps.
 * @param {HTMLElement} holder
 * @param {Api.Meter[]} meters
 * @param {(field: string, step: number) => unknown} [nudge] Without it, the meters are only read.
 */
export function showMeters(holder, meters, nudge) {
  const names = meters.map(({ field, label }) => ({ field, label }));
  redraw(holder, names, () => names.map((each) => meterFrame(each, nudge)));
  holder.hidden = !meters.length;
  for (const [index, { value, low, high, full }] of meters.entries()) {
    const meter = find(holder, `.meter:nth-child(${index + 1})`);
    redraw(find(meter, "b"), [value, full], () => [`${value}`, full !== null && element("small", {}, `/${full}`)]);
    meter.style.setProperty("--filled", full ? `${(100 * value) / full}%` : "0%");
    meter.classList.toggle("low", full !== null && value < full && 3 * value <= full);
    const [down, up] = meter.querySelectorAll("button");
    if (nudge) [down.disabled, up.disabled] = [value <= low, value >= high];
  }
}

/**
 * @param {Pick<Api.Meter, "field" | "label">} meter
 * @param {(field: string, step: number) => unknown} [nudge]
 */
function meterFrame({ field, label }, nudge) {
  /** @param {number} step */
  function stepper(step) {
    const onclick = () => attempt(() => nudge?.(field, step));
    return element("button", { "aria-label": `${label} ${step > 0 ? "up" : "down"}`, onclick }, step > 0 ? "+" : "−");
  }
  const reading = element("p", {}, element("span", {}, label), " ", element("b"));
  return element("div", { className: "meter" }, nudge && stepper(-1), reading, nudge && stepper(1));
}

/**
 * A button for each roll, under its heading.
 * @template {Api.OtherRoll & { value?: number | null }} Roll
 * @param {Roll[]} rolls
 * @param {(roll: Roll) => unknown} begin
 */
export function rollButtons(rolls, begin) {
  /** @param {Roll} roll */
  function rollButton(roll) {
    const made = button(roll.label, () => begin(roll), roll.value === 0 ? "untrained" : "");
    if (typeof roll.value === "number") made.append(" ", element("b", {}, roll.value));
    return made;
  }
  return grouped(rolls, ({ heading }) => heading).map(([heading, under]) =>
    element(
      "div",
      { className: "skills", role: "group", "aria-label": heading },
      element("h3", {}, heading),
      ...under.map(rollButton),
    ),
  );
}

/**
 * Begin a roll at once if the sheet says all that it needs, or else ask for the rest first.
 * @param {Api.OtherRoll & Partial<Api.SheetRoll>} roll
 * @param {(picks: Api.Values) => Promise<Api.Control[]>} describe Gives the form, without who rolls.
 * @param {(picks: Api.Values) => Promise<unknown>} begin
 */
export async function beginRoll({ heading, label, picks, ready }, describe, begin) {
  if (ready) return begin(picks ?? {});
  const form = liveForm(describe, { ...picks });
  await form.redraw();
  ask(picks ? heading : label, [], () => begin(form.given()), { below: form.holder });
}

/**
 * The fields that are only read, under each game's title.
 * @param {Api.Detail[]} details
 */
export function detailLists(details) {
  /** @param {Api.Detail} detail */
  const pair = ([, label, value]) =>
    element(
      "div",
      { className: value.length >= WIDE_FROM ? "wide" : "" },
      element("dt", {}, label),
      element("dd", {}, value),
    );
  return grouped(details, ([game]) => game).map(([game, own]) =>
    element(
      "div",
      { className: "details" },
      element("h3", {}, game),
      element("dl", { className: "sheet" }, ...own.map(pair)),
    ),
  );
}

/**
 * How a job stands: "4:10 of 15:00", or that it is paused or ready. Empty for a roll with no countdown.
 * @param {Api.Owed} owed
 * @param {boolean} allPaused
 */
export function timeLeft({ seconds, left, paused }, allPaused) {
  if (!left) return seconds ? _("Ready") : "";
  const time = _("{left} of {all}", { left: clockFace(left), all: clockFace(seconds) });
  return paused || allPaused ? _("Paused at {time}", { time }) : time;
}

/**
 * Owed rolls: a button for one that can be taken, and a countdown for one that cannot yet.
 * @param {HTMLElement} holder
 * @param {Api.Owed[]} owed
 * @param {{ name?: string, allPaused: boolean }} about `name` is whose they are, which labels then leave out.
 * @param {(id: string) => unknown} take
 */
export function showOwed(holder, owed, { name, allPaused }, take) {
  /** @param {Api.Owed} roll */
  function entry({ id, label, left, hidden }) {
    const words = name
      ? label.replace(_("{label}: {text}", { label: name, text: "" }), "").replace(`: ${name}`, "")
      : label;
    const what = element("span", {}, words, hidden && " (secret)");
    if (left) return element("li", { className: "countdown" }, what, " ", element("b"));
    const onclick = () => attempt(() => take(id));
    return element(
      "li",
      {},
      element("button", { className: "primary", onclick }, what, " ", element("b", {}, _("Roll"))),
    );
  }
  const standing = owed.map(({ id, label, left }) => [id, label, left > 0]);
  redraw(holder, standing, () => owed.map(entry));
  holder.hidden = !owed.length;
  for (const [index, roll] of owed.entries()) {
    if (!roll.left) continue;
    const countdown = find(holder, `li:nth-child(${index + 1})`);
    find(countdown, "b").textContent = timeLeft(roll, allPaused);
    countdown.classList.toggle("paused", roll.paused || allPaused);
    countdown.style.setProperty("--filled", `${100 - (100 * roll.left) / roll.seconds}%`);
  }
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string} keyOf
 * @returns {[string, T[]][]}
 */
const grouped = (items, keyOf) =>
  [...new Set(items.map(keyOf))].map((key) => [key, items.filter((item) => keyOf(item) === key)]);
