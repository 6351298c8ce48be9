// The Log tab: every record with its sum and photographs, and the ways to overrule it.

import { act, call } from "../lib/api.js";
import { $, element, list, redraw } from "../lib/dom.js";
import { answerInWords, correct, force, undo } from "../lib/referee.js";
import { button, row } from "../lib/widgets.js";

const PAGE = 25;
const opened = new Set();

/**
 * The page of records before the one called `before`, or the newest.
 * @param {string} before
 */
export async function showLog(before) {
  const entries = await call(`/api/console/log?${new URLSearchParams({ before })}`);
  redraw($("log"), [before, entries], () => [
    before && element("a", { href: "#log" }, "‹ Newest"),
    ...entries.filter((each) => !each.part_of_correction).map(entry),
    entries.length === PAGE && element("a", { className: "button", href: `#log/${entries[PAGE - 1].id}` }, "Older"),
    !entries.length &&
      element("p", { className: "muted" }, before ? "There is nothing older." : "Nothing has happened yet."),
  ]);
}

/** @type {Record<string, string>} */
const KINDS = { abandoned: "Called off", edited: "Edit", run: "New run" };

/** @param {Api.Entry} record */
function entry(record) {
  const { id, kind, undone } = record;
  const correctable = kind === "ended" && !undone && !record.archived;
  const details = element(
    "div",
    { className: "stack" },
    list("", record.lines),
    list("secret", record.confided),
    ...(record.answers ?? []).map((each, index) => answer(record, each, index, correctable)),
    list("muted small", record.changes),
    list("alarm", notes(record)),
    !record.archived && row(...(undone ? [putBack(record)] : acts(record))),
  );
  return element(
    "details",
    {
      className: `card ${undone ? "undone" : ""}`,
      open: opened.has(id),
      ontoggle: ({ target }) => (target.open ? opened.add(id) : opened.delete(id)),
    },
    summary(record),
    details,
  );
}

/** @param {Api.Entry} record */
function summary(record) {
  const { kind, amendment, undone } = record;
  const tags = [
    record.secret ? ["secret", "secret"] : record.hidden && kind === "ended" && ["revealed", "muted"],
    amendment && [amendment.how, "alarm"],
    undone && (record.replaced ? ["replaced", "muted"] : [kind === "voided" ? "taken back" : "undone", "failure"]),
    record.flagged && !undone && ["check this", "alarm"],
    record.archived && ["earlier run", "muted"],
  ].filter(Array.isArray);
  const time = new Date(record.at * 1000).toLocaleTimeString([], { timeStyle: "short" });
  const about = kind === "ended" ? [record.title, ...record.who] : [record.title, record.reason];
  return element(
    "summary",
    {},
    element(
      "span",
      { className: "spread" },
      element("b", { className: `what ${record.tone ?? ""}` }, record.headline ?? KINDS[kind]),
      element("span", { className: "muted small" }, `${record.station}, ${time}`),
    ),
    row(
      element("span", { className: "muted" }, about.filter(Boolean).join(" · ")),
      ...tags.map(([text, colour]) => element("span", { className: `tag ${colour}` }, text)),
    ),
  );
}

/** @param {Api.Entry} record */
function notes({ amendment, undone, undone_by, undone_because, replaced, flagged }) {
  const all = [
    amendment?.reason && `Why it was ${amendment.how}: ${amendment.reason}`,
    undone_because && `Why it was ${replaced ? "replaced" : "undone"}: ${undone_because}`,
    undone && !undone_by && (amendment ? "This version does not count." : "It went with the record that caused it."),
    flagged && !undone && "It was rolled from a sheet that a correction or an undo has since changed.",
  ];
  return all.flatMap((note) => note || []);
}

/**
 * What can be done to a record that stands.
 * @param {Api.Entry} record
 */
function acts({ id, kind, secret, answers, amendment, replacing_undo }) {
  const ruling = amendment?.how === "forced" ? "ruling" : "correction";
  return [
    secret && button("Reveal", () => act("/api/console/reveal", { record: id })),
    ["ended", "edited"].includes(kind) && button("Undo…", () => undo(id)),
    kind === "ended" && Boolean(answers?.length) && button("Force…", () => force(id)),
    replacing_undo && button(`Take back the ${ruling}…`, () => takeBack(replacing_undo, "Take back")),
    kind === "voided" && button("Take back…", () => takeBack(id, "Take back")),
  ];
}

/** @param {Api.Entry} record */
const putBack = ({ kind, undone_by }) =>
  kind !== "voided" && undone_by && button("Put back…", () => takeBack(undone_by, "Put back"));

/**
 * @param {string} id An undo, which may be the one stored with a correction.
 * @param {string} title
 */
const takeBack = (id, title) => undo(id, { title, note: "" });

/**
 * @param {Api.Entry} record
 * @param {Api.Answer} given
 * @param {number} index
 * @param {boolean} correctable
 */
function answer(record, given, index, correctable) {
  const { text, source, photo, prompt } = given;
  const showTheQuestion = () => (location.hash = "now");
  const lostPhoto = element("p", { className: "muted small" }, "Its photograph is not on this station.");
  return element(
    "div",
    { className: "stack answer" },
    element(
      "p",
      { className: "spread" },
      element(
        "span",
        {},
        element("span", { className: "question muted small" }, prompt || `Answer ${index + 1}`),
        element("b", {}, answerInWords(given)),
        element("span", { className: "muted" }, ` from ${source}`),
      ),
      correctable && button("Correct…", () => correct(record.id, index, given, showTheQuestion), "quiet"),
    ),
    photo &&
      element("img", {
        className: "photo",
        src: `/api/photos/${photo}`,
        loading: "lazy",
        alt: `The tray, read as ${text}`,
        onerror: ({ target }) => target.replaceWith(lostPhoto),
      }),
  );
}
