// The referee's camera page: a live view for aim and focus, and the lessons.

import { call, messageOf } from "../lib/api.js";
import { $, element } from "../lib/dom.js";
import { watch } from "../lib/feed.js";
import { photoButton, STATES, Webcam } from "../lib/pictures.js";
import { refereeSignedIn } from "../lib/sign-in.js";
import { sleep } from "../lib/timing.js";

const REST_MS = 300;
const MESSAGE_MS = 15_000;
const WHOLE_PICTURE = [0, 0, 1, 1];

let hasCamera = false;
let locked = true;
let fading = 0;
let busy = false;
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
const webcam = new Webcam(() => {}, complain);

// A message floats over the page, so an outcome goes after a while.
/**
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
async function act(path, body = {}) {
  busy = true;
  say("One moment…", "muted");
  try {
    say((await call(path, body)).message ?? "", "success");
  } catch (error) {
    complain(messageOf(error));
  }
  photoUnseen = true;
  await showLessons().catch(() => {});
  busy = false;
}

// The second click of a double click is dropped, since it would teach twice or remove the next lesson.
/**
 * @param {Api.Teaching} path
 * @param {object} [body]
 * @returns {(click: MouseEvent) => void}
 */
const once = (path, body) => (click) => {
  if (!busy && click.detail < 2) act(path, body);
};

async function showLessons() {
  const taught = await call("/api/tray/lessons");
  ({ area, locked } = taught);
  if (!corner) outline(area);
  $("elsewhere").hidden = !taught.marked_elsewhere;
  $("knows").textContent = taught.knows;
  $("undo", HTMLButtonElement).disabled = !taught.undo;
  $("undo").textContent = taught.undo === "removal" ? "Undo the last removal" : "Undo the last lesson";
  showLearnt(taught.learnt);
  if ($("lessons").childElementCount) return;
  for (const { lesson, label, instruction } of taught.lessons) {
    const onclick = once("/api/tray/teach", { lesson });
    $("lessons").append(element("button", { onclick }, label, element("small", {}, instruction)));
  }
}

/** @param {Api.Lessons["learnt"]} lessons */
function showLearnt(lessons) {
  const ids = lessons.map(({ id }) => id).join();
  if ($("learnt").dataset.ids === ids) return;
  $("learnt").dataset.ids = ids;
  $("learnt").replaceChildren(
    ...lessons.map(({ id, title }) =>
      element(
        "li",
        {},
        element("img", { loading: "lazy", src: `/api/tray/lessons/${id}.jpg`, alt: `What was shown as ${title}` }),
        element("span", {}, title),
        element("button", { onclick: once("/api/tray/remove", { id }) }, "Remove"),
      ),
    ),
  );
}

// The next picture is asked for only once the last has come, so a slow Pi is never buried.
async function keepLooking() {
  for (;;) {
    if (!document.hidden) await look().catch(() => ($("state").textContent = "The station is not answering."));
    await sleep(REST_MS);
  }
}

async function look() {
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
    $("stage").hidden = !response.ok;
    if (response.ok) await showPicture(response);
  }
  const waiting = hasCamera ? "Waiting for the camera." : "Drop a photograph here, or use the webcam.";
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
function outline([left, top, right, bottom]) {
  $("outline").hidden = right - left === 1 && bottom - top === 1;
  $("outline").style.inset = [top, 1 - right, 1 - bottom, left].map((edge) => `${100 * edge}%`).join(" ");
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
  act("/api/tray/area", { area: box });
};

$("mark").onclick = () => marking(!pressed("mark"));
$("dice").onclick = () => lookFor("dice");
$("beads").onclick = () => lookFor("beads");
$("adjust").onclick = once("/api/tray/adjust");
$("undo").onclick = once("/api/tray/undo");
$("forget").onclick = () => confirm("Forget every lesson, and the tray's area?") && act("/api/tray/forget");
$("count").onclick = () => {
  lookFor("beads");
  act("/api/tray/count");
};

await refereeSignedIn();
hasCamera = (await call("/api/tray")).camera;
$("adjust").hidden = $("focusing").hidden = !hasCamera;
/** @param {File} photo */
const onPhoto = (photo) => {
  if (webcam.on) webcam.stop();
  act("/api/tray/photo", photo);
};
if (!hasCamera) $("sources").append(photoButton($("view"), onPhoto, complain), webcam.button);
await showLessons();
watch(({ faults, question }) => {
  $("fault").textContent = faults.find(({ part }) => part === "camera")?.message ?? "";
  const thrown = ["dice", "beads"].includes(question?.kind ?? "");
  $("open-roll").textContent = thrown
    ? "A roll is open, and what is laid in the tray may answer it. Finish it first."
    : "";
});
keepLooking();
