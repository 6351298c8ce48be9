// Fills in a page's `#tray`: a photograph or the webcam answers the open throw or draw.

import { call } from "./api.js";
import { $, element, fill, find } from "./dom.js";
import { throwAsked, watch, watchFor } from "./feed.js";
import { photoButton } from "./photo-button.js";
import { inOrder } from "./timing.js";
import { STATES, Webcam } from "./webcam.js";

/** @type {Api.Question | null} */
let question = null;
let hasCamera = false;

/** @param {string} message */
const complain = (message) => (problem.textContent = message);
const invitation = element("p", { className: "muted" });
const problem = element("p", { className: "problem", role: "alert" });
const picture = element("img", { alt: "The tray, with the reading drawn on it", hidden: true });
const verdict = element("p", { id: "verdict", "aria-live": "polite" });
const choices = element("div", { className: "row" });
const toTheLog = element("a", { href: "/console#log" }, "Misread? Correct it in the log");
picture.onload = () => choices.querySelector("button") && $("tray").scrollIntoView({ block: "nearest" });
const state = element("span", { className: "muted" });
const readNow = element(
  "button",
  { hidden: true, onclick: async () => answer(await webcam.snapshot()) },
  "Read it now",
);
const webcam = new Webcam((now) => {
  state.textContent = now ? STATES[now] : "";
  invite();
}, complain);

const send = inOrder(call); // An older reading must never replace a newer one.

/**
 * @param {"/api/tray" | "/api/tray/correct" | `/api/tray/photo?${string}`} path
 * @param {object} [body]
 */
const ask = (path, body) => send(path, body).then(show, (error) => body && complain(error.message));

/** @param {Blob} photo */
function answer(photo) {
  complain(question ? "" : "Pick a roll first. A picture can answer a throw or a draw.");
  if (question) ask(`/api/tray/photo?question=${question.id}`, photo);
}

function invite() {
  const noun = question?.kind === "beads" ? "beads" : "dice";
  readNow.hidden = !(webcam.on && question);
  webcam.button.hidden = hasCamera;
  if (!question) invitation.textContent = "A webcam, a phone or a photograph can read your dice for you.";
  else if (webcam.on || hasCamera) invitation.textContent = `${question.prompt}, in view of the camera.`;
  else invitation.textContent = `Drop a photograph of the ${noun} here.`;
}

/** @param {Api.Tray} tray */
function show({ camera, reading }) {
  hasCamera = camera;
  invite();
  const current = reading && (reading.choices || (reading.accepted && !question));
  picture.hidden = !current;
  verdict.textContent = current ? inWords(reading) : "";
  verdict.className = reading?.accepted ? "success" : "alarm";
  fill(choices, reading?.choices ? buttons(reading) : [current && toTheLog]);
  if (current && picture.getAttribute("src") !== reading.picture) picture.src = reading.picture;
}

/** @param {Api.Reading} reading */
function inWords({ accepted, text, doubt, advice }) {
  if (accepted) return `Read as ${text}`;
  const unsure = doubt ? `Not sure: ${doubt}.` : "";
  return text ? `${unsure} Is this right? ${text}`.trim() : `${unsure} ${advice}`;
}

/** @param {Api.Reading} reading */
function buttons(reading) {
  return [...(reading.choices ?? []), { key: "back", label: "Back" }].map(({ key, label }) => {
    const onclick = () => ask("/api/tray/correct", { question: reading.question, key });
    return element("button", { className: key === "ok" && !reading.advice ? "primary" : "", onclick }, label);
  });
}

$("tray").append(
  invitation,
  problem,
  element(
    "div",
    { className: "reading" },
    element("div", { className: "pictures" }, webcam.video, picture),
    element("div", { className: "stack" }, verdict, choices),
  ),
  element(
    "div",
    { className: "row" },
    photoButton(find(document, "main"), answer, complain),
    webcam.button,
    readNow,
    state,
    element("a", { href: "/console#more", className: "button" }, "Use a phone"),
    element("a", { href: "/camera", className: "aside" }, "Teach it your dice"),
  ),
);
document.head.append(element("link", { rel: "stylesheet", href: "/static/lib/tray.css" }));

watch((view) => {
  if (view.question?.id !== question?.id) complain("");
  question = throwAsked(view);
  invite();
});
watchFor(
  ({ question, result, page }) => [question?.id, result, page.spots, page.text],
  () => ask("/api/tray"),
);
