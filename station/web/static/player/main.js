// A player's own page: their sheet, the rolls that they owe, and the questions that are theirs.

import { answering, showChances } from "../lib/answer-pad.js";
import { call, credentials, messageOf, Refusal } from "../lib/api.js";
import { $, element } from "../lib/dom.js";
import { CUT_OFF, watch } from "../lib/feed.js";
import { liveForm } from "../lib/forms.js";
import { clockFace, rollSoFar } from "../lib/roll.js";
import { attempt, button, oneAtATime, redraw } from "../lib/widgets.js";

// The referee's edits leave the public view alone, so the sheet is asked for now and then.
const POLL_MS = 10_000;
const WIDE_FROM = 8;

credentials.Authorization = `Player ${location.hash.slice(1)}`;

const chooser = $("procedure", HTMLSelectElement);

/** @type {Api.View | undefined} */
let view;
/** @type {Api.OwnPage | null} */
let own;
/** @type {ReturnType<typeof liveForm> | null} */
let picks;
let moment = "";

const refresh = oneAtATime(async () => {
  try {
    own = await call("/api/player");
    $("offline").textContent = "";
  } catch (error) {
    if (error instanceof Refusal) own = null;
    $("offline").textContent = messageOf(error);
  }
  show();
});

/**
 * @param {Api.Path} path
 * @param {object} body
 */
const act = (path, body) => call(path, body).then(refresh);

function show() {
  $("own").hidden = !own;
  if (!own || !view) return;
  document.title = $("name").textContent = own.name;
  const { notices, procedures, sheet } = own;
  $("notices").hidden = !notices.length;
  redraw($("notices"), notices, () => notices.map(noticeCard));
  showTable(view, own);
  showOwed(view, own);
  $("roll").hidden = Boolean(view.question) || !procedures.length;
  redraw(chooser, procedures, () => [
    element("option", { value: "" }, "Choose…"),
    ...grouped(procedures, ([, , game]) => game).map(([label, inGame]) =>
      element("optgroup", { label }, ...inGame.map(([value, title]) => element("option", { value }, title))),
    ),
  ]);
  redraw($("sheet"), sheet, () => grouped(sheet, ([game]) => game).map(sheetCard));
}

/**
 * @param {Api.View} view
 * @param {Api.OwnPage} own
 */
function showTable(view, own) {
  const { title, question, result, lines, thrown, picture } = view;
  const roll = { result, lines, thrown, picture };
  const isMine = question && question.id === own.asked;
  $("title").textContent = title ? `At the table: ${title}` : "At the table";
  redraw($("so-far"), roll, () => [rollSoFar(roll)]);
  /** @param {string} text */
  const answer = (text) => attempt(() => act("/api/answer", { question: question?.id, text }));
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

/**
 * @param {Api.View} view
 * @param {Api.OwnPage} own
 */
function showOwed(view, own) {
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

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string} keyOf
 * @returns {[string, T[]][]}
 */
function grouped(items, keyOf) {
  return [...new Set(items.map(keyOf))].map((key) => [key, items.filter((item) => keyOf(item) === key)]);
}

/** @param {[string, string]} notice */
function noticeCard([label, value]) {
  const message = element("strong", { className: "secret" }, value);
  return element("div", { className: "card behind-screen" }, element("h2", {}, label), message);
}

/** @param {[string, Api.OwnField[]]} group */
function sheetCard([game, entries]) {
  const pairs = entries.map(([, label, value]) => {
    const className = value.length >= WIDE_FROM ? "wide" : "";
    return element("div", { className }, element("dt", {}, label), element("dd", {}, value));
  });
  return element(
    "div",
    { className: "card" },
    element("h2", {}, game),
    element("dl", { className: "sheet" }, ...pairs),
  );
}

chooser.onchange = () => {
  const procedure = chooser.value;
  picks = procedure ? liveForm((given) => call("/api/player/form", { procedure, picks: given })) : null;
  $("picks").replaceChildren(picks?.holder ?? "");
  if (picks) attempt(picks.redraw);
};

$("roll").onsubmit = (event) => {
  event.preventDefault();
  attempt(() => act("/api/begin", { procedure: chooser.value, picks: picks?.given() }));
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
    moment = "";
    $("offline").textContent = CUT_OFF;
  },
);
