// Small work on text. Its English is for the referee's pages, which are not translated.

/** @param {string} name Such as `deep-sea` or `gap_ms`. */
export const labelOf = (name) => name.charAt(0).toUpperCase() + name.slice(1).replace(/_|-(?=[a-z])/g, " ");

/**
 * @param {number} count
 * @param {string} thing
 */
export const counted = (count, thing) => `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;

/** @param {number} seconds */
export const clockFace = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/**
 * Whether `text` holds what was typed into a search box, whatever its case and accents.
 * @param {string} typed
 * @param {string} text
 */
export const isFound = (typed, text) => plain(text).includes(plain(typed.trim()));

/** @param {string} text */
const plain = (text) =>
  text
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[øłđħŧ]/g, (stroked) => "oldht"["øłđħŧ".indexOf(stroked)]);
