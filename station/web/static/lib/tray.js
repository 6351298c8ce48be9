// Fills in a page's `#tray`: a photograph or the webcam answers the open throw or draw.

import { call } from "./api.js";
import { $, element, fill, find } from "./dom.js";
import { throwAsked, watch, watchFor } from "./feed.js";
import { _ } from "./language.js";
import { photoButton } from "./photo-button.js";
import { inOrder } from "./timing.js";
import { STATES, Webcam } from "./webcam.js";

/** @type {Api.Question | null} */
let question = null;
let hasCamera = false;
/** Whether a phone or another page's webcam is sending frames. */
let isWatched = false;

/** @param {string} message */
const complain = (message) => (problem.textContent = message);
const invitation = element("p", { className: "muted" });
const problem = element("p", { className: "problem", role: "alert" });
const picture = element("img", { alt: "The tray, with the reading drawn on it", hidden: true });
const verdict = element("p", { id: "verdict", "aria-live": "polite" });
const choices = element("div", { className: "row" });
const toTheLog = element("a", { href: "/console#log" }, _("Misread? Correct it in the log"));
picture.onload = () => choices.querySelector("button") && $("tray").scrollIntoView({ block: "nearest" });
const state = element("span", { className: "muted" });
const readNow = element(
  "button",
  { hidden: true, onclick: async () => answer(await webcam.snapshot()) },
  _("Read it now"),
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
  complain(question ? "" : _("Pick a roll first. A picture can answer a throw or a draw."));
  if (question) ask(`/api/tray/photo?question=${question.id}`, photo);
}

function invite() {
  readNow.hidden = !(webcam.on && question);
  webcam.button.hidden = hasCamera;
  invitation.textContent = whatToDo();
}

function whatToDo() {
  if (webcam.on || hasCamera || isWatched) return _("The camera is watching the tray.");
  if (!question) return _("A webcam, a phone or a photograph can read your dice for you.");
  return question.kind === "beads"
    ? _("Drop a photograph of the beads here.")
    : _("Drop a photograph of the dice here.");
}

/** @param {Api.Tray} tray */
function show({ camera, state, reading }) {
  [hasCamera, isWatched] = [camera, Boolean(state) && !webcam.on];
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
  if (accepted) return _("Read as {answer}", { answer: text ?? "" });
  const unsure = doubt ? _("Not sure: {doubt}.", { doubt }) : "";
  return text ? `${unsure} ${_("Is this right?")} ${text}`.trim() : `${unsure} ${advice}`;
}

/** @param {Api.Reading} reading */
function buttons(reading) {
  return [...(reading.choices ?? []), { key: "back", label: _("Back") }].map(({ key, label }) => {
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
    element("a", { href: "/console#more", className: "button" }, _("Use a phone")),
    element("a", { href: "/camera", className: "aside" }, _("Teach it your dice")),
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
