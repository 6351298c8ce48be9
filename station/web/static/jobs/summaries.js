// Jobs and cards in a few plain lines each.

import { element } from "../lib/dom.js";
import { counted } from "../lib/words.js";

/**
 * @param {Api.Story} story
 * @param {string} kind
 */
export const ofKind = (story, kind) => story.sheets.filter(({ id }) => id.startsWith(`${kind}/`));

/**
 * @param {Api.StorySheet} job
 * @param {Api.Story} story
 */
export function jobSummary(job, story) {
  const { fields } = job;
  /** @param {Api.Value} ids */
  const names = (ids) =>
    story.sheets
      .filter(({ id }) => Array.isArray(ids) && ids.includes(id))
      .map((each) => each.fields.name)
      .join(", ");
  /** @param {string} ending */
  const follows = (ending) => [
    fields[`${ending}_text`] && `“${fields[`${ending}_text`]}”`,
    fields[`${ending}_gauges`],
    labelled("Opens", names(fields[`${ending}_opens`])),
    labelled("Closes", names(fields[`${ending}_closes`])),
    labelled("Fires", fields[`${ending}_fires`]),
  ];
  const when = [
    labelled("After", names(fields.needs)),
    fields.starts_closed && "Starts closed",
    fields.once ? "Only once" : fields.back_after && `Comes back after ${fields.back_after} min`,
  ];
  const lines = [
    ["When", "muted", joined(when)],
    ["Success", "success", joined(follows("success"))],
    ["Failure", "failure", joined(follows("failure"))],
  ].filter(([, , text]) => text);
  const facts = [
    fields.station ?? "Any station",
    fields.skill,
    fields.minutes ? `${fields.minutes} min` : "At once",
    fields.seats && counted(Number(fields.seats), "seat"),
    (fields.patient_body || fields.patient_mettle) && "On a patient",
    fields.times_done && `Done ${fields.times_done === 1 ? "once" : `${fields.times_done} times`}`,
  ];
  return [
    ...heading(job, stateOf(job), facts),
    fields.description && element("p", {}, String(fields.description)),
    element(
      "dl",
      { className: "links-of" },
      ...lines.flatMap(([label, className, text]) => [element("dt", { className }, label), element("dd", {}, text)]),
    ),
  ].map((part) => part || null);
}

/** @param {Api.StorySheet} card */
export function cardSummary(card) {
  const { skill, modifier, uses, used } = card.fields;
  const left = Math.max(0, Number(uses) - Number(used ?? 0));
  const state = uses ? [left ? `${left} of ${uses} left` : "Used up", left ? "success" : "failure"] : [];
  return heading(card, state, [`${skill ?? "Any skill"} ${Number(modifier) > 0 ? "+" : ""}${modifier ?? 0}`]);
}

/** @param {Api.StorySheet} job */
function stateOf({ fields, why_not, closed, back_in }) {
  if (closed) return [fields.once && fields.times_done ? "Done" : "Closed", "muted"];
  if (back_in) return [`Back in ${Math.ceil(back_in / 60)} min`, "alarm"];
  return why_not ? ["Not yet", "muted"] : ["Open", "success"];
}

/**
 * @param {Api.StorySheet} sheet
 * @param {string[]} state Its word and its tone, or nothing.
 * @param {Api.Value[]} facts
 */
function heading({ fields, warnings }, state, facts) {
  const [word, tone] = fields.out_of_service ? ["Out of service", "failure"] : state;
  const tag = word ? element("span", { className: `tag ${tone}` }, word) : null;
  return [
    element("div", { className: "heading" }, element("h3", {}, String(fields.name)), tag),
    element("p", { className: "muted small" }, joined(facts)),
    ...warnings.map((warning) => element("p", { className: "problem small" }, warning)),
  ];
}

/**
 * @param {string} label
 * @param {Api.Value} text
 */
const labelled = (label, text) => text && `${label} ${text}`;

/** @param {Api.Value[]} parts */
const joined = (parts) => parts.filter(Boolean).join(" · ");
