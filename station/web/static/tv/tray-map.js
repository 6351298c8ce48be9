// Where the pieces lie, enlarged to fill the map as on the box's own screen.

import { element } from "../lib/dom.js";

/** In ems, as tv.css has them. */
const [WIDTH, HEIGHT, LARGEST_PIECE] = [14, 7.9, 3];

/** @param {Api.Spot[]} spots */
export function trayMap(spots) {
  const [across, down] = [inPieces(spots, 0), inPieces(spots, 1)];
  const span = (/** @type {number[]} */ places) => 2 * Math.max(...places) + 1.8;
  const side = Math.min(WIDTH / span(across), HEIGHT / span(down), LARGEST_PIECE);
  const pieces = spots.map(({ label, doubtful }, at) => {
    const piece = element("span", { className: doubtful ? "doubtful" : "" }, element("b", {}, doubtful ? "?" : label));
    piece.style.translate = `${across[at]}em ${down[at]}em`;
    piece.style.fontSize = `${side}em`;
    return piece;
  });
  return element("div", { className: "tray" }, ...pieces);
}

/**
 * How far each piece lies from the middle of them all, in widths of a piece. That restores the picture's aspect.
 * @param {Api.Spot[]} spots
 * @param {0 | 1} axis
 */
function inPieces(spots, axis) {
  const size = spots.reduce((sum, { box }) => sum + box[axis + 2] - box[axis], 0) / spots.length || 1;
  const places = spots.map(({ box }) => (box[axis] + box[axis + 2]) / 2 / size);
  const middle = (Math.min(...places) + Math.max(...places)) / 2;
  return places.map((place) => place - middle);
}
