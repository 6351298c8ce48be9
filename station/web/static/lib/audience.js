// What the TV, the overlay and the Play page's felt share. Each is for a room, and draws only from the public view.

import { element, paragraph, redraw } from "./dom.js";
import { _ } from "./language.js";
import { clockFace } from "./words.js";

const MOST_OWED = 4;
const SMALLEST_FIT = 0.35;

/** @param {Api.View} view */
export const chanceOf = (view, option = "") => view.chances.find((chance) => chance.option === option)?.text;

/**
 * What stands beside a row of the display: its own detail, or else the odds of the option that it picks.
 * @param {Api.View} view
 * @param {Api.Row} row
 */
export function detailOf(view, { label, detail }) {
  const option = view.page.kind === "question" && view.question?.options.find((each) => each.label === label);
  return detail || (option && chanceOf(view, option.name)) || "";
}

/**
 * Tells one result from another. A correction or an undo may keep the id.
 * @param {Api.View} view
 */
export const resultKey = ({ result }) => (result ? `${result.id} ${result.headline}` : "");

/**
 * @param {string} className
 * @param {string} heading
 * @param {string[]} labels
 * @param {number} [unlisted] How many more there are than `labels`.
 */
function summary(className, heading, labels, unlisted = 0) {
  const more =
    labels.length > MOST_OWED ? [_("and {count} more", { count: labels.length + unlisted - MOST_OWED })] : [];
  return labels.length
    ? paragraph(
        className,
        _("{label}: {text}", { label: heading, text: [...labels.slice(0, MOST_OWED), ...more].join(" · ") }),
      )
    : null;
}

/** @param {Api.View} view */
export function stillToRoll({ owed, more_owed }) {
  const labels = owed.filter(({ seconds }) => !seconds).map(({ label }) => label);
  return summary("owed", _("Still to roll"), labels, more_owed);
}

/** @param {Api.View} view */
export function pausedJobs({ owed }) {
  const labels = owed
    .filter(({ paused }) => paused)
    .map(({ label, left }) => _("{job} ({time} left)", { job: label, time: clockFace(left) }));
  return summary("owed", _("Paused"), labels);
}

/**
 * Replace what `holder` shows, unless it is the same: a screen reader would say it all again.
 * @param {Element} holder
 * @param {Child[]} children
 */
export function present(holder, children) {
  const draft = element("div", {}, ...children);
  return redraw(holder, draft.innerHTML, () => [...draft.childNodes]);
}

/**
 * Lower `--fit` until all that `holder` holds is in sight. Text shrinks, so that no line is ever left out.
 * @param {HTMLElement} holder
 */
export function fit(holder) {
  holder.classList.add("measuring"); // An animation in progress would count as overflow.
  for (let scale = 1; scale >= SMALLEST_FIT; scale -= 0.05) {
    holder.style.setProperty("--fit", String(scale));
    if (holder.scrollHeight <= holder.clientHeight && holder.scrollWidth <= holder.clientWidth) break;
  }
  holder.classList.remove("measuring");
}
