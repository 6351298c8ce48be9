// Answering any question by touch: an option, a number, each die or bead, or just the counts that matter.

import { element, fill, find } from "./dom.js";

/** A die with more faces than this, or a number with a wider range, is typed. */
const MOST_BUTTONS = 30;
const PREFERS_COUNTS = "answer-with-counts";

/** @typedef {(text: string) => void} Answer */

/**
 * Controls that call `answer` with the answer's text.
 * @param {Api.Question} question
 * @param {Answer} answer
 */
export function answering(question, answer) {
  const controls = { choice: options, number, dice: pieces, beads: pieces }[question.kind];
  const prompt = element("p", { className: "prompt" }, question.prompt);
  const note = question.note ? element("p", {}, question.note) : null;
  return element("div", { className: "stack" }, prompt, note, ...controls(question, answer));
}

/**
 * Odds arrive after their question, and must not wipe what has been tapped meanwhile.
 * @param {Element} holder
 * @param {Api.Chance[]} chances
 */
export function showChances(holder, chances) {
  for (const place of holder.querySelectorAll("[data-chance]")) {
    place.textContent = chances.find(({ option }) => option === place.getAttribute("data-chance"))?.text ?? "";
  }
}

/** @param {string} option */
const chance = (option) => element("span", { className: "muted", "data-chance": option });

/**
 * @param {number} low
 * @param {number} high
 */
const range = (low, high, step = 1) =>
  Array.from({ length: (high - low) / step + 1 }, (_, index) => String(low + index * step));

/** @param {...Child} buttons */
const padOf = (...buttons) => element("div", { className: "pad", "data-repeats": "" }, ...buttons);

/**
 * @param {Api.Question} question
 * @param {Answer} answer
 */
function options(question, answer) {
  const buttons = question.options.map(({ name, label }) =>
    element("button", { onclick: () => answer(name) }, label, chance(name)),
  );
  return [element("div", { className: "options" }, ...buttons)];
}

/**
 * Taps only fill this form's text box, so there is one answer on show, and one way to send it.
 * @param {Properties<HTMLInputElement>} properties
 * @param {Answer} answer
 */
function answerForm(properties, answer) {
  const common = { required: true, autocapitalize: "none", "aria-label": "Type the answer" };
  const input = element("input", { ...common, autocomplete: "off", ...properties });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    answer(input.value);
  };
  const send = element("button", { className: "primary" }, "Answer");
  return { input, form: element("form", { className: "row", onsubmit }, input, send) };
}

/**
 * @param {Api.Question} question
 * @param {Answer} answer
 */
function number({ low, high }, answer) {
  const { input, form } = answerForm({ type: "number", min: low, max: high, placeholder: `${low} to ${high}` }, answer);
  const values = high - low < MOST_BUTTONS ? range(low, high) : [];
  const buttons = values.map((value) => element("button", { onclick: () => (input.value = value) }, value));
  return [buttons.length > 0 && padOf(...buttons), form];
}

/**
 * @param {Api.Question} question
 * @param {Answer} answer
 */
function pieces(question, answer) {
  const { input, form } = answerForm({ placeholder: `Or type it: ${question.example}` }, answer);
  const holder = element("div", { className: "stack" });
  const each = question.kind === "beads" ? "Each bead" : "Each die";
  const ways = [each, "Just the counts"].map((label, index) =>
    element("button", { className: "quiet", onclick: () => choose(index === 1) }, label),
  );
  /** @param {boolean} byCounts */
  function show(byCounts) {
    for (const [index, way] of ways.entries()) way.ariaPressed = String(byCounts === (index === 1));
    input.value = "";
    fill(holder, (byCounts ? countPads : facePad)(question, input));
  }
  /** @param {boolean} byCounts */
  function choose(byCounts) {
    localStorage.setItem(PREFERS_COUNTS, byCounts ? "yes" : "");
    show(byCounts);
  }
  const hasCounts = question.tallies.length > 0;
  show(hasCounts && Boolean(localStorage.getItem(PREFERS_COUNTS)));
  return [chance(""), hasCounts && element("div", { className: "row switch" }, ...ways), holder, form];
}

/** @param {HTMLInputElement} input */
const wordsIn = (input) => input.value.split(/[\s,|]+/).filter(Boolean);

/**
 * A row of buttons for each count, such as how many sixes there are.
 * @param {Api.Question} question
 * @param {HTMLInputElement} input
 */
function countPads({ tallies }, input) {
  const counts = () => tallies.map((_, index) => wordsIn(input)[index + 1] ?? "?");
  const pads = tallies.map(({ most, yes_or_no }, index) => {
    /** @param {string} count */
    function pick(count) {
      input.value = ["counts", ...counts().map((was, at) => (at === index ? count : was))].join(" ");
      mark();
    }
    const labels = yes_or_no ? ["No", "Yes"] : range(0, most);
    return padOf(
      ...labels.map((label, count) => element("button", { value: count, onclick: () => pick(String(count)) }, label)),
    );
  });
  function mark() {
    for (const [index, pad] of pads.entries()) {
      for (const key of pad.querySelectorAll("button")) key.ariaPressed = String(key.value === counts()[index]);
    }
  }
  input.oninput = mark;
  mark();
  return tallies.map(({ label }, index) =>
    element("div", { className: "tally", role: "group", "aria-label": label }, element("p", {}, label), pads[index]),
  );
}

/**
 * The pieces so far, and the faces of the next one. A d100 is tapped as its tens die, then its units die.
 * @param {Api.Question} question
 * @param {HTMLInputElement} input
 */
function facePad(question, input) {
  const { kind, groups, sides } = question;
  const dice = groups.flatMap(({ name, count }) => Array(count).fill(sides ? `d${sides}` : name));
  const slots = element("div", { className: "stack", "aria-hidden": "true" });
  const pad = padOf();
  let tens = "";

  /** @param {string[]} all */
  const inGroups = (all) => groups.map(({ count }) => all.splice(0, count));
  const nextDie = () => dice[Math.min(wordsIn(input).length, dice.length - 1)];

  /** @param {string[]} all */
  function write(all) {
    const text = inGroups(all).map((group) => group.join(" "));
    input.value = text
      .join(" | ")
      .replace(/[\s|]+$/, "")
      .trim();
    tens = "";
    draw();
  }

  /** @param {string} face */
  function tap(face) {
    if (nextDie() !== "d100" || wordsIn(input).length >= dice.length) return write([...wordsIn(input), face]);
    if (tens) return write([...wordsIn(input), String(Number(tens) + Number(face) || 100)]);
    tens = face;
    draw();
  }

  function draw() {
    const shown = tens ? [...wordsIn(input), `${tens[0]}…`] : wordsIn(input);
    const rows = inGroups(shown).map((given, index) => {
      const { name, count } = groups[index];
      const drawn = Array.from({ length: count }, (_, at) => element("span", { className: "piece" }, given[at]));
      const label = groups.length > 1 && element("span", { className: "muted" }, name);
      return count > 0 && element("p", { className: `pieces ${kind}` }, ...drawn, label);
    });
    fill(slots, rows);
    const faces = kind === "beads" ? question.colours : facesOf(nextDie(), Boolean(tens));
    if (pad.dataset.faces === faces.join()) return;
    pad.dataset.faces = faces.join();
    const hadFocus = pad.contains(document.activeElement);
    const takeBack = () => write(wordsIn(input).slice(0, tens ? undefined : -1));
    pad.replaceChildren(
      ...faces.map((face) => element("button", { onclick: () => tap(face) }, face)),
      element("button", { "aria-label": "Take back the last", onclick: takeBack }, "⌫"),
    );
    if (hadFocus) find(pad, "button").focus({ preventScroll: true });
  }

  input.oninput = draw;
  draw();
  return [slots, pad];
}

/**
 * @param {string} die Such as d8.
 * @param {boolean} hasTens Whether the first of a d100's two dice has been tapped.
 */
function facesOf(die, hasTens) {
  if (die === "dF") return ["+", "0", "-"];
  if (die === "d100") return hasTens ? range(0, 9) : ["00", ...range(10, 90, 10)];
  const sides = Number(die.slice(1));
  return sides <= MOST_BUTTONS ? range(1, sides) : [];
}
