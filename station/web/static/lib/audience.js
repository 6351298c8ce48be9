// What the TV and the overlay both draw: pieces, and the words of a roll. All from the public view.

import { element } from "./dom.js";

/** @type {Record<string, number[]>} */
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };
const MOST_OWED = 4;
const SIGNS = { success: "✓", failure: "✕", alarm: "!", neutral: "" };

/**
 * @param {string} className
 * @param {string | undefined} text
 */
export const paragraph = (className, text) => (text ? element("p", { className }, text) : null);

/**
 * A die or a bead. With no `face`, it is one that has yet to be thrown or drawn.
 * @param {string} kind
 * @param {number} sides
 * @param {string} group
 * @param {string} [face]
 */
export function piece(kind, sides, group, face = "") {
  const named = { role: "img", "aria-label": face || "not thrown yet" };
  if (kind === "beads") {
    const bead = element("span", { className: "bead", "data-colour": face, ...named }, face || "?");
    const colour = face.replace(/[\s_-]/g, "");
    if (CSS.supports("color", colour)) bead.style.setProperty("--bead", colour);
    return bead;
  }
  /** @param {number} at */
  const pip = (at) => element("i", { className: PIPS[face].includes(at) ? "pip" : "" });
  const marks = sides === 6 && face ? Array.from({ length: 9 }, (_, at) => pip(at)) : [element("b", {}, face || "?")];
  return element("span", { className: "die", "data-group": group, ...named }, ...marks);
}

/**
 * @param {string} kind
 * @param {number} sides
 * @param {string[][]} groups
 * @param {string[]} names Of each group. The style sheet may have a colour for a name.
 */
function pieces(kind, sides, groups, names) {
  const all = groups.flatMap((faces, index) => faces.map((face) => piece(kind, sides, names[index] ?? "", face)));
  const row = element("div", { className: "pieces" }, ...all);
  row.style.setProperty("--count", String(all.length));
  return row;
}

/** @param {Api.Thrown | null} what */
export const thrown = (what) => what && pieces(what.kind, what.sides, what.groups, what.names);

/** @param {Api.Ask} ask */
export const wanted = ({ kind, sides, groups }) =>
  groups.length
    ? pieces(
        kind,
        sides,
        groups.map(({ count }) => Array(count).fill("")),
        groups.map(({ name }) => name),
      )
    : null;

/**
 * The sign says what the colour does, for those who cannot tell colours apart.
 * @param {{ headline: string, tone: Api.Tone }} result
 */
export function headline({ headline, tone }) {
  const sign = SIGNS[tone] && element("span", { className: "sign", "aria-hidden": "true" }, SIGNS[tone]);
  return element("h2", { className: `headline ${tone}` }, sign || null, element("span", {}, headline));
}

/** @param {Api.View} view */
export const chanceOf = (view, option = "") => view.chances.find((chance) => chance.option === option)?.text;

/** @param {Api.View} view */
export function owed(view) {
  const labels = view.owed.filter(({ seconds }) => !seconds).map(({ label }) => label);
  const more = labels.length > MOST_OWED ? [`and ${labels.length - MOST_OWED} more`] : [];
  return paragraph(
    "owed",
    labels.length ? `Still to roll: ${[...labels.slice(0, MOST_OWED), ...more].join(" · ")}` : "",
  );
}

/** @param {Api.Track | null} picture */
export function track(picture) {
  const places = picture?.places.map((name, index) => {
    const here = picture.markers.filter(([, at]) => at === index).map(([label]) => element("b", {}, label));
    return element("li", {}, ...here, name);
  });
  return places && element("ol", { className: "track" }, ...places);
}

const drawn = new WeakMap();

/**
 * Replace what `holder` shows, unless it is the same: a screen reader would say it all again.
 * @param {Element} holder
 * @param {Child[]} children
 */
export function present(holder, children) {
  const draft = element("div", {}, ...children);
  if (draft.innerHTML === drawn.get(holder)) return false;
  drawn.set(holder, draft.innerHTML);
  holder.replaceChildren(...draft.childNodes);
  return true;
}
