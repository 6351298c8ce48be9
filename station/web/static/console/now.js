// The Now tab: the open roll, the secret one, and who still owes one.

import { $, element } from "../lib/api.js";
import { attempt, button, redraw, row } from "../lib/widgets.js";
import { answering, clockFace, showChances, told } from "../lib/roll.js";
import { REASON, act, ask, force, retime, undo } from "../lib/referee.js";

let view;

export function showPublic(latest) {
  view = latest;
  $("faults").hidden = !view.faults.length;
  redraw($("faults"), view.faults, () =>
    view.faults.map(({ part, message }) => element("li", { className: "problem" }, `${part}: ${message}`)),
  );
}

export function showNow({ table, screen, owed }) {
  showStory($("table"), table, "At the table");
  showStory($("screen"), screen, "Behind the screen");
  $("screen").hidden = !screen.title;
  showChances($("table"), view?.question?.id === table.question?.id ? view.chances : []);
  redraw($("owed"), owed.map(({ left, ...rest }) => [rest, Boolean(left)]), () =>
    owed.length ? owed.map(owedRoll) : [element("li", { className: "muted" }, "Nobody.")],
  );
  $("owed").querySelectorAll(".left").forEach((place, index) => (place.textContent = timeLeft(owed[index])));
}

function showStory(card, story, where) {
  const { question, record, answered } = story;
  card.querySelector("h2").textContent = story.title ? `${where}: ${story.title}` : where;
  const idle = element("p", { className: "muted" }, "Nothing is being rolled. ", element("a", { href: "#play" }, "Call for a roll"));
  redraw(card.querySelector(".told"), story, () => [story.title ? told(story) : idle]);
  const answer = (text) => attempt(() => act("/api/answer", { question: question.id, text }));
  redraw(card.querySelector(".asked"), question?.id ?? "", () => [question && answering(question, answer)]);
  redraw(card.lastElementChild, [question?.id, record], () => [
    question && answered > 0 && button("Take back", () => act("/api/withdraw", { question: question.id }), "quiet"),
    question && button("Force…", () => force(question.id), "quiet"),
    question && button("Call it off…", () => callOff(question.id), "quiet"),
    record && button("Undo…", () => undo(record), "quiet"),
    record && button("Force…", () => force(record), "quiet"),
  ]);
  for (const part of card.children) part.hidden = !part.hasChildNodes();
}

function callOff(question) {
  const reason = { ...REASON, required: false };
  ask("Call it off", [reason], (values) => act("/api/abandon", { question, reason: values.reason ?? "" }));
}

const timeLeft = ({ seconds, left, paused }) => (seconds ? `${paused ? "paused at " : ""}${left ? clockFace(left) : "ready"}` : "");

function owedRoll(owed) {
  const change = (changes) => act("/api/console/owed", { owed: owed.id, ...changes });
  const label = element("span", { className: owed.hidden ? "secret" : "" }, owed.label, owed.hidden && " (secret)");
  return element(
    "li",
    { role: "group", "aria-label": owed.label },
    element("p", { className: "spread" }, label, element("b", { className: "left" })),
    row(
      button(owed.left ? "Roll early" : "Roll now", () => act("/api/take", { owed: owed.id })),
      owed.left > 0 && button(owed.paused ? "Resume" : "Pause", () => change({ paused: !owed.paused }), "quiet"),
      owed.seconds > 0 && button("Retime…", () => retime(owed), "quiet"),
      button("Dismiss", () => change({ dismiss: true }), "quiet"),
    ),
  );
}
