// Who is on the roster, and giving out their badges. The station takes the taps; this page follows it.

import { call } from "../lib/api.js";
import { $, element, redraw, submitting } from "../lib/dom.js";
import { watchFor } from "../lib/feed.js";
import { oneAtATime } from "../lib/timing.js";
import { attempt, button } from "../lib/widgets.js";
import { counted, isFound } from "../lib/words.js";
import { nameAndNumber } from "./parts.js";

const MOST_SHOWN = 8;

/** @type {Api.Crew} */
let crew = { characters: [], enrolling: [] };

/** Returns a function that refreshes it. */
export function watchCrew() {
  const refresh = oneAtATime(async () => show(await call("/api/roster")));
  watchFor(
    ({ presses, page }) => [presses, page.title, page.call],
    ({ notice }) => {
      $("enrol-problem").textContent = notice;
      refresh().catch(() => {}); // The next view brings another try.
    },
  );

  $("find").oninput = () => show(crew);
  $("enrol-skip").onclick = () => inDialog(() => enrol(crew.enrolling.slice(1)));
  $("enrol-stop").onclick = $("enrol").oncancel = () => {
    $("enrol", HTMLDialogElement).close();
    attempt(() => enrol([]));
  };
  const byNumber = $("enrol-number", HTMLFormElement);
  byNumber.onsubmit = submitting(() =>
    inDialog(async () => {
      show(await call("/api/roster/number", { who: crew.enrolling[0], badge: new FormData(byNumber).get("badge") }));
      byNumber.reset();
    }),
  );
  return refresh;
}

/** @param {string[]} who */
const enrol = async (who) => show(await call("/api/roster/enrol", { who }));

/** @param {() => Promise<void>} work */
function inDialog(work) {
  $("enrol-problem").textContent = "";
  work().catch((error) => ($("enrol-problem").textContent = error.message));
}

/** @param {Api.Crew} latest */
function show(latest) {
  crew = latest;
  const { characters } = crew;
  const unnumbered = characters.filter(({ badge }) => !badge);
  const untapped = characters.filter(({ chip }) => !chip).map(({ id }) => id);
  const numbered = characters.length - unnumbered.length;
  $("crew-count").textContent = characters.length
    ? `${counted(characters.length, "character")}: ${numbered} with a number, ${characters.length - untapped.length} with a chip.`
    : "Nobody is aboard yet.";
  redraw($("crew-acts"), [unnumbered.length, untapped], () => [
    unnumbered.length > 0 &&
      button(`Number the other ${unnumbered.length}`, async () => show(await call("/api/roster/number-everyone", {}))),
    untapped.length > 0 && button(`Enrol ${counted(untapped.length, "chip")} in turn`, () => enrol(untapped)),
  ]);

  const wanted = $("find", HTMLInputElement).value;
  const found = characters.filter(({ name, badge }) => isFound(wanted, `${name} ${badge ?? ""}`));
  $("find").hidden = characters.length <= MOST_SHOWN && !wanted;
  redraw($("crew"), [found.slice(0, MOST_SHOWN), found.length], () => [
    ...found.slice(0, MOST_SHOWN).map(person),
    found.length > MOST_SHOWN && element("li", { className: "muted" }, `and ${found.length - MOST_SHOWN} more`),
  ]);
  showEnrolment();
}

/** @param {Api.Character} each */
function person(each) {
  const enrolling = button(each.chip ? "Replace" : "Enrol", () => enrol([each.id]));
  enrolling.ariaLabel = `${enrolling.textContent} the badge of ${each.name}`;
  return element("li", {}, nameAndNumber(each), enrolling);
}

function showEnrolment() {
  const next = crew.characters.find(({ id }) => id === crew.enrolling[0]);
  if (!next) return $("enrol", HTMLDialogElement).close();
  const waiting = crew.enrolling.length - 1;
  $("enrol-name").textContent = next.name;
  $("enrol-progress").textContent = [
    next.badge ? `Number ${next.badge}.` : "No number yet.",
    next.chip ? "The old chip will stop working." : "",
    waiting ? `${waiting} more after this.` : "",
  ].join(" ");
  $("enrol-skip").hidden = !waiting;
  if (!$("enrol", HTMLDialogElement).open) $("enrol", HTMLDialogElement).showModal();
}
