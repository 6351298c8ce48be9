// The Play page: pick a roll, throw, and see the outcome. The whole table looks at it, so it shows no secret.

import { answering, showChances } from "../lib/answer-pad.js";
import { act, call } from "../lib/api.js";
import { showOwed } from "../lib/character-sheet.js";
import { ask } from "../lib/dialog.js";
import { $, element, redraw } from "../lib/dom.js";
import { watch, watchFor } from "../lib/feed.js";
import { showGauges } from "../lib/gauges.js";
import { _ } from "../lib/language.js";
import { signInToPlay } from "../lib/sign-in.js";
import { oneAtATime, poll } from "../lib/timing.js";
import { attempt, button, row, showFaults } from "../lib/widgets.js";
import { showFelt } from "./felt.js";
import { refreshPicker, rollFormula } from "./picker.js";
import { refreshResults, showAfterwards } from "./results.js";

/** Edits in the console leave the public view alone, so the characters are asked for now and then. */
const POLL_MS = 10_000;

/** @type {Api.View | undefined} */
let view;
let signedIn = false;

const refresh = oneAtATime(async () => {
  if (!signedIn) return;
  await Promise.all([refreshPicker(), refreshResults()]).catch(() => {}); // The feed's banner tells of a lost station.
  show();
});

function show() {
  if (!view) return;
  const { question, paused, faults } = view;
  showFaults($("faults"), faults);
  showGauges($("gauges"), view.gauges);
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
  element("h2", {}, _("Every roll and timer is waiting")),
  element("a", { className: "button", href: "/console" }, _("The referee resumes play in the console")),
];

/** @param {Api.Question} question */
function asked(question) {
  const about = { question: question.id };
  const callOff = () => act("/api/abandon", about);
  const note = _("What has been thrown so far will not count.");
  const headings = {
    dice: _("What did you throw?"),
    beads: _("What did you draw?"),
    choice: _("Your choice"),
    number: _("How many?"),
  };
  return [
    element("h2", {}, headings[question.kind]),
    question.secret_to &&
      element("p", { className: "secret" }, _("This answer is secret. The others should look away.")),
    answering(question, (text) => attempt(() => act("/api/answer", { ...about, text }))),
    row(
      Boolean(view?.answered) && button(_("Take back an answer"), () => act("/api/withdraw", about), "quiet"),
      button(
        _("Call it off"),
        () => (view?.answered ? ask(_("Call it off"), [], callOff, { note }) : callOff()),
        "quiet",
      ),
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
}

/** @param {{ referee: boolean }} role */
function admit({ referee }) {
  signedIn = referee;
  if (!signedIn) $("hand").prepend(signInToPlay("stack"));
  $("tray").hidden = !signedIn;
  show();
  refresh();
}

$("stop").onclick = () => attempt(() => act("/api/console/pause", { paused: true }));

poll(refresh, POLL_MS);
watch(follow);
watchFor(({ question, result }) => [question?.id, result], refresh);
attempt(() => call("/api/me").then(admit));
