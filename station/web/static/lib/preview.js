// What a correction, a force or an undo would do, as the referee reads it.

import { element, list } from "./dom.js";

/** @param {Api.Preview} preview */
export function previewInWords({ headline, asks, changes_in_words: changes, lost, lost_count, restored }) {
  /** @param {Api.ResultLine} result */
  const named = ({ title, headline }) => `${title}: ${headline}`;
  const more = lost_count > lost.length ? [`and ${lost_count - lost.length} more`] : [];
  return [
    headline && element("p", {}, "The result will be ", element("b", {}, headline), "."),
    asks && element("p", {}, "The original stands until you answer: ", element("b", {}, asks)),
    !asks && !changes.length && element("p", {}, "Nothing changes on the sheets."),
    ...section("On the sheets", "", changes),
    ...section(asks ? "Later results that may go" : "Later results that will go", "failure", [
      ...lost.map(named),
      ...more,
    ]),
    ...section("Results that come back", "", restored.map(named)),
  ];
}

/**
 * @param {string} heading
 * @param {string} className
 * @param {string[]} lines
 */
const section = (heading, className, lines) =>
  lines.length ? [element("h3", {}, heading), list(className, lines)] : [];
