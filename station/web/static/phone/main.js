// A phone as the station's camera. Over HTTPS it sends video, and over plain HTTP one photograph a tap.

import { call, credentials, messageOf, Refusal } from "../lib/api.js";
import { $, element, fill, layOver } from "../lib/dom.js";
import { throwAsked, watch } from "../lib/feed.js";
import { STATES } from "../lib/webcam.js";
import { attempt } from "../lib/widgets.js";
import { keepAwake, sendFrames } from "./frames.js";

const NO_ROLL = "Pick a roll at the station.";
/** A piece that is nearer the top than this part of the picture has its label below it. */
const LABEL_ROOM = 0.15;

const key = location.hash.slice(1);
const httpsPort = new URLSearchParams(location.search).get("https");
const video = $("video", HTMLVideoElement);
const photograph = $("photograph", HTMLImageElement);
const file = $("file", HTMLInputElement);

/** @type {Api.Question | null} */
let question = null;
/** The question that was open when the phone's own camera was called up. */
let photographedFor = "";
let streaming = false;

/** @param {Api.View} view */
function showRoll(view) {
  const { result, page, notice } = view;
  question = throwAsked(view);
  const unsure = question && page.spots.length > 0 && "The reading is not sure. Check it at the station.";
  $("asked").textContent = unsure || notice || view.question?.prompt || result?.headline || NO_ROLL;
  $("asked").className = result && !view.question ? `headline ${result.tone}` : "prompt";
}

/** @param {Api.Mark[]} marks */
function drawMarks(marks) {
  const drawn = marks.map(({ box, label, sure }) => {
    const text = element("b", {}, sure ? label : `${label}?`);
    const mark = element("div", { className: sure ? "mark" : "mark unsure" }, text);
    mark.classList.toggle("high", box[1] < LABEL_ROOM);
    layOver(mark, box);
    return mark;
  });
  fill($("marks"), drawn);
}

/** @param {HTMLElement | null} picture */
function showPicture(picture) {
  $("view").hidden = !picture;
  for (const each of [video, photograph]) each.hidden = each !== picture;
  drawMarks([]);
}

/** @param {string} message */
function showTrouble(message) {
  $("trouble").textContent = message;
  $("state").textContent = "";
  drawMarks([]);
}

/** @param {Api.Routes["/api/phone/frame"]} reply */
function showTray({ state, marks }) {
  $("trouble").textContent = "";
  $("state").textContent = state ? STATES[state] : "Waiting for the picture.";
  drawMarks(marks);
}

async function stream() {
  if (document.hidden) return;
  keepAwake().then((awake) => ($("awake").hidden = awake || !streaming));
  if (streaming) return;
  streaming = $("retry").hidden = $("one-tap").hidden = true;
  showPicture(video);
  const reason = await sendFrames(video, showTray, showTrouble).catch((error) => error);
  showTrouble(messageOf(reason));
  streaming = false;
  const codeHasEnded = reason instanceof Refusal;
  $("retry").hidden = $("one-tap").hidden = $("roll").hidden = codeHasEnded;
  showPicture(null);
}

/** @param {File} photo */
async function sendPhotograph(photo) {
  URL.revokeObjectURL(photograph.src);
  photograph.src = URL.createObjectURL(photo);
  showPicture(photograph);
  const { marks } = await call(`/api/phone/photo?question=${photographedFor}`, photo);
  drawMarks(marks);
  $("view").scrollIntoView();
}

$("take").onclick = () =>
  attempt(() => {
    if (!question) throw new Error(`No throw is asked for. ${NO_ROLL}`);
    photographedFor = question.id;
    file.click();
  });
file.onchange = () => {
  const photo = file.files?.[0];
  if (photo) attempt(() => sendPhotograph(photo));
  file.value = "";
};
$("retry").onclick = stream;
$("secure").onclick = () => location.assign(`https://${location.hostname}:${httpsPort}/phone#${key}`);
addEventListener("hashchange", () => location.reload()); // A new code differs only after the #.

credentials.Authorization = `Camera ${key}`;
watch(showRoll);
if (!key) {
  showTrouble("Scan the code in the referee's console, under More.");
} else if (location.protocol === "https:") {
  document.addEventListener("visibilitychange", stream);
  stream();
} else {
  $("warning").hidden = !httpsPort;
  $("one-tap").hidden = false;
}
