// The overlay for a stream. It reads the public view and nothing else, and shows no menus.

import { chanceOf, fit, pausedJobs, present, resultKey, stillToRoll } from "../lib/audience.js";
import { $, element, list, paragraph } from "../lib/dom.js";
import { watch } from "../lib/feed.js";
import { _ } from "../lib/language.js";
import { followLook } from "../lib/look.js";
import { drawnRoll, headline, linesOf, track } from "../lib/roll-view.js";

const RESULT_MS = 20_000;
const LANDING_MS = 1500;
const REMEMBERED_RESULTS = 50;
const FIRST_SEEN = "overlay-results";

const card = $("card");
const brand = element("p", { className: "brand" });

/** @type {Api.View | undefined} */
let view;
let expiring = 0;

/**
 * How long ago this browser first saw a result. It is stored, so that neither a reload nor a
 * result that comes back into the view can give an old one a second showing.
 * @param {string} key
 */
function ageOf(key) {
  /** @type {[key: string, at: number][]} */
  const seen = JSON.parse(localStorage.getItem(FIRST_SEEN) ?? "[]");
  const at = seen.find(([each]) => each === key)?.[1];
  if (at !== undefined) return Math.abs(Date.now() - at);
  localStorage.setItem(FIRST_SEEN, JSON.stringify([...seen, [key, Date.now()]].slice(-REMEMBERED_RESULTS)));
  return 0;
}

function show() {
  clearTimeout(expiring);
  card.hidden = true;
  if (!view) return;
  const age = view.result ? ageOf(resultKey(view)) : Infinity;
  if (age < RESULT_MS) expiring = setTimeout(show, RESULT_MS - age);
  const result = age < RESULT_MS && (!view.booth || view.booth.showing === "result") ? view.result : null;
  const parts = view.paused
    ? [headline({ headline: _("Play is paused"), tone: "alarm" })]
    : [...roll(view, result), stillToRoll(view), pausedJobs(view)].filter(Boolean);
  card.hidden = !parts.length;
  card.dataset.tone = view.paused ? "alarm" : (result?.tone ?? "");
  card.classList.toggle("landing", age < LANDING_MS);
  present(card, [brand.cloneNode(true), ...parts]);
  fit(card);
}

/**
 * @param {Api.View} view
 * @param {Api.Result | null} result
 */
function roll(view, result) {
  const { question } = view;
  if (!question && !result) return [];
  return [
    paragraph("title", view.title),
    question ? element("h2", { className: "prompt" }, question.prompt) : result && headline(result),
    drawnRoll(view, question),
    question && list("chance", odds(view, question)),
    track(view.picture),
    list("lines", linesOf(view)),
  ];
}

/**
 * @param {Api.View} view
 * @param {Api.Question} question
 */
function odds(view, { options }) {
  const chance = chanceOf(view);
  if (chance) return [chance];
  return options.flatMap(({ name, label }) => (chanceOf(view, name) ? [`${label}: ${chanceOf(view, name)}`] : []));
}

/** @param {Api.View} [latest] */
function follow(latest) {
  view = latest;
  show();
}

followLook(({ logo, event }) => {
  brand.replaceChildren(element("img", { src: logo, alt: "" }), event);
  brand.classList.toggle("nameless", !event);
  show();
});
document.fonts.addEventListener("loadingdone", () => fit(card));
// An audience needs no error message, and a roll that may be long over must not hang there.
watch(follow, follow);
