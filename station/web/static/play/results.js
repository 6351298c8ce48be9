// The latest results, and what can be done with the one on the felt.

import { act, call } from "../lib/api.js";
import { ask } from "../lib/dialog.js";
import { $, element, redraw } from "../lib/dom.js";
import { _ } from "../lib/language.js";
import { drawnRoll, headline, linesOf } from "../lib/roll-view.js";
import { button } from "../lib/widgets.js";

/** @type {Api.PastRoll[]} */
let results = [];

export async function refreshResults() {
  results = await call("/api/play/results");
  $("latest").hidden = !results.length;
  redraw($("results"), results, () => results.map(pastRoll));
}

/** @param {Api.PastRoll} roll */
function pastRoll(roll) {
  const about = element("p", { className: "muted small" }, [roll.title, ...linesOf(roll).slice(0, 1)].join(" · "));
  return element("li", {}, element("div", {}, headline(roll.result), about), drawnRoll(roll));
}

/** @param {Api.View} view */
export function showAfterwards({ result, outcome, paused }) {
  const roll = outcome && !paused ? results.find((each) => each.result.id === result?.id) : undefined;
  redraw($("afterwards"), roll?.record ?? "", () => [
    roll?.repeatable && button(_("Roll it again"), () => act("/api/play/again", { record: roll.record }), "primary"),
    roll && button(`${_("Undo")}…`, () => undo(roll), "quiet"),
  ]);
}

/**
 * The console's dialog lists what will change on the true sheets, which this page must not show.
 * @param {Api.PastRoll} roll
 */
function undo({ record, title, result }) {
  const note = _(
    "“{result}” is taken back, with its changes to the sheets and any roll that it called for. The console's log can put it back.",
    { result: `${title}: ${result.headline}` },
  );
  ask(_("Undo"), [], () => act("/api/undo", { record }), { note });
}
