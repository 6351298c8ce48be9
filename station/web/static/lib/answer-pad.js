// Answering any question by touch: an option, a number, each die or bead, the counts that matter, or a photograph.

import { call, messageOf } from "./api.js";
import { element, fill, submitting } from "./dom.js";
import { _ } from "./language.js";
import { photoButton } from "./photo-button.js";
import { bead, die } from "./pieces.js";

/** A die with more faces than this, or a number with a wider range, is typed. */
const MOST_BUTTONS = 30;
const PREFERS_COUNTS = "answer-with-counts";

/** @typedef {(text: string) => void} Answer */

/**
 * Controls that call `answer` with the answer's text.
 * @param {Api.Question} question
 * @param {Answer} answer
 * @param {{ byPhoto?: boolean }} [ways] A photograph goes straight to the station, and not through `answer`.
 */
export function answering(question, answer, { byPhoto = false } = {}) {
  const controls = { choice: options, number, dice: pieces, beads: pieces }[question.kind];
  const prompt = element("p", { className: "prompt" }, question.prompt);
  const note = question.note ? element("p", {}, question.note) : null;
  return element("div", { className: "stack" }, prompt, note, ...controls(question, answer, byPhoto));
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
  const common = { required: true, autocapitalize: "none", "aria-label": _("Type the answer") };
  const input = element("input", { ...common, autocomplete: "off", ...properties });
  const onsubmit = submitting(() => answer(input.value));
  const send = element("button", { className: "primary" }, _("Answer"));
  return { input, form: element("form", { className: "row", onsubmit }, input, send) };
}

/**
 * @param {Api.Question} question
 * @param {Answer} answer
 */
function number({ low, high }, answer) {
  const { input, form } = answerForm(
    { type: "number", min: low, max: high, placeholder: _("{low} to {high}", { low, high }) },
    answer,
  );
  const values = high - low < MOST_BUTTONS ? range(low, high) : [];
  const buttons = values.map((value) => element("button", { onclick: () => (input.value = value) }, value));
  return [buttons.length > 0 && padOf(...buttons), form];
}

/**
 * @param {Api.Question} question
 * @param {Answer} answer
 * @param {boolean} byPhoto
 */
function pieces(question, answer, byPhoto) {
  const { input, form } = answerForm(
    { placeholder: _("Or type it: {example}", { example: question.example }) },
    answer,
  );
  const holder = element("div", { className: "stack" });
  const each = question.kind === "beads" ? _("Each bead") : _("Each die");
  const ways = [each, _("Just the counts")].map((label, index) =>
    element("button", { className: "quiet", onclick: () => choose(index === 1) }, label),
  );
  /** @param {boolean} byCounts */
  function show(byCounts, text = "") {
    for (const [index, way] of ways.entries()) way.ariaPressed = String(byCounts === (index === 1));
    input.value = text;
    fill(holder, (byCounts ? countPads : facePad)(question, input));
  }
  /** @param {boolean} byCounts */
  function choose(byCounts) {
    localStorage.setItem(PREFERS_COUNTS, byCounts ? "yes" : "");
    show(byCounts);
  }
  const hasCounts = question.tallies.length > 0;
  show(hasCounts && Boolean(localStorage.getItem(PREFERS_COUNTS)));
  const photo = byPhoto && photograph(question.id, (guess) => show(false, guess));
  return [chance(""), hasCounts && element("div", { className: "row switch" }, ...ways), holder, form, photo];
}

/**
 * A reading that is in doubt only fills the pad in, for whoever threw to check and send.
 * @param {string} question
 * @param {(guess: string) => void} onGuess
 */
function photograph(question, onGuess) {
  const status = element("p", { role: "status" });
  const holder = element("div", { className: "stack photograph" }, status);
  /** @param {string} text */
  const say = (text, className = "problem") => Object.assign(status, { textContent: text, className });
  /** @param {File} photo */
  async function read(photo) {
    say(_("Reading it…"), "muted");
    const reading = call(`/api/answer/photo?${new URLSearchParams({ question })}`, photo);
    const { doubt, guess } = await reading.catch((error) => ({ doubt: messageOf(error), guess: null }));
    if (guess) onGuess(guess);
    const next = guess ? _("Check what it read, above, and tap Answer.") : _("Try another, or tap the answer in.");
    say(doubt ? `${doubt.replace(/[^.?!]$/, "$&.")} ${next}` : "");
  }
  holder.append(photoButton(holder, read, say));
  return holder;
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
    const labels = yes_or_no ? [_("No"), _("Yes")] : range(0, most);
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
  const groupOf = groups.flatMap(({ name, count }) => Array(count).fill(name));
  const slots = element("div", { className: "slots", "aria-hidden": "true" });
  const pad = element("div", { className: "pad faces", "data-repeats": "" });
  let tens = "";

  /** @param {string[]} all */
  const inGroups = (all) => groups.map(({ count }) => all.splice(0, count));
  const next = () => Math.min(wordsIn(input).length, dice.length - 1);
  const nextDie = () => dice[next()];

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

  /** @param {string} face */
  function faceButton(face) {
    const onclick = () => tap(face);
    if (kind === "beads") return element("button", { "aria-label": _(face), onclick }, bead(face), _(face));
    const shape = die(tens ? "d10" : nextDie(), face, { group: groupOf[next()] });
    return element("button", { "aria-label": face, onclick }, shape);
  }

  function draw() {
    const shown = tens ? [...wordsIn(input), `${tens[0]}…`] : wordsIn(input);
    const drawn = dice.map((each, at) =>
      kind === "beads" ? bead(shown[at]) : die(each, shown[at], { group: groupOf[at] }),
    );
    drawn[wordsIn(input).length]?.classList.add("next");
    fill(slots, drawn);
    const faces = kind === "beads" ? question.colours : facesOf(nextDie(), Boolean(tens));
    const showing = [groupOf[next()], ...faces].join();
    if (pad.dataset.showing === showing) return;
    pad.dataset.showing = showing;
    const focused = [...pad.children].findIndex((key) => key.matches(":focus"));
    const takeBack = () => write(wordsIn(input).slice(0, tens ? undefined : -1));
    const keys = [
      ...faces.map(faceButton),
      element("button", { "aria-label": _("Take back the last"), onclick: takeBack }, "⌫"),
    ];
    pad.replaceChildren(...keys);
    if (focused >= 0) (keys[focused] ?? keys[0]).focus({ preventScroll: true });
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
