// The Log tab: every record with its sum and photographs, and the ways to overrule it.

import { $, call, element } from "../lib/api.js";
import { button, redraw, row } from "../lib/widgets.js";
import { lines } from "../lib/roll.js";
import { REASON, act, ask, force, undo } from "../lib/referee.js";

const PAGE = 25;
const opened = new Set();

/** The page of records before the one called `before`, or the newest. */
export async function showLog(before) {
  const entries = await call(`/api/console/log?${new URLSearchParams({ before })}`);
  redraw($("log"), [before, entries], () => [
    before && element("a", { href: "#log" }, "‹ Newest"),
    ...entries.map(entry),
    entries.length === PAGE && element("a", { className: "button", href: `#log/${entries.at(-1).id}` }, "Older"),
    !entries.length && element("p", { className: "muted" }, before ? "There is nothing older." : "Nothing has happened yet."),
  ]);
}

const KINDS = { abandoned: "Called off", edited: "Edit", voided: "Undo", run: "New run" };

function entry(record) {
  const { id, kind, amendment, undone } = record;
  const tags = [
    record.hidden && ["secret", "secret"],
    amendment && [amendment.how, "alarm"],
    undone && ["undone", "failure"],
    record.flagged && !undone && ["check this", "alarm"],
    record.archived && ["earlier run", "muted"],
  ].filter(Boolean);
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
    lines(record.lines),
    lines(record.confided, "secret"),
    ...(record.answers ?? []).map((each, index) => answer(record, each, index, stands && kind === "ended")),
    lines(record.changes, "muted small"),
    lines(notes.filter(Boolean), "alarm"),
    stands && row(
      ["ended", "edited"].includes(kind) && button("Undo…", () => undo(id)),
      kind === "ended" && record.answers.length > 0 && button("Force…", () => force(id)),
    ),
  );
  const ontoggle = ({ target }) => (target.open ? opened.add(id) : opened.delete(id));
  return element("details", { className: `card ${undone ? "undone" : ""}`, open: opened.has(id), ontoggle }, summary, details);
}

function answer(record, { text, source, photo }, index, correctable) {
  const control = { kind: "text", name: "text", label: "What it really was", required: true };
  const correct = () =>
    ask("Correct", [control, REASON], async (values) => {
      await act("/api/correct", { record: record.id, answer: index, ...values });
      location.hash = "now";
    }, { values: { text } });
  return element(
    "div",
    { className: "stack" },
    element(
      "p",
      { className: "spread" },
      element("span", {}, element("b", {}, text), element("span", { className: "muted" }, ` from ${source}`)),
      correctable && button("Correct…", correct, "quiet"),
    ),
    photo && element("img", {
      className: "photo", src: `/api/photos/${photo}`, loading: "lazy", alt: `The tray, read as ${text}`,
      onerror: ({ target }) => target.replaceWith(element("p", { className: "muted small" }, "Its photograph is not on this station.")),
    }),
  );
}
