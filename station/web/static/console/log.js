// The Log tab: every record with its sum and photographs, and the ways to overrule it.

import { call } from "../lib/api.js";
import { $, element, list } from "../lib/dom.js";
import { act, ask, force, REASON, undo } from "../lib/referee.js";
import { button, redraw, row } from "../lib/widgets.js";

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
    ...entries.map(entry),
    entries.length === PAGE && element("a", { className: "button", href: `#log/${entries[PAGE - 1].id}` }, "Older"),
    !entries.length &&
      element("p", { className: "muted" }, before ? "There is nothing older." : "Nothing has happened yet."),
  ]);
}

/** @type {Record<string, string>} */
const KINDS = { abandoned: "Called off", edited: "Edit", voided: "Undo", run: "New run" };

/** @param {Api.Entry} record */
function entry(record) {
  const { id, kind, amendment, undone } = record;
  const tags = [
    record.hidden && ["secret", "secret"],
    amendment && [amendment.how, "alarm"],
    undone && ["undone", "failure"],
    record.flagged && !undone && ["check this", "alarm"],
    record.archived && ["earlier run", "muted"],
  ].filter(Array.isArray);
  const time = new Date(record.at * 1000).toLocaleTimeString([], { timeStyle: "short" });
  const about = kind === "ended" ? [record.title, ...record.who] : [record.title, record.reason];
  const summary = element(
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
  const stands = !undone && !record.archived;
  const notes = [
    amendment && `Why it was ${amendment.how}: ${amendment.reason}`,
    record.undone_because && `Why it was undone: ${record.undone_because}`,
    record.flagged && !undone && "It was rolled from a sheet that an undo has since changed.",
  ];
  const details = element(
    "div",
    { className: "stack" },
    list("", record.lines),
    list("secret", record.confided),
    ...(record.answers ?? []).map((each, index) => answer(record, each, index, stands && kind === "ended")),
    list("muted small", record.changes),
    list(
      "alarm",
      notes.flatMap((note) => note || []),
    ),
    stands &&
      row(
        ["ended", "edited"].includes(kind) && button("Undo…", () => undo(id)),
        kind === "ended" && Boolean(record.answers?.length) && button("Force…", () => force(id)),
      ),
  );
  return element(
    "details",
    {
      className: `card ${undone ? "undone" : ""}`,
      open: opened.has(id),
      ontoggle: ({ target }) => (target.open ? opened.add(id) : opened.delete(id)),
    },
    summary,
    details,
  );
}

/**
 * @param {Api.Entry} record
 * @param {Api.Answer} answer
 * @param {number} index
 * @param {boolean} correctable
 */
function answer(record, { text, source, photo }, index, correctable) {
  /** @type {Api.Control} */
  const control = { kind: "text", name: "text", label: "What it really was", required: true };
  const correct = () =>
    ask(
      "Correct",
      [control, REASON],
      async (values) => {
        await act("/api/correct", { record: record.id, answer: index, ...values });
        location.hash = "now";
      },
      { values: { text } },
    );
  return element(
    "div",
    { className: "stack" },
    element(
      "p",
      { className: "spread" },
      element("span", {}, element("b", {}, text), element("span", { className: "muted" }, ` from ${source}`)),
      correctable && button("Correct…", correct, "quiet"),
    ),
    photo &&
      element("img", {
        className: "photo",
        src: `/api/photos/${photo}`,
        loading: "lazy",
        alt: `The tray, read as ${text}`,
        onerror: ({ target }) =>
          target.replaceWith(element("p", { className: "muted small" }, "Its photograph is not on this station.")),
      }),
  );
}
