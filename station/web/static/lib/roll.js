// A roll as a phone shows it: the sum so far, the outcome, and ways to answer its question.

import { element, find, list } from "./dom.js";

/** @param {number} seconds */
export const clockFace = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/**
 * All that has been said and thrown.
 * @param {Pick<Api.Roll, "result" | "thrown" | "picture" | "lines"> & { confided?: string[] }} roll
 */
export function rollSoFar({ result, thrown, picture, lines, confided }) {
  return element(
    "div",
    { className: "stack" },
    result && element("p", { className: `headline ${result.tone}` }, result.headline),
    list("muted", lines),
    list("secret", confided),
    picture && track(picture),
    ...(thrown?.groups.map((group, index) => group.length > 0 && thrownRow(thrown, index)) ?? []),
  );
}

const piece = (text = "") => element("span", { className: "piece" }, text);

/**
 * @param {Api.Thrown} thrown
 * @param {number} index Which of its groups.
 */
function thrownRow({ kind, groups, names }, index) {
  const label = groups.length > 1 && element("span", { className: "muted" }, names[index]);
  return element("p", { className: `pieces ${kind}` }, ...groups[index].map((face) => piece(face)), label);
}

/** @param {Api.Track} track */
function track({ places, markers }) {
  const drawn = places.map((name, index) => {
    const here = markers.filter(([, at]) => at === index).map(([label]) => element("b", {}, label));
    return element("li", {}, name, ...here);
  });
  return element("ul", { className: "track" }, ...drawn);
}

/**
 * Controls that call `answer` with the answer's text.
 * @param {Api.Question} question
 * @param {(text: string) => void} answer
 */
export function answering(question, answer) {
  const controls = { choice: options, number: typed, dice: tapped, beads: tapped }[question.kind] ?? typed;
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
 * @param {Api.Question} question
 * @param {(text: string) => void} answer
 */
function options(question, answer) {
  const buttons = question.options.map(({ name, label }) =>
    element("button", { onclick: () => answer(name) }, label, chance(name)),
  );
  return [element("div", { className: "options" }, ...buttons)];
}

/**
 * @param {Api.Question} question
 * @param {(text: string) => void} answer
 */
function typed(question, answer) {
  const limits = question.kind === "number" ? { type: "number", min: question.low, max: question.high } : {};
  const input = element("input", {
    required: true,
    autocomplete: "off",
    autocapitalize: "none",
    ...limits,
    placeholder: question.kind === "number" ? `${question.low} to ${question.high}` : `Or type it: ${question.example}`,
    "aria-label": "Type the answer",
  });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    answer(input.value);
  };
  return [
    element("form", { className: "row", onsubmit }, input, element("button", { className: "primary" }, "Answer")),
  ];
}

// The taps only fill the text box, so there is one answer on show, and one way to send it.
/**
 * @param {Api.Question} question
 * @param {(text: string) => void} answer
 */
function tapped(question, answer) {
  const [form] = typed(question, answer);
  const input = find(form, "input", HTMLInputElement);
  const slots = element("div", { className: "stack", "aria-hidden": "true" });
  const pad = element("div", { className: "pad", "data-repeats": "" });
  const words = () => input.value.split(/[\s,|]+/).filter(Boolean);
  /** @param {string[]} all */
  const inGroups = (all) => question.groups.map(({ count }) => all.splice(0, count));
  function draw() {
    const rows = inGroups(words()).map((given, index) => {
      const { name, count } = question.groups[index];
      const pieces = Array.from({ length: count }, (_, at) => piece(given[at]));
      const label = question.groups.length > 1 && element("span", { className: "muted" }, name);
      return count ? element("p", { className: `pieces ${question.kind}` }, ...pieces, label) : "";
    });
    slots.replaceChildren(...rows);
    drawPad();
  }
  /** The pad has the faces of the next piece, and is left alone while those stay the same. */
  function drawPad() {
    const names = question.groups.flatMap(({ name, count }) => Array(count).fill(name));
    const faces = facesOf(question, names[Math.min(words().length, names.length - 1)]);
    if (pad.dataset.faces === faces.join()) return;
    pad.dataset.faces = faces.join();
    pad.replaceChildren(
      ...faces.map((face) => element("button", { onclick: () => write([...words(), face]) }, face)),
      element("button", { "aria-label": "Take back the last", onclick: () => write(words().slice(0, -1)) }, "⌫"),
    );
  }
  /** @param {string[]} all */
  function write(all) {
    input.value = inGroups(all)
      .map((group) => group.join(" "))
      .join(" | ")
      .replace(/[\s|]+$/, "")
      .trim();
    draw();
  }
  input.oninput = draw;
  draw();
  return [chance(""), slots, pad, form];
}

/**
 * What one piece can show. A die with more faces than a pad can hold is typed instead.
 * @param {Api.Question} question
 * @param {string} group With no `sides`, its name is its kind of die, such as d8.
 */
function facesOf(question, group) {
  if (question.kind === "beads") return question.colours;
  if (group === "dF") return ["+", "0", "-"];
  const sides = question.sides || Number(group.slice(1));
  return Array.from({ length: sides < 100 ? sides : 0 }, (_, n) => `${n + 1}`);
}
