// The felt: the open roll or its outcome, large enough for the table to read.

import { chanceOf, present, resultKey } from "../lib/audience.js";
import { $, element, list, paragraph } from "../lib/dom.js";
import { _ } from "../lib/language.js";
import { die } from "../lib/pieces.js";
import { drawnRoll, headline, linesOf, track } from "../lib/roll-view.js";
import { attempt } from "../lib/widgets.js";

const DICE = ["d4", "d6", "d8", "d10", "d12", "d20"];
const LANDING_MS = 1500;

/** @type {string | undefined} */
let shownResult;

/**
 * @param {Api.View} view
 * @param {((formula: string) => unknown) | null} roll Null for someone who may only watch.
 */
export function showFelt(view, roll) {
  const { paused, question, result } = view;
  const outcome = !paused && view.outcome ? result : null;
  $("table").dataset.tone = paused ? "alarm" : (outcome?.tone ?? "");
  if (paused) present($("felt"), [headline({ headline: _("Play is paused"), tone: "alarm" })]);
  else if (question || outcome) present($("felt"), inPlay(view));
  else present($("felt"), invitation(view, roll));

  if (outcome && shownResult !== undefined && shownResult !== resultKey(view)) {
    $("felt").classList.add("landing");
    setTimeout(() => $("felt").classList.remove("landing"), LANDING_MS);
  }
  shownResult = resultKey(view);
}

/** @param {Api.View} view */
function inPlay(view) {
  const { title, question, result } = view;
  return [
    paragraph("eyebrow", title),
    question ? element("h2", { className: "prompt" }, question.prompt) : result && headline(result),
    drawnRoll(view, question),
    question && paragraph("chance", chanceOf(view)),
    track(view.picture),
    list("lines", linesOf(view)),
    paragraph("alarm", view.notice),
  ];
}

/**
 * A roll that was called off or undone leaves only a line above this.
 * @param {Api.View} view
 * @param {((formula: string) => unknown) | null} roll
 */
function invitation({ title, result, lines }, roll) {
  const dice = DICE.map((kind) =>
    element(
      "button",
      { disabled: !roll, "aria-label": `Roll a ${kind}`, onclick: () => attempt(() => roll?.(kind)) },
      die(kind, "", { solid: true }),
    ),
  );
  return [
    result && paragraph("eyebrow", `${title}: ${result.headline}`),
    list("lines", lines),
    element("h2", { className: "prompt" }, _("Bring your own dice")),
    element("div", { className: "set-of-dice" }, ...dice),
    paragraph(
      "lines",
      roll ? _("Tap a die, or pick a roll. You throw, and the station does the rest.") : _("Nothing is being rolled."),
    ),
  ];
}
