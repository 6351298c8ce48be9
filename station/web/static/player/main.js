// A player's own page: their sheet, the rolls that they owe, and the questions that are theirs.

import { $, call, credentials, element, watch } from "../lib/api.js";
import { liveForm } from "../lib/forms.js";
import { attempt, button, oneAtATime, redraw } from "../lib/widgets.js";
import { answering, clockFace, showChances, told } from "../lib/roll.js";

// The referee's edits leave the public view alone, so the sheet is asked for now and then.
const POLL_MS = 10_000;
const WIDE_FROM = 8;

credentials.Authorization = `Player ${location.hash.slice(1)}`;

let view, own, picks, moment;

const refresh = oneAtATime(async () => {
  try {
    own = await call("/api/player");
    $("offline").textContent = "";
  } catch (error) {
    if (error.status) own = null;
    $("offline").textContent = error.message;
  }
  show();
});

const act = (path, body) => call(path, body).then(refresh);

function show() {
  $("own").hidden = !own;
  if (!own || !view) return;
  document.title = $("name").textContent = own.name;
  showTable();
  showOwed();
  $("roll").hidden = Boolean(view.question) || !own.procedures.length;
  redraw($("procedure"), own.procedures, () => [
    element("option", { value: "" }, "Choose…"),
    ...grouped(own.procedures, ([, , game]) => game).map(([label, procedures]) =>
      element("optgroup", { label }, ...procedures.map(([value, title]) => element("option", { value }, title))),
    ),
  ]);
  redraw($("sheet"), own.sheet, () => grouped(own.sheet, ([game]) => game).map(sheetCard));
}

function showTable() {
  const { title, question, result, lines, thrown, picture } = view;
  const story = { result, lines, thrown, picture };
  const isMine = question && question.id === own.asked;
  $("title").textContent = title ? `At the table: ${title}` : "At the table";
  redraw($("told"), story, () => [told(story)]);
  const answer = (text) => attempt(() => act("/api/answer", { question: question.id, text }));
  const waiting = view.paused ? "Play is paused." : question ? question.prompt : !title && "Nothing is being rolled.";
  redraw($("asked"), [isMine && question.id, waiting], () =>
    isMine && !view.paused
      ? [
          question.secret_to && element("p", { className: "secret" }, "Only you will see this answer."),
          answering(question, answer),
          !view.answered && button("Call it off", () => act("/api/abandon", { question: question.id }), "quiet"),
        ]
      : [waiting && element("p", { className: "muted" }, waiting)],
  );
  showChances($("asked"), view.chances);
}

function showOwed() {
  const owed = view.owed.filter(({ id }) => own.owed.includes(id));
  $("owing").hidden = !owed.length;
  redraw($("owed"), owed, () =>
    owed.map(({ id, label, left }) => {
      const take = button(label, () => act("/api/take", { owed: id }), left ? "" : "primary");
      take.append(element("span", {}, left ? clockFace(left) : "Roll"));
      take.disabled = left > 0;
      return element("li", {}, take);
    }),
  );
}

function grouped(items, keyOf) {
  return [...new Set(items.map(keyOf))].map((key) => [key, items.filter((item) => keyOf(item) === key)]);
}

function sheetCard([game, entries]) {
  const pairs = entries.map(([, label, value]) => {
    const className = value.length >= WIDE_FROM ? "wide" : "";
    return element("div", { className }, element("dt", {}, label), element("dd", {}, value));
  });
  return element("div", { className: "card" }, element("h2", {}, game), element("dl", { className: "sheet" }, ...pairs));
}

$("procedure").onchange = ({ target: { value: procedure } }) => {
  picks = procedure && liveForm((given) => call("/api/player/form", { procedure, picks: given }));
  $("picks").replaceChildren(picks?.holder ?? "");
  if (picks) attempt(picks.redraw);
};

$("roll").onsubmit = (event) => {
  event.preventDefault();
  attempt(() => act("/api/begin", { procedure: $("procedure").value, picks: picks.given() }));
};

addEventListener("hashchange", () => location.reload());
setInterval(() => document.hidden || refresh(), POLL_MS);
watch(
  (latest) => {
    view = latest;
    // Sixty phones must not all ask again at each second of a countdown.
    const now = JSON.stringify([view.question?.id, view.result, view.owed.map(({ id }) => id)]);
    if (now !== moment) refresh();
    moment = now;
    show();
  },
  () => {
    moment = null;
    $("offline").textContent = "The station is not answering. Trying again…";
  },
);
