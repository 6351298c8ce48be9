// The referee's camera page: a live view for aim and focus, and the lessons.

import { call, messageOf } from "../lib/api.js";
import { ask } from "../lib/dialog.js";
import { $, element, layOver, redraw } from "../lib/dom.js";
import { throwAsked, watch } from "../lib/feed.js";
import { photoButton } from "../lib/photo-button.js";
import { refereeSignedIn } from "../lib/sign-in.js";
import { inOrder, sleep } from "../lib/timing.js";
import { STATES, Webcam } from "../lib/webcam.js";

const REST_MS = 300;
const MESSAGE_MS = 15_000;
const WHOLE_PICTURE = [0, 0, 1, 1];
const HEADINGS = { dice: "Dice", beads: "Beads, cubes and tokens", tray: "The tray" };

let hasCamera = false;
let locked = true;
let fading = 0;
let source = "";
let photoUnseen = true;
let area = WHOLE_PICTURE;
/** @type {number[] | null} */
let corner = null;
let sharpest = 1;

/** @param {string} id */
const pressed = (id) => $(id).getAttribute("aria-pressed") === "true";
/** @param {string} message */
const complain = (message) => say(message, "problem");
const callInOrder = inOrder(call); // A lesson must wait for the photograph before it.
const webcam = new Webcam(() => {}, complain);

/**
 * A message floats over the page, so an outcome goes after a while.
 * @param {string} message
 * @param {string} className
 */
function say(message, className) {
  Object.assign($("said"), { textContent: message, className });
  clearTimeout(fading);
  if (["success", "problem"].includes(className)) fading = setTimeout(() => say("", ""), MESSAGE_MS);
}

/**
 * @param {Api.Teaching} path
 * @param {object} [body]
 */
async function send(path, body = {}) {
  say("One moment…", "muted");
  try {
    say((await callInOrder(path, body)).message ?? "", "success");
  } catch (error) {
    complain(messageOf(error));
  }
  photoUnseen = true;
  await showLessons().catch(() => {});
}

async function showLessons() {
  const taught = await call("/api/tray/lessons");
  ({ area, locked } = taught);
  if (!corner) outline(area);
  $("elsewhere").hidden = !taught.marked_elsewhere;
  $("knows").textContent = taught.knows;
  $("undo", HTMLButtonElement).disabled = !taught.undo;
  $("undo").textContent = `Undo the last ${taught.undo ?? "lesson"}`;
  $("forget", HTMLButtonElement).disabled = taught.knows === "nothing" && !taught.learnt.length;
  redraw($("learnt"), taught.learnt, () => taught.learnt.map(learntLesson));
  redraw($("lessons"), taught.lessons, () =>
    Object.entries(HEADINGS).flatMap(([about, heading]) => [
      element("h3", { className: "eyebrow" }, heading),
      ...taught.lessons.filter((lesson) => lesson.about === about).map(offeredLesson),
    ]),
  );
}

/** @param {Api.OfferedLesson} offered */
function offeredLesson({ lesson, label, instruction, about }) {
  function onclick() {
    if (about !== "tray") lookFor(about);
    send("/api/tray/teach", { lesson });
  }
  return element("button", { onclick }, label, element("small", {}, instruction));
}

/** @param {Api.Lessons["learnt"][number]} lesson */
const learntLesson = ({ id, title }) =>
  element(
    "li",
    {},
    element("img", { loading: "lazy", src: `/api/tray/lessons/${id}.jpg`, alt: `What was shown as ${title}` }),
    element("span", {}, title),
    element("button", { onclick: () => send("/api/tray/remove", { id }) }, "Remove"),
  );

// The next picture is asked for only once the last has come, so a slow Pi is never buried.
async function keepFresh() {
  for (;;) {
    if (!document.hidden) await refresh().catch(() => ($("state").textContent = "The station is not answering."));
    await sleep(REST_MS);
  }
}

async function refresh() {
  const { state, photo_at, profile } = await call("/api/tray");
  // Another page, the keys or the command line may have changed the picture or the lessons.
  const now = JSON.stringify([Boolean(state), photo_at, profile]);
  if (now !== source) {
    await showLessons();
    [source, photoUnseen] = [now, true];
  }
  if (state || photoUnseen || hasCamera) {
    photoUnseen = false;
    const response = await fetch(`/api/tray/live.jpg?beads=${pressed("beads")}`);
    $("stage").hidden = $("tools").hidden = !response.ok;
    $("sharpness").hidden = !state;
    if (response.ok) await showPicture(response);
  }
  const waiting = hasCamera
    ? "Waiting for the camera."
    : "Lay your pieces in the tray. Then drop a photograph of it here, or use the webcam.";
  const drifting = hasCamera && state && !locked ? " This camera cannot lock its exposure." : "";
  $("state").textContent =
    (state ? STATES[state] : photo_at ? "Lessons learn from this photograph." : waiting) + drifting;
  if (drifting) await showLessons();
}

/** @param {Response} response */
async function showPicture(response) {
  const shown = $("live", HTMLImageElement).src;
  $("live", HTMLImageElement).src = URL.createObjectURL(await response.blob());
  URL.revokeObjectURL(shown);
  const sharpness = Number(response.headers.get("X-Sharpness"));
  sharpest = Math.max(sharpness, 0.995 * sharpest, 1);
  $("focus", HTMLMeterElement).value = sharpness / sharpest;
}

/** @param {Api.Box} box */
function outline(box) {
  $("outline").hidden = box.join() === WHOLE_PICTURE.join();
  layOver($("outline"), box);
}

/** @param {PointerEvent} event */
function place({ clientX, clientY }) {
  const { left, top, width, height } = $("stage").getBoundingClientRect();
  return [(clientX - left) / width, (clientY - top) / height].map((at) => Math.min(1, Math.max(0, at)));
}

/**
 * @param {PointerEvent} event
 * @param {number[]} corner
 */
function dragged(event, corner) {
  const [[x, y], [fromX, fromY]] = [place(event), corner];
  return [Math.min(x, fromX), Math.min(y, fromY), Math.max(x, fromX), Math.max(y, fromY)];
}

/** @param {boolean} on */
function marking(on) {
  corner = null;
  $("mark").setAttribute("aria-pressed", String(on));
  $("stage").classList.toggle("marking", on);
  say(on ? "Drag from one corner of the tray to the opposite one." : "", "alarm");
}

/** @param {"dice" | "beads"} kind */
function lookFor(kind) {
  for (const id of ["dice", "beads"]) $(id).setAttribute("aria-pressed", String(id === kind));
  photoUnseen = true;
}

$("stage").onpointerdown = (event) => {
  if (!pressed("mark")) return;
  corner = place(event);
  $("stage").setPointerCapture(event.pointerId);
};
$("stage").onpointermove = (event) => corner && outline(dragged(event, corner));
$("stage").onpointerup = (event) => {
  if (!corner) return;
  const box = dragged(event, corner);
  marking(false);
  send("/api/tray/area", { area: box });
};

$("mark").onclick = () => marking(!pressed("mark"));
$("dice").onclick = () => lookFor("dice");
$("beads").onclick = () => lookFor("beads");
$("adjust").onclick = () => send("/api/tray/adjust");
$("undo").onclick = () => send("/api/tray/undo");
$("forget").onclick = () =>
  ask("Forget everything", [], () => send("/api/tray/forget"), {
    note: "Every lesson goes, and the tray's area. Undo puts them back, until the station starts again.",
  });
$("count").onclick = () => {
  lookFor("beads");
  send("/api/tray/count");
};

await refereeSignedIn();
hasCamera = (await call("/api/tray")).camera;
$("adjust").hidden = $("focusing").hidden = !hasCamera;
/** @param {File} photo */
const onPhoto = (photo) => {
  if (webcam.on) webcam.stop();
  send("/api/tray/photo", photo);
};
if (!hasCamera) $("sources").append(photoButton($("view"), onPhoto, complain), webcam.button);
await showLessons();
watch((view) => {
  $("fault").textContent = view.faults.find(({ part }) => part === "camera")?.message ?? "";
  $("open-roll").textContent = throwAsked(view)
    ? "A roll is open, and what is laid in the tray may answer it. Finish it first."
    : "";
});
keepFresh();
