// A player's own page: their sheet, whose skills roll at a tap, and the questions that are theirs.

import { answering, showChances } from "../lib/answer-pad.js";
import { act, call, credentials, messageOf, Refusal } from "../lib/api.js";
import { beginRoll, detailLists, markTags, rollButtons, showMeters, showOwed } from "../lib/character-sheet.js";
import { $, element, redraw } from "../lib/dom.js";
import { CUT_OFF, watch, watchFor } from "../lib/feed.js";
import { formulaBuilder } from "../lib/formula-builder.js";
import { _ } from "../lib/language.js";
import { rollSoFar } from "../lib/roll-view.js";
import { oneAtATime, poll } from "../lib/timing.js";
import { attempt, button } from "../lib/widgets.js";

// The referee's edits leave the public view alone, so the sheet is asked for now and then.
const POLL_MS = 5000;

credentials.Authorization = `Player ${location.hash.slice(1)}`;

/** @type {Api.View | undefined} */
let view;
/** @type {Api.OwnPage | null} */
let own;
/** The last of the player's questions that the page has scrolled to. */
let broughtIntoSight = "";
let isOwnRoll = false;

const dice = formulaBuilder();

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

/** @param {Api.OtherRoll} roll */
const begin = (roll) =>
  beginRoll(
    roll,
    (picks) => call("/api/player/form", { procedure: roll.procedure, picks }),
    (picks) => act("/api/begin", { procedure: roll.procedure, picks }),
  );

function show() {
  $("own").hidden = !own;
  if (!own || !view) return;
  document.title = $("name").textContent = own.name;
  $("paused").textContent = view.paused ? _("Play is paused. Every countdown is frozen.") : "";
  showStanding(view, own);
  showSheet(own);
  showTable(view, own);
}

/**
 * @param {Api.View} view
 * @param {Api.OwnPage} own
 */
function showStanding(view, { name, meters, marks, notices, waiting }) {
  const owed = waiting.map((roll) => view.owed.find(({ id }) => id === roll.id) ?? roll);
  $("standing").hidden = !(meters.length || marks.length || owed.length);
  showMeters($("meters"), meters);
  redraw($("marks"), marks, () => markTags(marks));
  showOwed($("owed"), owed, { name, allPaused: view.paused }, (id) => act("/api/take", { owed: id }));
  $("notices").hidden = !notices.length;
  redraw($("notices"), notices, () => notices.map(noticeCard));
}

/** @param {Api.OwnPage} own */
function showSheet({ rolls, procedures, details }) {
  redraw($("others"), procedures, () => rollButtons(procedures, begin));
  redraw($("sheet"), details, () => detailLists(details));
  redraw($("skills"), rolls, () => {
    $("any-dice", HTMLDetailsElement).open = !rolls.length;
    return rollButtons(rolls, begin);
  });
  $("other-rolls").hidden = !procedures.length;
  $("sheet").hidden = !details.length;
}

/**
 * @param {Api.View} view
 * @param {Api.OwnPage} own
 */
function showTable(view, own) {
  const { title, question, result, lines, thrown, picture, working, spread } = view;
  const roll = { result, lines, thrown, picture, working, spread };
  const mine = question?.id === own.asked && !view.paused ? question : null;
  if (question) isOwnRoll = question.id === own.asked;
  // On a phone the buttons lie under this card, so only the player's own roll may resize it.
  $("table").style.setProperty("--kept-height", isOwnRoll ? "auto" : `${$("table").offsetHeight}px`);
  $("table").classList.toggle("yours", Boolean(mine));
  $("title").textContent = [mine ? _("Your turn") : _("At the table"), title].filter(Boolean).join(" · ");
  redraw($("so-far"), [title, roll], () => [
    title ? rollSoFar(roll) : element("p", { className: "muted" }, _("Nothing is being rolled.")),
  ]);
  const waiting = question && (view.paused ? _("This roll waits until play resumes.") : question.prompt);
  redraw($("asked"), mine?.id ?? waiting, () =>
    mine ? controlsFor(mine, view.answered) : [waiting && element("p", { className: "muted" }, waiting)],
  );
  showChances($("asked"), view.chances);
  if (!mine || mine.id === broughtIntoSight) return;
  broughtIntoSight = mine.id;
  $("table").scrollIntoView({ block: "nearest" });
}

/**
 * @param {Api.Question} question
 * @param {number} answered
 */
function controlsFor(question, answered) {
  const about = { question: question.id };
  return [
    question.secret_to && element("p", { className: "secret" }, _("Only you will see this answer.")),
    answering(question, (text) => attempt(() => act("/api/answer", { ...about, text })), { byPhoto: true }),
    !answered && button(_("Call it off"), () => act("/api/abandon", about), "quiet"),
  ];
}

/** @param {[string, string]} notice */
function noticeCard([label, value]) {
  const message = element("strong", { className: "secret" }, value);
  return element("div", { className: "card behind-screen" }, element("h2", {}, label), message);
}

$("skills").before(dice.favourites);
$("any-dice").append(dice.builder);
addEventListener("hashchange", () => location.reload());
poll(refresh, POLL_MS);
addEventListener("acted", refresh);
watch(
  (latest) => {
    view = latest;
    show();
  },
  () => ($("offline").textContent = CUT_OFF),
);
// Sixty phones must not all ask again at each second of a countdown.
watchFor(
  ({ question, result, owed, more_owed }) => [question?.id, result, owed.map(({ id }) => id), more_owed],
  () => Promise.allSettled([refresh(), dice.refresh()]), // `refresh` shows why the station refused.
);
