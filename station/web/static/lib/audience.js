// What the TV and the overlay both draw: pieces, and the words of a roll. All from the public view.

import { element } from "./api.js";

const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };
const MOST_OWED = 4;
const SIGNS = { success: "✓", failure: "✕", alarm: "!", neutral: "" };

export const paragraph = (className, text) => (text ? element("p", { className }, text) : null);

export const list = (className, texts) =>
  texts.length ? element("ul", { className }, ...texts.map((text) => element("li", {}, text))) : null;

/** A die or a bead. With no `face`, it is one that has yet to be thrown or drawn. */
export function piece(kind, sides, group, face = "") {
  const named = { role: "img", "aria-label": face || "not thrown yet" };
  if (kind === "beads") return element("span", { className: "bead", "data-colour": face, ...named }, face || "?");
  const pip = (_, at) => element("i", { className: PIPS[face].includes(at) ? "pip" : "" });
  const marks = sides === 6 && face ? Array.from({ length: 9 }, pip) : [element("b", {}, face || "?")];
  return element("span", { className: "die", "data-group": group, ...named }, ...marks);
}

function pieces(kind, sides, groups) {
  const role = (index) => (groups.length > 1 ? ["base", "stress"][index] : "plain");
  const all = groups.flatMap((faces, index) => faces.map((face) => piece(kind, sides, role(index), face)));
  const row = element("div", { className: "pieces" }, ...all);
  row.style.setProperty("--count", all.length);
  return row;
}

export const thrown = (what) => what && pieces(what.kind, what.sides, what.groups);

export const wanted = ({ kind, sides, groups }) =>
  groups.length ? pieces(kind, sides, groups.map(({ count }) => Array(count).fill(""))) : null;

/** The sign says what the colour does, for those who cannot tell colours apart. */
export function headline({ headline, tone }) {
  const sign = SIGNS[tone] && element("span", { className: "sign", "aria-hidden": "true" }, SIGNS[tone]);
  return element("h2", { className: `headline ${tone}` }, sign || null, element("span", {}, headline));
}

export const chanceOf = (view, option = "") => view.chances.find((chance) => chance.option === option)?.text;

export function owed(view) {
  const labels = view.owed.filter(({ seconds }) => !seconds).map(({ label }) => label);
  const more = labels.length > MOST_OWED ? [`and ${labels.length - MOST_OWED} more`] : [];
  return paragraph("owed", labels.length ? `Still to roll: ${[...labels.slice(0, MOST_OWED), ...more].join(" · ")}` : "");
}

export function track(picture) {
  const place = (name, index) => {
    const here = picture.markers.filter(([, at]) => at === index).map(([label]) => element("b", {}, label));
    return element("li", {}, ...here, name);
  };
  return picture && element("ol", { className: "track" }, ...picture.places.map(place));
}

/** Replace what `holder` shows, unless it is the same: a screen reader would say it all again. */
export function redraw(holder, children) {
  const draft = element("div", {}, ...children);
  if (draft.innerHTML === holder.drawn) return false;
  holder.drawn = draft.innerHTML;
  holder.replaceChildren(...draft.childNodes);
  return true;
}
