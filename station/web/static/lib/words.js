// English for the referee's pages, which are not translated.

/** @param {string} field */
export const labelOf = (field) => field[0].toUpperCase() + field.slice(1).replaceAll("_", " ");

/**
 * @param {number} count
 * @param {string} thing
 */
export const counted = (count, thing) => `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;
