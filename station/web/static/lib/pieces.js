// One die or one bead, drawn an em wide. A die has the outline of its kind, seen from above.

import { element } from "./dom.js";
import { _ } from "./language.js";

/**
 * Paths in a box of 100 by 100: the whole die, the face that is up, and the edges between the other
 * faces. The number is centred at the height `middle`, and is `size` high.
 * @typedef {{ body: string, face?: string, edges?: string, middle: number, size: number }} Shape
 */

/** @type {Shape} */
const CUBE = { body: "M24 7h52q17 0 17 17v52q0 17-17 17H24Q7 93 7 76V24Q7 7 24 7z", middle: 50, size: 54 };
/** @type {Shape} */
const ROUND = { body: "M50 4a46 46 0 1 0 .01 0z", face: "M50 13a37 37 0 1 0 .01 0z", middle: 50, size: 42 };
/** @type {Shape} */
const KITE = {
  body: "M50 2 96 42v20L50 98 4 62V42z",
  face: "M50 2 79 62 50 79 21 62z",
  edges: "M79 62h17M21 62H4M50 79v19",
  middle: 52,
  size: 33,
};
/** @type {Record<string, Shape>} */
const SHAPES = {
  d4: { body: "M50 5 98 90H2z", middle: 63, size: 42 },
  d6: CUBE,
  dF: { ...CUBE, size: 72 },
  d8: { body: "M50 1 97 50 50 99 3 50z", face: "M50 1 86 62H14z", edges: "M14 62 50 99l36-37", middle: 42, size: 38 },
  d10: KITE,
  d100: { ...KITE, size: 30 },
  d12: {
    body: "M50 2l28 9 18 24v30L78 89l-28 9-28-9L4 65V35l18-24z",
    face: "M50 15l33 24-12 39H29L17 39z",
    edges: "M50 15V2M83 39l13-4M71 78l7 11M29 78l-7 11M17 39 4 35",
    middle: 51,
    size: 37,
  },
  d20: {
    body: "M50 1l43 24v50L50 99 7 75V25z",
    face: "M50 15 85 73H15z",
    edges: "M50 1v14L93 25l-8 48 8 2M85 73 50 99 15 73l-8 2M15 73 7 25l43-10",
    middle: 55,
    size: 30,
  },
};
/** Where each face of a d6 has pips, on a grid of three by three that is numbered in reading order. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
/** @type {Record<string, string>} */
const FATE_SIGNS = { "-1": "−", "-": "−", 0: " ", 1: "+", "+": "+" };
const MARKS = /** @type {const} */ (["dropped", "rerolled", "exploded", "hit"]);

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * @param {string} kind Such as d20, or dF for a Fate die.
 * @param {string | number} [face] Without one, it is a die that has yet to be thrown, and shows its kind.
 * @param {Partial<Api.ShownDie> & { group?: string, solid?: boolean }} [about] roll.css has colours for some groups.
 * A die with no face is an outline, unless it is `solid`.
 */
export function die(kind, face = "", about = {}) {
  const shape = SHAPES[kind] ?? ROUND;
  const marks = MARKS.filter((mark) => about[mark]);
  const parts = /** @type {const} */ (["body", "face", "edges"]).flatMap((part) =>
    shape[part] ? [svg("path", { class: part, d: shape[part] })] : [],
  );
  const blank = face === "";
  return element(
    "span",
    {
      className: ["die", ...marks, ...(blank && !about.solid ? ["blank"] : [])].join(" "),
      role: "img",
      "aria-label": blank ? kind : [`${kind}: ${face}`, ...marks].join(", "),
      "data-die": kind,
      "data-group": about.group ?? "",
    },
    svg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" }, ...parts, ...markings(kind, String(face), shape)),
  );
}

/**
 * @param {string} kind
 * @param {string} face
 * @param {Shape} shape
 */
function markings(kind, face, { middle, size }) {
  const pips = kind === "d6" && face && PIPS[Number(face)];
  if (pips)
    return pips.map((at) => svg("circle", { cx: 28 + 22 * (at % 3), cy: 28 + 22 * Math.floor(at / 3), r: 8.5 }));
  const text = (kind === "dF" ? FATE_SIGNS[face] : face) || kind;
  const fitted = face ? size * Math.min(1, 2.3 / text.length) : Math.min(size * 0.75, 30, 74 / text.length);
  return [svg("text", { x: 50, y: middle, dy: "0.36em", "font-size": fitted }, text)];
}

/**
 * A bead bears its colour's name, and has that colour if CSS knows the name.
 * @param {string} [colour] Without one, it is a bead that has yet to be drawn.
 */
export function bead(colour = "") {
  const made = element(
    "span",
    { className: colour ? "bead" : "bead blank", role: "img", "aria-label": colour ? _(colour) : _("a bead") },
    element("b", {}, colour || "?"),
  );
  const known = colour.replace(/[\s_-]/g, "");
  if (CSS.supports("color", known)) made.style.setProperty("--bead", known);
  return made;
}
