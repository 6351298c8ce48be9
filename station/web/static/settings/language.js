// The card for the organiser's own words: one file adds a language, or rewords any line.

import { call, messageOf } from "../lib/api.js";
import { element } from "../lib/dom.js";

/** @param {string} code */
export function languageName(code) {
  const name = new Intl.DisplayNames("en", { type: "language" });
  try {
    return `${name.of(code.replace("_", "-"))}${["de", "fr"].includes(code) ? " (machine-translated)" : ""}`;
  } catch {
    return code; // One that the organiser made up.
  }
}

export function ownWords() {
  const status = element("p", { role: "status" });
  const input = element("input", { type: "file", accept: ".po", "aria-label": "A language's file" });
  input.onchange = async () => {
    const file = input.files?.[0];
    if (!file) return;
    const saved = call(`/api/language?${new URLSearchParams({ name: file.name })}`, file).then(
      () => ({
        className: "",
        textContent: `${file.name} is saved. For a new language, load this page again and choose it.`,
      }),
      (error) => ({ className: "problem", textContent: messageOf(error) }),
    );
    Object.assign(status, await saved);
    input.value = "";
  };
  const advice = element(
    "p",
    { className: "muted" },
    "To reword a line, change its msgstr in ",
    element("a", { href: "/language.po" }, "this language's file"),
    ". To add a language, fill in ",
    element("a", { href: "/language.po?blank=true" }, "a blank one"),
    " and name it for the language, such as nl.po. Then choose the file here.",
  );
  return [advice, input, status];
}
