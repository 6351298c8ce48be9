// What the cards for phones, tabletops and Bluetooth dice share.

import { element, redraw } from "../lib/dom.js";
import { poll } from "../lib/timing.js";

const POLL_MS = 1500;

/** @param {string} text */
export const note = (text) => element("p", { className: "muted small" }, text);

/**
 * A card that keeps itself up to date for as long as it is on show.
 * @template State
 * @param {string} title
 * @param {() => Promise<State>} load
 * @param {(state: State, show: (state: State) => void) => Child[]} draw
 */
export function liveCard(title, load, draw) {
  const card = element("section", { className: "card", "aria-label": title });
  /** @param {State} state */
  const show = (state) => redraw(card, state, () => [element("h2", {}, title), ...draw(state, show)]);
  const refresh = () => load().then(show, () => {});
  poll(() => card.offsetParent && refresh(), POLL_MS);
  refresh();
  return card;
}
