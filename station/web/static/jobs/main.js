// The jobs page: an event's story, to write before the day and to steer during it.

import { act, call } from "../lib/api.js";
import { $, element, redraw } from "../lib/dom.js";
import { gaugeBar } from "../lib/gauges.js";
import { refereeSignedIn } from "../lib/sign-in.js";
import { oneAtATime, poll } from "../lib/timing.js";
import { attempt, button, row } from "../lib/widgets.js";
import { counted, isFound } from "../lib/words.js";
import { choose, offerImport } from "../roster/importing.js";
import { edit } from "./editor.js";
import { cardSummary, jobSummary, ofKind } from "./summaries.js";

const POLL_MS = 3000;
const FIND_FROM = 12;

/** @type {Api.Story} */
let story;

const refresh = oneAtATime(async () => {
  story = await call("/api/jobs");
  show();
});

function show() {
  const [jobs, cards] = [ofKind(story, "job"), ofKind(story, "card")];
  const flawed = jobs.filter(({ warnings }) => warnings.length);
  $("checked").className = flawed.length ? "alarm" : "muted";
  $("checked").textContent = verdict(jobs.length, flawed.length);
  $("unheard").textContent = `Stations not heard from yet: ${story.unheard.join(", ")}.`;
  $("unheard").hidden = !story.unheard.length;

  const wanted = $("find", HTMLInputElement).value;
  const found = jobs.filter(({ fields }) => isFound(wanted, [fields.name, fields.station, fields.skill].join()));
  $("find").hidden = jobs.length < FIND_FROM && !wanted;
  const none = "A gauge is a number that every station shares, such as the air. Jobs move it, and the TV shows it.";
  redraw($("gauges"), story.gauges, () =>
    story.gauges.length ? story.gauges.map(gauge) : [element("p", { className: "muted" }, none)],
  );
  const inMinutes = story.sheets.map((sheet) => ({ ...sheet, back_in: Math.ceil(sheet.back_in / 60) }));
  redraw($("jobs"), [inMinutes, wanted], () => found.map(job));
  redraw($("cards"), cards, () =>
    cards.map((card) => element("li", {}, ...cardSummary(card), row(editButton(card.id)))),
  );
}

/**
 * @param {number} jobs
 * @param {number} flawed
 */
function verdict(jobs, flawed) {
  if (!jobs) return "No jobs yet. Add one, or import a spreadsheet below.";
  if (flawed) return `${counted(flawed, "job")} to look at, marked below.`;
  return story.skills.length
    ? "No jobs wait for each other in a circle, and someone can do each one."
    : "No jobs wait for each other in a circle. Skills are checked once there is a roster.";
}

/** @param {string} id */
const editButton = (id) => button("Edit…", () => edit(story, id.split("/")[0], id), "quiet");

/** @param {Api.Gauge} shown */
function gauge(shown) {
  /**
   * @param {string} label
   * @param {number} by
   */
  function mover(label, by) {
    const made = button(label, () => act("/api/jobs/move", { gauge: shown.id, by }));
    made.ariaLabel = `${shown.name} ${label}`;
    made.disabled = shown.level === (by < 0 ? 0 : shown.full);
    return made;
  }
  const step = Math.max(1, Math.round(shown.full / 20));
  return element(
    "div",
    {},
    gaugeBar(shown),
    row(mover(`−${step}`, -step), mover(`+${step}`, step), editButton(shown.id)),
  );
}

/** @param {Api.StorySheet} sheet */
function job(sheet) {
  const open = sheet.closed || sheet.back_in > 0;
  const steer = button(open ? "Open now" : "Close now", () => act("/api/jobs/open", { job: sheet.id, open }), "quiet");
  return element("li", {}, ...jobSummary(sheet, story), row(editButton(sheet.id), steer));
}

async function previewExample() {
  const example = await fetch("/static/jobs/example/jobs.csv");
  await choose([new File([await example.blob()], "The Long Ascent")]);
  $("drop").scrollIntoView({ behavior: "smooth" });
}

for (const kind of ["job", "gauge", "card"])
  $(`add-${kind}`).onclick = () => attempt(() => refresh().then(() => edit(story, kind)));
$("find").oninput = show;
$("example").onclick = () => attempt(previewExample);
offerImport(refresh, {
  path: "/api/jobs/import",
  noun: "row",
  roles: { ignore: "Leave out", name: "Name", note: "Secret note" },
  takesAnyNumber: false,
});

await refereeSignedIn();
await refresh();
// Other stations change the story without changing this one's view, so it has to be asked for.
const keepFresh = () => refresh().catch(() => {});
addEventListener("acted", keepFresh);
poll(keepFresh, POLL_MS);
