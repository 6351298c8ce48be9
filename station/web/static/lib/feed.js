// The public view, kept up to date.
//
// A browser has six connections to the station, and a stream of views holds one. So one page holds
// the stream, and passes each view to the others. That is the page last opened or brought to the
// front, since a phone freezes the rest. Web Locks need HTTPS, and many phones lack SharedWorker.

import { element } from "./dom.js";
import { _, followLanguage } from "./language.js";

export const CUT_OFF = _("The station is not answering. Trying again…");

/** The station repeats its view every 10 s. A pulled plug closes no connection, so silence is the only sign. */
const SILENCE_MS = 25_000;
/** The holder says this often that it is still there. After three misses, another page takes over. */
const BEAT_MS = 1000;
const HANDOVER_MS = 250;

/**
 * What the holder tells the other pages. Of two holders, the one with the lower `rank` lets go.
 * @typedef {{ rank: number, view?: Api.View, lost?: boolean, leaving?: boolean }} Message
 */

/** @type {{ onView: (view: Api.View) => void, onLost?: () => void }[]} */
const watchers = [];
const otherPages = new BroadcastChannel("views");
const banner = element("p", { className: "problem cut-off", role: "alert" }, CUT_OFF);

/** @type {Api.View | undefined} */
let latest;
/** @type {EventSource | undefined} */
let stream;
let rank = 0;
let silence = 0;
let nextTurn = 0;
let timesLost = 0;

/**
 * Call `onView` with each public view, and `onLost` when they stop. It reconnects by itself.
 * A page with no `onLost` gets a banner instead.
 * @param {(view: Api.View) => void} onView
 * @param {() => void} [onLost]
 */
export function watch(onView, onLost) {
  watchers.push({ onView, onLost });
  if (latest) onView(latest);
  if (watchers.length > 1) return;
  otherPages.onmessage = ({ data }) => hear(data);
  document.addEventListener("visibilitychange", () => document.hidden || takeOver());
  document.addEventListener("resume", () => takeOverIn(BEAT_MS));
  document.addEventListener("freeze", leave);
  addEventListener("pagehide", leave);
  expectAView();
  takeOver();
}

/**
 * Call `onChange` when `partOf` the view differs from before, and after the station has been lost.
 * @param {(view: Api.View) => unknown} partOf
 * @param {(view: Api.View) => unknown} onChange
 */
export function watchFor(partOf, onChange) {
  let seen = "";
  watch((view) => {
    const part = JSON.stringify([partOf(view), timesLost]);
    if (part === seen) return;
    seen = part;
    onChange(view);
  });
}

/**
 * The open question, if dice or beads answer it.
 * @param {Api.View} view
 */
export const throwAsked = ({ question }) => (question && ["dice", "beads"].includes(question.kind) ? question : null);

function takeOver() {
  rank = Math.max(Date.now(), rank + 1) + Math.random();
  connect();
  beat();
}

/** @param {number} delay */
function takeOverIn(delay) {
  clearTimeout(nextTurn);
  nextTurn = setTimeout(takeOver, delay + Math.random() * HANDOVER_MS);
}

function connect() {
  stream?.close();
  stream = new EventSource("/api/events");
  stream.onmessage = ({ data }) => share({ rank, view: JSON.parse(data) });
  stream.onerror = () => share({ rank, lost: true });
}

function beat() {
  // An EventSource tries again after a broken connection, but not after a refusal.
  if (stream?.readyState === EventSource.CLOSED) connect();
  share({ rank });
  clearTimeout(nextTurn);
  nextTurn = setTimeout(beat, BEAT_MS);
}

function letGo() {
  stream?.close();
  stream = undefined;
  clearTimeout(nextTurn);
}

function leave() {
  if (stream) share({ rank, leaving: true });
  letGo();
}

/** @param {Message} message */
function share(message) {
  otherPages.postMessage(message);
  deliver(message);
}

/** @param {Message} message */
function hear(message) {
  if (stream && message.rank < rank) return;
  rank = message.rank;
  letGo();
  takeOverIn(message.leaving ? 0 : 3 * BEAT_MS);
  deliver(message);
}

/** @param {Message} message */
function deliver({ view, lost }) {
  if (lost) sayLost();
  if (!view) return;
  latest = view;
  followLanguage(view);
  expectAView();
  banner.remove();
  for (const { onView } of watchers) onView(view);
}

function sayLost() {
  timesLost += 1;
  if (!banner.isConnected && watchers.every(({ onLost }) => !onLost)) document.body.prepend(banner);
  for (const { onLost } of watchers) onLost?.();
}

function expectAView() {
  clearTimeout(silence);
  silence = setTimeout(() => {
    sayLost();
    expectAView();
    if (stream) connect();
  }, SILENCE_MS);
}
