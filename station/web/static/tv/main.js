// The TV: the public view, large. Signed in, as on a laptop, the keyboard stands in for the buttons.

import { $, call, element, watch } from "../lib/api.js";
import { holdToStop } from "../lib/safety-stop.js";
import { plot } from "./plot.js";
import { chanceOf, headline, list, owed, paragraph, piece, redraw, thrown, track, wanted } from "../lib/audience.js";
import { clockFace } from "../lib/roll.js";

const KEYBOARD = {
  " ": "yes", y: "yes", n: "no", ArrowRight: "no",
  Enter: "ok", "#": "ok", Backspace: "back", Escape: "back", "*": "back", ArrowUp: "up", ArrowDown: "down",
};
const TUMBLE_MS = 2500;
const SMALLEST_FIT = 0.35;

let view;
let signedIn = false;
let sending = Promise.resolve();

function press(key) {
  sending = sending.then(() => call("/api/key", { key })).catch((error) => tell(error.message));
}

function tell(message) {
  if ($("notice").textContent !== message) $("notice").textContent = message;
}

function show(latest) {
  view = latest;
  const { booth, page, result } = view;
  const showing = booth?.showing ?? (page.kind === "result" ? "result" : "play");
  const inPlay = showing === "result" || (showing === "play" && page.kind === "question");
  document.body.dataset.tone = view.paused ? "alarm" : showing === "result" ? result.tone : "";
  $("title").textContent = inPlay ? booth?.scene || view.title : (booth?.title ?? view.station);
  const faults = view.faults.map(({ part }) => part).join(", ");
  $("aside").className = faults ? "fault" : "";
  $("aside").textContent = faults ? `Fault: ${faults}` : played(booth?.totals.plays);
  const leaving = booth?.resets_in ?? null;
  tell(leaving === null ? view.notice : `Still there? Starting over in ${leaving}`);
  showControls();
  const scenes = { attract, closed, totals, result: outcome, staff: menu };
  if (redraw($("stage"), (scenes[showing] ?? (inPlay ? question : menu))())) tumble();
  fit();
}

const played = (plays) => (plays ? `${plays} ${plays === 1 ? "play" : "plays"} today` : "");
const prompt = (text) => element("h2", { className: "prompt" }, text);

function attract() {
  const { scene, story, totals } = view.booth;
  const odds = totals.plots.find((each) => each.scene === scene);
  const pitch = [prompt(scene), paragraph("story", story), wanted(view.booth.throw)];
  const telling = element("div", { className: "scene" }, ...pitch, element("small", {}, "A demonstration: it does not count"));
  return [element("div", { className: "split" }, telling, odds.throws ? plot(odds, "Luck so far") : null)];
}

// These faces exist only in this browser, so they can never be counted or stored.
function tumble() {
  const row = $("stage").querySelector(".scene .pieces");
  if (!row) return;
  const { kind, sides, colours } = view.booth.throw;
  const faces = kind === "beads" ? colours : Array.from({ length: sides }, (_, n) => `${n + 1}`);
  // A bag holds few of its first colours, so all beads but one are of the last.
  const any = (at) => (kind === "beads" && at !== 1 ? faces.at(-1) : faces[Math.floor(Math.random() * faces.length)]);
  row.ariaHidden = "true";
  row.replaceChildren(...[...row.children].map(({ dataset }, at) => piece(kind, sides, dataset.group, any(at))));
}

const closed = () => [headline({ headline: view.booth.scene, tone: view.paused ? "alarm" : "neutral" }), paragraph("story", view.booth.story)];

function question() {
  const { page, booth } = view;
  const isThrow = view.question.groups.length > 0;
  const inDoubt = page.text.some((line) => line !== view.question.note);
  const onButtons = booth && view.question.options.map(({ name }) => name).join() === "yes,no";
  return [
    booth?.story ? paragraph("story", booth.story) : list("lines", view.lines.slice(booth ? -1 : -3)),
    track(view.picture),
    prompt(page.title),
    page.spots.length ? tray(page.spots) : inDoubt ? null : isThrow ? wanted(view.question) : thrown(view.thrown),
    list("story", page.text),
    inDoubt ? null : paragraph("chance", chanceOf(view)),
    slots(page.slots),
    onButtons ? null : rows(page.rows),
  ];
}

function outcome() {
  const ending = view.booth?.story;
  return [
    headline(view.result),
    paragraph("story", ending),
    track(view.picture),
    thrown(view.thrown),
    list("lines", view.lines.slice(view.booth ? -2 : -4)),
    owed(view),
  ];
}

function menu() {
  const { page } = view;
  // The box's own screen draws the code to scan.
  if (page.qr) return [element("img", { className: "paper", src: `/eink.png?${view.presses}`, alt: page.qr })];
  return [
    prompt(page.title),
    page.call ? headline({ headline: page.call, tone: "neutral" }) : null,
    page.countdown && headline({ headline: clockFace(page.countdown.left), tone: "neutral" }),
    page.spots.length ? tray(page.spots) : null,
    list("story", page.text),
    slots(page.slots),
    rows(page.rows),
  ];
}

function totals() {
  const { plays, finishes, walk_offs, plots } = view.booth.totals;
  const figure = ([label, count]) => element("li", {}, element("b", {}, count), label);
  const figures = Object.entries({ plays, finishes, "walk-offs": walk_offs }).map(figure);
  return [
    element("ul", { className: "figures" }, ...figures),
    element("div", { className: "plots" }, ...plots.map((each) => plot(each))),
  ];
}

function slots(all) {
  const slot = ({ label, value, current }) =>
    element("li", { className: current ? "current" : "" }, element("b", {}, value), label);
  return all.length ? element("ul", { className: "slots" }, ...all.map(slot)) : null;
}

function rows(all) {
  const row = ({ key, label, detail, current, ticked }) => {
    const option = view.page.kind === "question" && view.question.options.find((each) => each.label === label);
    const aside = element("span", { className: "muted" }, detail || (option && chanceOf(view, option.name)) || "");
    const className = current ? "current" : "";
    return element("li", { className }, element("kbd", {}, key), `${ticked ? "✓ " : ""}${label}`, aside);
  };
  return all.length ? element("ul", { className: all.length > 4 ? "rows long" : "rows" }, ...all.map(row)) : null;
}

function tray(spots) {
  const spot = ({ box: [left, top, right, bottom], label, doubtful }) => {
    const made = element("span", { className: doubtful ? "doubtful" : "" }, doubtful ? "?" : label);
    made.style.inset = [top, 1 - right, 1 - bottom, left].map((edge) => `${100 * edge}%`).join(" ");
    return made;
  };
  return element("div", { className: "tray" }, ...spots.map(spot));
}

/** YES and NO are never moved or made again: one that has nothing to do is dimmed where it stands. */
function showControls() {
  const { booth, page } = view;
  const onButtons = booth && !["staff", "totals"].includes(booth.showing);
  $("stop").hidden = !signedIn;
  $("hint").hidden = onButtons;
  $("hint").textContent = page.hint;
  for (const [key, shortcut] of Object.entries({ yes: "Space", no: "N" })) {
    const button = $(key);
    const label = booth?.buttons.find((each) => each.key === key)?.label ?? "";
    const cap = booth?.one_button ? { yes: "Press", no: "Wait" }[key] : key.toUpperCase();
    Object.assign(button, { hidden: !onButtons, disabled: !signedIn || !label, className: label ? "" : "idle" });
    button.querySelector(".cap").textContent = cap;
    button.querySelector("b").textContent = label;
    button.querySelector("small").textContent = label && (chanceOf(view, key) ?? (signedIn ? shortcut : ""));
  }
}

/** Shrink the stage until a long name or a large pool fits. Nobody can scroll a TV. */
function fit() {
  const stage = $("stage");
  for (let scale = 1; scale >= SMALLEST_FIT; scale -= 0.05) {
    stage.style.setProperty("--fit", scale);
    if (stage.scrollHeight <= stage.clientHeight && stage.scrollWidth <= stage.clientWidth) return;
  }
}

document.addEventListener("keydown", (event) => {
  const key = /^[0-9]$/.test(event.key) ? event.key : (KEYBOARD[event.key] ?? KEYBOARD[event.key.toLowerCase()]);
  const onAButton = event.target.closest("button") && [" ", "Enter"].includes(event.key);
  if (!key || !signedIn || onAButton || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  event.preventDefault();
  press(key);
});
document.addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur());
$("yes").onclick = () => press("yes");
$("no").onclick = () => press("no");
holdToStop($("stop"), () => signedIn && press("pause"));
$("stage").addEventListener("dblclick", () => document.documentElement.requestFullscreen());
addEventListener("resize", fit);
document.fonts.addEventListener("loadingdone", fit);
setInterval(tumble, TUMBLE_MS);

watch(show, () => tell("The station is not answering. Trying again…"));
call("/api/me").then(({ referee }) => {
  document.body.classList.toggle("signed-in", (signedIn = referee));
  if (view) show(view);
}, () => {});
