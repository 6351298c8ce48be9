// The parts that draw a roll on any page. They are sized in ems, so the page sets the scale.

import { element, list } from "./dom.js";
import { bead, die } from "./pieces.js";
import { spreadPlot } from "./spread.js";

const SIGNS = { success: "✓", failure: "✕", alarm: "!", neutral: "" };

/**
 * A roll's dice or beads, a formula's sum, and the plot of its totals. Null if there is nothing to draw.
 * @param {Api.RollToDraw} roll
 * @param {Api.Ask | null} [asked] Its pieces are drawn too, as outlines that wait for a throw.
 */
export function drawnRoll({ thrown, working, spread }, asked) {
  const waiting = asked ? wantedPieces(asked) : [];
  const pieces = working
    ? [...working.terms.flat().map((each) => die(each.die, each.face, each)), ...waiting]
    : waiting.length || !thrown
      ? waiting
      : thrownPieces(thrown);
  if (!pieces.length && !working) return null;
  return element(
    "div",
    { className: "drawn-roll" },
    pieces.length > 0 && pieceRow(pieces),
    working && sum(working),
    working && spread?.formula === working.formula && spreadPlot(spread, working),
  );
}

/**
 * Style sheets use `--count` to fit a large pool, and `--at` to land the pieces one after another.
 * @param {HTMLElement[]} pieces
 */
export function pieceRow(pieces) {
  const row = element("div", { className: "thrown" }, ...pieces);
  row.style.setProperty("--count", String(pieces.length));
  for (const [at, piece] of pieces.entries()) piece.style.setProperty("--at", String(at));
  return row;
}

/**
 * @param {{ kind: string, sides: number }} throwing With no `sides`, each group is named for its kind of die.
 * @param {string} group
 * @param {string} [face]
 */
export const pieceOf = ({ kind, sides }, group, face) =>
  kind === "beads" ? bead(face) : die(sides ? `d${sides}` : group, face, { group });

/** @param {Api.Thrown} thrown */
const thrownPieces = (thrown) =>
  thrown.groups.flatMap((faces, index) => faces.map((face) => pieceOf(thrown, thrown.names[index] ?? "", face)));

/** @param {Api.Ask} asked */
const wantedPieces = (asked) =>
  asked.groups.flatMap(({ name, count }) => Array.from({ length: count }, () => pieceOf(asked, name)));

/** @param {Api.Working} working */
const sum = ({ formula, total }) =>
  element("p", { className: "sum" }, formula, total !== null && " = ", total !== null && element("b", {}, total));

/**
 * A roll's lines, without the one that only spells out the dice and the sum that `drawnRoll` draws.
 * @param {Api.RollToDraw} roll
 */
export const linesOf = ({ lines, working }) =>
  lines.filter((line) => !(working && line.startsWith(working.formula) && line.endsWith(` = ${working.total}`)));

/**
 * The sign says what the colour does, for those who cannot tell colours apart.
 * @param {{ headline: string, tone: Api.Tone }} result
 */
export function headline({ headline, tone }) {
  return element("p", { className: `headline ${tone}`, "data-sign": SIGNS[tone] }, element("span", {}, headline));
}

/** @param {Api.Track | null} picture */
export function track(picture) {
  const places = picture?.places.map((name, index) => {
    const here = picture.markers.filter(([, at]) => at === index).map(([label]) => element("b", {}, label));
    return element("li", {}, ...here, name);
  });
  return places && element("ol", { className: "track" }, ...places);
}

/**
 * A roll as a phone shows it: all that has been said and thrown, under its outcome.
 * @param {Api.RollToDraw & Pick<Api.Roll, "result" | "picture"> & { confided?: string[] }} roll
 */
export function rollSoFar(roll) {
  return element(
    "div",
    { className: "stack" },
    roll.result && headline(roll.result),
    drawnRoll(roll),
    list("lines", linesOf(roll)),
    list("lines secret", roll.confided),
    track(roll.picture),
  );
}
