// Edits to sheets that are not saved yet. They last as long as the browser's tab does.

const STORED_AS = "unsaved-edits";

/** @returns {Record<string, Api.Values>} */
const all = () => JSON.parse(sessionStorage.getItem(STORED_AS) ?? "{}");

/** The ids of the sheets that have some, with the last edited last. */
export const unsavedSheets = () => Object.keys(all());

/** @param {string} id */
export const editsOf = (id) => all()[id] ?? {};

/**
 * @param {string} id
 * @param {Api.Values} edits
 */
export function keepEdits(id, edits) {
  const drafts = all();
  delete drafts[id];
  if (Object.keys(edits).length) drafts[id] = edits;
  sessionStorage.setItem(STORED_AS, JSON.stringify(drafts));
}
