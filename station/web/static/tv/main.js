// The TV: the public view, large. Signed in, as on a laptop, the keyboard stands in for the buttons.

import { call } from "../lib/api.js";
import { chanceOf, detailOf, fit, pausedJobs, present, resultKey, stillToRoll } from "../lib/audience.js";
import { $, around, element, find, list, paragraph } from "../lib/dom.js";
import { CUT_OFF, watch } from "../lib/feed.js";
import { showGauges } from "../lib/gauges.js";
import { useKeyboard } from "../lib/keyboard.js";
import { _, plural } from "../lib/language.js";
import { followLook } from "../lib/look.js";
import { drawnRoll, headline, linesOf, pieceOf, pieceRow, track } from "../lib/roll-view.js";
import { inOrder } from "../lib/timing.js";
import { clockFace } from "../lib/words.js";
import { fanfare, useSound } from "./fanfare.js";
import { plot } from "./plot.js";
import { trayMap } from "./tray-map.js";

const TUMBLE_MS = 2500;

/** @type {Api.View} */
let view;
let signedIn = false;
/** The results that have had their fanfare. */
const announced = new Set();
const send = inOrder(call);

/** @param {string} key */
const press = (key) => send("/api/key", { key }).catch((error) => tell(error.message));

/** @param {string} message */
function tell(message) {
  if ($("notice").textContent !== message) $("notice").textContent = message;
}

/** @param {Api.View} latest */
function show(latest) {
  const isFirstView = !view;
  view = latest;
  const { booth, page, result } = view;
  const showing = booth?.showing ?? (page.kind === "result" ? "result" : "play");
  const inPlay = showing === "result" || (showing === "play" && page.kind === "question");
  document.body.dataset.tone = view.paused ? "alarm" : showing === "result" ? result?.tone : "";
  $("title").textContent = inPlay ? booth?.scene || view.title : (booth?.title ?? view.station);
  const faults = view.faults.map(({ part }) => part).join(", ");
  $("aside").className = faults ? "fault" : "";
  $("aside").textContent = faults ? _("Fault: {parts}", { parts: faults }) : played(booth?.totals.plays);
  const leaving = booth?.resets_in ?? null;
  tell(leaving === null ? view.notice : _("Still there? Starting over in {seconds}", { seconds: leaving }));
  showControls();
  showGauges($("gauges"), booth ? [] : view.gauges);
  if (present($("stage"), stage())) tumble();
  fit($("stage"));
  const isNew = result?.id && showing === "result" && !announced.has(resultKey(view));
  if (isNew || isFirstView) announced.add(resultKey(view));
  if (isNew && !isFirstView && view.outcome && !view.paused) fanfare(result.tone);
}

/** @returns {Child[]} */
function stage() {
  const { booth, page } = view;
  if (booth?.showing === "attract") return attract(booth);
  if (booth?.showing === "closed") return closed(booth);
  if (booth?.showing === "totals") return totals(booth.totals);
  if (booth?.showing === "staff") return menu();
  if (view.paused) return paused();
  if (view.result && (booth?.showing ?? page.kind) === "result") return outcome(view.result);
  return view.question && page.kind === "question" ? question(view.question) : menu();
}

/** @param {number | undefined} plays */
const played = (plays) => (plays ? plural("{count} play today", "{count} plays today", plays) : "");
/** @param {string} text */
const prompt = (text) => element("h2", { className: "prompt" }, text);

/** @param {Api.Booth} booth */
function attract({ scene, story, totals, throw: pieces }) {
  const odds = totals.plots.find((each) => each.scene === scene);
  const pitch = [prompt(scene), paragraph("story", story), drawnRoll({ thrown: null, lines: [] }, pieces)];
  const demonstration = element(
    "div",
    { className: "scene" },
    ...pitch,
    element("small", {}, _("A demonstration: it does not count")),
  );
  return [element("div", { className: "split" }, demonstration, odds?.throws ? plot(odds, _("Luck so far")) : null)];
}

// These faces exist only in this browser, so they can never be counted or stored.
function tumble() {
  const row = $("stage").querySelector(".scene .thrown");
  if (!row || !view.booth?.throw) return;
  const asked = view.booth.throw;
  const { kind, sides, colours, groups } = asked;
  if (kind === "dice" && !sides) return; // Dice of several kinds stay as outlines.
  const faces = kind === "beads" ? colours : Array.from({ length: sides }, (_, n) => `${n + 1}`);
  // A bag holds few of its first colours, so all beads but one are of the last.
  /** @param {number} at */
  const any = (at) => (kind === "beads" && at !== 1 ? faces.at(-1) : faces[Math.floor(Math.random() * faces.length)]);
  const names = groups.flatMap(({ name, count }) => Array(count).fill(name));
  const tumbled = pieceRow(names.map((name, at) => pieceOf(asked, name, any(at))));
  tumbled.ariaHidden = "true";
  row.replaceWith(tumbled);
}

/** @param {Api.Booth} booth */
const closed = ({ scene, story }) => [
  headline({ headline: scene, tone: view.paused ? "alarm" : "neutral" }),
  paragraph("story", story),
];

/** The referee's menus stay in sight, since a TV may be the only display for resuming play. */
function paused() {
  const { kind, call } = view.page;
  const sign = headline({ headline: _("Play is paused"), tone: "alarm" });
  return kind !== "menu" ? [sign] : call ? menu() : [sign, ...menu()];
}

/**
 * Every line, since any may say who or what happened. A booth's visitor has no name, and little time to read.
 * @param {number} atABooth How many of the last lines a booth shows.
 */
const lines = (atABooth) => list("lines", linesOf(view).slice(view.booth ? -atABooth : 0));

/** @param {Api.Question} asked */
function question(asked) {
  const { page, booth } = view;
  const inDoubt = page.text.some((line) => line !== asked.note);
  const onButtons = booth && asked.options.map(({ name }) => name).join() === "yes,no";
  const isUntouched = page.slots.every(({ value }) => !value);
  const onlyRepeatsTheDice = !booth && !inDoubt && asked.kind === "dice" && !asked.tallies.length && isUntouched;
  return [
    booth?.story ? paragraph("story", booth.story) : lines(1),
    track(view.picture),
    prompt(page.title),
    page.spots.length ? trayMap(page.spots) : inDoubt ? null : drawnRoll(view, asked),
    list("story", page.text),
    inDoubt ? null : paragraph("chance", chanceOf(view)),
    onlyRepeatsTheDice ? null : slots(page.slots),
    onButtons ? null : rows(page.rows),
  ];
}

/** @param {Api.Result} result */
function outcome(result) {
  const ending = view.booth?.story;
  return [
    headline(result),
    paragraph("story", ending),
    track(view.picture),
    drawnRoll(view),
    lines(2),
    stillToRoll(view),
    pausedJobs(view),
  ];
}

function menu() {
  const { page } = view;
  // The box's own screen draws the code to scan.
  if (page.qr) return [element("img", { className: "paper", src: `/eink.png?${view.presses}`, alt: page.qr })];
  return [
    prompt(page.title),
    page.call ? headline({ headline: page.call, tone: "neutral" }) : null,
    page.countdown && countdown(page.countdown),
    page.spots.length ? trayMap(page.spots) : null,
    list("story", page.text),
    slots(page.slots),
    rows(page.rows),
    page.countdown ? null : pausedJobs(view),
  ];
}

/** @param {Api.Owed} job */
const countdown = ({ left, paused }) =>
  headline(
    paused
      ? { headline: _("Paused at {time}", { time: clockFace(left) }), tone: "alarm" }
      : { headline: clockFace(left), tone: "neutral" },
  );

/** @param {Api.Totals} totals */
function totals({ plays, finishes, walk_offs, plots }) {
  /** @param {[string, number]} figure */
  const figure = ([label, count]) => element("li", {}, element("b", {}, count), label);
  const figures = Object.entries({ plays, finishes, "walk-offs": walk_offs }).map(figure);
  return [
    element("ul", { className: "figures" }, ...figures),
    element("div", { className: "plots" }, ...plots.map((each) => plot(each))),
  ];
}

/** @param {Api.Slot[]} all */
function slots(all) {
  /** @param {Api.Slot} slot */
  const slot = ({ label, value, current }) =>
    element("li", { className: current ? "current" : "" }, element("b", {}, value), label);
  return all.length ? element("ul", { className: "slots" }, ...all.map(slot)) : null;
}

/** @param {Api.Row[]} all */
function rows(all) {
  /** @param {Api.Row} each */
  const row = (each) => {
    const { key, label, current, ticked } = each;
    const aside = element("span", { className: "muted" }, detailOf(view, each));
    const className = current ? "current" : "";
    return element("li", { className }, element("kbd", {}, key), `${ticked ? "✓ " : ""}${label}`, aside);
  };
  return all.length ? element("ul", { className: all.length > 4 ? "rows long" : "rows" }, ...all.map(row)) : null;
}

/** YES and NO are never moved or made again: one that has nothing to do is dimmed where it stands. */
function showControls() {
  const { booth, page } = view;
  const onButtons = booth && !["staff", "totals"].includes(booth.showing);
  $("stop").hidden = !signedIn;
  $("hint").hidden = Boolean(onButtons);
  $("hint").textContent = view.paused && page.kind !== "menu" ? "" : page.hint;
  for (const [key, shortcut] of Object.entries({ yes: _("Space"), no: "N" })) {
    const button = $(key);
    const label = booth?.buttons.find((each) => each.key === key)?.label ?? "";
    const cap = booth?.one_button ? (key === "yes" ? _("Press") : _("Wait")) : key === "yes" ? _("YES") : _("NO");
    Object.assign(button, { hidden: !onButtons, disabled: !signedIn || !label, className: label ? "" : "idle" });
    find(button, ".cap").textContent = cap;
    find(button, "b").textContent = label;
    find(button, "small").textContent = label && (chanceOf(view, key) ?? (signedIn ? shortcut : ""));
  }
}

useKeyboard((key) => signedIn && press(key), {
  stopButton: $("stop"),
  keeps: (event) => !signedIn || (around(event, "button") && [" ", "Enter"].includes(event.key)),
  moreKeys: { " ": "yes", y: "yes", n: "no", ArrowRight: "no" },
});
$("yes").onclick = () => press("yes");
$("no").onclick = () => press("no");
$("stage").addEventListener("dblclick", () => document.documentElement.requestFullscreen());
new ResizeObserver(() => fit($("stage"))).observe($("stage"));
document.fonts.addEventListener("loadingdone", () => fit($("stage")));
setInterval(tumble, TUMBLE_MS);

followLook(({ logo, event, sound }) => {
  $("logo", HTMLImageElement).src = logo;
  $("event").textContent = event;
  useSound(sound);
});
watch(show, () => tell(CUT_OFF));
call("/api/me").then(
  ({ referee }) => {
    signedIn = referee;
    document.body.classList.toggle("signed-in", signedIn);
    if (view) show(view);
  },
  () => {},
);
