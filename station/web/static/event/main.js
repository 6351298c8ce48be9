// The event page: every station's state, the clashes between them, and who has the latest changes.

import { act, call, Refusal } from "../lib/api.js";
import { ask } from "../lib/dialog.js";
import { $, element, find, paragraph, redraw } from "../lib/dom.js";
import { watch } from "../lib/feed.js";
import { showGauges } from "../lib/gauges.js";
import { dismiss, retime, undo } from "../lib/referee.js";
import { refereeSignedIn } from "../lib/sign-in.js";
import { oneAtATime } from "../lib/timing.js";
import { attempt, button, row } from "../lib/widgets.js";
import { clockFace, counted } from "../lib/words.js";

const POLL_MS = 1000;
const STATES = { ready: "Ready", working: "Working", rolling: "Rolling", paused: "Paused", silent: "Not heard" };
/** @type {Record<string, string>} */
const IGNORED = {
  malformed: "malformed",
  oversized: "too large",
  foreign: "not from this event",
  newer: "from a newer Dice Station",
  flood: "in a flood",
};

const refresh = oneAtATime(async () => {
  try {
    show(await call("/api/event"));
    $("offline").textContent = "";
  } catch (error) {
    $("offline").textContent = error instanceof Refusal ? error.message : "What is shown here may be out of date.";
  }
});

/** @param {Api.Overview} event */
function show(event) {
  const { stations, paused, clashes, changes } = event;
  $("name").textContent = event.event ? `Event: ${event.event}` : "Event";
  Object.assign($("pause"), {
    hidden: false,
    textContent: paused ? "Resume all" : "Pause all",
    className: paused ? "primary" : "",
  });
  $("pause").onclick = () => attempt(() => act("/api/console/pause", { paused: !paused }));
  redraw($("summary"), summary(event), () => [summary(event)]);
  redraw($("advice"), [event.event, event.other_event], () => advice(event));
  $("advice").hidden = !$("advice").hasChildNodes();
  showList($("clashes"), clashes, clash);
  showList($("changes"), stations.length > 1 ? changes : [], (each) => change(each, stations.length));
  showList($("retired"), event.retired, retiredStation);
  showStations(stations);
  showGauges($("gauges"), event.gauges);
  const ignored = Object.entries(event.ignored).map(([why, count]) => `${count} ${IGNORED[why]}`);
  $("ignored").textContent = ignored.length ? `Messages ignored by this station: ${ignored.join(", ")}.` : "";
}

/** @param {Api.Overview} event */
function summary({ event, stations, paused, connected, catching_up }) {
  /** @param {(station: Api.Station) => boolean} wanted */
  const names = (wanted) => stations.filter(wanted).map(({ name }) => name);
  const silent = names(({ state }) => state === "silent");
  const unpaused = names(({ state }) => state !== "paused");
  if (paused && unpaused.length)
    return `Paused here, but not known to be at ${unpaused.join(", ")}. Pause them at their keys.`;
  if (paused) return stations.length > 1 ? `All ${stations.length} stations are paused.` : "This station is paused.";
  if (!event) return "This station plays alone.";
  if (!connected) return "This station is cut off, and plays alone until the broker is back.";
  if (catching_up) return "Catching up with the others…";
  if (stations.length === 1) return "Connected. No other station has been heard yet.";
  if (silent.length) return `${stations.length - silent.length} of ${stations.length} stations are in touch.`;
  return `All ${stations.length} stations are in touch.`;
}

/** @param {Api.Overview} event */
function advice({ event, other_event }) {
  if (!event) {
    const how = "To share one game, give this station a broker and an event. Others then join it by a code.";
    return [
      paragraph("muted", how),
      row(element("a", { className: "button", href: "/settings#event" }, "Set up an event")),
    ];
  }
  if (!other_event) return [];
  const note = `Its characters, results and runs will reach every station at ${event}, and cannot be taken back.`;
  return [
    paragraph("", `This station still holds the event '${other_event}', so it shares nothing with '${event}'.`),
    paragraph(
      "muted",
      "If the event was only renamed, merge them. Otherwise start this station with an empty data folder.",
    ),
    row(button("Merge…", () => ask("Merge", [], () => act("/api/event/join", {}), { note }))),
  ];
}

/**
 * @template T
 * @param {HTMLElement} card
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} draw
 */
function showList(card, items, draw) {
  card.hidden = !items.length;
  redraw(find(card, "ul"), [items, items.length && draw(items[0]).textContent], () => items.map(draw));
}

/** @param {Api.Clash} clash */
function clash({ id, what, sides }) {
  return element(
    "li",
    {},
    element("b", {}, `${what}.`),
    ...sides.map((side) => paragraph("muted", `At ${side.station}: ${side.what}`)),
    row(
      ...sides.map((side) => button(`Undo at ${side.station}…`, () => undo(side.record))),
      button("Let both stand", () => act("/api/event/let-stand", { clash: id }), "quiet"),
    ),
  );
}

/**
 * @param {Api.RecentChange} change
 * @param {number} stations
 */
function change({ what, station, waiting }, stations) {
  const reach = waiting.length
    ? element(
        "span",
        { className: "alarm" },
        `${stations - waiting.length} of ${stations} have it. Not yet: ${waiting.join(", ")}`,
      )
    : element("span", { className: "success" }, "Every station has it");
  return element(
    "li",
    {},
    paragraph("spread", element("span", {}, what, element("span", { className: "muted" }, ` · ${station}`)), reach),
  );
}

/**
 * Cards are redrawn one by one, and clocks are filled in, so that a button keeps its focus.
 * @param {Api.Station[]} stations
 */
function showStations(stations) {
  const cards = $("stations").children;
  while (cards.length > stations.length) cards[stations.length].remove();
  while (cards.length < stations.length) $("stations").append(element("li"));
  stations.forEach((station, index) => {
    const card = cards[index];
    card.className = `card station ${station.state}`;
    const steady = { ...station, heard: null, jobs: station.jobs.map((each) => ({ ...each, left: null })) };
    redraw(card, steady, () => stationCard(station));
    find(card, ".heard").textContent = heard(station);
    for (const [at, place] of card.querySelectorAll(".left").entries()) place.textContent = timeLeft(station.jobs[at]);
  });
}

/** @param {Api.Station} station */
function stationCard({ name, here, state, rolling, people, jobs, faults, rules, odd_rules, unshared }) {
  const title = element("h2", {}, name, here && element("span", { className: "muted" }, " (this one)"));
  const rulesShown = element(
    "span",
    { className: odd_rules ? "alarm" : "" },
    `${odd_rules ? "Different rules" : "Rules"} ${rules}`,
  );
  return [
    element("div", { className: "spread" }, title, element("span", { className: "tag" }, STATES[state])),
    rolling && paragraph("", rolling, people.length ? `: ${people.join(", ")}` : ""),
    jobs.length && element("ul", { className: "listed" }, ...jobs.map(job)),
    ...faults.map(([part, message]) => paragraph("problem small", `${part}: ${message}`)),
    unshared && paragraph("alarm", `${counted(unshared, "result")} not yet shared`),
    state === "silent" && row(button("Retire…", () => retire(name), "quiet")),
    element(
      "footer",
      { className: "spread muted small" },
      element("span", { className: "heard" }),
      Boolean(rules) && rulesShown,
    ),
  ];
}

/** @param {Api.Job} each */
function job(each) {
  /** @param {object} changes */
  const change = (changes) => act("/api/console/owed", { owed: each.id, ...changes });
  const others = each.people.filter((name) => !each.label.includes(name));
  const label = element(
    "span",
    {},
    each.label,
    others.length > 0 && element("span", { className: "muted" }, ` with ${others.join(", ")}`),
  );
  return element(
    "li",
    { className: "job", role: "group", "aria-label": each.label },
    paragraph("spread", label, element("b", { className: "left" })),
    row(
      button("Retime…", () => retime(each), "quiet"),
      button(each.paused ? "Resume" : "Pause", () => change({ paused: !each.paused }), "quiet"),
      button("Dismiss…", () => dismiss(each, "Its people and seats are freed, with no draw."), "quiet"),
    ),
  );
}

/** @param {Api.Job} job */
const timeLeft = ({ left }) => (left === null ? "?" : left ? clockFace(left) : "ready");

/** @param {Api.Station} station */
function heard({ here, heard: seconds, state }) {
  if (here) return "";
  if (seconds === null) return "Not heard since this station started";
  const ago = seconds < 120 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
  return `${state === "silent" ? "Last heard" : "Heard"} ${ago} ago`;
}

/** @param {string} name */
function retire(name) {
  const note = `Pause all stops waiting for ${name}, so be sure that it is switched off. It is counted again as soon as it is heard.`;
  ask("Retire", [], () => act("/api/event/retire", { name }), { note });
}

/** @param {string} name */
function retiredStation(name) {
  const countAgain = button("Count it again", () => act("/api/event/retire", { name, retired: false }), "quiet");
  return element("li", {}, paragraph("spread", element("span", {}, name), countAgain));
}

await refereeSignedIn();
watch(() => {}); // Only for its banner, which says when the station is not answering.
addEventListener("acted", refresh);
setInterval(refresh, POLL_MS);
refresh();
