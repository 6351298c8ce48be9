// The words that a page makes itself, in the station's language. What the station sends is translated already.
//
// A page that players see loads /language.js first. Any other page stays in English.

/** @type {Api.Language} */
const language = Reflect.get(window, "stationLanguage") ?? { code: "en", lines: {}, forms: [], version: null };
const lines = new Map(Object.entries(language.lines));

/**
 * As `_` in rules/phrases.py: `{Who}` is `{who}` with a capital.
 * @param {string} english
 * @param {Record<string, string | number>} [values]
 */
export function _(english, values = {}) {
  const forms = lines.get(english) ?? [english];
  const count = Number(values.count ?? 1);
  const form = language.forms[count < language.forms.length ? count : 100 + (count % 100)];
  return (forms[form] ?? forms[forms.length - 1]).replace(/\{(\w+)\}/g, (whole, name) => {
    if (!Object.hasOwn(values, name.toLowerCase())) return whole;
    const value = String(values[name.toLowerCase()]);
    return name === name.toLowerCase() ? value : value.charAt(0).toUpperCase() + value.slice(1);
  });
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count
 * @param {Record<string, string | number>} [values]
 */
export const plural = (one, many, count, values) => _(count === 1 ? one : many, { count, ...values });

/**
 * A TV is never reloaded by hand, so it follows a change of language by itself.
 * @param {Api.View} view
 */
export function followLanguage(view) {
  if (language.version === null || view.language === language.version) return;
  // Another page may pass on an old view, so each version is tried only once.
  if (sessionStorage.getItem("language") === `${language.version} to ${view.language}`) return;
  sessionStorage.setItem("language", `${language.version} to ${view.language}`);
  location.reload();
}

document.documentElement.lang = language.code.replace("_", "-");
for (const each of document.querySelectorAll("[data-phrase]")) {
  if (each.ariaLabel) each.ariaLabel = _(each.ariaLabel);
  else each.textContent = _(each.textContent);
}
