// The Play page: pick a roll, throw, and see the outcome. The whole table looks at it, so it shows no secret.

import { answering, showChances } from "../lib/answer-pad.js";
import { call, messageOf } from "../lib/api.js";
import { showOwed } from "../lib/character-sheet.js";
import { $, element, find } from "../lib/dom.js";
import { watch } from "../lib/feed.js";
import { act, ask } from "../lib/referee.js";
import { poll } from "../lib/timing.js";
import { attempt, button, oneAtATime, redraw, row } from "../lib/widgets.js";
import { showFelt } from "./felt.js";
import { refreshPicker, rollFormula } from "./picker.js";
import { refreshResults, showAfterwards } from "./results.js";

/** Edits in the console leave the public view alone, so the characters are asked for now and then. */
const POLL_MS = 10_000;

/** @type {Api.View | undefined} */
let view;
let signedIn = false;
let moment = "";

const refresh = oneAtATime(async () => {
  if (!signedIn) return;
  await Promise.all([refreshPicker(), refreshResults()]).catch(() => {}); // The feed's banner tells of a lost station.
  show();
});

function show() {
  if (!view) return;
  const { question, paused, faults } = view;
  redraw($("faults"), faults, () =>
    faults.map(({ part, message }) => element("li", { className: "problem" }, `${part}: ${message}`)),
  );
  showFelt(view, signedIn ? rollFormula : null);
  if (!signedIn) return;
  $("stop").hidden = paused;
  $("picker").hidden = Boolean(question) || paused;
  $("answer").hidden = !$("picker").hidden;
  redraw($("answer"), [paused, question?.id], () => (paused ? whilePaused() : question ? asked(question) : []));
  showChances(
    $("answer"),
    view.chances.filter(({ option }) => option),
  );
  showOwed($("owed"), view.owed, { allPaused: paused }, (owed) => act("/api/take", { owed }));
  showAfterwards(view);
}

const whilePaused = () => [
  element("h2", {}, "Every roll and timer is waiting"),
  element("a", { className: "button", href: "/console" }, "The referee resumes play in the console"),
];

/** @param {Api.Question} question */
function asked(question) {
  const about = { question: question.id };
  const callOff = () => act("/api/abandon", about);
  const note = "What has been thrown so far will not count.";
  const headings = {
    dice: "What did you throw?",
    beads: "What did you draw?",
    choice: "Your choice",
    number: "How many?",
  };
  return [
    element("h2", {}, headings[question.kind]),
    question.secret_to && element("p", { className: "secret" }, "This answer is secret. The others should look away."),
    answering(question, (text) => attempt(() => act("/api/answer", { ...about, text }))),
    row(
      Boolean(view?.answered) && button("Take back an answer", () => act("/api/withdraw", about), "quiet"),
      button("Call it off", () => (view?.answered ? ask("Call it off", [], callOff, { note }) : callOff()), "quiet"),
    ),
  ];
}

/** @param {Api.View} latest */
function follow(latest) {
  const hasBegunOrEnded = view && !view.question !== !latest.question;
  view = latest;
  show();
  // On a phone, a roll is picked and answered far below the table.
  if (hasBegunOrEnded) scrollTo({ top: 0 });
  const now = JSON.stringify([view.question?.id, view.result]);
  if (now !== moment) refresh();
  moment = now;
}

/** @param {{ referee: boolean }} role */
function admit({ referee }) {
  signedIn = referee;
  $("sign-in").hidden = signedIn;
  $("tray").hidden = !signedIn;
  show();
  refresh();
}

$("sign-in").onsubmit = (event) => {
  event.preventDefault();
  call("/api/sign-in", { pin: find($("sign-in"), "input", HTMLInputElement).value }).then(
    () => location.reload(),
    (error) => (find($("sign-in"), ".problem").textContent = messageOf(error)),
  );
};
$("stop").onclick = () => attempt(() => act("/api/console/pause", { paused: true }));

poll(refresh, POLL_MS);
watch(follow);
attempt(() => call("/api/me").then(admit));
